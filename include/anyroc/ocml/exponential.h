// exp, exp2, exp10 and expm1.

#ifndef ANYROC_OCML_EXPONENTIAL_H
#define ANYROC_OCML_EXPONENTIAL_H

#include "bases.h"
#include "rounding.h"
#include "tables.h"

namespace anyroc {
namespace ocml {

// A power of two, as 2^(whole + fraction) with a fraction of at most 1/2.
struct Octaves {
    int whole;
    double fraction;
};

// Of 2^(x * factor), for a factor from 1 to 4. Past 200, every float is 0 or infinite.
ANYROC_OCML_INLINE Octaves in_octaves(double x, double factor) {
    x = clamp(x, 200);
    const Integer whole = nearest_integer(x, factor);
    return {whole.low_bits, fma(x, factor, -whole.value)};
}

ANYROC_OCML_INLINE double rough_exp2(Octaves x) {
    return mul(power_of_two(x.whole), fma(x.fraction, rough_exp2_excess(x.fraction), 1));
}

ANYROC_OCML_INLINE double rough_exp2_minus_one(Octaves x) {
    const double scale = power_of_two(x.whole);
    return fma(scale, mul(x.fraction, rough_exp2_excess(x.fraction)), scale - 1);
}

// 2^exponent * entry * (1 + excess)
struct Power {
    int exponent;
    Pair entry, excess;

    ANYROC_OCML_INLINE Scaled value() const {
        return {ordered_sum(entry, entry * excess), exponent};
    }

    // Keeps the accuracy of the excess where the rest cancels.
    ANYROC_OCML_INLINE Scaled minus_one() const {
        const double one = exponent > 1022 ? 0 : power_of_two(-exponent);
        return {ordered_sum(entry - one, entry * excess), exponent};
    }
};

// e^x, given a way to compute e^r - 1 for an r of at most half a step.
template <Pair SMALL_EXPM1(Pair)>
ANYROC_OCML_INLINE Power power_of_e(Pair x) {
    const Integer steps = nearest_integer(x.hi, log2_e().hi * 64);
    const Pair rest = ordered_sum(fma(-steps.value, octave_step().hi, x.hi),
                                  fma(-steps.value, octave_step().lo, x.lo));
    return {steps.low_bits >> 6, octave()[steps.low_bits & 63], SMALL_EXPM1(rest)};
}

ANYROC_OCML_INLINE Pair fine_small_expm1(Pair r) { return cubic(r, 0.5, fine_exp_tail(r.hi)); }
ANYROC_OCML_INLINE Pair precise_small_expm1(Pair r) {
    return r * series(r, inverse_factorials() + 1, 1, 11);
}

ANYROC_OCML_INLINE Power fine_exp(Pair x) { return power_of_e<fine_small_expm1>(x); }
ANYROC_OCML_INLINE Power precise_exp(Pair x) { return power_of_e<precise_small_expm1>(x); }

template <typename Base>
struct Exponential {
    ANYROC_OCML_INLINE static double rough(double x) {
        return rough_exp2(in_octaves(x, Base::log2()));
    }
    ANYROC_OCML_INLINE static Scaled fine(double x) { return fine_exp(Base::times_ln(x)).value(); }
    // 2^-150, 2^-1075 and 10^23 lie halfway between two results.
    ANYROC_OCML_INLINE static Scaled precise(double x) {
        return without_noise(precise_exp(Base::times_ln(x)).value());
    }
    ANYROC_OCML_INLINE static double f64(double x) {
        if (abs(x) < 1080 / Base::log2()) return to_double<Exponential>(x);
        return x > 0 ? infinity() : x < 0 ? 0 : not_a_number();
    }
};

using Exp = Exponential<BaseE>;
using Exp2 = Exponential<Base2>;
using Exp10 = Exponential<Base10>;

struct Expm1 {
    ANYROC_OCML_INLINE static double rough(double x) {
        return copysign(rough_exp2_minus_one(in_octaves(x, log2_e().hi)), x);
    }
    ANYROC_OCML_INLINE static Scaled fine(double x) { return fine_exp({x, 0}).minus_one(); }
    ANYROC_OCML_INLINE static Scaled precise(double x) { return precise_exp({x, 0}).minus_one(); }
    ANYROC_OCML_INLINE static double f64(double x) {
        if (x > -40 && x < 710) return copysign(to_double<Expm1>(x), x);
        return x > 0 ? infinity() : x < 0 ? -1 : not_a_number();
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
