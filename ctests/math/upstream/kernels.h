// LLVM's HIPMath.cpp, unchanged. It was written for a compiler that puts everything on the device.
#pragma once

#include <stddef.h>

#include "Conformance/device_code/DeviceAPIs.hpp"
#include "Conformance/device_code/KernelRunner.hpp"

#define HIP_MATH_FOUND
// Its five helpers are marked only by this word.
#define inline __device__ inline
// nvcc refuses this one on a kernel.
#define noexcept
#include <HIPMath.cpp>
#undef inline
#undef noexcept
