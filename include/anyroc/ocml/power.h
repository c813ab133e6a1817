// pow, cbrt and hypot.

#ifndef ANYROC_OCML_POWER_H
#define ANYROC_OCML_POWER_H

#include "exponential.h"
#include "logarithm.h"

namespace anyroc {
namespace ocml {

struct Pow {
    // What a base whose sign bit is set multiplies the power of its size by.
    ANYROC_OCML_INLINE static double sign(double x, double y) {
        // From 2^24 on, every float is even.
        const double exponent = clamp(y, 0x1p24);
        const Integer whole = nearest_integer(exponent, 1);
        if (whole.value == exponent) return whole.low_bits & 1 ? -1 : 1;
        return has_finite_log(-x) ? not_a_number() : 1;
    }
    ANYROC_OCML_INLINE static double rough(double x, double y) {
        // The result's size is then 1, even if the other argument is infinite or NaN.
        const double log = y == 0 || abs(x) == 1 ? 0 : mul(y, rough_log(abs(x)));
        const double size = Exp::rough(log);
        return sign_bit(x) ? size * sign(x, y) : size;
    }
    ANYROC_OCML_INLINE static Pair precise(double x, double y) {
        const Scaled size = without_noise(precise_exp(precise_log(Pair{abs(x), 0}) * y).value());
        return unscaled(size) * (x < 0 ? sign(x, y) : 1);
    }
};

// Of a positive normal number, within 2^-43.
ANYROC_OCML_INLINE double rough_inverse_cbrt(double x) {
    // A double's high word is close to a logarithm. This puts x * root^3 between 1 and 1.27.
    double root = from_words(high_word(1) / 3 * 4 - high_word(x) / 3, 0);
    root = mul(root, guess_inverse_cbrt(mul(mul(x, root), mul(root, root))));
    return fma(fma(-mul(x, root), mul(root, root), 1), mul(root, 1.0 / 3), root);
}

struct Cbrt {
    ANYROC_OCML_INLINE static double rough(double x) {
        if (!has_finite_log(abs(x))) return x;
        const double inverse = rough_inverse_cbrt(abs(x));
        return mul(x, mul(inverse, inverse));
    }
    // One step of Newton's method, on an argument moved away from both ends of the range.
    ANYROC_OCML_INLINE static Scaled fine(double x) {
        const int exponent = abs(x) < 1 ? -100 : 100;
        x = mul(x, power_of_two(-3 * exponent));
        const double inverse = rough_inverse_cbrt(abs(x)), slope = mul(inverse, inverse);
        const double root = mul(x, slope);
        const Pair square = exact_product(root, root);
        const double residual = fma(-square.lo, root, fma(-square.hi, root, x));
        return {{root, mul(residual, mul(slope, 1.0 / 3))}, exponent};
    }
    ANYROC_OCML_INLINE static Scaled precise(double x) {
        const Scaled start = fine(x);
        const Pair root = normalised(start.value), square = root * root;
        const Pair surplus = square * root - mul(x, power_of_two(-3 * start.exponent));
        return {root - surplus.hi / mul(3, square.hi), start.exponent};
    }
    ANYROC_OCML_INLINE static double f64(double x) {
        if (has_finite_log(abs(x))) return to_double<Cbrt>(x);
        return x == x ? x : not_a_number();
    }
};

struct Hypot {
    // Even if the other is NaN.
    ANYROC_OCML_INLINE static bool is_infinite(double x, double y) {
        return abs(x) == infinity() || abs(y) == infinity();
    }
    ANYROC_OCML_INLINE static double rough(double x, double y) {
        return is_infinite(x, y) ? infinity() : sqrt(fma(x, x, mul(y, y)));
    }
    ANYROC_OCML_INLINE static Pair precise(double x, double y) {
        return sqrt(exact_product(x, x) + exact_product(y, y));
    }
    // The precise value costs no more than a fine one would.
    ANYROC_OCML_INLINE static double f64(double x, double y) {
        if (is_infinite(x, y)) return infinity();
        const double size = abs(x) + abs(y);
        if (size != size) return not_a_number();
        const int exponent = size > 0x1p300 ? 700 : size < 0x1p-300 ? -700 : 0;
        const double scale = power_of_two(-exponent);
        return nearest_double(without_noise({precise(mul(x, scale), mul(y, scale)), exponent}));
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
