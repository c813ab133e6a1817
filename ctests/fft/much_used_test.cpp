// On the CPU, a plan that has run many times takes a shortcut. Nothing else about it may change.
#include <gtest/gtest.h>

#include "fft/refusal.h"
#include "fft/trial.h"
#include "support/cuda.h"
#include "support/float_modes.h"
#include "support/threads.h"

namespace {

constexpr int many = 50;

using MuchUsedPlan = OnTheCpu;

TEST_F(MuchUsedPlan, GoesOnSolvingItsProblem) {
    for (const char* words :
         {"lengths=64", "lengths=100 in-place", "r2c lengths=64 batch=2",
          "r2c lengths=16 scale=0.5", "c2r double lengths=128 scale=3", "c2r lengths=60 in-place",
          "half lengths=32", "lengths=8,6", "r2c lengths=8,8,8", "lengths=17", "lengths=97"}) {
        Problem problem = parse_problem(words);
        for (const size_t offset : {0, 2}) {
            problem.input.offsets = problem.output.offsets = {offset, offset};
            const Plan plan = create_plan(problem);
            const Trial trial(problem);
            const auto run = [&](void** inputs, void** outputs, const Stream&) {
                ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, nullptr));
            };
            for (int call = 0; call < many; ++call)
                ASSERT_NO_THROW(trial.judge(trial.buffers().after(run))) << problem << ", " << call;
        }
    }
}

TEST_F(MuchUsedPlan, StillHeedsItsArguments) {
    constexpr size_t len = 64;
    Plan plan = create_plan({.lengths = {len}});
    ExecutionInfo info = create_execution_info();
    const Stream stream = create_stream();
    ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
    const rocfft_plan plan_handle = plan.get();
    const rocfft_execution_info info_handle = info.get();

    std::vector<float> input(2 * len), output(2 * len);
    for (size_t i = 0; i < input.size(); ++i) input[i] = i % 7;
    const auto execute = [&](void* from, void* to) {
        return rocfft_execute(plan_handle, &from, &to, info_handle);
    };
    for (int call = 0; call < many; ++call) ROCFFT_OK(execute(input.data(), output.data()));
    const std::vector<float> spectrum = output, zeros(2 * len);

    output = input;
    ROCFFT_OK(execute(output.data(), output.data()));
    EXPECT_EQ(output, spectrum) << "with the sides in one place";

    output = zeros;
    const Graph graph(stream, [&] { ROCFFT_OK(execute(input.data(), output.data())); });
    EXPECT_EQ(output, zeros) << "while it was captured";
    graph.replay();
    HIP_OK(hipStreamSynchronize(stream.get()));
    EXPECT_EQ(output, spectrum);

    for (const auto enter_mode : float_modes) {
        output = zeros;
        enter_mode();
        const rocfft_status status = execute(input.data(), output.data());
        std::fesetenv(FE_DFL_ENV);
        ROCFFT_OK(status);
        EXPECT_EQ(output, spectrum) << "in another floating-point mode";
    }

    const rocfft_status bad = rocfft_status_invalid_arg_value;
    EXPECT_REFUSED(execute(nullptr, output.data()), bad, "null");
    EXPECT_REFUSED(execute(input.data(), nullptr), bad, "null");
    EXPECT_REFUSED(rocfft_execute(plan_handle, nullptr, nullptr, info_handle), bad, "null");
    info.reset();
    EXPECT_REFUSED(execute(input.data(), output.data()), bad, "destroyed");
    plan.reset();
    EXPECT_REFUSED(execute(input.data(), output.data()), rocfft_status_failure, "destroyed");
}

}  // namespace
