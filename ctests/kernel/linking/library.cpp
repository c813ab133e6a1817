// A shared library with a kernel, which it launches and lets others launch.

#include <hip/hip_runtime.h>

__device__ int mirror_image();

__global__ void reverse(int* values) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[mirror_image()];
    if (threadIdx.x == 0) printf("%d ", values[0]);
}

void launch_reverse(int* values, int count) {
    hipLaunchKernelGGL(reverse, 1, count, count * sizeof(int), 0, values);
}
