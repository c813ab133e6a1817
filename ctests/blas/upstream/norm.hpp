// Comparison by norm.
#pragma once

#include "rocblas_math.hpp"
#include "rocblas_vector.hpp"

// The sum of the members' relative errors. The caller only prints it, so it is judged here.
template <typename T>
double norm_check_general(char norm, int rows, int n, int inc, host_batch_vector<T>& expected,
                          host_batch_vector<T>& found, int batch_count) {
    EXPECT_TRUE(norm == 'F' && rows == 1) << "only the Frobenius norm of a vector is implemented";
    double total = 0;
    for (int member = 0; member < batch_count; ++member) {
        double error = 0, size = std::numeric_limits<double>::min();
        for (int i = 0; i < n; ++i) {
            const auto wanted = widened(expected[member][i * inc]);
            error += std::norm(widened(found[member][i * inc]) - wanted);
            size += std::norm(wanted);
        }
        total += std::sqrt(error / size);
    }
    EXPECT_EQ(total, 0) << "the input is chosen so that nothing is rounded";
    return total;
}
