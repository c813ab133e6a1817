// Callbacks that are device functions of another module, as they are in programs for AMD's GPUs.

#include <gtest/gtest.h>
#include <hip/hiprtc.h>
#include <hipfft/hipfftXt.h>

#include <complex>
#include <numbers>
#include <vector>

#include "support/bitcode.h"
#include "support/device.h"
#include "support/text.h"

namespace {

constexpr size_t length = 256;

// Compiles the body of a load callback, which has `in` and `i`. The module stays loaded.
void* compile_callback(const std::string& body) {
    const std::string source =
        text("__device__ float2 load(float2* in, size_t i, void*, void*) {", body, "}",
             "__device__ auto pointer = load;",
             "extern \"C\" __global__ void keep(void** to) { *to = (void*)pointer; }");
    hiprtcProgram program;
    const char* options[] = {"-O3"};
    size_t bytes = 0;
    if (hiprtcCreateProgram(&program, source.c_str(), "load.hip", 0, nullptr, nullptr) ||
        hiprtcCompileProgram(program, 1, options) || hiprtcGetCodeSize(program, &bytes)) {
        throw std::runtime_error("the callback does not compile");
    }
    std::string code(bytes, '\0');
    hiprtcGetCode(program, code.data());
    hiprtcDestroyProgram(&program);

    hipModule_t module;
    void *pointer = nullptr, *function = nullptr;
    HIP_OK(hipModuleLoadData(&module, code.data()));
    HIP_OK(hipModuleGetGlobal(&pointer, &bytes, module, "pointer"));
    copy_bytes(&function, pointer, sizeof function);
    return function;
}

// The input is an impulse at 1, which the callback is to turn into `weight(i)` at each i.
void check_callback(const std::string& body, double (*weight)(size_t i)) {
    std::vector<std::complex<float>> values(length);
    values[1] = 1;
    const size_t bytes = length * sizeof values[0];
    const DeviceMemory input = allocate_on_device(bytes), output = allocate_on_device(bytes);
    copy_bytes(input.get(), values.data(), bytes);

    hipfftHandle plan;
    void* function = compile_callback(body);
    ASSERT_EQ(hipfftPlan1d(&plan, length, HIPFFT_C2C, 1), HIPFFT_SUCCESS);
    EXPECT_EQ(hipfftXtSetCallback(plan, &function, HIPFFT_CB_LD_COMPLEX, nullptr), HIPFFT_SUCCESS);
    EXPECT_EQ(hipfftExecC2C(plan, reinterpret_cast<hipfftComplex*>(input.get()),
                            reinterpret_cast<hipfftComplex*>(output.get()), HIPFFT_FORWARD),
              HIPFFT_SUCCESS);
    copy_bytes(values.data(), output.get(), bytes);
    hipfftDestroy(plan);

    for (size_t bin = 0; bin < length; ++bin) {
        std::complex<double> expected;
        for (size_t i = 0; i < length; ++i) {
            expected += weight(i) * std::polar(1.0, -2 * std::numbers::pi * bin * i / length);
        }
        ASSERT_LT(std::abs(std::complex<double>(values[bin]) - expected), 1e-5) << "bin " << bin;
    }
}

TEST(DeviceCallback, MayUseTheLastRegisters) {
    check_callback(R"(
        float x = in[i].x;
        asm volatile("v_mov_b32 v127, %0\n v_add_f32 %0, v127, v127" : "+v"(x) : : "v127");
        #if __has_builtin(__builtin_amdgcn_mfma_f32_4x4x1f32)
        asm volatile("v_accvgpr_write_b32 a63, 0" : : : "a63");
        #endif
        return {x, 0};)",
                   [](size_t i) { return i == 1 ? 2.0 : 0; });
}

TEST(DeviceCallback, MayBeALongFilter) {
    check_callback(R"(
        float2 sum = {0, 0};
        #pragma unroll
        for (int k = 0; k < 48; ++k) sum += in[(i + k) % 256] * float(pow(1.0 + k + i, -0.5));
        return sum;)",
                   [](size_t i) {
                       const size_t k = (length + 1 - i) % length;
                       return k < 48 ? std::pow(1.0 + k + i, -0.5) : 0;
                   });
}

TEST(DeviceCallback, MayHaveAStack) {
    check_callback(R"(
        volatile float table[40];
        for (int k = 0; k < 40; ++k) table[k] = k;
        return in[i] * float(table[(i + 2) % 40]);)",
                   [](size_t i) { return i == 1 ? 3.0 : 0; });
}

hipfftResult make_plan_with(const std::string& code) {
    hipfftHandle plan;
    hipfftCreate(&plan);
    hipfftXtSetJITCallback(plan, "load", code.data(), code.size(), HIPFFT_CB_LD_REAL, nullptr);
    const hipfftResult result = hipfftMakePlan1d(plan, length, HIPFFT_R2C, 1, nullptr);
    hipfftDestroy(plan);
    return result;
}

TEST(DeviceCallback, AsBitcodeMustBeForThisGpu) {
    const auto make_plan_for = [](const std::string& gpu) {
        return make_plan_with(
            compile_bitcode("extern \"C\" __device__ float load(float* in, size_t i, void*, void*) "
                            "{ return in[i]; }",
                            text("--offload-arch=", gpu).c_str()));
    };
    EXPECT_EQ(make_plan_for(device_architecture()), HIPFFT_SUCCESS);
    EXPECT_EQ(make_plan_for(device_architecture().starts_with("gfx9") ? "gfx1100" : "gfx90a"),
              HIPFFT_INVALID_VALUE);
}

TEST(DeviceCallback, AsDamagedSpirvIsRefused) {
    EXPECT_EQ(make_plan_with("\x03\x02\x23\x07" + std::string(60, '\0')), HIPFFT_INVALID_VALUE);
}

}  // namespace
