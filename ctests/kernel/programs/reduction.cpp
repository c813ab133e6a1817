// Sums an array: in a tree in shared memory, then within a warp, then across blocks.

#include <hip/hip_runtime.h>

#include <numeric>
#include <vector>

#include "check.h"

template <typename T>
__global__ void sum(T* total, const T* values, size_t count) {
    HIP_DYNAMIC_SHARED(double, storage)
    T* const partial = reinterpret_cast<T*>(storage);
    const int self = threadIdx.x;
    T mine = 0;
    for (size_t i = blockIdx.x * blockDim.x + self; i < count; i += gridDim.x * blockDim.x) {
        mine += values[i];
    }
    for (int half = blockDim.x / 2; half >= warpSize; half /= 2) {
        partial[self] = mine;
        __syncthreads();
        if (self < half) mine += partial[self + half];
        __syncthreads();
    }
    if (self >= warpSize) return;
    for (int half = warpSize / 2; half > 0; half /= 2) mine += __shfl_down(mine, half);
    if (self == 0) atomicAdd(total, mine);
}

// The sums are whole numbers below 2^53, so their order does not matter.
template <typename T>
bool sums_right(size_t count, hipStream_t stream) {
    const unsigned blocks = 100, threads = 512;
    std::vector<T> values(count + 1);
    std::iota(values.begin(), values.end(), T(0));

    T *cells, total;
    const size_t bytes = values.size() * sizeof(T);
    HIP_CHECK(hipMalloc(&cells, bytes));
    HIP_CHECK(hipMemcpyAsync(cells, values.data(), bytes, hipMemcpyHostToDevice, stream));
    hipLaunchKernelGGL(HIP_KERNEL_NAME(sum<T>), blocks, threads, threads * sizeof(T), stream, cells,
                       cells + 1, count);
    HIP_CHECK(hipGetLastError());
    HIP_CHECK(hipMemcpyAsync(&total, cells, sizeof total, hipMemcpyDeviceToHost, stream));
    HIP_CHECK(hipStreamSynchronize(stream));
    HIP_CHECK(hipFree(cells));
    std::printf("1 + ... + %zu = %.0f\n", count, double(total));
    return total == T(count * (count + 1) / 2);
}

int main() {
    hipStream_t stream;
    HIP_CHECK(hipStreamCreate(&stream));
    const bool right = sums_right<double>(1000003, stream) && sums_right<unsigned>(777, stream);
    HIP_CHECK(hipStreamDestroy(stream));
    return !right;
}
