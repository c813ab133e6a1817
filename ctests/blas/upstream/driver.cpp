// Runs the templates of rocBLAS's testing_rot_batched.hpp, which includes this folder's headers.
#include "testing_rot_batched.hpp"

namespace {

template <typename T, typename Cosine, typename Sine>
struct Types {
    static constexpr auto bad_arguments = testing_rot_batched_bad_arg<T, Cosine, Sine>;
    static constexpr auto run = testing_rot_batched<T, Cosine, Sine>;
};

template <typename>
class RotBatchedTest : public testing::Test {};
using AllTypes = testing::Types<Types<float, float, float>, Types<double, double, double>,
                                Types<C32, float, C32>, Types<C64, double, C64>,
                                Types<C32, float, float>, Types<C64, double, double>>;
TYPED_TEST_SUITE(RotBatchedTest, AllTypes);

void run_grid(void (*run)(const Arguments&), bool fortran) {
    for (int n : {-1, 0, 1, 5, 1025, 10'000}) {
        for (auto [incx, incy] : {std::pair{1, 1}, {-1, -1}, {2, -3}, {-1, 2}}) {
            for (int count : {-1, 0, 1, 3, n < 100 ? 257 : 5}) {
                SCOPED_TRACE(testing::Message()
                             << count << " of " << n << " at " << incx << ", " << incy);
                run({.N = n, .incx = incx, .incy = incy, .batch_count = count, .fortran = fortran});
                if (testing::Test::HasFailure()) return;
            }
        }
    }
}

TYPED_TEST(RotBatchedTest, BadArguments) {
    for (bool fortran : {false, true}) TypeParam::bad_arguments({.fortran = fortran});
}

TYPED_TEST(RotBatchedTest, FromC) { run_grid(TypeParam::run, false); }

TYPED_TEST(RotBatchedTest, FromFortran) { run_grid(TypeParam::run, true); }

TYPED_TEST(RotBatchedTest, Timing) {
    testing::internal::CaptureStdout();
    TypeParam::run({.N = 1000, .incy = -2, .batch_count = 7, .timing = true});
    const std::string line = testing::internal::GetCapturedStdout();
    EXPECT_TRUE(line.starts_with("1000, 1, -2, 7, ") && line.ends_with("errors 0 0 0 0\n")) << line;
}

}  // namespace
