// Fills vectors, gaps included.
#pragma once

#include "rocblas_random.hpp"
#include "rocblas_vector.hpp"

// In rocBLAS's suite this asks for NaN input when a case's alpha is NaN. Our cases have no alpha.
enum rocblas_check_nan_init { rocblas_client_alpha_sets_nan };

template <typename T>
void fill_randomly(std::vector<T>& elements, bool reset_seed) {
    if (reset_seed) rocblas_rng = Random(elements.size());
    std::ranges::generate(elements, random_element<T>);
}

template <typename T>
void rocblas_init_vector(host_batch_vector<T>& vectors, const Arguments&, rocblas_check_nan_init,
                         bool reset_seed) {
    fill_randomly(vectors.elements, reset_seed);
}

template <typename T>
void rocblas_init_vector(host_vector<T>& vector, const Arguments&, size_t /*n*/, size_t /*inc*/,
                         rocblas_stride, int /*batch_count*/, rocblas_check_nan_init,
                         bool reset_seed) {
    fill_randomly<T>(vector, reset_seed);
}
