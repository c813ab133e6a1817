// hiprtc's bitcode and its linker.
#include <gtest/gtest.h>

#include <fstream>

#include "hip/support.h"
#include "support/bitcode.h"

namespace {

const std::string& caller() {
    static const std::string code = compile_bitcode(R"(
        __device__ int triple(int);
        extern "C" __global__ void first(int* out) { out[0] = triple(14); })");
    return code;
}

hiprtcResult add(hiprtcLinkState link, std::string code) {
    return hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, code.data(), code.size(), "part",
                             0, nullptr, nullptr);
}

TEST(HiprtcLink, JoinsFunctionsAndKernelsFromMemoryAndFiles) {
    const std::string path = testing::TempDir() + "anyroc-bitcode-" + std::to_string(getpid());
    std::ofstream(path, std::ios::binary) << compile_bitcode(R"(
        __device__ int triple(int x) { return 3 * x; }
        extern "C" __global__ void second(int* out) { out[1] = 7; })");
    hiprtcLinkState link;
    ASSERT_EQ(hiprtcLinkCreate(0, nullptr, nullptr, &link), HIPRTC_SUCCESS);
    const auto add_file = [&] {
        return hiprtcLinkAddFile(link, hipJitInputLLVMBitcode, path.c_str(), 0, nullptr, nullptr);
    };
    EXPECT_EQ(add(link, caller()), HIPRTC_SUCCESS);
    EXPECT_EQ(add_file(), HIPRTC_SUCCESS);
    std::remove(path.c_str());
    EXPECT_EQ(add_file(), HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
    void* code;
    size_t bytes;
    ASSERT_EQ(hiprtcLinkComplete(link, &code, &bytes), HIPRTC_SUCCESS);
    hipModule_t module;
    HIP_OK(hipModuleLoadData(&module, code));
    EXPECT_EQ(hiprtcLinkDestroy(link), HIPRTC_SUCCESS);
    EXPECT_EQ(hiprtcLinkDestroy(link), HIPRTC_ERROR_INVALID_INPUT);

    const DeviceMemory out = zeros_on_device(2 * sizeof(int));
    for (const char* name : {"first", "second"}) {
        hipFunction_t kernel;
        HIP_OK(hipModuleGetFunction(&kernel, module, name));
        HIP_OK(launch(kernel, 1, 1, 0, nullptr, out.get()));
    }
    EXPECT_EQ(read_back<int>(out.get(), 2), (std::vector{42, 7}));
    HIP_OK(hipModuleUnload(module));
}

TEST(HiprtcLink, NamesAMissingFunctionInItsLog) {
    char log[1000] = "";
    hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER,
                                  HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
    hiprtcLinkState link;
    ASSERT_EQ(hiprtcLinkCreate(2, options, values, &link), HIPRTC_SUCCESS);
    EXPECT_EQ(add(link, ""), HIPRTC_ERROR_INVALID_INPUT);
    EXPECT_EQ(add(link, caller()), HIPRTC_SUCCESS);
    void* code;
    size_t bytes;
    EXPECT_EQ(hiprtcLinkComplete(link, &code, &bytes), HIPRTC_ERROR_LINKING);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "triple", log);
    EXPECT_EQ(hiprtcLinkDestroy(link), HIPRTC_SUCCESS);
}

TEST(HiprtcLink, OnlyRelocatableProgramsHaveBitcode) {
    size_t bytes;
    EXPECT_EQ(hiprtcGetBitcodeSize(test_program().get(), &bytes), HIPRTC_ERROR_INVALID_PROGRAM);
}

}  // namespace
