// asin, acos, atan and atan2.

#ifndef ANYROC_OCML_INVERSE_TRIGONOMETRIC_H
#define ANYROC_OCML_INVERSE_TRIGONOMETRIC_H

#include "angle.h"
#include "rounding.h"

namespace anyroc {
namespace ocml {

// Past 1/2 it is acos |x| that comes out, as twice the arcsine of sqrt((1 - |x|) / 2).
struct RoughArcsine {
    bool of_complement;
    double size;
};

ANYROC_OCML_INLINE RoughArcsine rough_arcsine(double x) {
    const bool large = abs(x) > 0.5;
    const double half_gap = fma(abs(x), -0.5, 0.5), root = sqrt(half_gap);
    const double ratio = rough_arcsine_ratio(large ? half_gap : mul(x, x));
    return {large, mul(large ? root + root : abs(x), ratio)};
}

ANYROC_OCML_INLINE double rough_atan2(double y, double x) {
    const bool steep = abs(y) > abs(x);
    const double rise = abs(steep ? x : y), run = abs(steep ? y : x);
    // Two zeros lie on the axis, and two infinities on the diagonal.
    const double slope = rise == run ? (run == 0 ? 0 : 1) : rise / run;
    double angle = mul(slope, rough_arctangent_ratio(mul(slope, slope)));
    if (steep) angle = pi().hi / 2 - angle;
    if (sign_bit(x)) angle = pi().hi - angle;
    return copysign(angle, y);
}

// sqrt(1 - x^2)
ANYROC_OCML_INLINE Pair other_leg(double x) {
    return sqrt(normalised(ordered_sum(Pair{1, 0}, -exact_product(x, x))));
}

// For a sine from 0 to 1. Turning the point back by the nearest step leaves a small sine.
ANYROC_OCML_INLINE Angle fine_arcsine(double sine) {
    const Pair cosine = other_leg(sine);
    // sqrt(2) times the sine of the angle from the diagonal, which is nowhere steep.
    const double lean = sine - cosine.hi;
    const int steps =
        quarter_turn / 2 + nearest_integer(lean, guess_angle_steps(mul(lean, lean))).low_bits;
    const Pair left = sines()[quarter_turn - steps] * sine - sines()[steps] * cosine;
    const double square = mul(left.hi, left.hi);
    return {steps, {left.hi, fma(mul(left.hi, square), fine_arcsine_tail(square), left.lo)}};
}

// The same turn back, for a point at any distance, leaves a small tangent.
ANYROC_OCML_INLINE Pair precise_atan2(Pair y, Pair x) {
    const int steps = nearest_step(rough_atan2(y.hi, x.hi)).low_bits;
    const Pair sine = sine_of_steps(steps), cosine = sine_of_steps(steps + quarter_turn);
    const Pair left = (y * cosine - x * sine) / (x * cosine + y * sine);
    return Angle{steps, left * series(-(left * left), reciprocals(), 2, 7)}.radians();
}

struct Asin {
    ANYROC_OCML_INLINE static double rough(double x) {
        const RoughArcsine angle = rough_arcsine(x);
        return copysign(angle.of_complement ? pi().hi / 2 - angle.size : angle.size, x);
    }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        return negate_if(sign_bit(x), fine_arcsine(abs(x)).radians());
    }
    ANYROC_OCML_INLINE static Pair precise(double x) { return precise_atan2({x, 0}, other_leg(x)); }
    ANYROC_OCML_INLINE static double f64(double x) {
        if (abs(x) < 0x1p-27) return x;
        return abs(x) <= 1 ? to_double<Asin>(x) : not_a_number();
    }
};

struct Acos {
    ANYROC_OCML_INLINE static double rough(double x) {
        const RoughArcsine angle = rough_arcsine(x);
        if (!angle.of_complement) return pi().hi / 2 - copysign(angle.size, x);
        return sign_bit(x) ? pi().hi - angle.size : angle.size;
    }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        const Angle arcsine = fine_arcsine(abs(x));
        const int steps = sign_bit(x) ? arcsine.steps : -arcsine.steps;
        return Angle{quarter_turn + steps, negate_if(!sign_bit(x), arcsine.rest)}.radians();
    }
    ANYROC_OCML_INLINE static Pair precise(double x) { return precise_atan2(other_leg(x), {x, 0}); }
    ANYROC_OCML_INLINE static double f64(double x) {
        return abs(x) <= 1 ? to_double<Acos>(x) : not_a_number();
    }
};

struct Atan {
    ANYROC_OCML_INLINE static double rough(double x) { return rough_atan2(x, 1); }
    ANYROC_OCML_INLINE static Pair precise(double x) { return precise_atan2({x, 0}, {1, 0}); }
};

struct Atan2 {
    ANYROC_OCML_INLINE static double rough(double y, double x) { return rough_atan2(y, x); }
    ANYROC_OCML_INLINE static Pair precise(double y, double x) {
        return precise_atan2({y, 0}, {x, 0});
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
