// hipFFT's ways to plan and to run, against the reference.
#include <gtest/gtest.h>

#include "fft/random_problem.h"
#include "hipfft/handle.h"
#include "support/cuda.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/text.h"

namespace {

std::vector<Problem> variants_of(Problem problem) {
    std::vector<Problem> variants;
    for (int i = 0; i < (problem.is_real() ? 2 : 4); ++i) {
        problem.in_place = i & 1;
        if (!problem.is_real()) problem.transform = i & 2 ? inverse : forward;
        variants.push_back(problem);
    }
    return variants;
}

template <typename Input, typename Output, typename... Direction>
void expect_typed_call_solves(const Handle& handle, const char* line,
                              hipfftResult (*exec)(hipfftHandle, Input*, Output*, Direction...),
                              Direction... direction) {
    const Trial trial(parse_problem(line));
    const auto queue = [&](void** inputs, void** outputs, const Stream&) {
        HIPFFT_OK(exec(handle.get(), static_cast<Input*>(*inputs), static_cast<Output*>(*outputs),
                       direction...));
    };
    EXPECT_NO_THROW(trial.judge(trial.buffers().after(queue))) << line;
}

TEST(Hipfft, EachWayToPlanTakesSizesSlowestFirst) {
    hipfftHandle raw = nullptr;
    const auto planned = [&](hipfftResult status) {
        EXPECT_EQ(status, HIPFFT_SUCCESS);
        return Handle(raw, hipfftDestroy);
    };
    expect_typed_call_solves(planned(hipfftPlan1d(&raw, 4, HIPFFT_C2C, 2)),
                             "forward single lengths=4 batch=2", hipfftExecC2C, HIPFFT_FORWARD);
    expect_typed_call_solves(planned(hipfftPlan2d(&raw, 3, 4, HIPFFT_R2C)),
                             "r2c single lengths=4,3", hipfftExecR2C);
    expect_typed_call_solves(planned(hipfftPlan3d(&raw, 2, 3, 4, HIPFFT_Z2Z)),
                             "inverse double lengths=4,3,2", hipfftExecZ2Z, HIPFFT_BACKWARD);
    int sizes[] = {2, 4};
    expect_typed_call_solves(
        planned(hipfftPlanMany(&raw, 2, sizes, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_Z2D, 3)),
        "c2r double lengths=4,2 batch=3 in-place", hipfftExecZ2D);

    const Handle handle = create_handle();
    HIPFFT_OK(hipfftMakePlan1d(handle.get(), 4, HIPFFT_C2R, 2, nullptr));
    expect_typed_call_solves(handle, "c2r single lengths=4 batch=2", hipfftExecC2R);
    HIPFFT_OK(hipfftMakePlan2d(handle.get(), 3, 4, HIPFFT_D2Z, nullptr));
    expect_typed_call_solves(handle, "r2c double lengths=4,3", hipfftExecD2Z);
    HIPFFT_OK(hipfftMakePlan3d(handle.get(), 2, 3, 4, HIPFFT_Z2Z, nullptr));
    expect_solves(handle, parse_problem("inverse double lengths=4,3,2"));
    HIPFFT_OK(hipfftMakePlanMany(handle.get(), 2, sizes, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_Z2D,
                                 3, nullptr));
    expect_solves(handle, parse_problem("c2r double lengths=4,2 batch=3 in-place"));
    long long wide[] = {3, 4};
    HIPFFT_OK(hipfftMakePlanMany64(handle.get(), 2, wide, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_R2C,
                                   1, nullptr));
    expect_solves(handle, parse_problem("r2c single lengths=4,3"));
}

TEST(Hipfft, OneHandleRunsEveryVariant) {
    const std::vector<Problem> problems = {
        {.lengths = {6, 5}, .batch = 2, .scale = -0.5, .own_stream = true},
        {.transform = r2c, .precision = fp16, .lengths = {10}, .batch = 3},
    };
    in_parallel(problems.size(), [&](size_t index) {
        const Handle handle = create_handle();
        make_plan(handle, problems[index]);
        for (const Problem& variant : variants_of(problems[index])) expect_solves(handle, variant);
    });
}

TEST(Hipfft, EmbeddingsGiveTheLayout) {
    const std::vector<Problem> problems = {
        {.lengths = {3, 4, 2},
         .batch = 2,
         .input = {{2, 10, 50}, 101},
         .output = {{1, 4, 24}, 0},
         .own_stream = true},
        // This one is impossible in place.
        {.transform = r2c, .lengths = {4}, .batch = 2, .input = {{2}, 1}, .output = {{1}, 3}},
    };
    for (const Problem& problem : problems) {
        const Handle handle = create_handle();
        make_plan(handle, problem);
        expect_solves(handle, problem);
    }
}

TEST(Hipfft, AWorkAreaOfTheReportedSizeServesEveryVariant) {
    // Too large for a cluster of blocks, which would need no work area.
    const Problem problem{.transform = c2r, .lengths = {420, 1500}};
    const Handle handle = create_handle();
    HIPFFT_OK(hipfftSetAutoAllocation(handle.get(), 0));
    const Image poison(make_plan(handle, problem), 0);
    ASSERT_GT(poison.size(), 0u);
    const GuardedBuffer work(poison);
    HIPFFT_OK(hipfftSetWorkArea(handle.get(), work.data()));
    for (const Problem& variant : variants_of(problem)) expect_solves(handle, variant);
    require_guards_intact(work, poison);
    EXPECT_THROW(work.download().require_same_as(poison, "the work area"), std::exception);

    work.upload(poison);
    HIPFFT_OK(hipfftSetWorkArea(handle.get(), nullptr));
    expect_solves(handle, problem);
    work.download().require_same_as(poison, "a work area that was taken back");
}

TEST(Hipfft, TheWorkSizeIsTheLargestOfRocfftsForTheVariants) {
    const size_t count = PerDevice<size_t>{.cpu = 100, .emulated = 1, .gpu = 7}.here();
    in_parallel(count, [](size_t index) {
        const Problem drawn = random_problem(options().seed, index, 1 << 18);
        const Problem problem{drawn.transform, drawn.precision, drawn.lengths, drawn.batch};
        size_t largest = 0, asked = SIZE_MAX;
        for (const Problem& variant : variants_of(problem))
            largest = std::max(largest, work_bytes(create_plan(variant)));
        const Handle handle = create_handle();
        EXPECT_EQ(make_plan(handle, problem), largest) << problem;
        HIPFFT_OK(hipfftGetSize(handle.get(), &asked));
        EXPECT_EQ(asked, largest) << problem;
    });
}

TEST(Hipfft, EveryQueryGivesThePlansWorkSize) {
    size_t bytes = 0;
    const auto stored = [&](hipfftResult status) {
        EXPECT_EQ(status, HIPFFT_SUCCESS);
        return std::exchange(bytes, 0);
    };
    const auto planned = [](Sizes lengths, size_t batch) {
        const size_t size = make_plan(create_handle(), {c2r, fp32, lengths, batch});
        EXPECT_GT(size, 0u);
        return size;
    };
    const auto type = HIPFFT_C2R;
    const size_t line = planned({100003}, 2), volume = planned({30, 100, 200}, 1);
    EXPECT_EQ(stored(hipfftEstimate1d(100003, type, 2, &bytes)), line);
    EXPECT_EQ(stored(hipfftGetSize1d(nullptr, 100003, type, 2, &bytes)), line);
    EXPECT_EQ(stored(hipfftEstimate2d(600, 1000, type, &bytes)), planned({1000, 600}, 1));
    EXPECT_EQ(stored(hipfftGetSize2d(nullptr, 600, 1000, type, &bytes)), planned({1000, 600}, 1));
    EXPECT_EQ(stored(hipfftEstimate3d(200, 100, 30, type, &bytes)), volume);
    EXPECT_EQ(stored(hipfftGetSize3d(nullptr, 200, 100, 30, type, &bytes)), volume);
    int n[] = {200, 100, 30};
    long long wide[] = {200, 100, 30};
    EXPECT_EQ(stored(hipfftEstimateMany(3, n, {}, 1, 0, {}, 1, 0, type, 1, &bytes)), volume);
    EXPECT_EQ(stored(hipfftGetSizeMany({}, 3, n, {}, 1, 0, {}, 1, 0, type, 1, &bytes)), volume);
    EXPECT_EQ(stored(hipfftGetSizeMany64({}, 3, wide, {}, 1, 0, {}, 1, 0, type, 1, &bytes)),
              volume);
    EXPECT_EQ(stored(hipfftXtGetSizeMany({}, 3, wide, {}, 1, 0, HIP_C_32F, {}, 1, 0, HIP_R_32F, 1,
                                         &bytes, HIP_C_32F)),
              volume);
}

TEST(Hipfft, OnlyWhatRunsIsCompiled) {
    if (options().child) {
        const Problem tiny{.lengths = {4}};
        const Handle handle = create_handle();
        make_plan(handle, tiny);
        std::fputs("planned\n", stderr);
        return expect_solves(handle, tiny);
    }
    if (device_kind() == DeviceKind::cpu) GTEST_SKIP() << "the CPU compiles no kernels";
    const auto log = rerun_in_child({{"ANYROC_LOG", "info"}, {"ANYROC_CACHE_DIR", ":memory:"}});
    EXPECT_GT(log.find("compiled"), log.find("planned")) << log;
    EXPECT_LT(log.find("compiled"), log.size()) << log;
    EXPECT_EQ(log.find("compiled"), log.rfind("compiled")) << log;
}

TEST(Hipfft, AFirstExecutionCanBeCaptured) {
    const Problem problem{.transform = c2r, .lengths = {74, 1021}, .own_stream = true};
    const Handle handle = create_handle();
    make_plan(handle, problem);
    const Trial trial(problem);
    trial.judge(trial.buffers().after([&](void** inputs, void** outputs, const Stream& stream) {
        Graph(stream, [&] { queue_for(handle, problem)(inputs, outputs, stream); }).replay();
    }));
}

}  // namespace
