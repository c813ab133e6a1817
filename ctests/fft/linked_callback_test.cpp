// Callbacks that are given as code. One source serves every device.
#include <gtest/gtest.h>

#include "fft/negator.h"
#include "fft/random_problem.h"
#include "hipfft/handle.h"
#include "support/bitcode.h"
#include "support/cuda.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/text.h"

namespace {

constexpr auto set_load = rocfft_plan_description_set_load_callback;
constexpr auto set_store = rocfft_plan_description_set_store_callback;

void expect_callbacks_solve(const Problem& problem, bool loads, bool stores,
                            bool in_graph = false) try {
    const Negator input(problem, Side::input_of(problem)),
        output(problem, Side::output_of(problem));
    const Description description = create_description();
    const ExecutionInfo info = create_execution_info();
    set_layout(description, problem);
    Negator::link(description, problem, loads, stores);
    void* data[] = {input.data(), output.data()};
    ROCFFT_OK(rocfft_execution_info_set_load_callback_data(info.get(), &data[0], 1));
    ROCFFT_OK(rocfft_execution_info_set_store_callback_data(info.get(), &data[1], 1));
    const Plan plan = create_plan(problem, description);

    const Trial trial(problem);
    trial.judge(trial.buffers().after([&](void** inputs, void** outputs, const Stream& stream) {
        // The library would fault if it touched a hidden side itself.
        const bool hides = !problem.in_place || (loads && stores);
        void* in = loads && hides ? input.hide(inputs[0]) : inputs[0];
        void* out = stores && hides ? output.hide(outputs[0]) : outputs[0];
        ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        const auto execute = [&] { ROCFFT_OK(rocfft_execute(plan.get(), &in, &out, info.get())); };
        in_graph ? Graph(stream, execute).replay() : execute();
    }));
    EXPECT_EQ(input.saw_each_element_once(), loads) << problem;
    EXPECT_EQ(output.saw_each_element_once(), stores) << problem;
} catch (const std::exception& fault) {
    ADD_FAILURE() << fault.what() << ": " << problem << ", loads " << loads << " stores " << stores;
}

TEST(LinkedCallbacks, SeeEachElementOnceInRandomProblems) {
    const size_t count = options().random_cases.value_or(PerDevice<size_t>{63, 3, 84}.here());
    const size_t max_points = PerDevice<size_t>{1 << 17, 1 << 13, 1 << 20}.here();
    in_parallel(count, [&](size_t index) {
        Problem problem = random_problem(options().seed, index, max_points);
        for (size_t next = index; problem.input.planar || problem.output.planar;)
            problem = random_problem(options().seed, next += count, max_points);
        // The classes of lengths come in turn, and each is to meet every choice of sides.
        const size_t sides = (index + index / 7) % 3;
        expect_callbacks_solve(problem, sides != 1, sides != 2);
    });
}

// On an H100 these are clusters, relays with and without a ring, and several launches.
TEST(LinkedCallbacks, SeeEachElementOnceInLargeBatches) {
    if (!PerDevice{false, false, true}.here() && !options().heavy) GTEST_SKIP() << "needs --heavy";
    const std::vector<Problem> problems = {
        {.lengths = {65536}, .batch = 128},
        {.transform = c2r, .lengths = {1 << 17}, .batch = 128, .in_place = true},
        {.transform = inverse, .lengths = {1 << 19}, .batch = 16, .in_place = true},
        {.transform = r2c, .lengths = {1920, 1080}, .batch = 8},
        {.transform = c2r, .lengths = {59049}, .batch = 200},
        {.precision = fp64, .lengths = {50021}, .batch = 80},
        {.transform = c2r, .lengths = {96, 96, 96}, .batch = 16},
    };
    in_parallel(problems.size(), [&](size_t index) {
        Problem problem = problems[index];
        problem.signals = 2;
        expect_callbacks_solve(problem, true, true);
    });
}

// One at a time, since a capture forbids other threads to wait.
TEST(LinkedCallbacks, CanBeCaptured) {
    for (Problem problem : {Problem{.lengths = {60}, .batch = 3},
                            Problem{.transform = r2c, .lengths = {158, 66}, .in_place = true}}) {
        problem.own_stream = true;
        expect_callbacks_solve(problem, true, true, true);
    }
}

TEST(LinkedCallbacks, ServeEachVariantOfAHipfftPlan) {
    Problem problem{.lengths = {60}, .batch = 3};
    const std::string& code = Negator::bitcode();
    const Negator input(std::vector(180, 2u)), output(std::vector(180, 2u));
    void* data[] = {input.data(), output.data()};
    const Handle handle = create_handle();
    const auto set = [&](const char* name, hipfftXtCallbackType type, void** data) {
        return hipfftXtSetJITCallback(handle.get(), name, code.data(), code.size(), type, data);
    };
    HIPFFT_OK(set("load_complex_4", HIPFFT_CB_LD_COMPLEX, &data[0]));
    HIPFFT_OK(set("store_complex_4", HIPFFT_CB_ST_COMPLEX, &data[1]));
    make_plan(handle, problem);
    EXPECT_EQ(set("load_complex_4", HIPFFT_CB_LD_COMPLEX, nullptr), HIPFFT_INVALID_PLAN);
    expect_solves(handle, problem);
    problem.transform = inverse, problem.in_place = true;
    expect_solves(handle, problem);
    EXPECT_TRUE(input.saw_each_element_once());
    EXPECT_TRUE(output.saw_each_element_once());
}

// Reads through `data` may overtake stores, but not the other callback's writes.
TEST(LinkedCallbacks, CanPassValuesFromLoadToStore) {
    const std::string code = compile_bitcode(R"(
        extern "C" __device__ float2 leave(float2* from, size_t offset, void* gains, void*) {
            static_cast<float*>(gains)[offset] = 2;
            return from[offset];
        }
        extern "C" __device__ void take(float2* to, size_t offset, float2 bin, void* gains, void*) {
            const float gain = static_cast<const float*>(gains)[offset ^ 1];
            to[offset] = {bin.x * gain, bin.y * gain};
        })");
    const Description description = create_description();
    ROCFFT_OK(set_load(description.get(), "leave", code.data(), code.size(), 0));
    ROCFFT_OK(set_store(description.get(), "take", code.data(), code.size(), 0));
    const Problem problem{.lengths = {256}, .batch = 3, .scale = 2};
    const Plan plan = create_plan(problem, description);

    const std::vector<float> zeros(256 * 3);
    const DeviceMemory gains = allocate_on_device(zeros.size() * sizeof(float));
    copy_bytes(gains.get(), zeros.data(), zeros.size() * sizeof(float));
    void* data = gains.get();
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_load_callback_data(info.get(), &data, 1));
    ROCFFT_OK(rocfft_execution_info_set_store_callback_data(info.get(), &data, 1));
    const Trial trial(problem);
    trial.judge(trial.buffers().after([&](void** inputs, void** outputs, const Stream& stream) {
        ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, info.get()));
    }));
}

// Gives the status of making a plan with this load callback, and what was logged.
std::pair<rocfft_status, std::string> plan_with(const char* name, const std::string& code,
                                                const Problem& problem = {.lengths = {8}}) {
    const Description description = create_description();
    set_layout(description, problem);
    rocfft_status status;
    const std::string log = capture(STDERR_FILENO, [&] {
        rocfft_plan plan = nullptr;
        status = set_load(description.get(), name, code.data(), code.size(), 0);
        if (status == rocfft_status_success)
            status = try_to_plan(&plan, problem, description.get());
        rocfft_plan_destroy(plan);
    });
    return {status, log};
}

TEST(LinkedCallbacks, ThatDoNotLinkFailThePlanWithAReason) {
    const std::string& code = Negator::bitcode();
    // The C library has the second, and our kernels the third.
    for (const char* name : {"absent", "qsort", "load"}) {
        const auto [status, log] = plan_with(name, code);
        EXPECT_EQ(status, rocfft_status_failure) << name;
        EXPECT_PRED_FORMAT2(testing::IsSubstring, name, log);
    }
    const std::string needy = compile_bitcode(R"(
        extern "C" __device__ float2 elsewhere();
        extern "C" __device__ float2 needy(float2*, size_t, void*, void*) { return elsewhere(); })");
    for (const std::string& bad : {std::string(64, 'x'), code.substr(0, code.size() / 2), needy}) {
        const auto [status, log] = plan_with("needy", bad);
        EXPECT_EQ(status, rocfft_status_failure);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "did not link", log);
    }
    const Problem planar{.lengths = {8}, .output = {.planar = true}};
    EXPECT_EQ(plan_with("load_complex_4", code, planar).first, rocfft_status_failure);
}

TEST(LinkedCallbacks, HaveNamesThatAreIdentifiers) {
    for (const char* name : {"", "1st", "a b", "a::b", "a; } int b", "a\n#error", "é"})
        EXPECT_EQ(plan_with(name, "code").first, rocfft_status_invalid_arg_value) << name;
}

TEST(LinkedCallbacks, AreClearedByNoNameOrNoCode) {
    const Description description = create_description();
    const Problem problem{.lengths = {8}};
    EXPECT_EQ(set_load(description.get(), "absent", "code", 4, 16),
              rocfft_status_invalid_arg_value);
    for (const auto set : {set_load, set_store})
        ROCFFT_OK(set(description.get(), "absent", "code", 4, 0));
    ROCFFT_OK(set_load(description.get(), nullptr, "code", 4, 0));
    ROCFFT_OK(set_store(description.get(), "absent", nullptr, 4, 0));
    EXPECT_NO_THROW(Trial(problem).run(create_plan(problem, description)));
}

TEST(LinkedCallbacks, MustSuitAHipfftPlanAndLinkWhenItIsMade) {
    const std::string& code = Negator::bitcode();
    const auto make_with = [&](const char* name, hipfftXtCallbackType type) {
        const Handle handle = create_handle();
        HIPFFT_OK(
            hipfftXtSetJITCallback(handle.get(), name, code.data(), code.size(), type, nullptr));
        return hipfftMakePlan1d(handle.get(), 8, HIPFFT_C2C, 1, nullptr);
    };
    EXPECT_EQ(make_with("load_real_4", HIPFFT_CB_LD_REAL), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(make_with("absent", HIPFFT_CB_LD_COMPLEX), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftXtSetJITCallback(create_handle().get(), "absent", nullptr, 0,
                                     HIPFFT_CB_LD_COMPLEX, nullptr),
              HIPFFT_INVALID_VALUE);
}

// They have one name, which has C++'s linkage as cuFFT asks.
TEST(LinkedCallbacks, AreToldApartByTheirCode) {
    for (const int gain : {2, 4}) {
        const std::string code = compile_bitcode(text(R"(
            __device__ float amplify(void* from, unsigned long long offset, void*, void*) {
                return static_cast<float*>(from)[offset] * )",
                                                      gain, "; }"));
        const Description description = create_description();
        ROCFFT_OK(set_load(description.get(), "amplify", code.data(), code.size(), 0));
        const Problem problem{.transform = r2c, .lengths = {8}, .scale = double(gain)};
        EXPECT_NO_THROW(Trial(problem).run(create_plan(problem, description))) << gain;
    }
}

}  // namespace
