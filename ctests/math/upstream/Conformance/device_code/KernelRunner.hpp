#pragma once

#include <gpuintrin.h>

namespace kernels {

// A thread for each element.
template <auto FUNCTION, typename Result, typename... Arguments>
__device__ void runKernelBody(size_t count, Result* results, const Arguments*... arguments) {
    const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (index < count) results[index] = FUNCTION(arguments[index]...);
}

}  // namespace kernels
