/* HIP's complex numbers: float2 and double2, with the real part in x. */

#ifndef ANYROC_HIP_COMPLEX_H
#define ANYROC_HIP_COMPLEX_H

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

#include "hip_vector_types.h"

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

/* `f` ends each name, as it does in <math.h>. */
#define ANYROC_COMPLEX(C, T, f)                                                             \
    ANYROC_ANYWHERE C make_##C(T re, T im) { return make_##T##2(re, im); }                  \
    ANYROC_ANYWHERE T hipCreal##f(C z) { return z.x; }                                      \
    ANYROC_ANYWHERE T hipCimag##f(C z) { return z.y; }                                      \
    ANYROC_ANYWHERE T hipCsqabs##f(C z) { return z.x * z.x + z.y * z.y; }                   \
    ANYROC_ANYWHERE T hipCabs##f(C z) { return hypot##f(z.x, z.y); }                        \
    ANYROC_ANYWHERE C hipConj##f(C z) { return make_##C(z.x, -z.y); }                       \
    ANYROC_ANYWHERE C hipCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }       \
    ANYROC_ANYWHERE C hipCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }       \
    ANYROC_ANYWHERE C hipCmul##f(C a, C b) {                                                \
        return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                      \
    }                                                                                       \
    ANYROC_ANYWHERE C hipCfma##f(C a, C b, C c) { return hipCadd##f(hipCmul##f(a, b), c); } \
    ANYROC_ANYWHERE C hipCdiv##f(C a, C b) {                                                \
        /* Both are scaled first, or the square of b could overflow. */                     \
        const T scale = fmax##f(fabs##f(b.x), fabs##f(b.y));                                \
        const C unit = make_##C(b.x / scale, -b.y / scale);                                 \
        const C product = hipCmul##f(make_##C(a.x / scale, a.y / scale), unit);             \
        return make_##C(product.x / hipCsqabs##f(unit), product.y / hipCsqabs##f(unit));    \
    }

ANYROC_COMPLEX(hipFloatComplex, float, f)
ANYROC_COMPLEX(hipDoubleComplex, double, )
#undef ANYROC_COMPLEX

ANYROC_ANYWHERE hipComplex make_hipComplex(float re, float im) { return make_float2(re, im); }

ANYROC_ANYWHERE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}

ANYROC_ANYWHERE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
    return make_double2(z.x, z.y);
}

#endif
