// The expected results come from the reference BLAS and LAPACK.
#pragma once

#include "blas/reference.h"

template <typename X, typename Y, typename Cosine, typename Sine>
void cblas_rot(int n, X* x, int incx, Y* y, int incy, const Cosine* c, const Sine* s) {
    reference::rot(n, x, incx, y, incy, c, s);
}
