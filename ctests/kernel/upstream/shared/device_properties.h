#pragma once

#include <hip/hip_runtime.h>

#include <stdexcept>
#include <string>

inline void throw_on_failure(hipError_t status) {
    if (status != hipSuccess) throw std::runtime_error(hipGetErrorName(status));
}

inline hipDeviceProp_t get_curr_device_prop() {
    int device;
    hipDeviceProp_t properties;
    throw_on_failure(hipGetDevice(&device));
    throw_on_failure(hipGetDeviceProperties(&properties, device));
    return properties;
}

inline void launch_limits_check(const std::string& kernel, dim3 grid, dim3 block,
                                const hipDeviceProp_t& device) {
    const auto fits = [](dim3 size, const int* most) {
        return size.x <= unsigned(most[0]) && size.y <= unsigned(most[1]) &&
               size.z <= unsigned(most[2]);
    };
    if (!fits(grid, device.maxGridSize) || !fits(block, device.maxThreadsDim) ||
        block.x * block.y * block.z > unsigned(device.maxThreadsPerBlock)) {
        throw std::runtime_error(kernel + " does not fit the device");
    }
}
