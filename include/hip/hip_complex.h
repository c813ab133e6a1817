/* HIP's complex numbers: float2 and double2, with the real part in x. */

#ifndef ANYROC_HIP_COMPLEX_H
#define ANYROC_HIP_COMPLEX_H

#include <math.h>

#include "hip_vector_types.h"

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

/* `f` ends each name, as it does in <math.h>. */
#define ANYROC_COMPLEX(C, T, f)                                                           \
    static inline C make_##C(T re, T im) { return make_##T##2(re, im); }                  \
    static inline T hipCreal##f(C z) { return z.x; }                                      \
    static inline T hipCimag##f(C z) { return z.y; }                                      \
    static inline T hipCsqabs##f(C z) { return z.x * z.x + z.y * z.y; }                   \
    static inline T hipCabs##f(C z) { return hypot##f(z.x, z.y); }                        \
    static inline C hipConj##f(C z) { return make_##C(z.x, -z.y); }                       \
    static inline C hipCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }       \
    static inline C hipCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }       \
    static inline C hipCmul##f(C a, C b) {                                                \
        return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                    \
    }                                                                                     \
    static inline C hipCfma##f(C a, C b, C c) { return hipCadd##f(hipCmul##f(a, b), c); } \
    static inline C hipCdiv##f(C a, C b) {                                                \
        /* Both are scaled first, or the square of b could overflow. */                   \
        const T scale = fmax##f(fabs##f(b.x), fabs##f(b.y));                              \
        const C unit = make_##C(b.x / scale, -b.y / scale);                               \
        const C product = hipCmul##f(make_##C(a.x / scale, a.y / scale), unit);           \
        return make_##C(product.x / hipCsqabs##f(unit), product.y / hipCsqabs##f(unit));  \
    }

ANYROC_COMPLEX(hipFloatComplex, float, f)
ANYROC_COMPLEX(hipDoubleComplex, double, )
#undef ANYROC_COMPLEX

static inline hipComplex make_hipComplex(float re, float im) { return make_float2(re, im); }

static inline hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}

static inline hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
    return make_double2(z.x, z.y);
}

#endif
