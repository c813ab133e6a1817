// What depends on a whole process: its environment, its first call and its last.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "fft/check.h"
#include "support/device.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/text.h"

namespace {

const Problem tiny{.lengths = {4}, .batch = 2};

TEST(Lifetime, APlanOutlivesCleanup) {
    ROCFFT_OK(rocfft_setup());
    ROCFFT_OK(rocfft_setup());
    Plan plan = create_plan(tiny);
    ROCFFT_OK(rocfft_cleanup());
    expect_solves(plan, tiny);
    plan.reset();
    EXPECT_EQ(rocfft_cleanup(), rocfft_status_success);
    EXPECT_EQ(rocfft_cleanup(), rocfft_status_success);
}

TEST(Lifetime, PlansWorkWithoutSetupAndCanBeDestroyedAtExit) {
    if (!options().child) {
        EXPECT_EQ(rerun_in_child({{"ANYROC_LOG", "warn"}}), "destroyed: 0\n");
        return;
    }
    // Registered before any call, so that it runs after the exit handlers of all that is loaded.
    static rocfft_plan plan = nullptr;
    std::atexit([] { std::fprintf(stderr, "destroyed: %d\n", rocfft_plan_destroy(plan)); });
    ROCFFT_OK(try_to_plan(&plan, tiny, nullptr));
    expect_solves({Plan{}, plan}, tiny);
    ROCFFT_OK(rocfft_cleanup());
}

TEST(Lifetime, ALargePlanAndHundredsOfSmallOnesLiveTogether) {
    const size_t count = PerDevice<size_t>{.cpu = 300, .emulated = 1, .gpu = 16}.here();
    const auto problem = [](size_t index) { return Problem{.lengths = {4 + index}, .batch = 2}; };
    const Plan large = create_plan({.lengths = {4096, 4096}});
    std::vector<Plan> plans(count);
    in_parallel(count, [&](size_t index) { plans[index] = create_plan(problem(index)); });
    for (size_t index = 0; index < count; ++index) expect_solves(plans[index], problem(index));
}

TEST(Environment, RefusalsAreLoggedOnlyFromWarnOn) {
    if (options().child) {
        EXPECT_EQ(rocfft_plan_get_print(nullptr), rocfft_status_failure);
        return;
    }
    EXPECT_EQ(rerun_in_child({{"ANYROC_LOG", std::nullopt}}), "");
    EXPECT_EQ(rerun_in_child({{"ANYROC_LOG", "off"}}), "");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "rocfft_plan_get_print",
                        rerun_in_child({{"ANYROC_LOG", "WARN"}}));
}

// Every call that needs the device fails, and the cause is told once.
void expect_no_device(Variables variables, const std::string& cause) {
    if (options().child) {
        EXPECT_EQ(rocfft_setup(), rocfft_status_failure);
        rocfft_plan plan = nullptr;
        EXPECT_EQ(try_to_plan(&plan, tiny, nullptr), rocfft_status_failure);
        EXPECT_EQ(rocfft_plan_destroy(plan), rocfft_status_success);
        return;
    }
    variables["ANYROC_LOG"] = std::nullopt;
    const std::string log = rerun_in_child(variables);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, lower_case(log));
    EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
}

TEST(Environment, AnUnknownDeviceIsNamed) {
    expect_no_device({{"ANYROC_DEVICE", "abacus"}}, "abacus");
}

// Where there is such a GPU, its vendor's variable hides it.
TEST(Environment, AnAbsentNvidiaGpuIsNotReplacedByTheCpu) {
    expect_no_device({{"ANYROC_DEVICE", "NVIDIA"}, {"CUDA_VISIBLE_DEVICES", "-1"}}, "nvidia");
}

TEST(Environment, AnAbsentAmdGpuIsNotReplacedByTheCpu) {
    expect_no_device({{"ANYROC_DEVICE", "amd"}, {"HIP_VISIBLE_DEVICES", "-1"}}, "amd");
}

TEST(Environment, JobsShareANewCacheFolder) {
    if (options().child) return expect_solves(create_plan(tiny), tiny);
    if (device_kind() == DeviceKind::cpu) GTEST_SKIP() << "the CPU compiles no kernels";
    const auto folder = std::filesystem::temp_directory_path() / text("ctests-cache-", getpid());
    all_at_once(3, [&](size_t) { rerun_in_child({{"ANYROC_CACHE_DIR", folder}}); });
    EXPECT_GT(std::filesystem::remove_all(folder), 1u) << "nothing was cached";
}

}  // namespace
