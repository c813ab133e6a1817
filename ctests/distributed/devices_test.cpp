// Bricks in one process: on one device, and on several that the CPU or the emulator presents.
#include <gtest/gtest.h>
#include <unistd.h>

#include "distributed/trial.h"
#include "support/device.h"
#include "support/options.h"
#include "support/process.h"
#include "support/text.h"

namespace {

class Devices : public testing::TestWithParam<int> {
  protected:
    // False if the test has been run in a process with enough devices, or skipped.
    bool are_here() {
        int count = 0;
        HIP_OK(hipGetDeviceCount(&count));
        if (count >= GetParam()) return true;
        if (device_kind() == DeviceKind::gpu)
            [&] { GTEST_SKIP() << "there are " << count << " GPUs"; }();
        else if (options().child)
            ADD_FAILURE() << "ANYROC_DEVICE_COUNT was ignored";
        else
            rerun_in_child({{"ANYROC_DEVICE_COUNT", text(GetParam())}});
        return false;
    }
};

TEST_P(Devices, RandomSplitsEqualOneDevicesResult) {
    if (!are_here()) return;
    const size_t count = PerDevice<size_t>{.cpu = 200, .emulated = 3, .gpu = 8}.here();
    check_random_splits(count, GetParam());
}

// It takes every operation of the moving kernel.
TEST_P(Devices, OneLongRealAxisIsFactored) {
    if (!are_here()) return;
    const Problem problem{.transform = c2r, .lengths = {12 * 15}, .non_hermitian = true};
    check_splits({{problem, slabs(input_shape(problem), 0, 1, GetParam()),
                   slabs(output_shape(problem), 0, 1, GetParam())}});
}

TEST_P(Devices, CallbacksSeeEachElementOfOneLongRealAxisOnce) {
    if (!are_here()) return;
    for (const auto transform : {r2c, c2r}) {
        const Problem problem{.transform = transform, .lengths = {12 * 15}};
        check_splits({{problem, slabs(input_shape(problem), 0, 1, GetParam()),
                       slabs(output_shape(problem), 0, 1, GetParam()), true, true}});
    }
}

INSTANTIATE_TEST_SUITE_P(Count, Devices, testing::Values(1, 2, 4),
                         testing::PrintToStringParamName());

// Unscaled, the planes' spectra would pass half's largest number.
TEST(Bricks, HalfDoesNotOverflowOnTheWay) {
    const Problem problem{.precision = fp16, .lengths = {128, 128, 2}, .scale = 0x1p-26};
    const Field planes = on_one_device(slabs(input_shape(problem), 2, 1, 2));
    check_splits({{problem, planes, planes}});
}

TEST(Bricks, TakeAScaleOutsideTheRangeOfFloat) {
    for (double scale : {1e-46, 1e40}) {
        const Problem problem{.lengths = {8, 8, 2}, .scale = scale};
        const Field planes = on_one_device(slabs(input_shape(problem), 2, 1, 2));
        check_splits({{problem, planes, planes}});
    }
}

TEST(Bricks, APlanOwnsItsMemoryAndPrintsItsSteps) {
    const Problem problem{.lengths = {4, 4}};
    const Field rows = on_one_device(slabs(input_shape(problem), 1, 1, 2));
    const Plan plan = create_plan(problem, describe({problem, rows, rows}));
    EXPECT_EQ(work_bytes(plan), 0u);
    const std::string printed = capture(STDOUT_FILENO, [&] { rocfft_plan_get_print(plan.get()); });
    for (const char* part : {"lengths: 4, 4", "transform axes [0]", "0 bytes to other ranks"})
        EXPECT_PRED_FORMAT2(testing::IsSubstring, part, printed);
}

}  // namespace
