// L'Ecuyer's combined multiple recursive generators, MRG32k3a and MRG31k3p.

#ifndef ANYROC_ROCRAND_DETAIL_MRG_H
#define ANYROC_ROCRAND_DETAIL_MRG_H

#include "mrg_powers.h"
#include "uniform.h"

namespace anyroc {
namespace rng {

// x[n] = A1 x[n-1] + A2 x[n-2] + A3 x[n-3], modulo 2^BITS - GAP.
template <int BITS, u32 GAP, int A1, int A2, int A3>
struct Recurrence {
    static constexpr u32 MASK = u32((1ull << BITS) - 1), MODULUS = MASK - GAP + 1;
    // Whether the high part of a step's sum, times GAP, can reach the modulus.
    static constexpr bool FOLDS_TWICE = u64(A1 + A2 + (A3 < 0 ? -A3 : A3) + 1) * GAP >= MODULUS;

    Array<u32, 3> x;  // Oldest first.

    // A smaller number with the same residue.
    static ANYROC_INLINE u64 fold(u64 p) { return u64(u32(p >> BITS)) * GAP + (u32(p) & MASK); }

    ANYROC_INLINE u32 next() {
        u64 sum = A3 < 0 ? u64(u32(-A3)) * (MODULUS - x[0]) : u64(u32(A3)) * x[0];
        sum += u64(A2) * x[1] + u64(A1) * x[2];
        if (FOLDS_TWICE) sum = fold(sum);
        const u32 low = u32(sum) & MASK, room = MODULUS - u32(sum >> BITS) * GAP;
        x = {{x[1], x[2], low - room + (low < room ? MODULUS : 0)}};
        return x[2];
    }

    // Advances by the steps that this power of x, modulo the characteristic polynomial, stands for.
    ANYROC_INLINE void jump(const u32* power) {
        x = {{x[0] % MODULUS, x[1] % MODULUS, x[2] % MODULUS}};
        Array<u32, 3> jumped;
        ANYROC_UNROLL
        for (int i = 0; i < 3; ++i) {
            const u64 sum = fold(u64(power[0]) * x[0]) + fold(u64(power[1]) * x[1]) +
                            fold(u64(power[2]) * x[2]);
            jumped[i] = u32(sum % MODULUS);
            next();
        }
        x = jumped;
    }
};

// NVIDIA's GPUs convert doubles slowly, but 2^52 plus a word has that word for its low half.
#ifdef __CUDA_ARCH__
constexpr double TWO_TO_52 = 1ull << 52;

ANYROC_INLINE double scaled_word(u32 word, double factor) {
    return fma(same_bits<double>(same_bits<u64>(TWO_TO_52) | word), factor, -TWO_TO_52 * factor);
}
ANYROC_INLINE u32 whole_part(double x) { return u32(same_bits<u64>(__dadd_rz(x, TWO_TO_52))); }
#else
ANYROC_INLINE double scaled_word(u32 word, double factor) { return word * factor; }
ANYROC_INLINE u32 whole_part(double x) { return u32(x); }
#endif

// Words lie from 1 to the first modulus.
template <typename Kind>
struct Mrg {
    using Word = u32;
    using First = typename Kind::First;
    using Second = typename Kind::Second;
    static constexpr int WORD_BITS = 32;
    static constexpr bool IS_FULL_RANGE = false;

    First first;
    Second second;

    static ANYROC_INLINE u32 bits(u32 word) {
        return ANYROC_TO_NEAREST(whole_part(scaled_word(word - 1, Kind::TO_BITS)));
    }
    static ANYROC_INLINE double unit_double(u32 word) {
        return ANYROC_TO_NEAREST(scaled_word(word, Kind::TO_UNIT));
    }
    static ANYROC_INLINE float unit_float(u32 word) {
        return ANYROC_TO_NEAREST(float(scaled_word(word, Kind::TO_UNIT)));
    }

    static ANYROC_INLINE u32 combine(u32 a, u32 b) { return a - b + (a <= b ? First::MODULUS : 0); }

    ANYROC_INLINE void start(u64 seed) {
        constexpr u64 MASK = 0xaaaaaaaa55555555;
        // Either would make every word zero, and the stream a constant.
        if (seed == 0 || seed == MASK) seed = 12345;
        const u32 low = u32(seed ^ MASK), high = u32((seed ^ MASK) >> 32);
        start(first, seed, low, high);
        start(second, seed, high, low);
    }

    ANYROC_INLINE u32 next() { return combine(first.next(), second.next()); }

    ANYROC_INLINE void discard(u64 words) { jump(words, 0); }
    ANYROC_INLINE void discard_subsequence(u64 count) { jump(count, Kind::LOG2_SUBSEQUENCE); }
    ANYROC_INLINE void discard_sequence(u64 count) { jump(count, Kind::LOG2_SEQUENCE); }

  private:
    template <typename R>
    static ANYROC_INLINE void start(R& recurrence, u64 seed, u32 outer, u32 inner) {
        const u32 ends = Kind::template seed_product<R>(outer, seed);
        recurrence.x = {{ends, Kind::template seed_product<R>(inner, seed), ends}};
    }

    ANYROC_INLINE void jump(u64 count, int log2_unit) {
        for (; count != 0; count &= count - 1) {
            const u32* const powers = Kind::powers(log2_unit + trailing_zeros(count));
            first.jump(powers);
            second.jump(powers + 3);
        }
    }
};

struct Mrg32k3aKind {
    using First = Recurrence<32, 209, 0, 1403580, -810728>;
    using Second = Recurrence<32, 22853, 527612, 0, -1370589>;
    static constexpr int LOG2_SUBSEQUENCE = 76, LOG2_SEQUENCE = 127;
    static constexpr double TO_UNIT = 2.3283065498378288e-10, TO_BITS = 1.000000048661607;

    static ANYROC_INLINE const u32* powers(int log2) { return mrg32k3a_powers()[log2]; }

    // Not the true product of large seeds: the streams depend on where it wraps, and on
    // reductions that stop early.
    template <typename R>
    static ANYROC_INLINE u32 seed_product(u32 factor, u64 seed) {
        const auto reduce = [](u64 p) {
            p = R::FOLDS_TWICE ? R::fold(R::fold(p)) : R::fold(p);
            return p >= R::MODULUS ? p - R::MODULUS : p;
        };
        return u32(
            reduce((reduce((factor >> 17) * seed) << 17) + reduce((factor & 0x1ffff) * seed)));
    }
};

struct Mrg31k3pKind {
    using First = Recurrence<31, 1, 0, 1 << 22, 129>;
    using Second = Recurrence<31, 21069, 1 << 15, 0, 32769>;
    static constexpr int LOG2_SUBSEQUENCE = 72, LOG2_SEQUENCE = 134;
    static constexpr double TO_UNIT = 4.656612875245796923e-10, TO_BITS = 2.000000001396983862;

    static ANYROC_INLINE const u32* powers(int log2) { return mrg31k3p_powers()[log2]; }

    template <typename R>
    static ANYROC_INLINE u32 seed_product(u32 factor, u64 seed) {
        return u32(factor * seed % R::MODULUS);
    }
};

using Mrg32k3a = Mrg<Mrg32k3aKind>;
using Mrg31k3p = Mrg<Mrg31k3pKind>;

}  // namespace rng
}  // namespace anyroc

#endif
