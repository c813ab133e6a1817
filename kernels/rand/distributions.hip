// The distributions. Each turns a group of WORDS engine words into OUTPUTS elements.
//
// All threads of a block construct one together, since it may set up tables in shared memory.

template <typename Engine, int WORDS_, typename Element_, int OUTPUTS_>
struct Group {
    static constexpr int WORDS = WORDS_, OUTPUTS = OUTPUTS_;
    using Element = Element_;
    using Words = Array<typename Engine::Word, WORDS>;
    using Outputs = Array<Element, OUTPUTS>;
};

using u8 = unsigned char;
using u16 = unsigned short;

// NVRTC has no half type without the toolkit's headers, which users need not have installed.
struct Half {
    u16 bits;
};

template <typename Element, typename T>
INLINE Element narrow(T value) {
    if constexpr (sizeof(Element) == sizeof(Half)) {
#ifdef __CUDA_ARCH__
        Half half;
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
        return half;
#else
        return same_bits<Half>(_Float16(value));
#endif
    } else {
        return value;
    }
}

// With one output, that is the top of the word.
template <typename Engine, typename T, int OUTPUTS>
struct Bits : Group<Engine, 1, T, OUTPUTS> {
    INLINE Bits(const Parameters& = {}, u32* = nullptr) {}

    INLINE Array<T, OUTPUTS> operator()(typename Bits::Words words) const {
        const auto bits = Engine::bits(words[0]);
        if constexpr (OUTPUTS == 1) {
            return {{T(bits >> (Engine::WORD_BITS - 8 * sizeof(T)))}};
        } else {
            return same_bits<Array<T, OUTPUTS>>(bits);
        }
    }
};

template <typename Engine, int WORDS, typename T, int OUTPUTS>
struct Uniform : Group<Engine, WORDS, T, OUTPUTS> {
    INLINE Uniform(const Parameters&, u32*) {}

    INLINE Array<T, OUTPUTS> operator()(typename Uniform::Words words) const {
        if constexpr (sizeof(T) == sizeof(Half)) {
            const auto bits = Bits<Engine, u16, OUTPUTS>()(words);
            Array<T, OUTPUTS> halves;
            ANYROC_UNROLL
            for (int i = 0; i < OUTPUTS; ++i) halves[i] = narrow<Half>(unit_from_16_bits(bits[i]));
            return halves;
        } else if constexpr (WORDS == 2) {
            return {{unit_from_two_words(words[0], words[1])}};
        } else {
            return {{unit<T, Engine>(words[0])}};
        }
    }
};

// `Method` is one of normal.hip's, and computes in `Real`.
template <typename Engine, int WORDS, typename T, int OUTPUTS, typename Real, typename Method,
          bool LOGARITHMIC>
struct Normal : Group<Engine, WORDS, T, OUTPUTS> {
    const Method method;
    const Real mean, stddev;

    INLINE Normal(const Parameters& parameters, u32* shared)
        : method(shared), mean(parameters.mean), stddev(parameters.stddev) {}

    INLINE Array<T, OUTPUTS> operator()(typename Normal::Words words) const {
        const Array<Real, OUTPUTS> drawn = method.template draw<Engine>(words, mean, stddev);
        Array<T, OUTPUTS> values;
        ANYROC_UNROLL
        for (int i = 0; i < OUTPUTS; ++i)
            values[i] = narrow<T>(LOGARITHMIC ? exponential(drawn[i]) : drawn[i]);
        return values;
    }
};
