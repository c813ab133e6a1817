// Bad fields in one process: each gets its status, writes nothing, and logs the reason.
#include <gtest/gtest.h>

#include "distributed/faults.h"
#include "distributed/trial.h"
#include "fft/refusal.h"
#include "support/guarded.h"

namespace {

constexpr auto bad_value = rocfft_status_invalid_arg_value;

Split two_bricks_on_one_device() {
    const Split split = good_split(1, 2);
    return {split.problem, on_one_device(split.input), on_one_device(split.output)};
}

void expect_unplanned(const Split& split, rocfft_status status, const char* reason) {
    const Description description = describe(split);
    rocfft_plan plan = nullptr;
    EXPECT_REFUSED(try_to_plan(&plan, split.problem, description.get()), status, reason);
    EXPECT_EQ(rocfft_plan_destroy(plan), rocfft_status_success);
}

TEST(RefusedField, BadBricks) {
    for (const Fault& fault : brick_faults) {
        Split split = two_bricks_on_one_device();
        fault.spoil(split);
        expect_unplanned(split, fault.status, fault.reason);
    }
}

TEST(RefusedField, PlanarOrTooManyBricks) {
    Split planar = two_bricks_on_one_device(), crowded = planar;
    planar.problem.output.planar = true;
    expect_unplanned(planar, rocfft_status_invalid_array_type, "planar");
    crowded.input.resize(4097, crowded.input[0]);
    expect_unplanned(crowded, bad_value, "4097 input bricks");
}

TEST(RefusedField, EmptyStaleOrSecond) {
    const Description description = describe(two_bricks_on_one_device());
    const size_t zeros[5] = {};
    rocfft_field field = nullptr;
    rocfft_brick brick = nullptr;
    EXPECT_REFUSED(rocfft_brick_create(&brick, zeros, zeros, zeros, 5, 0),
                   rocfft_status_invalid_dimensions, "dim is 5");
    EXPECT_REFUSED(rocfft_brick_create(&brick, zeros, nullptr, zeros, 4, 0), bad_value, "null");

    ROCFFT_OK(rocfft_field_create(&field));
    ROCFFT_OK(rocfft_brick_create(&brick, zeros, zeros, zeros, 4, 0));
    const auto add = [&] { return rocfft_plan_description_add_infield(description.get(), field); };
    EXPECT_REFUSED(add(), bad_value, "no bricks");
    ROCFFT_OK(rocfft_field_add_brick(field, brick));
    EXPECT_REFUSED(add(), bad_value, "already");
    ROCFFT_OK(rocfft_brick_destroy(brick));
    EXPECT_REFUSED(rocfft_field_add_brick(field, brick), bad_value, "destroyed");
    ROCFFT_OK(rocfft_field_destroy(field));
    EXPECT_REFUSED(add(), bad_value, "destroyed");
}

TEST(RefusedField, BadPointersOrAMissingCallbackWriteNothing) {
    const Problem problem{.lengths = {4}, .batch = 2};
    const Field field = on_one_device(slabs(input_shape(problem), 1, 1, 2));
    const Plan plan = create_plan(problem, describe({problem, field, field}));
    const Image image(4 * 2 * sizeof(float), 1);
    const GuardedBuffer a(image), b(image), c(image), d(image);
    void* inputs[] = {a.data(), b.data()};
    for (auto [second, reason] :
         {std::pair<void*, const char*>{nullptr, "output pointer 1 is null"},
          {a.data(), "not in place"}}) {
        void* outputs[] = {c.data(), second};
        EXPECT_REFUSED(rocfft_execute(plan.get(), inputs, outputs, nullptr), bad_value, reason);
    }
    EXPECT_REFUSED(rocfft_execute(plan.get(), inputs, nullptr, nullptr), bad_value, "null");

    const ExecutionInfo info = create_execution_info();
    void* outputs[] = {c.data(), d.data()};
    // NVIDIA's GPUs refuse any pointer already. The first is never called.
    void* functions[] = {a.data(), nullptr};
    if (rocfft_execution_info_set_load_callback(info.get(), functions, nullptr, 0) == 0)
        EXPECT_REFUSED(rocfft_execute(plan.get(), inputs, outputs, info.get()), bad_value,
                       "the callback for input pointer 1 is null");
    for (const auto* buffer : {&a, &b, &c, &d})
        buffer->download().require_same_as(image, "a buffer");
}

// Installed with MPI=1, the reason is that this program has not called MPI_Init.
TEST(RefusedField, ACommunicatorWithoutMpi) {
    const Description description = create_description();
    void* handle = nullptr;
    EXPECT_REFUSED(rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi, &handle),
                   rocfft_status_failure, "MPI");
}

}  // namespace
