// The distributions. Each turns a group of WORDS engine words into OUTPUTS elements.

template <typename Engine, int WORDS_, typename Element_, int OUTPUTS_, bool HAS_TABLE_ = false>
struct Group {
    static constexpr int WORDS = WORDS_, OUTPUTS = OUTPUTS_;
    static constexpr bool HAS_TABLE = HAS_TABLE_;
    using Element = Element_;
    using Words = Array<typename Engine::Word, WORDS>;
    using Outputs = Array<Element, OUTPUTS>;

    Parameters parameters;

    INLINE Group(const Parameters& parameters) : parameters(parameters) {}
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
    using Bits::Group::Group;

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
    using Uniform::Group::Group;

    INLINE Array<T, OUTPUTS> operator()(typename Uniform::Words words) const {
        if constexpr (sizeof(T) == sizeof(Half)) {
            const auto bits = Bits<Engine, u16, OUTPUTS>(this->parameters)(words);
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

// Computes in `Real`. One output is a quantile, and two are a Box-Muller pair.
template <typename Engine, int WORDS, typename T, int OUTPUTS, typename Real, bool LOGARITHMIC>
struct Normal : Group<Engine, WORDS, T, OUTPUTS> {
    using Normal::Group::Group;

    const Real mean = this->parameters.mean, stddev = this->parameters.stddev;

    static INLINE Array<Real, OUTPUTS> standard(typename Normal::Words words) {
        if constexpr (OUTPUTS == 1) {
            return {{normal_quantile(unit<Real, Engine>(words[0]))}};
        } else if constexpr (sizeof(T) == sizeof(Half)) {
            const auto bits = Engine::bits(words[0]);
            return box_muller(unit_from_16_bits(u16(bits)),
                              unit_from_16_bits(u16(bits >> Engine::WORD_BITS / 2)));
        } else {
            return normal_pair<Engine>(Real(), words);
        }
    }

    INLINE Array<T, OUTPUTS> operator()(typename Normal::Words words) const {
        const Array<Real, OUTPUTS> z = standard(words);
        Array<T, OUTPUTS> values;
        ANYROC_UNROLL
        for (int i = 0; i < OUTPUTS; ++i) {
            const Real value = mean + stddev * z[i];
            values[i] = narrow<T>(LOGARITHMIC ? exponential(value) : value);
        }
        return values;
    }
};

// src/rand/gpu/poisson.rs lays out the tables of the next two.
template <typename Engine>
struct PoissonByAlias : Group<Engine, 1, u32, 1, true> {
    using PoissonByAlias::Group::Group;

    struct alignas(8) Column {
        u32 threshold, alias;
    };

    INLINE Array<u32, 1> operator()(typename PoissonByAlias::Words words) const {
        const auto [mean, stddev, table, table_words, entries, least] = this->parameters;
        if constexpr (Engine::WORD_BITS == 32) {
            const u64 scaled = u64(Engine::bits(words[0])) * entries;
            const Column column = reinterpret_cast<const Column*>(table)[u32(scaled >> 32)];
            return {{least + (u32(scaled) < column.threshold ? u32(scaled >> 32) : column.alias)}};
        } else {
            const auto* const probability = reinterpret_cast<const double*>(table);
            return {{least +
                     draw_by_alias(fraction(words[0]), entries, probability, table + 2 * entries)}};
        }
    }
};

// A word's top bits select the few entries that it can fall among.
template <typename Engine, int GUIDE_BITS>
struct PoissonBySearch : Group<Engine, 1, u32, 1, true> {
    using PoissonBySearch::Group::Group;

    INLINE Array<u32, 1> operator()(typename PoissonBySearch::Words words) const {
        const u32* const guide = this->parameters.table;
        const auto* const bounds =
            reinterpret_cast<const typename Engine::Word*>(guide + (1 << GUIDE_BITS));
        const u32 range = guide[words[0] >> (Engine::WORD_BITS - GUIDE_BITS)];
        return {{this->parameters.least +
                 first_not_below(words[0], bounds, range & 0xffff, range >> 16)}};
    }
};

template <typename Engine>
struct PoissonByRounding : Group<Engine, 1, u32, 1> {
    using PoissonByRounding::Group::Group;

    INLINE Array<u32, 1> operator()(typename PoissonByRounding::Words words) const {
        const double p = FullRange<typename Engine::Word>::unit_double(Engine::bits(words[0]));
        return {{rounded_count<u32>(this->parameters.mean +
                                    this->parameters.stddev * normal_quantile(p))}};
    }
};
