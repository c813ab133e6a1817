// Element by element comparison.
#pragma once

#include "rocblas_vector.hpp"

// The gaps between a vector's elements must be equal too, so its shape is not needed.
template <typename T>
void unit_check_general(int /*rows*/, int /*n*/, int /*inc*/, const host_batch_vector<T>& expected,
                        const host_batch_vector<T>& found, int /*batch_count*/) {
    ASSERT_EQ(found.elements, expected.elements);
}
