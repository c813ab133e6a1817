// Load and store callbacks, through rocFFT and through hipFFT. They are host functions here.
#include <gtest/gtest.h>

#include <atomic>

#include "distributed/trial.h"
#include "fft/random_problem.h"
#include "hipfft/handle.h"
#include "support/cuda.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/text.h"

namespace {

template <typename T>
struct Pair {
    T re, im;
    Pair operator-() const { return {-re, -im}; }
};

// Both callbacks negate their element, and count the visits to each offset.
class Negator {
  public:
    Negator(const Problem& problem, const Side& side) : expected_(side.extent(0)) {
        const size_t width = side.is_real() ? 1 : 2;
        for (size_t batch = 0; batch < problem.batch; ++batch)
            side.for_each_scalar(batch, [&](size_t number, size_t, size_t position) {
                expected_[position / width] += number % width == 0;
            });
        visits_.resize(expected_.size());
        with_scalar_type(problem.precision,
                         [&]<typename T>(T) { side.is_real() ? choose<T>() : choose<Pair<T>>(); });
    }

    void *load, *store, *data = this;
    bool saw_each_element_once() const { return visits_ == expected_; }

  private:
    static void visit(void* data, size_t offset, void* shared) {
        std::atomic_ref(static_cast<Negator*>(data)->visits_.at(offset)) += shared ? 100 : 1;
    }

    template <typename T>
    void choose() {
        load = reinterpret_cast<void*>(+[](T* buffer, size_t offset, void* data, void* shared) {
            visit(data, offset, shared);
            return T(-buffer[offset]);
        });
        store = reinterpret_cast<void*>(
            +[](T* buffer, size_t offset, T element, void* data, void* shared) {
                visit(data, offset, shared);
                buffer[offset] = -element;
            });
    }

    std::vector<int> expected_, visits_;
};

void expect_callbacks_solve(const Problem& problem, bool loads, bool stores) try {
    Problem planned = problem;
    if (loads != stores) planned.scale = -problem.scale;
    const Plan plan = create_plan(planned);
    Negator input(problem, Side::input_of(problem)), output(problem, Side::output_of(problem));
    const ExecutionInfo info = create_execution_info();
    if (loads)
        ROCFFT_OK(rocfft_execution_info_set_load_callback(info.get(), &input.load, &input.data, 0));
    if (stores)
        ROCFFT_OK(
            rocfft_execution_info_set_store_callback(info.get(), &output.store, &output.data, 0));
    const Trial trial(problem);
    trial.judge(trial.buffers().after([&](void** inputs, void** outputs, const Stream& stream) {
        ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        const auto execute = [&] {
            ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, info.get()));
        };
        // A capture that called the callbacks would show as a second visit.
        problem.own_stream ? Graph(stream, execute).replay() : execute();
    }));
    EXPECT_EQ(input.saw_each_element_once(), loads) << problem;
    EXPECT_EQ(output.saw_each_element_once(), stores) << problem;
} catch (const std::exception& fault) {
    ADD_FAILURE() << fault.what() << ": " << problem << ", loads " << loads << " stores " << stores;
}

class Callbacks : public testing::Test {
    void SetUp() override {
        if (device_kind() == DeviceKind::gpu) GTEST_SKIP() << "a GPU cannot call host functions";
    }
};

TEST_F(Callbacks, SeeEachElementOnceInRandomProblems) {
    const size_t count = device_kind() == DeviceKind::cpu ? 63 : 3;
    const size_t max_points = device_kind() == DeviceKind::cpu ? 1 << 17 : 1 << 13;
    in_parallel(count, [&](size_t index) {
        Problem problem = random_problem(options().seed, index, max_points);
        for (size_t next = index + count; problem.input.planar || problem.output.planar;)
            problem = random_problem(options().seed, next += count, max_points);
        expect_callbacks_solve(problem, index % 3 != 0, index % 3 != 1);
    });
}

TEST_F(Callbacks, TakeHalvesInPlaceInAGraph) {
    expect_callbacks_solve({.transform = r2c,
                            .precision = fp16,
                            .lengths = {10},
                            .batch = 3,
                            .in_place = true,
                            .own_stream = true},
                           true, true);
}

TEST_F(Callbacks, TakeAScaleOutsideTheRangeOfFloat) {
    for (double scale : {1e-46, 1e40})
        expect_callbacks_solve({.lengths = {64}, .scale = scale}, true, true);
}

// Bytes come in at an odd address, and the store callback keeps one bin and has no buffer.
TEST_F(Callbacks, MayUseMemoryOfAnyKindAndComeAfterTheScale) {
    alignas(8) signed char bytes[] = {0, 1, 2, 3, 4};
    float sum = 0;
    void *load = reinterpret_cast<void*>(+[](signed char*samples, size_t offset, void*, void*) {
        return float(samples[offset]);
    }),
         *store = reinterpret_cast<void*>(+[](void*, size_t offset, float2 bin, void*sum, void*) {
             if (offset == 0) *static_cast<float*>(sum) = bin.x + 1;
         });
    void *input = bytes + 1, *output = nullptr, *data = &sum;
    const Plan plan = create_plan({.transform = r2c, .lengths = {4}, .scale = 0.5});
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_load_callback(info.get(), &load, nullptr, 0));
    ROCFFT_OK(rocfft_execution_info_set_store_callback(info.get(), &store, &data, 0));
    ROCFFT_OK(rocfft_execute(plan.get(), &input, &output, info.get()));
    HIP_OK(hipDeviceSynchronize());
    EXPECT_EQ(sum, 6);
}

TEST_F(Callbacks, AreNotCalledByARefusedExecution) {
    void* trap = reinterpret_cast<void*>(std::abort);
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_load_callback(info.get(), &trap, nullptr, 0));
    const DeviceMemory memory = allocate_on_device(256);
    void *planes[] = {memory.get(), memory.get() + 128}, *none = nullptr;
    const Plan planar = create_plan({.lengths = {4}, .input = {.planar = true}});
    EXPECT_EQ(rocfft_execute(planar.get(), planes, planes, info.get()), rocfft_status_failure);
    EXPECT_EQ(rocfft_execute(create_plan({.lengths = {4}}).get(), planes, &none, info.get()),
              rocfft_status_invalid_arg_value);
}

// Each brick has a function of its own here, so that a mix-up shows.
TEST_F(Callbacks, ComeInListsForBricks) {
    const Problem problem{.transform = r2c, .lengths = {2, 2}};
    const Field rows = on_one_device(slabs(input_shape(problem), 1, 1, 2));
    const Plan plan = create_plan(problem, describe({problem, rows, {}}));
    float weights[] = {1, 10};
    void *data[] = {&weights[0], &weights[1]}, *inputs[2] = {};
    void* functions[] = {
        reinterpret_cast<void*>(+[](void*, size_t, float* weight, void*) { return *weight; }),
        reinterpret_cast<void*>(+[](void*, size_t, float* weight, void*) { return 2 * *weight; })};
    const ExecutionInfo info = create_execution_info();
    ROCFFT_OK(rocfft_execution_info_set_load_callback(info.get(), functions, data, 0));
    const DeviceMemory memory = allocate_on_device(4 * sizeof(float2));
    void* output = memory.get();
    ROCFFT_OK(rocfft_execute(plan.get(), inputs, &output, info.get()));
    float2 bins[4];
    copy_bytes(bins, output, sizeof bins);
    EXPECT_EQ(bins[0].x, 42);
    EXPECT_EQ(bins[2].x, -38);
}

TEST_F(Callbacks, StayWithAHipfftPlanUntilCleared) {
    const Problem problem{.transform = r2c, .lengths = {4}, .scale = 0.5};
    Negator input(problem, Side::input_of(problem)), output(problem, Side::output_of(problem));
    const Handle handle = create_handle();
    make_plan(handle, problem);
    HIPFFT_OK(hipfftXtSetCallback(handle.get(), &input.load, HIPFFT_CB_LD_REAL, &input.data));
    HIPFFT_OK(hipfftXtSetCallback(handle.get(), &output.store, HIPFFT_CB_ST_COMPLEX, &output.data));
    expect_solves(handle, problem);
    HIPFFT_OK(hipfftXtClearCallback(handle.get(), HIPFFT_CB_LD_REAL));
    HIPFFT_OK(hipfftXtClearCallback(handle.get(), HIPFFT_CB_ST_COMPLEX));
    expect_solves(handle, problem);
    EXPECT_TRUE(input.saw_each_element_once());
    EXPECT_TRUE(output.saw_each_element_once());
}

TEST_F(Callbacks, DoNotPassToTheHandlesNextPlan) {
    void* trap = reinterpret_cast<void*>(std::abort);
    const Handle handle = create_handle();
    const Problem tiny{.lengths = {4}, .batch = 2};
    make_plan(handle, {.precision = fp64, .lengths = {4}});
    HIPFFT_OK(hipfftXtSetCallback(handle.get(), &trap, HIPFFT_CB_LD_COMPLEX_DOUBLE, nullptr));
    make_plan(handle, tiny);
    expect_solves(handle, tiny);
}

TEST(CallbacksOnNvidia, AreRefusedWhenSet) {
    if (!on_nvidia()) GTEST_SKIP() << "the device is not NVIDIA's";
    void* function = reinterpret_cast<void*>(std::abort);
    const ExecutionInfo info = create_execution_info();
    EXPECT_EQ(rocfft_execution_info_set_store_callback(info.get(), &function, nullptr, 0),
              rocfft_status_failure);
    const Handle handle = create_handle();
    make_plan(handle, {.lengths = {4}});
    EXPECT_EQ(hipfftXtSetCallback(handle.get(), &function, HIPFFT_CB_LD_COMPLEX, nullptr),
              HIPFFT_NOT_IMPLEMENTED);
}

}  // namespace
