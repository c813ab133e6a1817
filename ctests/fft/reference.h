// The answers that the library is held to: any transform in long double, in O(n log n).
#pragma once

#include <complex>
#include <vector>

#include "fft/problem.h"

using Complex = std::complex<long double>;

// One side of a transform, packed with the first axis fastest: reals, or pairs of them.
using Signal = std::vector<long double>;

// exp(-2 pi i k / n)
Complex root_of_unity(size_t k, size_t n);

// One transform, unscaled. Like NumPy, c2r inverts the slow axes first and then drops the
// imaginary parts of each row's DC and Nyquist bins.
Signal reference_transform(rocfft_transform_type transform, const Sizes& lengths,
                           const Signal& input);
