// A kernel that client.hip launches, which calls a function of client.hip's if RELOCATABLE.

#include <hip/hip_runtime.h>

#ifdef RELOCATABLE
__device__ int twice(int);
#else
static __device__ int twice(int value) { return 2 * value; }
#endif

// The client sees only its declaration.
template <typename T>
__attribute__((visibility("default"))) __global__ void negate(T* value) {
    *value = -*value;
}
template __global__ void negate(int*);

extern "C" __attribute__((visibility("default"))) __global__ void last_doubled(int* result) {
    extern __shared__ int values[];
    values[threadIdx.x] = twice(threadIdx.x);
    __syncthreads();
    if (threadIdx.x == 0) *result = values[blockDim.x - 1];
}
