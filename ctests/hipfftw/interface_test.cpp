// The basic and advanced ways to plan, new arrays, memory and refusals.
#include <gtest/gtest.h>
#include <unistd.h>

#include <vector>

#include "hipfftw/library.h"
#include "support/device.h"
#include "support/options.h"
#include "support/process.h"
#include "support/random.h"

namespace {

std::vector<float> noise(size_t count) {
    Random random(options().seed);
    std::vector<float> values(count);
    for (float& value : values) value = random.fraction() - 0.5;
    return values;
}

fftwf_complex* as_complex(float* reals) { return reinterpret_cast<fftwf_complex*>(reals); }

// Makes the same call on both libraries, in place and out of place, where it may use `x` and `y`
// for the arrays as reals and `X` and `Y` as complex numbers. What FFTW leaves alone must be the
// same too.
#define EXPECT_AS_FFTW(planner, ...)                                                \
    expect_same(#planner "(" #__VA_ARGS__ ")", [&](float* x, float* y, bool ours) { \
        [[maybe_unused]] auto *X = as_complex(x), *Y = as_complex(y);               \
        return (ours ? OURS(planner) : planner)(__VA_ARGS__, FFTW_ESTIMATE);        \
    })

template <typename Plan>
void expect_same(const char* call, const Plan& make_plan) {
    for (const bool in_place : {false, true}) {
        std::vector<float> results[2];
        for (const bool ours : {false, true}) {
            std::vector<float> input = noise(4096), output(4096);
            std::vector<float>& result = in_place ? input : output;
            const fftwf_plan plan = make_plan(input.data(), result.data(), ours);
            ASSERT_NE(plan, nullptr) << call << ", ours " << ours << ", in place " << in_place;
            (ours ? OURS(fftwf_execute) : fftwf_execute)(plan);
            (ours ? OURS(fftwf_destroy_plan) : fftwf_destroy_plan)(plan);
            results[ours] = result;
        }
        // The padding of real rows holds whatever each library left there.
        const bool has_padding =
            in_place && std::string_view(call).find("c2r") != std::string::npos;
        for (size_t at = 0; at < (has_padding ? 5 : 4096); ++at)
            ASSERT_NEAR(results[1][at], results[0][at], 1e-4)
                << call << ", in place " << in_place << ", at " << at;
    }
}

TEST(Hipfftw, BasicPlansAreFftws) {
    const int n[] = {2, 3, 1, 4, 7};
    EXPECT_AS_FFTW(fftwf_plan_dft_1d, 17, X, Y, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_dft_2d, 5, 12, X, Y, FFTW_BACKWARD);
    EXPECT_AS_FFTW(fftwf_plan_dft_3d, 3, 4, 5, X, Y, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_dft, 5, n, X, Y, FFTW_BACKWARD);
    EXPECT_AS_FFTW(fftwf_plan_dft, 0, nullptr, X, Y, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_dft_r2c_1d, 18, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_dft_r2c_2d, 5, 1, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_dft_r2c_2d, 5, 9, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_dft_r2c_3d, 3, 4, 6, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_dft_r2c, 5, n, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_dft_c2r_1d, 18, X, y);
    EXPECT_AS_FFTW(fftwf_plan_dft_c2r_2d, 5, 9, X, y);
    EXPECT_AS_FFTW(fftwf_plan_dft_c2r_3d, 3, 4, 6, X, y);
    EXPECT_AS_FFTW(fftwf_plan_dft_c2r, 5, n, X, y);
}

// Unlike hipFFT's, a null embedding keeps its stride and its distance.
TEST(Hipfftw, AdvancedAndGuruPlansAreFftws) {
    const int n[] = {4, 6}, wide[] = {5, 10}, half[] = {5, 5};
    EXPECT_AS_FFTW(fftwf_plan_many_dft, 2, n, 3, X, wide, 2, 100, Y, wide, 2, 100, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_many_dft, 2, n, 3, X, nullptr, 3, 1, Y, nullptr, 3, 1, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_many_dft, 2, n, 0, X, nullptr, 1, 1, Y, nullptr, 1, 1, FFTW_FORWARD);
    EXPECT_AS_FFTW(fftwf_plan_many_dft_r2c, 2, n, 3, x, wide, 1, 50, Y, half, 1, 25);
    EXPECT_AS_FFTW(fftwf_plan_many_dft_r2c, 2, n, 3, x, nullptr, 1, 40, Y, nullptr, 1, 20);
    EXPECT_AS_FFTW(fftwf_plan_many_dft_c2r, 2, n, 3, X, half, 1, 25, y, wide, 1, 50);
    const fftwf_iodim middle[] = {{7, 5, 5}}, around[] = {{3, 35, 35}, {5, 1, 1}};
    EXPECT_AS_FFTW(fftwf_plan_guru_dft, 1, middle, 2, around, X, Y, FFTW_FORWARD);
    const fftwf_iodim row[] = {{8, 1, 1}}, to_bins[] = {{3, 10, 5}}, to_reals[] = {{3, 5, 10}};
    EXPECT_AS_FFTW(fftwf_plan_guru_dft_r2c, 1, row, 1, to_bins, x, Y);
    EXPECT_AS_FFTW(fftwf_plan_guru_dft_c2r, 1, row, 1, to_reals, X, y);
}

TEST(Hipfftw, APlanWithoutArraysRunsOnNewOnes) {
    const auto forward = OURS(fftwf_plan_dft_r2c_2d)(6, 10, nullptr, nullptr, FFTW_ESTIMATE);
    const auto inverse = OURS(fftwf_plan_dft_c2r_2d)(6, 10, nullptr, nullptr, FFTW_ESTIMATE);
    const std::vector<float> signal = noise(6 * 12);
    std::vector<float> data = signal;
    OURS(fftwf_execute_dft_r2c)(forward, data.data(), as_complex(data.data()));
    OURS(fftwf_execute_dft_c2r)(inverse, as_complex(data.data()), data.data());
    for (size_t at = 0; at < signal.size(); ++at)
        if (at % 12 < 10) {
            ASSERT_NEAR(data[at] / 60, signal[at], 1e-6) << at;
        }
    for (const auto plan : {forward, inverse}) OURS(fftwf_destroy_plan)(plan);
}

// For a large prime on one thread the trip pays, wherever there is a GPU.
TEST(Hipfftw, ALongTransformOnTheHostIsRightOnEitherProcessor) {
    if (!options().child) return void(rerun_in_child({{"ANYROC_THREADS", "1"}}));
    constexpr int n = 8191;
    std::vector<float> ours = noise(2 * n), theirs = ours;
    auto *data = as_complex(ours.data()), *reference = as_complex(theirs.data());
    const auto plan = OURS(fftwf_plan_dft_1d)(n, data, data, FFTW_FORWARD, FFTW_MEASURE);
    const auto print = [&] { OURS(fftwf_print_plan)(plan); };
    EXPECT_EQ(capture(STDOUT_FILENO, print).find("kernel") == std::string::npos,
              device_kind() == DeviceKind::cpu);
    OURS(fftwf_execute)(plan);
    fftwf_execute(fftwf_plan_dft_1d(n, reference, reference, FFTW_FORWARD, FFTW_ESTIMATE));
    for (int at = 0; at < 2 * n; ++at) ASSERT_NEAR(ours[at], theirs[at], 1e-3) << at;
}

TEST(Hipfftw, BadPlansAreNull) {
    fftw_complex data[64];
    const auto plan_1d = OURS(fftw_plan_dft_1d);
    EXPECT_EQ(plan_1d(0, data, data, FFTW_FORWARD, FFTW_ESTIMATE), nullptr);
    EXPECT_EQ(plan_1d(-4, data, data, FFTW_FORWARD, FFTW_ESTIMATE), nullptr);
    EXPECT_EQ(plan_1d(4, data, data, 0, FFTW_ESTIMATE), nullptr);
    EXPECT_EQ(plan_1d(4, data, data, FFTW_FORWARD, FFTW_WISDOM_ONLY), nullptr);
    EXPECT_EQ(plan_1d(4, data, data, FFTW_FORWARD, 1u << 31), nullptr);
    EXPECT_EQ(plan_1d(4, nullptr, data, FFTW_FORWARD, FFTW_MEASURE), nullptr);
    EXPECT_EQ(OURS(fftw_plan_dft)(-1, nullptr, data, data, FFTW_FORWARD, FFTW_ESTIMATE), nullptr);
    EXPECT_EQ(OURS(fftw_plan_dft)(2, nullptr, data, data, FFTW_FORWARD, FFTW_ESTIMATE), nullptr);
    EXPECT_EQ(OURS(fftw_plan_dft_3d)(1 << 30, 1 << 30, 1 << 30, data, data, 1, FFTW_ESTIMATE),
              nullptr);
    EXPECT_EQ(OURS(fftw_plan_dft_c2r_2d)(4, 4, data, data[32], FFTW_PRESERVE_INPUT), nullptr);
    const fftw_iodim64 bad[] = {
        {4, 1, 0}, {4, PTRDIFF_MAX, 1}, {4, 1, PTRDIFF_MIN}, {PTRDIFF_MAX, 1, 1}};
    for (const auto& dim : bad)
        EXPECT_EQ(OURS(fftw_plan_guru64_dft)(1, &dim, 0, nullptr, data, data + 32, 1, 0), nullptr);
}

TEST(Hipfftw, ARefusedExecutionSaysWhyAndWritesNothing) {
    fftw_complex input[4] = {{1, 2}}, output[4] = {};
    const auto plan = OURS(fftw_plan_dft_1d)(4, input, output, FFTW_FORWARD, FFTW_ESTIMATE);
    const std::function<void()> refused[] = {[&] {
                                                 OURS(fftw_execute_dft)
                                                 (plan, nullptr, output);
                                             },
                                             [&] {
                                                 OURS(fftw_execute_dft)
                                                 (plan, output, output);
                                             },
                                             [&] {
                                                 OURS(fftw_execute_dft_r2c)
                                                 (plan, input[0], output);
                                             },
                                             [&] {
                                                 OURS(fftwf_execute_dft)
                                                 (fftwf_plan(plan), (fftwf_complex*)input,
                                                  (fftwf_complex*)output);
                                             },
                                             [&] {
                                                 OURS(fftw_destroy_plan)(plan);
                                                 OURS(fftw_execute)(plan);
                                             },
                                             [&] {
                                                 OURS(fftw_free)
                                                 (output);
                                             }};
    for (const auto& call : refused) {
        EXPECT_NE(capture(STDERR_FILENO, call).find("fftw"), std::string::npos) << &call - refused;
        EXPECT_EQ(output[0][0], 0);
    }
}

TEST(Hipfftw, AllocatesPinnedMemoryWithinItsLimits) {
    if (!options().child)
        return void(rerun_in_child({{"HIPFFTW_BYTE_SIZE_LIMIT_PINNED_HOST_ALLOC", "64"},
                                    {"HIPFFTW_BYTE_SIZE_LIMIT_PAGEABLE_HOST_ALLOC", "128"}}));
    for (const auto& [count, type] :
         {std::pair{4, hipMemoryTypeHost}, std::pair{8, hipMemoryTypeUnregistered}}) {
        fftw_complex* memory = OURS(fftw_alloc_complex)(count);
        ASSERT_NE(memory, nullptr);
        hipPointerAttribute_t attributes;
        HIP_OK(hipPointerGetAttributes(&attributes, memory));
        EXPECT_EQ(attributes.type, type);
        EXPECT_EQ(reinterpret_cast<size_t>(memory) % 64, 0u);
        OURS(fftw_free)(memory);
    }
    EXPECT_EQ(OURS(fftw_malloc)(129), nullptr);
    EXPECT_EQ(OURS(fftw_alloc_real)(SIZE_MAX / 8 + 2), nullptr);
}

}  // namespace
