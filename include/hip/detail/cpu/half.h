// __half on the CPU. It is stored as its bits, so it needs no support from the compiler.
//
// Arithmetic is done in float or double and rounded once more, which gives the same result as
// rounding the exact one: they have more than twice as many bits.

#ifndef ANYROC_HIP_DETAIL_CPU_HALF_H
#define ANYROC_HIP_DETAIL_CPU_HALF_H

#include <type_traits>

#include "rounding.h"

namespace anyroc {

// Rounds to nearest, ties to even.
inline unsigned short half_bits(float value) {
    const unsigned bits = same_bits<unsigned>(value);
    const unsigned sign = bits >> 16 & 0x8000, size = bits & 0x7fffffff;
    const unsigned least_normal = 113u << 23, too_large = 143u << 23, infinity = 255u << 23;
    unsigned half = size > infinity ? 0x7e00 : 0x7c00;
    if (size < least_normal) {
        half = static_cast<unsigned>(__builtin_rintf(__builtin_fabsf(value) * 16777216.0f));
    } else if (size < too_large) {
        half = (size - (112u << 23) + 0xfff + (size >> 13 & 1)) >> 13;
    }
    return static_cast<unsigned short>(sign | half);
}

// An inexact float is made odd on the way, so that it cannot pass for a tie.
inline unsigned short half_bits(double value) {
    const float nearest = float(value);
    const unsigned truncated = same_bits<unsigned>(nearest) - (fabs(nearest) > fabs(value));
    return half_bits(same_bits<float>(truncated | (nearest != value)));
}

inline float half_value(unsigned short half) {
    const unsigned size = half & 0x7fffu;
    float value = same_bits<float>((size << 13) + (size >= 0x7c00 ? 224u << 23 : 112u << 23));
    if (size < 0x400) value = static_cast<float>(size) / 16777216.0f;
    return half & 0x8000 ? -value : value;
}

}  // namespace anyroc

struct __half {
    __half() = default;
    constexpr __half(__half_raw raw) : __x(raw.x) {}
    __half(float value) : __x(anyroc::half_bits(value)) {}
    template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    __half(T value) : __x(anyroc::half_bits(double(value))) {}

    constexpr operator __half_raw() const { return {__x}; }
    operator float() const { return anyroc::half_value(__x); }

    __half& operator+=(__half other) { return *this = float(*this) + float(other); }
    __half& operator-=(__half other) { return *this = float(*this) - float(other); }
    __half& operator*=(__half other) { return *this = float(*this) * float(other); }
    __half& operator/=(__half other) { return *this = float(*this) / float(other); }
    __half& operator++() { return *this += 1.0f; }
    __half& operator--() { return *this -= 1.0f; }
    __half operator+() const { return *this; }
    __half operator-() const { return __half_raw{static_cast<unsigned short>(__x ^ 0x8000)}; }

    __half operator++(int) {
        const __half old = *this;
        return ++*this, old;
    }

    __half operator--(int) {
        const __half old = *this;
        return --*this, old;
    }

  private:
    unsigned short __x;
};

// Two halves give a half. With any other number, a half counts as a float.
#define ANYROC_OPERATOR(op, assign, name)                                                    \
    template <typename T>                                                                    \
    typename std::enable_if<std::is_same<T, __half>::value, T>::type operator op(T a, T b) { \
        return a assign b;                                                                   \
    }                                                                                        \
    inline __half name(__half a, __half b) { return a assign b; }                            \
    inline __half name##_rn(__half a, __half b) { return a assign b; }

ANYROC_OPERATOR(+, +=, __hadd)
ANYROC_OPERATOR(-, -=, __hsub)
ANYROC_OPERATOR(*, *=, __hmul)
ANYROC_OPERATOR(/, /=, __hdiv)
#undef ANYROC_OPERATOR

inline __half __float2half(float value) { return value; }
inline __half __double2half(double value) { return value; }
inline float __half2float(__half value) { return value; }
inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline unsigned short __half_as_ushort(__half value) { return value.operator __half_raw().x; }
inline __half __short_as_half(short bits) { return anyroc::same_bits<__half>(bits); }
inline short __half_as_short(__half value) { return anyroc::same_bits<short>(value); }

namespace anyroc {

inline __half to_half(double value, Rounding rounding) {
    const unsigned short nearest = half_bits(value);
    const int step = correction(value, half_value(nearest), rounding);
    return __half_raw{static_cast<unsigned short>(nearest + (nearest & 0x8000 ? -step : step))};
}

}  // namespace anyroc

#define ANYROC_TO_HALF(name, T, rounding)                              \
    inline __half __##name##2half_##rounding(T x) {                    \
        return anyroc::to_half(double(x), anyroc::Rounding::rounding); \
    }

#define ANYROC_BOTH_WAYS(name, T, rounding)                                 \
    ANYROC_TO_HALF(name, T, rounding)                                       \
    inline T __half2##name##_##rounding(__half x) {                         \
        return anyroc::to_integer<T>(float(x), anyroc::Rounding::rounding); \
    }

ANYROC_EACH_ROUNDING(ANYROC_TO_HALF, float, float)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, short, short)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, ushort, unsigned short)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, int, int)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, uint, unsigned)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, ll, long long)
ANYROC_EACH_ROUNDING(ANYROC_BOTH_WAYS, ull, unsigned long long)
#undef ANYROC_BOTH_WAYS
#undef ANYROC_TO_HALF

namespace anyroc {

inline __half saturated(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

}  // namespace anyroc

inline __half __hneg(__half a) { return -a; }
inline __half __habs(__half a) { return fabsf(a); }
inline __half __hfma(__half a, __half b, __half c) { return double(a) * double(b) + double(c); }
inline __half __hadd_sat(__half a, __half b) { return anyroc::saturated(a + b); }
inline __half __hsub_sat(__half a, __half b) { return anyroc::saturated(a - b); }
inline __half __hmul_sat(__half a, __half b) { return anyroc::saturated(a * b); }
inline __half __hfma_sat(__half a, __half b, __half c) {
    return anyroc::saturated(__hfma(a, b, c));
}
inline __half __hmax(__half a, __half b) { return fmaxf(a, b); }
inline __half __hmin(__half a, __half b) { return fminf(a, b); }
inline bool __hisnan(__half a) { return (__half_as_ushort(a) & 0x7fff) > 0x7c00; }
inline int __hisinf(__half a) { return (a == INFINITY) - (a == -INFINITY); }
inline __half __hmax_nan(__half a, __half b) { return __hisnan(a) || a > b ? a : b; }
inline __half __hmin_nan(__half a, __half b) { return __hisnan(a) || a < b ? a : b; }

// clang-format off

// Each comparison as (name, test of a and b). Those that end in u also hold if either is NaN.
#define ANYROC_EACH_HALF_COMPARISON(macro)                      \
    macro(eq, a == b)          macro(equ, !(a < b || a > b))    \
    macro(ne, a < b || a > b)  macro(neu, a != b)               \
    macro(lt, a < b)           macro(ltu, !(a >= b))            \
    macro(le, a <= b)          macro(leu, !(a > b))             \
    macro(gt, a > b)           macro(gtu, !(a <= b))            \
    macro(ge, a >= b)          macro(geu, !(a < b))

// Each function as (name, value at the double x).
#define ANYROC_EACH_HALF_FUNCTION(macro)                                        \
    macro(ceil, ceil(x))  macro(floor, floor(x))     macro(trunc, trunc(x))     \
    macro(rint, rint(x))  macro(sin, sin(x))         macro(cos, cos(x))         \
    macro(exp, exp(x))    macro(exp2, exp2(x))       macro(exp10, pow(10, x))   \
    macro(log, log(x))    macro(log2, log2(x))       macro(log10, log10(x))     \
    macro(sqrt, sqrt(x))  macro(rsqrt, 1 / sqrt(x))  macro(rcp, 1 / x)

// clang-format on

#define ANYROC_COMPARISON(name, test) \
    inline bool __h##name(__half a, __half b) { return test; }

#define ANYROC_FUNCTION(name, value)  \
    inline __half h##name(__half a) { \
        const double x = a;           \
        return value;                 \
    }

ANYROC_EACH_HALF_COMPARISON(ANYROC_COMPARISON)
ANYROC_EACH_HALF_FUNCTION(ANYROC_FUNCTION)
#undef ANYROC_FUNCTION
#undef ANYROC_COMPARISON

#endif
