// MRG32k3a for GPUs that multiply doubles at least as fast as integers.
//
// A word is kept as the subnormal double that has the same bits. Such doubles are whole multiples
// of the least one, so nothing is converted, and a quotient comes out as a whole number.

struct Mrg32k3aInDoubles {
    using Word = u32;

    Array<double, 3> first, second;

    Mrg32k3aInDoubles() = default;
    INLINE explicit Mrg32k3aInDoubles(const Mrg32k3a& engine) {
        ANYROC_UNROLL
        for (int i = 0; i < 3; ++i) {
            first[i] = from_words(0, engine.first.x[i]);
            second[i] = from_words(0, engine.second.x[i]);
        }
    }

    INLINE operator Mrg32k3a() const {
        Mrg32k3a engine;
        ANYROC_UNROLL
        for (int i = 0; i < 3; ++i) {
            engine.first.x[i] = word(first[i]);
            engine.second.x[i] = word(second[i]);
        }
        return engine;
    }

    // Sums stay below 2^53, so they are exact. The errors of the inverses move a quotient by at
    // most 0.45 / M and 0.97 / N, so only a whole one can be floored wrongly. That leaves M for 0
    // in the first recurrence, to the same effect. The second's sum is positive, and its inverse
    // rounded up.
    INLINE u32 next() {
        constexpr double M = Mrg32k3a::First::MODULUS, N = Mrg32k3a::Second::MODULUS;
        const double a = fma(1403580.0, first[1], -810728 * first[0]);
        const double b = fma(527612.0, second[2], fma(-1370589.0, second[0], 1370589 * N * LEAST));
        first = {{first[1], first[2], fma(floored_product(a, 1 / M), -M, a)}};
        second = {{second[1], second[2], fma(floored_product(b, 1 / N + 0x1p-84), -N, b)}};
        return Mrg32k3a::combine(word(first[2]), word(second[2]));
    }

  private:
    static constexpr double LEAST = 0x1p-1074;

    static INLINE u32 word(double x) { return same_bits<u64>(x); }

    static INLINE double floored_product(double a, double b) {
#ifdef __CUDA_ARCH__
        return __dmul_rd(a, b);
#else
        // What the rounding lost underflows, but keeps its sign.
        const double rounded = a * b;
        return __builtin_signbit(fma(a, b, -rounded)) ? rounded - LEAST : rounded;
#endif
    }
};
