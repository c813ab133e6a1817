// The reference BLAS and LAPACK, by overloaded names.
#pragma once

#include <rocblas/rocblas.h>

namespace reference {

#define REFERENCE_ROT(symbol, T, Cosine, Sine)                                               \
    extern "C" void symbol(const int*, T*, const int*, T*, const int*, const Cosine*,        \
                           const Sine*);                                                     \
    inline void rot(int n, T* x, int incx, T* y, int incy, const Cosine* c, const Sine* s) { \
        symbol(&n, x, &incx, y, &incy, c, s);                                                \
    }
REFERENCE_ROT(srot_, float, float, float)
REFERENCE_ROT(drot_, double, double, double)
REFERENCE_ROT(crot_, rocblas_float_complex, float, rocblas_float_complex)
REFERENCE_ROT(zrot_, rocblas_double_complex, double, rocblas_double_complex)
REFERENCE_ROT(csrot_, rocblas_float_complex, float, float)
REFERENCE_ROT(zdrot_, rocblas_double_complex, double, double)

#define REFERENCE_ROTG(symbol, T, Cosine)        \
    extern "C" void symbol(T*, T*, Cosine*, T*); \
    inline void rotg(T* a, T* b, Cosine* c, T* s) { symbol(a, b, c, s); }
REFERENCE_ROTG(srotg_, float, float)
REFERENCE_ROTG(drotg_, double, double)
REFERENCE_ROTG(crotg_, rocblas_float_complex, float)
REFERENCE_ROTG(zrotg_, rocblas_double_complex, double)

#define REFERENCE_MODIFIED(apply, construct, T)                                  \
    extern "C" void apply(const int*, T*, const int*, T*, const int*, const T*); \
    extern "C" void construct(T*, T*, T*, const T*, T*);                         \
    inline void rotm(int n, T* x, int incx, T* y, int incy, const T* param) {    \
        apply(&n, x, &incx, y, &incy, param);                                    \
    }                                                                            \
    inline void rotmg(T* d1, T* d2, T* x1, const T* y1, T* param) {              \
        construct(d1, d2, x1, y1, param);                                        \
    }
REFERENCE_MODIFIED(srotm_, srotmg_, float)
REFERENCE_MODIFIED(drotm_, drotmg_, double)

}  // namespace reference
