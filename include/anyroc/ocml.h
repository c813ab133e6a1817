// The __ocml_* mathematical functions, correctly rounded and with the same bits on every device.
// For hipcc, hiprtc, nvcc, NVRTC, g++ and clang++. docs/reference/device-math.md states the
// guarantees.
//
// The API is the functions below and the type anyroc::float16.

#ifndef ANYROC_OCML_H
#define ANYROC_OCML_H

#include "ocml/erf.h"
#include "ocml/exponential.h"
#include "ocml/half.h"
#include "ocml/hyperbolic.h"
#include "ocml/inverse_trigonometric.h"
#include "ocml/logarithm.h"
#include "ocml/power.h"
#include "ocml/round.h"
#include "ocml/trigonometric.h"

// A HIP compiler has already declared these names, for the device alone. Our definitions complete
// those declarations, and so take the place of AMD's.
#ifdef ANYROC_OCML_HIP
#define ANYROC_OCML_API extern "C" __attribute__((device, always_inline)) inline
#else
#define ANYROC_OCML_API ANYROC_OCML_INLINE
#endif

// The methods need rounding to nearest, and subnormals. Kernels have both, and a host may not.
#if defined(ANYROC_OCML_HIP) || defined(__CUDA_ARCH__)
#define ANYROC_OCML_EXACTLY(...) (anyroc::ocml::__VA_ARGS__)
#else
#include "default_mode.h"
#define ANYROC_OCML_EXACTLY(...) anyroc::mode::as_default([=] { return anyroc::ocml::__VA_ARGS__; })
#endif

#define ANYROC_OCML_F16(name, Function)                                      \
    ANYROC_OCML_API anyroc::float16 __ocml_##name##_f16(anyroc::float16 x) { \
        return ANYROC_OCML_EXACTLY(to_half<anyroc::ocml::Function>(x));      \
    }
#define ANYROC_OCML_F32(name, Function)                                  \
    ANYROC_OCML_API float __ocml_##name##_f32(float x) {                 \
        return ANYROC_OCML_EXACTLY(to_float<anyroc::ocml::Function>(x)); \
    }
#define ANYROC_OCML_F64(name, Function)                    \
    ANYROC_OCML_API double __ocml_##name##_f64(double x) { \
        return ANYROC_OCML_EXACTLY(Function::f64(x));      \
    }

ANYROC_OCML_F16(acos, Acos)
ANYROC_OCML_F16(acosh, Acosh)
ANYROC_OCML_F16(asin, Asin)
ANYROC_OCML_F16(asinh, Asinh)
ANYROC_OCML_F16(atan, Atan)
ANYROC_OCML_F16(atanh, Atanh)
ANYROC_OCML_F16(cos, Cos)
ANYROC_OCML_F16(cosh, Cosh)
ANYROC_OCML_F16(exp, Exp)
ANYROC_OCML_F16(exp10, Exp10)
ANYROC_OCML_F16(exp2, Exp2)
ANYROC_OCML_F16(expm1, Expm1)
ANYROC_OCML_F16(log, Log)
ANYROC_OCML_F16(log10, Log10)
ANYROC_OCML_F16(log2, Log2)
ANYROC_OCML_F16(sin, Sin)
ANYROC_OCML_F16(sinh, Sinh)
ANYROC_OCML_F16(tan, Tan)
ANYROC_OCML_F16(tanh, Tanh)

ANYROC_OCML_F32(acos, Acos)
ANYROC_OCML_F32(acosh, Acosh)
ANYROC_OCML_F32(asin, Asin)
ANYROC_OCML_F32(asinh, Asinh)
ANYROC_OCML_F32(atan, Atan)
ANYROC_OCML_F32(atanh, Atanh)
ANYROC_OCML_F32(cbrt, Cbrt)
ANYROC_OCML_F32(cos, Cos)
ANYROC_OCML_F32(cosh, Cosh)
ANYROC_OCML_F32(cospi, Cospi)
ANYROC_OCML_F32(erf, Erf)
ANYROC_OCML_F32(exp, Exp)
ANYROC_OCML_F32(exp10, Exp10)
ANYROC_OCML_F32(exp2, Exp2)
ANYROC_OCML_F32(expm1, Expm1)
ANYROC_OCML_F32(log, Log)
ANYROC_OCML_F32(log10, Log10)
ANYROC_OCML_F32(log1p, Log1p)
ANYROC_OCML_F32(log2, Log2)
ANYROC_OCML_F32(sin, Sin)
ANYROC_OCML_F32(sinh, Sinh)
ANYROC_OCML_F32(sinpi, Sinpi)
ANYROC_OCML_F32(tan, Tan)
ANYROC_OCML_F32(tanh, Tanh)

ANYROC_OCML_F64(acos, Acos)
ANYROC_OCML_F64(asin, Asin)
ANYROC_OCML_F64(cbrt, Cbrt)
ANYROC_OCML_F64(cos, Cos)
ANYROC_OCML_F64(exp, Exp)
ANYROC_OCML_F64(exp10, Exp10)
ANYROC_OCML_F64(exp2, Exp2)
ANYROC_OCML_F64(expm1, Expm1)
ANYROC_OCML_F64(log, Log)
ANYROC_OCML_F64(log10, Log10)
ANYROC_OCML_F64(log1p, Log1p)
ANYROC_OCML_F64(log2, Log2)
ANYROC_OCML_F64(sin, Sin)
ANYROC_OCML_F64(tan, Tan)

ANYROC_OCML_API float __ocml_round_f32(float x) { return ANYROC_OCML_EXACTLY(round(x)); }

ANYROC_OCML_API float __ocml_atan2_f32(float y, float x) {
    return ANYROC_OCML_EXACTLY(to_float<anyroc::ocml::Atan2>(y, x));
}

ANYROC_OCML_API float __ocml_pow_f32(float x, float y) {
    return ANYROC_OCML_EXACTLY(to_float<anyroc::ocml::Pow>(x, y));
}

ANYROC_OCML_API float __ocml_hypot_f32(float x, float y) {
    return ANYROC_OCML_EXACTLY(to_float<anyroc::ocml::Hypot>(x, y));
}

ANYROC_OCML_API double __ocml_hypot_f64(double x, double y) {
    return ANYROC_OCML_EXACTLY(Hypot::f64(x, y));
}

#ifdef ANYROC_OCML_HIP
// AMD's own sincos takes a pointer to private memory, which each release spells differently.
namespace anyroc {
namespace ocml {
template <typename T, typename Pointer>
Pointer second_parameter(T (*)(T, Pointer));
}
}  // namespace anyroc

ANYROC_OCML_API float __ocml_sincos_f32(
    float x, decltype(anyroc::ocml::second_parameter(__ocml_sincos_f32)) cosine) {
    return anyroc::ocml::sincos(x, (float*)cosine);
}

ANYROC_OCML_API double __ocml_sincos_f64(
    double x, decltype(anyroc::ocml::second_parameter(__ocml_sincos_f64)) cosine) {
    return anyroc::ocml::sincos(x, (double*)cosine);
}
#endif

// These return the sine.
ANYROC_OCML_INLINE float __ocml_sincos_f32(float x, float* cosine) {
    return ANYROC_OCML_EXACTLY(sincos(x, cosine));
}

ANYROC_OCML_INLINE double __ocml_sincos_f64(double x, double* cosine) {
    return ANYROC_OCML_EXACTLY(sincos(x, cosine));
}

#undef ANYROC_OCML_F16
#undef ANYROC_OCML_F32
#undef ANYROC_OCML_F64
#undef ANYROC_OCML_EXACTLY
#undef ANYROC_OCML_API

#endif
