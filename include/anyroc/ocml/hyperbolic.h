// sinh, cosh, tanh and their inverses, in half and float.

#ifndef ANYROC_OCML_HYPERBOLIC_H
#define ANYROC_OCML_HYPERBOLIC_H

#include "exponential.h"
#include "logarithm.h"

namespace anyroc {
namespace ocml {

// (e^x + sign * e^-x) / 2 for x >= 0, by the rules for a sum of angles, which need no division.
ANYROC_OCML_INLINE double rough_hyperbolic(double x, double sign) {
    const Octaves octaves = in_octaves(x, log2_e().hi);
    const double square = mul(octaves.fraction, octaves.fraction);
    const double even = rough_exp2_even(square),
                 odd = mul(octaves.fraction, rough_exp2_odd(square));
    const double up = power_of_two(int(u32(octaves.whole) - 1));
    const double down = copysign(power_of_two(~octaves.whole), sign);
    return fma(up + down, even, mul(up - down, odd));
}

struct Sinh {
    ANYROC_OCML_INLINE static double rough(double x) {
        return copysign(rough_hyperbolic(abs(x), -1), x);
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        const Pair excess = unscaled(Expm1::precise(abs(x)));
        return (excess + excess / (excess + 1)) * copysign(0.5, x);
    }
};

struct Cosh {
    ANYROC_OCML_INLINE static double rough(double x) { return rough_hyperbolic(abs(x), 1); }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        const Pair power = unscaled(precise_exp({x, 0}).value());
        return (power + Pair{1, 0} / power) * 0.5;
    }
};

struct Tanh {
    ANYROC_OCML_INLINE static double rough(double x) {
        const double excess = rough_exp2_minus_one(in_octaves(abs(x), log2_e().hi * 2));
        return copysign(excess / (excess + 2), x);
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        const Pair excess = unscaled(Expm1::precise(x + x));
        return excess / (excess + 2);
    }
};

struct Asinh {
    ANYROC_OCML_INLINE static double rough(double x) {
        const double size = abs(x);
        // Beside 1, too few of a small argument's bits would be left.
        if (size < 0x1p-10) return x * fma(mul(x, x), -1.0 / 6, 1);
        return copysign(rough_log(size + sqrt(fma(x, x, 1))), x);
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return negate_if(x < 0, precise_log(sqrt(exact_product(x, x) + 1) + abs(x)));
    }
};

struct Acosh {
    ANYROC_OCML_INLINE static double rough(double x) {
        return x >= 1 ? rough_log(x + sqrt(fma(x, x, -1))) : not_a_number();
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return precise_log(sqrt(exact_product(x, x) - 1) + x);
    }
};

struct Atanh {
    // ln((1 + x) / (1 - x)) / 2, with that division and the logarithm's own made into one.
    ANYROC_OCML_INLINE static double rough(double x) {
        const double size = abs(x);
        if (!(size < 1)) return size == 1 ? copysign(infinity(), x) : not_a_number();
        const int octaves = octaves_between(1 + size, 1 - size);
        const double above = 1 + power_of_two(octaves), below = 1 - power_of_two(octaves);
        const double t = fma(size, above, below) / fma(size, below, above);
        return copysign(mul(rough_log(octaves, t), 0.5), x);
    }
    ANYROC_OCML_INLINE static Pair precise(double x) {
        return precise_log(exact_sum(1, x) / exact_sum(1, -x)) * 0.5;
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
