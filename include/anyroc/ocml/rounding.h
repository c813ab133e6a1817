// From approximations to correctly rounded results.
//
// A function is a struct that can approximate it to three relative accuracies:
//
//   rough    2^-40   a double, for any float. It deals with the special values itself.
//   fine     2^-64   a Pair, if the function is offered in double. f64() takes the special values.
//   precise  2^-90   a Pair, computed out of line.
//
// A float is the rough value rounded, and a double the fine one, unless numbers within that
// accuracy round differently. Only then is the precise value computed.

#ifndef ANYROC_OCML_ROUNDING_H
#define ANYROC_OCML_ROUNDING_H

#include "pair.h"

namespace anyroc {
namespace ocml {

constexpr double rough_error = 0x1p-40;
constexpr double fine_error = 0x1p-64;

// value * 2^exponent, which may lie outside the range of normal doubles.
struct Scaled {
    Pair value;
    int exponent;
};

// Drops the last dozen bits, which are noise. A result that lies exactly halfway between two
// neighbours then does so here too, and is rounded to the even one.
ANYROC_OCML_INLINE Scaled without_noise(Scaled y) {
    const Pair value = normalised(y.value);
    const double grid = mul(value.hi, 0x1p-39);
    return {{value.hi, (value.lo + grid) - grid}, y.exponent};
}

// For an exponent in the normal range.
ANYROC_OCML_INLINE Pair unscaled(Scaled y) {
    return times_power_of_two(y.value, power_of_two(y.exponent));
}

ANYROC_OCML_INLINE double nearest_double(Pair y) { return y.hi + y.lo; }

ANYROC_OCML_INLINE double nearest_double(Scaled y) {
    double rounded = nearest_double(y.value);
    if (y.exponent < 0) {
        // Beside the least normal number, a subnormal one is rounded once and at the right place.
        const double least_normal = power_of_two(-1022 - y.exponent);
        if (abs(rounded) < least_normal) rounded = (y.value + least_normal).hi - least_normal;
    }
    const int half = y.exponent / 2;
    return mul(mul(rounded, power_of_two(half)), power_of_two(y.exponent - half));
}

// Rounds to odd first, so that what lo held still decides between two floats.
ANYROC_OCML_INLINE float nearest_float(Pair y) {
    y = normalised(y);
    u64 bits = bit_cast<u64>(y.hi);
    if (y.lo != 0) bits = (bits - (sign_bit(y.lo) != sign_bit(y.hi))) | 1;
    return narrow(bit_cast<double>(bits));
}

ANYROC_OCML_INLINE float nearest_float(Scaled y) { return nearest_float(unscaled(y)); }

template <typename Function, typename... Doubles>
ANYROC_OCML_RARE float precise_float(Doubles... x) {
    return nearest_float(Function::precise(x...));
}

template <typename Function>
ANYROC_OCML_RARE double precise_double(double x) {
    return nearest_double(Function::precise(x));
}

// The result for the arguments x, whose rough value is y.
template <typename Function, typename... Doubles>
ANYROC_OCML_INLINE float round_rough(double y, Doubles... x) {
    const u32 inner = bit_cast<u32>(narrow(y * (1 - rough_error)));
    const u32 outer = bit_cast<u32>(narrow(y * (1 + rough_error)));
    if (inner != outer) return precise_float<Function>(x...);
    return bit_cast<float>(y == y ? inner : 0x7fc00000);
}

// The double nearest to y * (1 + error).
ANYROC_OCML_INLINE double nudged(Pair y, double error) { return y.hi + fma(y.hi, error, y.lo); }

// The result for the argument x, whose fine value is y.
template <typename Function>
ANYROC_OCML_INLINE double round_fine(Pair y, double x) {
    const double inner = nudged(y, -fine_error), outer = nudged(y, fine_error);
    return inner == outer ? inner : precise_double<Function>(x);
}

template <typename Function>
ANYROC_OCML_INLINE double round_fine(Scaled y, double x) {
    const double inner = nudged(y.value, -fine_error), outer = nudged(y.value, fine_error);
    const bool normal = y.exponent > -1022 && y.exponent < 1024;
    return inner == outer && normal ? mul(inner, power_of_two(y.exponent))
                                    : precise_double<Function>(x);
}

template <typename Function, typename... Floats>
ANYROC_OCML_INLINE float to_float(Floats... x) {
    return round_rough<Function>(Function::rough(widen(x)...), widen(x)...);
}

template <typename Function>
ANYROC_OCML_INLINE double to_double(double x) {
    return round_fine<Function>(Function::fine(x), x);
}

}  // namespace ocml
}  // namespace anyroc

#endif
