// Vectors and matrices go to the device and back, and their gaps stay as they are.
#include <gtest/gtest.h>

#include "blas/batch.h"

namespace {

// A matrix is a batch of columns.
using Matrix = Batch<double>;
using Copy = std::function<rocblas_status(const Matrix& from, Matrix& to, hipStream_t)>;

void expect_copied(int rows, int columns, bool to_device, const Copy& copy) {
    const Stream stream = create_stream();
    for (auto [from_gap, to_gap] : {std::pair{0, 0}, {0, 2}, {3, 0}, {1, 1}}) {
        Matrix from({rows, 1, columns, rows + from_gap}), to({rows, 1, columns, rows + to_gap});
        from.fill([next = 0]() mutable { return ++next; });
        from.place(!to_device, stream);
        to.place(to_device, stream);
        to.fill([next = 0]() mutable { return ++next; });
        BLAS_OK(copy(from, to, stream.get()));
        HIP_OK(hipStreamSynchronize(stream.get()));
        to.require_expected("the destination");
    }
}

#define EXPECT_COPIES(name, rows, to_device, ...)                                               \
    expect_copied(rows, 37, to_device, [](const Matrix& from, Matrix& to, hipStream_t) {        \
        return name(__VA_ARGS__, STRIDED(from), STRIDED(to));                                   \
    });                                                                                         \
    expect_copied(rows, 37, to_device, [](const Matrix& from, Matrix& to, hipStream_t) {        \
        return name##_64(__VA_ARGS__, STRIDED(from), STRIDED(to));                              \
    });                                                                                         \
    expect_copied(rows, 37, to_device, [](const Matrix& from, Matrix& to, hipStream_t stream) { \
        return name##_async(__VA_ARGS__, STRIDED(from), STRIDED(to), stream);                   \
    });                                                                                         \
    expect_copied(rows, 37, to_device, [](const Matrix& from, Matrix& to, hipStream_t stream) { \
        return name##_async_64(__VA_ARGS__, STRIDED(from), STRIDED(to), stream);                \
    })

TEST(BlasCopy, Vectors) {
    EXPECT_COPIES(rocblas_set_vector, 1, true, 37, sizeof(double));
    EXPECT_COPIES(rocblas_get_vector, 1, false, 37, sizeof(double));
}

TEST(BlasCopy, Matrices) {
    EXPECT_COPIES(rocblas_set_matrix, 5, true, 5, 37, sizeof(double));
    EXPECT_COPIES(rocblas_get_matrix, 5, false, 5, 37, sizeof(double));
}

TEST(BlasCopy, AStepMayExceedTheDriversLargestPitch) {
    constexpr int64_t step = int64_t{1} << 31;
    const DeviceMemory memory = allocate_on_device(step + 1);
    char found[3] = {};
    BLAS_OK(rocblas_set_vector_64(2, 1, "ab", 1, memory.get(), step));
    copy_bytes(found, memory.get() + step, 1);
    EXPECT_STREQ(found, "b");
    BLAS_OK(rocblas_get_vector_64(2, 1, memory.get(), step, found, 1));
    EXPECT_STREQ(found, "ab");
}

TEST(BlasCopy, SizesAreCheckedBeforePointers) {
    constexpr auto bad_size = rocblas_status_invalid_size;
    EXPECT_EQ(rocblas_set_vector(0, -1, nullptr, 0, nullptr, 0), rocblas_status_success);
    EXPECT_EQ(rocblas_get_matrix(-1, 0, 4, nullptr, 0, nullptr, 0), rocblas_status_success);
    EXPECT_EQ(rocblas_set_vector(-1, 4, nullptr, 1, nullptr, 1), bad_size);
    EXPECT_EQ(rocblas_set_vector(1, 0, nullptr, 1, nullptr, 1), bad_size);
    EXPECT_EQ(rocblas_get_vector(1, 4, nullptr, 0, nullptr, 1), bad_size);
    EXPECT_EQ(rocblas_set_matrix(3, 2, 4, nullptr, 3, nullptr, 2), bad_size);
    EXPECT_EQ(rocblas_set_vector_64(INT64_MAX, 4, nullptr, 1, nullptr, 1), bad_size);
    EXPECT_EQ(rocblas_set_vector(1, 1, "a", 1, nullptr, 1), rocblas_status_invalid_pointer);
}

}  // namespace
