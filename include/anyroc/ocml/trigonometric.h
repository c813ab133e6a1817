// sin, cos, tan, sinpi and cospi.

#ifndef ANYROC_OCML_TRIGONOMETRIC_H
#define ANYROC_OCML_TRIGONOMETRIC_H

#include "angle.h"
#include "rounding.h"

namespace anyroc {
namespace ocml {

struct SineCosine {
    double sine, cosine;
};

ANYROC_OCML_INLINE SineCosine rough_sine_cosine(Quarters x) {
    const double square = mul(x.fraction, x.fraction);
    const double sine = mul(x.fraction, rough_sine_ratio(square)), cosine = rough_cosine(square);
    const bool odd = x.whole & 1;
    return {negate_if(x.whole & 2, odd ? cosine : sine),
            negate_if((x.whole + 1) & 2, odd ? sine : cosine)};
}

// With s and c from the table, sin = s + c r + (s (cos r - 1) + c (sin r - r)).
ANYROC_OCML_INLINE Pair fine_sine(Angle x) {
    const Pair s = sine_of_steps(x.steps), c = sine_of_steps(x.steps + quarter_turn), r = x.rest;
    const double square = mul(r.hi, r.hi);
    const double sine_tail = fma(mul(r.hi, square), fine_sine_tail(square), r.lo);
    const double cosine_tail = fma(square, fine_cosine_tail(square), -mul(r.hi, r.lo));
    const Pair line = ordered_sum(s, c * r.hi);
    return {line.hi, fma(s.hi, cosine_tail, fma(c.hi, sine_tail, line.lo))};
}

ANYROC_OCML_INLINE Pair precise_sine(Angle x) {
    const Pair minus_square = -(x.rest * x.rest);
    const Pair sine = x.rest * series(minus_square, inverse_factorials() + 1, 2, 6);
    const Pair cosine = series(minus_square, inverse_factorials(), 2, 6);
    return sine_of_steps(x.steps) * cosine + sine_of_steps(x.steps + quarter_turn) * sine;
}

ANYROC_OCML_INLINE Angle quarter_turn_on(Angle x) { return {x.steps + quarter_turn, x.rest}; }

// sin and tan in double. Both round to x itself when it is small.
template <typename Function>
ANYROC_OCML_INLINE double odd_periodic(double x) {
    if (abs(x) < 0x1p-27) return x;
    return abs(x) < infinity() ? to_double<Function>(x) : not_a_number();
}

struct Sin {
    ANYROC_OCML_INLINE static double rough(double x) {
        return negate_if(sign_bit(x), rough_sine_cosine(in_quarters(abs(x))).sine);
    }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        return negate_if(sign_bit(x), fine_sine(fine_angle(abs(x))));
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return negate_if(sign_bit(x), precise_sine(precise_angle(abs(x))));
    }
    ANYROC_OCML_INLINE static double f64(double x) { return odd_periodic<Sin>(x); }
};

struct Cos {
    ANYROC_OCML_INLINE static double rough(double x) {
        return rough_sine_cosine(in_quarters(abs(x))).cosine;
    }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        return fine_sine(quarter_turn_on(fine_angle(abs(x))));
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return precise_sine(quarter_turn_on(precise_angle(abs(x))));
    }
    ANYROC_OCML_INLINE static double f64(double x) {
        return abs(x) < infinity() ? to_double<Cos>(x) : not_a_number();
    }
};

struct Tan {
    ANYROC_OCML_INLINE static double rough(double x) {
        const SineCosine both = rough_sine_cosine(in_quarters(abs(x)));
        return negate_if(sign_bit(x), both.sine / both.cosine);
    }
    ANYROC_OCML_INLINE static Pair fine(double x) {
        const Angle angle = fine_angle(abs(x));
        const Pair sine = fine_sine(angle), cosine = fine_sine(quarter_turn_on(angle));
        return negate_if(sign_bit(x), normalised(sine) / normalised(cosine));
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        const Angle angle = precise_angle(abs(x));
        return negate_if(sign_bit(x), precise_sine(angle) / precise_sine(quarter_turn_on(angle)));
    }
    ANYROC_OCML_INLINE static double f64(double x) { return odd_periodic<Tan>(x); }
};

// Adding 0 makes a zero positive, as Annex F wants it before the argument's sign is applied.
struct Sinpi {
    ANYROC_OCML_INLINE static double rough(double x) {
        return negate_if(sign_bit(x), rough_sine_cosine(half_turns_in_quarters(abs(x))).sine + 0);
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return precise_sine(half_turns_as_angle(x));
    }
};

struct Cospi {
    ANYROC_OCML_INLINE static double rough(double x) {
        return rough_sine_cosine(half_turns_in_quarters(x)).cosine + 0;
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return precise_sine(quarter_turn_on(half_turns_as_angle(x)));
    }
};

// Sin and Cos, with one reduction between them.
ANYROC_OCML_INLINE float sincos(float x, float* cosine) {
    const double wide = widen(x);
    const SineCosine both = rough_sine_cosine(in_quarters(abs(wide)));
    *cosine = round_rough<Cos>(both.cosine, wide);
    return round_rough<Sin>(negate_if(sign_bit(wide), both.sine), wide);
}

ANYROC_OCML_INLINE double sincos(double x, double* cosine) {
    if (!(abs(x) < infinity())) return *cosine = not_a_number();
    const Angle angle = fine_angle(abs(x));
    const Pair sine = negate_if(sign_bit(x), fine_sine(angle));
    *cosine = round_fine<Cos>(fine_sine(quarter_turn_on(angle)), x);
    return x == 0 ? x : round_fine<Sin>(sine, x);
}

}  // namespace ocml
}  // namespace anyroc

#endif
