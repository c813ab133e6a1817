// The seeded source of every test's input.
#pragma once

#include "rocblas_math.hpp"

inline Random rocblas_rng(1);

// Nonzero multiples of 1/8, whose products and sums are exact, so that results can be compared
// with == however the reference rounds, and a wrong sign always shows.
template <typename T>
T random_element() {
    if constexpr (is_complex<T>) {
        using Part = typename T::value_type;
        return {random_element<Part>(), random_element<Part>()};
    } else {
        return rocblas_rng.pick({-0.125, 0.125}) * rocblas_rng.between(1, 500);
    }
}
