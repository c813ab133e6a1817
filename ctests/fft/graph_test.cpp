// rocfft_execute, given its work buffer, in a graph.
#include <gtest/gtest.h>

#include "fft/check.h"
#include "fft/noisy_image.h"
#include "support/cuda.h"
#include "support/guarded.h"
#include "support/options.h"
#include "support/process.h"
#include "support/text.h"

namespace {

// Each replay has new input and a poisoned output, and finds the work buffer as the last left it.
// The plan runs directly only afterwards, so that the capture is its first use.
void expect_replays_equal_direct_runs(const Problem& problem) {
    constexpr size_t replays = 3;
    const size_t floats = 2 * problem.points() * problem.batch;
    const Plan plan = create_plan(problem);
    const Stream stream = create_stream();
    const Image poison(floats * sizeof(float), 2), work_poison(work_bytes(plan), 3);
    const GuardedBuffer input(poison, stream), output(poison, stream), work(work_poison, stream);
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
    ROCFFT_OK(rocfft_execution_info_set_work_buffer(info.get(), work.data(), work_poison.size()));

    const auto execute = [&] {
        void *inputs[] = {input.data()}, *outputs[] = {output.data()};
        ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, info.get()));
    };
    const auto result_of = [&](size_t variant, const std::function<void()>& run) {
        const Image noise = noisy_image(floats, variant);
        input.upload(noise);
        output.upload(poison);
        run();
        return output.download();
    };

    const Graph graph(stream, execute);
    output.download().require_same_as(poison, "the output of a graph that has not run");
    std::vector<Image> replayed;
    for (size_t i = 0; i < replays; ++i) replayed.push_back(result_of(i, [&] { graph.replay(); }));
    for (size_t i = 0; i < replays; ++i)
        replayed[i].require_same_as(result_of(i, execute), text("the output of replay ", i));
    expect_solves(plan, problem);
}

TEST(FftGraph, ReplaysASmallPlan) {
    expect_replays_equal_direct_runs({.lengths = {64}, .batch = 3});
}

TEST(FftGraph, ReplaysAPrimeLength) {
    expect_replays_equal_direct_runs({.lengths = {8191}, .batch = 3});
}

TEST(FftGraph, CapturesThePlansOwnKernels) {
    if (device_kind() != DeviceKind::gpu) GTEST_SKIP() << "the host's graphs hold no kernels";
    if (!options().child) {
        EXPECT_EQ(rerun_in_child({{"ANYROC_FFT_KERNELS", "general"}}), "");
        return;
    }
    const Plan plan = create_plan({.lengths = {64}});
    const auto is_general = [&] {
        testing::internal::CaptureStdout();
        rocfft_plan_get_print(plan.get());
        return testing::internal::GetCapturedStdout().find("general kernel") != std::string::npos;
    };
    const Stream stream = create_stream();
    const GuardedBuffer input(noisy_image(128, 0), stream), output(noisy_image(128, 1), stream);
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
    const auto execute = [&] {
        void *inputs[] = {input.data()}, *outputs[] = {output.data()};
        ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, info.get()));
    };
    execute();
    EXPECT_TRUE(is_general());
    const Graph graph(stream, execute);
    EXPECT_FALSE(is_general());
}

TEST(FftGraph, ReplaysABatchOf256MiB) {
    if (device_kind() != DeviceKind::gpu) GTEST_SKIP() << "it is for clusters and relays";
    expect_replays_equal_direct_runs({.lengths = {32768}, .batch = 1024, .signals = 3});
    expect_replays_equal_direct_runs({.lengths = {524288}, .batch = 64, .signals = 3});
}

}  // namespace
