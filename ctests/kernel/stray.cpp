// Writes just past its dynamic shared memory.

#include <hip/hip_runtime.h>

__global__ void stray() {
    HIP_DYNAMIC_SHARED(int, tile)
    tile[threadIdx.x + 1] = 0;
}

int main() {
    hipLaunchKernelGGL(stray, 1, 64, 64 * sizeof(int), 0);
    puts(hipGetErrorName(hipGetLastError()));
}
