// Every function of anyroc/ocml.h. This needs no system header, so that hiprtc and NVRTC take it.
#pragma once

#include <anyroc/ocml.h>

#define EVERYWHERE ANYROC_OCML_INLINE

// X(label, function, C's name for it, its kernel in LLVM's HIPMath.cpp, moderate range)
#define HALF(X, name, ...) X(name##_f16, __ocml_##name##_f16, name, name##f16Kernel, __VA_ARGS__)
#define FLOAT(X, name, ...) X(name##_f32, __ocml_##name##_f32, name##f, name##fKernel, __VA_ARGS__)
#define DOUBLE(X, name, ...) X(name##_f64, __ocml_##name##_f64, name, name##Kernel, __VA_ARGS__)

#define EACH_PLAIN_FUNCTION(X)   \
    HALF(X, acos, -1, 1)         \
    HALF(X, acosh, 1, 100)       \
    HALF(X, asin, -1, 1)         \
    HALF(X, asinh, -100, 100)    \
    HALF(X, atan, -10, 10)       \
    HALF(X, atanh, -1, 1)        \
    HALF(X, cos, -100, 100)      \
    HALF(X, cosh, -10, 10)       \
    HALF(X, exp, -80, 80)        \
    HALF(X, exp10, -30, 30)      \
    HALF(X, exp2, -120, 120)     \
    HALF(X, expm1, -10, 10)      \
    HALF(X, log, 0, 100)         \
    HALF(X, log10, 0, 100)       \
    HALF(X, log2, 0, 100)        \
    HALF(X, sin, -100, 100)      \
    HALF(X, sinh, -10, 10)       \
    HALF(X, tan, -100, 100)      \
    HALF(X, tanh, -5, 5)         \
    FLOAT(X, acos, -1, 1)        \
    FLOAT(X, acosh, 1, 100)      \
    FLOAT(X, asin, -1, 1)        \
    FLOAT(X, asinh, -100, 100)   \
    FLOAT(X, atan, -10, 10)      \
    FLOAT(X, atan2, -10, 10)     \
    FLOAT(X, atanh, -1, 1)       \
    FLOAT(X, cbrt, -1000, 1000)  \
    FLOAT(X, cos, -100, 100)     \
    FLOAT(X, cosh, -10, 10)      \
    FLOAT(X, cospi, -100, 100)   \
    FLOAT(X, erf, -4, 4)         \
    FLOAT(X, exp, -80, 80)       \
    FLOAT(X, exp10, -30, 30)     \
    FLOAT(X, exp2, -120, 120)    \
    FLOAT(X, expm1, -10, 10)     \
    FLOAT(X, hypot, -100, 100)   \
    FLOAT(X, log, 0, 100)        \
    FLOAT(X, log10, 0, 100)      \
    FLOAT(X, log1p, -1, 10)      \
    FLOAT(X, log2, 0, 100)       \
    FLOAT(X, pow, 0, 20)         \
    FLOAT(X, sin, -100, 100)     \
    FLOAT(X, sinh, -10, 10)      \
    FLOAT(X, sinpi, -100, 100)   \
    FLOAT(X, tan, -100, 100)     \
    FLOAT(X, tanh, -5, 5)        \
    DOUBLE(X, acos, -1, 1)       \
    DOUBLE(X, asin, -1, 1)       \
    DOUBLE(X, cbrt, -1000, 1000) \
    DOUBLE(X, cos, -100, 100)    \
    DOUBLE(X, exp, -80, 80)      \
    DOUBLE(X, exp10, -30, 30)    \
    DOUBLE(X, exp2, -120, 120)   \
    DOUBLE(X, expm1, -10, 10)    \
    DOUBLE(X, hypot, -100, 100)  \
    DOUBLE(X, log, 0, 100)       \
    DOUBLE(X, log10, 0, 100)     \
    DOUBLE(X, log1p, -1, 10)     \
    DOUBLE(X, log2, 0, 100)      \
    DOUBLE(X, sin, -100, 100)    \
    DOUBLE(X, tan, -100, 100)

#define EACH_FUNCTION_WITH_A_KERNEL(X)                                          \
    EACH_PLAIN_FUNCTION(X)                                                      \
    X(pow_round_f32, pow_round, powf_round, powfRoundedExponentKernel, -20, 20) \
    X(sincos_sin_f32, sine_of_both<float>, sinf, sincosfSinKernel, -100, 100)   \
    X(sincos_cos_f32, cosine_of_both<float>, cosf, sincosfCosKernel, -100, 100) \
    X(sincos_sin_f64, sine_of_both<double>, sin, sincosSinKernel, -100, 100)    \
    X(sincos_cos_f64, cosine_of_both<double>, cos, sincosCosKernel, -100, 100)

#define EACH_FUNCTION(X)           \
    EACH_FUNCTION_WITH_A_KERNEL(X) \
    X(round_f32, __ocml_round_f32, roundf, , -100, 100)

EVERYWHERE float pow_round(float x, float y) { return __ocml_pow_f32(x, __ocml_round_f32(y)); }

EVERYWHERE float both(float x, float* cosine) { return __ocml_sincos_f32(x, cosine); }
EVERYWHERE double both(double x, double* cosine) { return __ocml_sincos_f64(x, cosine); }

template <typename T>
EVERYWHERE T sine_of_both(T x) {
    T cosine;
    return both(x, &cosine);
}

template <typename T>
EVERYWHERE T cosine_of_both(T x) {
    T cosine;
    both(x, &cosine);
    return cosine;
}
