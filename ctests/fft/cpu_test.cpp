// What is particular to the CPU: its threads and its instruction sets.
#include <gtest/gtest.h>
#include <unistd.h>

#include "fft/check.h"
#include "fft/trial.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/threads.h"

namespace {

// Worth sharing among four threads.
const Problem large{.lengths = {256, 256}};

TEST_F(OnTheCpu, ResultsDoNotDependOnTheThreadCount) {
    if (!options().child) {
        const std::string alone = rerun_in_child({{"ANYROC_THREADS", "1"}});
        EXPECT_NE(alone, "");
        EXPECT_EQ(rerun_in_child({{"ANYROC_THREADS", "7"}}), alone);
        return;
    }
    for (const char* words :
         {"lengths=131072 in-place", "r2c double lengths=45,50,38", "lengths=1009 batch=37",
          "c2r lengths=64,30 batch=50", "c2r lengths=256,300 batch=3"}) {
        const Problem problem = parse_problem(words);
        Buffers buffers(problem);
        for (size_t batch = 0; batch < problem.batch; ++batch)
            buffers.write_input(batch, noise(problem, batch));
        const Buffers result = buffers.after(create_plan(problem));
        size_t digest = 0;
        for (size_t batch = 0; batch < problem.batch; ++batch) {
            for (const double part : result.read_output(batch))
                digest = 31 * digest + std::hash<double>{}(part);
        }
        std::fprintf(stderr, "%zx\n", digest);
    }
}

TEST_F(OnTheCpu, ManyCallersShareTheThreadsThatWereAskedFor) {
    if (!options().child) return void(rerun_in_child({{"ANYROC_THREADS", "3"}}));
    const Trial trial(large);
    const Plan plan = create_plan(large);
    all_at_once(64, [&](size_t) { EXPECT_NO_THROW(trial.run(plan)); });
    expect_helpers(2);
}

TEST_F(OnTheCpu, AProcessConfinedToOneCpuStartsNoThreads) {
    if (!options().child) return rerun_on_one_cpu();
    expect_solves(create_plan(large), large);
    expect_helpers(0);
}

TEST_F(OnTheCpu, AForkedChildStillComputes) {
    if (!options().child) return void(rerun_in_child({{"ANYROC_THREADS", "4"}}));
    const Plan plan = create_plan(large);
    expect_solves(plan, large);
    expect_helpers(3);
    expect_after_fork([&] {
        expect_solves(plan, large);
        expect_solves(create_plan(large), large);
    });
}

TEST_F(OnTheCpu, TheInstructionSetCanBeCapped) {
    if (options().child) {
        const Problem problem{.lengths = {60, 35}};
        const Plan plan = create_plan(problem);
        expect_solves(plan, problem);
        std::cerr << capture(STDOUT_FILENO, [&] { ROCFFT_OK(rocfft_plan_get_print(plan.get())); });
        return;
    }
    const auto expect_told = [](const char* cap, const char* text) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, text,
                            rerun_in_child({{"ANYROC_SIMD", cap}, {"ANYROC_LOG", std::nullopt}}));
    };
    expect_told("MMX", "ANYROC_SIMD is \"MMX\"");
#ifdef __x86_64__
    expect_told("Sse2", "with SSE2");
    if (__builtin_cpu_supports("avx2")) expect_told("avx2", "with AVX2");
    if (__builtin_cpu_supports("avx512f")) expect_told("avx512", "with AVX-512");
#endif
}

}  // namespace
