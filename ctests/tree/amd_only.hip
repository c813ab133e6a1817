// Built by AMD's compiler with AMD's headers. Its kernel cannot run on our runtime; the rest must.

#include <hip/hip_runtime.h>

#include <cstdlib>

__device__ int offset = 1;

__global__ void shift(int* value) { *value += offset; }

void launch_at_exit() {
    shift<<<1, 1>>>(nullptr);
    if (hipGetLastError() != hipErrorNoBinaryForGpu) std::_Exit(6);
}

int main() {
    std::atexit(launch_at_exit);
    int *value = nullptr, seen = 0;
    hipDeviceProp_t properties;
    if (hipGetDeviceProperties(&properties, 0) || properties.maxThreadsPerBlock != 1024) return 1;
    if (hipMalloc(&value, sizeof seen) || hipMemsetD32(value, 7, 1)) return 2;
    for (int launch = 0; launch < 2; ++launch) {
        shift<<<1, 1>>>(value);
        if (hipGetLastError() != hipErrorNoBinaryForGpu) return 3;
    }
    if (hipMemcpyFromSymbol(&seen, offset, sizeof seen) != hipErrorNoBinaryForGpu) return 4;
    if (hipMemcpy(&seen, value, sizeof seen, hipMemcpyDeviceToHost) || seen != 7) return 5;
    return hipFree(value);
}
