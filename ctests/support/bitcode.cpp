#include "support/bitcode.h"

#include <hip/hiprtc.h>

#include <stdexcept>

std::string compile_bitcode(const std::string& source, const char* option) {
    hiprtcProgram program;
    if (hiprtcCreateProgram(&program, source.c_str(), "functions.hip", 0, nullptr, nullptr))
        throw std::runtime_error("hiprtcCreateProgram failed");
    const char* options[] = {"-fgpu-rdc", option};
    const bool failed = hiprtcCompileProgram(program, 2, options) != HIPRTC_SUCCESS;
    size_t bytes = 0;
    (failed ? hiprtcGetProgramLogSize : hiprtcGetBitcodeSize)(program, &bytes);
    std::string result(bytes, '\0');
    (failed ? hiprtcGetProgramLog : hiprtcGetBitcode)(program, result.data());
    hiprtcDestroyProgram(&program);
    if (failed || bytes == 0) throw std::runtime_error("there is no bitcode: " + result);
    return result;
}
