// Conversions in each of the four directions of rounding.

#ifndef ANYROC_HIP_DETAIL_CPU_ROUNDING_H
#define ANYROC_HIP_DETAIL_CPU_ROUNDING_H

#include <math.h>

#include <limits>

// Calls the macro with each direction's name after its other arguments.
#define ANYROC_EACH_ROUNDING(macro, ...) \
    macro(__VA_ARGS__, rn) macro(__VA_ARGS__, rz) macro(__VA_ARGS__, ru) macro(__VA_ARGS__, rd)

namespace anyroc {

// To nearest, towards zero, up and down.
enum class Rounding { rn, rz, ru, rd };

template <typename To, typename From>
To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    To to;
    __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

// As on a GPU, it saturates, and NaN gives zero.
template <typename Integer, typename Real>
Integer to_integer(Real value, Rounding rounding) {
    using Range = std::numeric_limits<Integer>;
    const Real whole = rounding == Rounding::rn   ? rint(value)
                       : rounding == Rounding::ru ? ceil(value)
                       : rounding == Rounding::rd ? floor(value)
                                                  : value;
    if (whole >= Real((Range::max)())) return (Range::max)();
    if (whole <= Real((Range::min)())) return (Range::min)();
    return whole == whole ? Integer(whole) : 0;
}

// 1 if the rounding asks for the value above the nearest, -1 if for that below, and else 0.
inline int correction(long double exact, long double nearest, Rounding rounding) {
    const bool inwards = rounding == Rounding::rz;
    if (nearest < exact) return rounding == Rounding::ru || (inwards && exact < 0);
    if (nearest > exact) return -(rounding == Rounding::rd || (inwards && exact > 0));
    return 0;
}

template <typename Real, typename From>
Real to_real(From value, Rounding rounding) {
    const Real nearest = Real(value);
    const int step = correction(value, nearest, rounding);
    return step ? nextafter(nearest, Real(step) * Real(INFINITY)) : nearest;
}

}  // namespace anyroc

#endif
