// The elementary functions of the normal distribution. Their arguments lie in known ranges, so
// they do without the special cases that take most of the time of a GPU's own.

#ifndef ANYROC_ROCRAND_DETAIL_ELEMENTARY_H
#define ANYROC_ROCRAND_DETAIL_ELEMENTARY_H

#include "base.h"

namespace anyroc {
namespace rng {

constexpr double PI = 3.14159265358979323846;
constexpr double LN_2 = 0.69314718055994530942;

// The hardware's approximations: about 22 bits in float, and at least 20 in double.
namespace estimate {

#if defined(__CUDA_ARCH__)
#define ANYROC_ESTIMATE(T, name, constraint, ptx, amd, host)     \
    ANYROC_INLINE T name(T x) {                                  \
        asm(ptx " %0, %1;" : "=" constraint(x) : constraint(x)); \
        return x;                                                \
    }
#elif defined(ANYROC_ON_GPU)
#define ANYROC_ESTIMATE(T, name, constraint, ptx, amd, host) \
    ANYROC_INLINE T name(T x) { return amd(x); }
#else
#define ANYROC_ESTIMATE(T, name, constraint, ptx, amd, host) \
    ANYROC_INLINE T name(T x) { return host(x); }
#endif

ANYROC_ESTIMATE(float, binary_log, "f", "lg2.approx.ftz.f32", __builtin_log2f, log2f)
ANYROC_ESTIMATE(float, sine, "f", "sin.approx.ftz.f32", __sinf, sinf)
ANYROC_ESTIMATE(float, cosine, "f", "cos.approx.ftz.f32", __cosf, cosf)
ANYROC_ESTIMATE(float, root, "f", "sqrt.approx.ftz.f32", __builtin_amdgcn_sqrtf, sqrtf)
ANYROC_ESTIMATE(float, inverse_root, "f", "rsqrt.approx.ftz.f32", __builtin_amdgcn_rsqf, 1 / sqrtf)
ANYROC_ESTIMATE(float, inverse, "f", "rcp.approx.ftz.f32", __builtin_amdgcn_rcpf, 1 /)
ANYROC_ESTIMATE(double, inverse_root, "d", "rsqrt.approx.ftz.f64", __builtin_amdgcn_rsq, 1 / sqrt)
ANYROC_ESTIMATE(double, inverse, "d", "rcp.approx.ftz.f64", __builtin_amdgcn_rcp, 1 /)
#undef ANYROC_ESTIMATE

}  // namespace estimate

template <typename T>
ANYROC_INLINE T horner(T, T last) {
    return last;
}

template <typename T, typename... Rest>
ANYROC_INLINE T horner(T x, T first, Rest... rest) {
    return horner(x, rest...) * x + first;
}

// For x > 0. All but correctly rounded, for callers that subtract from the result.
ANYROC_INLINE float sharp_root(float x) {
#ifdef ANYROC_ON_GPU
    const float inverse = estimate::inverse_root(x), guess = x * inverse;
    return (x - guess * guess) * (0.5f * inverse) + guess;
#else
    return sqrtf(x);
#endif
}

ANYROC_INLINE double sharp_root(double x) {
#ifdef ANYROC_ON_GPU
    const double inverse = estimate::inverse_root(x), guess = x * inverse;
    return (x - guess * guess) * inverse * (0.375 * (1 - guess * inverse) + 0.5) + guess;
#else
    return sqrt(x);
#endif
}

// Of the magnitude, since rounding may leave an argument just below zero.
ANYROC_INLINE float root(float x) { return estimate::root(fabsf(x)); }

ANYROC_INLINE double root(double x) {
#ifdef ANYROC_ON_GPU
    // The estimate needs only the high word, where a floor keeps it finite at zero.
    constexpr u32 LEAST_NORMAL = 1 << 20;
    const u32 high = u32(same_bits<u64>(x) >> 32) & 0x7fffffff;
    const double rough = same_bits<double>(u64(high < LEAST_NORMAL ? LEAST_NORMAL : high) << 32);
    const double inverse = estimate::inverse_root(rough), guess = fabs(x) * inverse;
    const double error = 1 - guess * inverse;
    return guess * error * (0.375 * error + 0.5) + guess;
#else
    return sqrt(fabs(x));
#endif
}

// -2 ln(u), for u in (0, 1].
ANYROC_INLINE float minus_two_log(float u) {
    // The estimate's error is absolute, and would swamp the result near 1.
    const float gap = 1 - u, series = gap * horner(gap, 2.0f, 1.0f, 2.0f / 3, 0.5f);
    const float estimated = estimate::binary_log(u) * float(-2 * LN_2);
    return gap < 1.0f / 16 ? series : estimated;
}

ANYROC_INLINE double minus_two_log(double u) {
    // u = m 2^exponent with m within a factor of sqrt(2) of 1, and ln(m) = 2 atanh(ratio).
    constexpr int HIGH_WORD_OF_ROOT_HALF = 0x3fe6a09e;
    const u64 bits = same_bits<u64>(u);
    const int exponent = (int(bits >> 32) - HIGH_WORD_OF_ROOT_HALF) >> 20;
    const double m = same_bits<double>(bits - (u64(exponent) << 52));
    const double inverse = estimate::inverse(m + 1), error = 1 - (m + 1) * inverse;
    const double rough = (m - 1) * inverse, ratio = rough * (error * error + error) + rough;
    const double series = horner(ratio * ratio, -4.0, -4.0 / 3, -4.0 / 5, -4.0 / 7, -4.0 / 9,
                                 -4.0 / 11, -4.0 / 13, -4.0 / 15, -4.0 / 17, -4.0 / 19);
    return ratio * series + exponent * (-2 * LN_2);
}

// The sine of the angle that is some quarter turns further.
ANYROC_INLINE double turned_sine(double sine, double cosine, int quarters) {
    return same_bits<double>(same_bits<u64>(quarters & 1 ? cosine : sine) ^ u64(quarters & 2)
                                                                                << 62);
}

// The sine and cosine of an angle of 0 to 1 turns.
ANYROC_INLINE Array<float, 2> sine_cosine(float turns) {
    const float angle = turns * float(2 * PI);
    return {{estimate::sine(angle), estimate::cosine(angle)}};
}

ANYROC_INLINE Array<double, 2> sine_cosine(double turns) {
    const int quarters = int(4 * turns + 0.5);
    const double x = (turns - 0.25 * quarters) * (2 * PI), z = -x * x;
    const double sine = x * horner(z, 1.0, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880,
                                   1.0 / 39916800, 1.0 / 6227020800, 1.0 / 1307674368000);
    const double cosine = horner(z, 1.0, 1.0 / 2, 1.0 / 24, 1.0 / 720, 1.0 / 40320, 1.0 / 3628800,
                                 1.0 / 479001600, 1.0 / 87178291200, 1.0 / 20922789888000);
    return {{turned_sine(sine, cosine, quarters), turned_sine(sine, cosine, quarters + 1)}};
}

ANYROC_INLINE float exponential(float x) { return expf(x); }
ANYROC_INLINE double exponential(double x) { return exp(x); }

}  // namespace rng
}  // namespace anyroc

#endif
