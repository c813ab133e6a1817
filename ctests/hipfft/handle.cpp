#include "hipfft/handle.h"

#include <gtest/gtest.h>

#include "support/text.h"

void throw_unless_hipfft_success(hipfftResult status, const char* call) {
    if (status != HIPFFT_SUCCESS) throw std::runtime_error(text(call, " returned ", status));
}

Handle create_handle() {
    hipfftHandle handle = nullptr;
    HIPFFT_OK(hipfftCreate(&handle));
    return {handle, hipfftDestroy};
}

static hipDataType data_type(rocfft_precision precision, bool real) {
    if (precision == fp16) return real ? HIP_R_16F : HIP_C_16F;
    if (precision == fp32) return real ? HIP_R_32F : HIP_C_32F;
    return real ? HIP_R_64F : HIP_C_64F;
}

// Slowest first, and empty for the default layout.
static std::vector<long long> embedding(const Sizes& strides) {
    std::vector<long long> sizes(strides.size(), 1);
    for (size_t i = 1; i < strides.size(); ++i)
        sizes[strides.size() - i] = strides[i] / strides[i - 1];
    return sizes;
}

size_t make_plan(const Handle& handle, const Problem& problem) {
    const auto &input = problem.input, &output = problem.output;
    const bool packed = input.strides.empty();
    std::vector<long long> sizes(problem.lengths.rbegin(), problem.lengths.rend());
    std::vector<long long> inembed = embedding(input.strides), onembed = embedding(output.strides);
    size_t bytes = SIZE_MAX;
    HIPFFT_OK(hipfftExtPlanScaleFactor(handle.get(), problem.scale));
    // Without embeddings, strides and distances must be ignored.
    HIPFFT_OK(hipfftXtMakePlanMany(
        handle.get(), sizes.size(), sizes.data(), packed ? nullptr : inembed.data(),
        packed ? 7 : input.strides[0], packed ? 1 : input.distance,
        data_type(problem.precision, problem.transform == r2c), packed ? nullptr : onembed.data(),
        packed ? 7 : output.strides[0], packed ? 1 : output.distance,
        data_type(problem.precision, problem.transform == c2r), problem.batch, &bytes,
        data_type(problem.precision, false)));
    return bytes;
}

int direction_of(const Problem& problem) {
    return problem.transform == inverse || problem.transform == c2r ? HIPFFT_BACKWARD
                                                                    : HIPFFT_FORWARD;
}

Buffers::Queue queue_for(const Handle& handle, const Problem& problem) {
    return [=](void** inputs, void** outputs, const Stream& stream) {
        HIPFFT_OK(hipfftSetStream(handle.get(), stream.get()));
        HIPFFT_OK(hipfftXtExec(handle.get(), *inputs, *outputs, direction_of(problem)));
    };
}

void expect_solves(const Handle& handle, const Problem& problem) {
    const Trial trial(problem);
    EXPECT_NO_THROW(trial.judge(trial.buffers().after(queue_for(handle, problem)))) << problem;
}
