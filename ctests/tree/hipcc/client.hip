// Launches library.hip's kernel.

#include <hip/hip_runtime.h>

extern "C" __global__ void last_doubled(int* result);
template <typename T>
__global__ void negate(T* value);
__device__ int twice(int value) { return 2 * value; }

int main() {
    int* result;
    if (hipMallocManaged(&result, sizeof *result) != hipSuccess) return 1;
    last_doubled<<<1, 8, 8 * sizeof(int)>>>(result);
    negate<<<1, 1>>>(result);
    return hipDeviceSynchronize() != hipSuccess || *result != -14;
}
