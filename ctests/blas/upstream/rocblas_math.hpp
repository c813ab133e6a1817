// Arithmetic on real and complex elements alike.
#pragma once

#include <rocblas/rocblas.h>

#include <complex>

#include "blas/numbers.h"

template <typename T>
std::complex<double> widened(T value) {
    if constexpr (is_complex<T>) {
        return {value.x, value.y};
    } else {
        return value;
    }
}
