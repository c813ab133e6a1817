// Normal numbers, where a kernel can make them faster than gaussian.h does.
//
// Long polynomials in double precision take a GPU more time than storing their results. So each
// block first fills small tables in shared memory, which leave only short series to sum.

INLINE u32 high_word(double x) { return same_bits<u64>(x) >> 32; }
INLINE double from_words(u32 high, u32 low) { return same_bits<double>(u64(high) << 32 | low); }

// src/rand/gpu/source.rs reserves the room for each table.
constexpr u32 TABLE_BITS = 8, TABLE_LENGTH = 1 << TABLE_BITS;

// Every thread of the block takes part. A barrier must follow.
template <typename Make>
INLINE auto tabulate(u32* shared, Make make) {
    auto* const table = reinterpret_cast<decltype(make(0))*>(shared);
    ANYROC_ROLLED
    for (u32 i = threadIdx.x; i < TABLE_LENGTH; i += blockDim.x) table[i] = make(i);
    return table;
}

// -2 ln(u), for u in (0, 1]. If v is 1 / u rounded to a few bits, that is 2 ln(v) - 2 ln(u v).
struct MinusTwoLog {
    static constexpr u32 SHARED_WORDS = 2 * TABLE_LENGTH;

    const double* of_mantissas;

    INLINE explicit MinusTwoLog(u32* shared)
        : of_mantissas(tabulate(
              shared, [](u32 i) { return minus_two_log(1 + double(i) / TABLE_LENGTH); })) {}

    INLINE double operator()(double u) const {
        constexpr u32 STEP = 1 << (20 - TABLE_BITS);
        const u32 v = (high_word(estimate::inverse(u)) + STEP / 2) / STEP * STEP;
        const double rest = fma(u, from_words(v, 0), -1.0);
        const double of_v =
            (int(v >> 20) - 1023) * (2 * LN_2) - of_mantissas[v / STEP % TABLE_LENGTH];
        return rest * horner(rest, -2.0, 1.0, -2.0 / 3, 0.5, -0.4) + of_v;
    }
};

// Box-Muller in double precision. The angle is that of the middle of a sector, plus a small rest.
struct DoublePairs {
    struct alignas(16) Direction {
        double sine, cosine;
    };

    MinusTwoLog logarithm;
    const Direction* sectors;

    INLINE explicit DoublePairs(u32* shared)
        : logarithm(shared), sectors(tabulate(shared + MinusTwoLog::SHARED_WORDS, [](u32 i) {
              return same_bits<Direction>(sine_cosine((i + 0.5) / TABLE_LENGTH));
          })) {
        __syncthreads();
    }

    // The angle is (ticks + 1) / 2^53 turns.
    INLINE Array<double, 2> pair(double for_radius, u64 ticks, double mean, double stddev) const {
        constexpr u64 SECTOR = 1ull << (53 - TABLE_BITS);
        const Direction middle = sectors[u32(ticks / SECTOR) % TABLE_LENGTH];
        // Bits put below 2^52 need no conversion.
        const double rest =
            same_bits<double>(same_bits<u64>(0x1p52) | ticks % SECTOR) - (0x1p52 + SECTOR / 2 - 1);
        // Taylor's series. Chebyshev's economy spreads the cosine's fourth term over the others.
        constexpr double TICK = 2 * PI * TWO_TO_MINUS_53, Z = -TICK * TICK;
        constexpr double EDGE = -(PI / TABLE_LENGTH) * (PI / TABLE_LENGTH);
        const double radius = stddev * root(logarithm(for_radius)), square = rest * rest;
        const double across =
            radius * rest * horner(square, TICK, TICK * Z / 6, TICK * Z * Z / 120);
        const double along =
            radius * horner(square, 1 + EDGE * EDGE * EDGE / 23040, Z * (0.5 - EDGE * EDGE / 1280),
                            Z * Z * (1.0 / 24 + EDGE / 480));
        return {{middle.sine * along + (mean + middle.cosine * across),
                 middle.cosine * along + (mean - middle.sine * across)}};
    }

    // The words are read as `normal_pair` reads them.
    template <typename Engine, typename Words>
    INLINE Array<double, 2> draw(Words words, double mean, double stddev) const {
        if constexpr (Engine::IS_FULL_RANGE) {
            const auto w = same_bits<Array<u32, 4>>(words);
            return pair(unit_from_53_bits(w[0] ^ u64(w[1]) << 21), w[2] ^ u64(w[3]) << 21, mean,
                        stddev);
        } else {
            const u64 ticks = u64(Engine::unit_float(words[1]) * 0x1p53f) - 1;
            return pair(Engine::unit_float(words[0]), ticks, mean, stddev);
        }
    }
};

struct DoubleQuantiles {
    MinusTwoLog logarithm;

    INLINE explicit DoubleQuantiles(u32* shared) : logarithm(shared) { __syncthreads(); }

    // As `normal_quantile`, but with integers for signs and tests.
    INLINE double quantile(double p, double mean, double stddev) const {
        const double x = 2 * p - 1, inside = fma(-x, x, 1.0);
        const double size = copysign(inverse_erf_size(logarithm(inside)), x);
        const double value = size * (stddev * ROOT_TWO) + mean;
        return high_word(inside) != 0 ? value : mean;
    }

    template <typename Engine, typename Words>
    INLINE Array<double, 1> draw(Words words, double mean, double stddev) const {
        return {{quantile(Engine::unit_double(words[0]), mean, stddev)}};
    }
};

// Winitzki's quantile of (1 + x) / 2, where `inside` is 1 - x^2. The fraction that the CPU has for
// it takes half the instructions of the formula. src/rand/gpu/source.rs defines its terms.
constexpr float LEAST_FITTED = 0x1p-23f;

INLINE float fitted_quantile(float x, float inside) {
    const float bits = -estimate::binary_log(inside);
    return x * horner(bits, QUANTILE_NUMERATOR) *
           estimate::inverse(horner(bits, QUANTILE_DENOMINATOR));
}

// Floats need no table.
template <int OUTPUTS, bool FROM_HALF_WORDS>
struct FloatNormals {
    INLINE explicit FloatNormals(u32*) {}

    static INLINE float quantile(float p) {
        const float x = 2 * p - 1, inside = fmaf(-x, x, 1.0f);
        // The floor keeps the fraction finite where the quantile is not, and so counts as 0.
        return fitted_quantile(inside > 0 ? x : 0, fmaxf(inside, LEAST_FITTED));
    }

    template <typename Engine, typename Words>
    INLINE Array<float, OUTPUTS> draw(Words words, float mean, float stddev) const {
        Array<float, OUTPUTS> z;
        if constexpr (OUTPUTS == 1) {
            z = {{quantile(Engine::unit_float(words[0]))}};
        } else if constexpr (FROM_HALF_WORDS) {
            const auto bits = Engine::bits(words[0]);
            z = box_muller(unit_from_16_bits(bits & 0xffff),
                           unit_from_16_bits(bits >> Engine::WORD_BITS / 2 & 0xffff));
        } else {
            z = normal_pair<Engine>(float(), words);
        }
        ANYROC_UNROLL
        for (int i = 0; i < OUTPUTS; ++i) z[i] = mean + stddev * z[i];
        return z;
    }
};
