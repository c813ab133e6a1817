// Bricks in one process: on one device, and on several that the CPU or the emulator presents.
#include <gtest/gtest.h>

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

INSTANTIATE_TEST_SUITE_P(Count, Devices, testing::Values(1, 2, 4),
                         testing::PrintToStringParamName());

}  // namespace
