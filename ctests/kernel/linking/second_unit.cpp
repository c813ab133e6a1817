#include <hip/hip_runtime.h>

// What `extern __shared__ int tile[]` needs on the CPU.
__shared__ __align__(16) char tile[64 << 10];

__device__ int mirror_image() { return blockDim.x - 1 - threadIdx.x; }
