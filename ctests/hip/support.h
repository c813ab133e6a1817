// Events, arrays and compiled modules for the runtime's tests. A call that fails throws.
#pragma once

#include <hip/hiprtc.h>

#include <string>
#include <vector>

#include "support/device.h"

inline namespace hip_tests {

using Event = std::shared_ptr<std::remove_pointer_t<hipEvent_t>>;
Event create_event(unsigned flags = hipEventDefault);

// Waits for the whole device first.
template <typename T = unsigned char>
std::vector<T> read_back(const void* memory, size_t count) {
    std::vector<T> seen(count);
    HIP_OK(hipDeviceSynchronize());
    HIP_OK(hipMemcpy(seen.data(), memory, count * sizeof(T), hipMemcpyDeviceToHost));
    return seen;
}

using Bytes = std::vector<unsigned char>;
DeviceMemory zeros_on_device(size_t bytes);

using Program = std::shared_ptr<std::remove_pointer_t<hiprtcProgram>>;
// `header` is what the source gets by including "parts/header.h".
Program create_program(const char* source, const char* header = "");
std::string log_of(const Program& program);

// The kernels in support.cpp. They are compiled once for all tests, since that takes a second.
const Program& test_program();
std::vector<char> test_code();
const char* lowered(const char* expression);

class TestModule {
  public:
    TestModule();

    hipModule_t get() const { return module_.get(); }
    hipFunction_t function(const char* name) const;

  private:
    std::shared_ptr<ihipModule_t> module_;
};

template <typename... Arguments>
hipError_t launch(hipFunction_t function, dim3 grid, dim3 block, unsigned shared_bytes,
                  hipStream_t stream, Arguments... arguments) {
    void* listed[] = {&arguments..., nullptr};
    return hipModuleLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                 shared_bytes, stream, listed, nullptr);
}

}  // namespace hip_tests
