// log, log2, log10 and log1p.

#ifndef ANYROC_OCML_LOGARITHM_H
#define ANYROC_OCML_LOGARITHM_H

#include "bases.h"
#include "rounding.h"
#include "tables.h"

namespace anyroc {
namespace ocml {

// The k for which a / b lies between 2^k / 1.5 and 2^k * 1.5. Both are positive and normal.
ANYROC_OCML_INLINE int octaves_between(double a, double b) {
    return int(high_word(a) - high_word(b) + (1 << 19)) >> 20;
}

// ln(2^octaves * (1 + t) / (1 - t)), for a t of at most 1/5.
ANYROC_OCML_INLINE double rough_log(int octaves, double t) {
    return fma(t, rough_log_ratio(mul(t, t)), mul(octaves, ln_2().hi));
}

ANYROC_OCML_INLINE bool has_finite_log(double x) { return x > 0 && x < infinity(); }

ANYROC_OCML_INLINE double special_log(double x) {
    return x == 0 ? -infinity() : x > 0 ? infinity() : not_a_number();
}

ANYROC_OCML_INLINE double rough_log(double x) {
    if (!has_finite_log(x)) return special_log(x);
    const int octaves = octaves_between(x, 1);
    const double power = power_of_two(octaves);
    return rough_log(octaves, (x - power) / (x + power));
}

// ln(2^exponent * x), given a way to compute ln(1 + r) for an r of about half a step. An entry of
// the exponential's table brings x that close to 1.
template <Pair SMALL_LOG1P(Pair)>
ANYROC_OCML_INLINE Pair log_of(Scaled x) {
    const int octaves = exponent_of(x.value.hi) + 1;
    const double hi =
        from_words(high_word(x.value.hi) - (u32(octaves) << 20), low_word(x.value.hi));
    const double lo = octaves > 1022 ? 0 : mul(x.value.lo, power_of_two(-octaves));
    const int steps = nearest_integer(1 - hi, guess_octave_steps(hi)).low_bits;
    const Pair near_one = octave()[steps] * Pair{hi, lo};
    return ordered_sum(octave_step() * double((x.exponent + octaves) * 64 - steps),
                       SMALL_LOG1P(ordered_sum(near_one.hi - 1, near_one.lo)));
}

ANYROC_OCML_INLINE Pair fine_small_log1p(Pair r) { return cubic(r, -0.5, fine_log_tail(r.hi)); }
ANYROC_OCML_INLINE Pair precise_small_log1p(Pair r) { return r * series(-r, reciprocals(), 1, 14); }

ANYROC_OCML_INLINE Pair fine_log(Scaled x) { return log_of<fine_small_log1p>(x); }
ANYROC_OCML_INLINE Pair precise_log(Scaled x) { return log_of<precise_small_log1p>(x); }
ANYROC_OCML_INLINE Pair precise_log(Pair x) { return precise_log(Scaled{x, 0}); }

ANYROC_OCML_INLINE Scaled made_normal(double x) {
    return x < 0x1p-1022 ? Scaled{{mul(x, 0x1p52), 0}, -52} : Scaled{{x, 0}, 0};
}

template <typename Base>
struct Logarithm {
    ANYROC_OCML_INLINE static double rough(double x) { return Base::over_ln(rough_log(x)); }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        return Base::over_ln(fine_log(made_normal(x)));
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return Base::over_ln(precise_log(made_normal(x)));
    }
    ANYROC_OCML_INLINE static double f64(double x) {
        return has_finite_log(x) ? to_double<Logarithm>(x) : special_log(x);
    }
};

using Log = Logarithm<BaseE>;
using Log2 = Logarithm<Base2>;
using Log10 = Logarithm<Base10>;

struct Log1p {
    ANYROC_OCML_INLINE static double rough(double x) {
        if (!has_finite_log(1 + x)) return special_log(1 + x);
        const int octaves = octaves_between(1 + x, 1);
        const double power = power_of_two(octaves);
        return copysign(rough_log(octaves, (x + (1 - power)) / (x + (1 + power))), x);
    }
    ANYROC_OCML_INLINE static Pair fine(double x) { return fine_log({exact_sum(1, x), 0}); }
    ANYROC_OCML_INLINE static Pair precise(double x) { return precise_log(exact_sum(1, x)); }
    ANYROC_OCML_INLINE static double f64(double x) {
        if (abs(x) < 0x1p-54) return x;
        return has_finite_log(1 + x) ? to_double<Log1p>(x) : special_log(1 + x);
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
