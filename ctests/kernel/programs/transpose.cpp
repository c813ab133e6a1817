// Transposes a matrix through tiles in shared memory.

#include <hip/hip_runtime.h>

#include <numeric>
#include <vector>

#include "check.h"

constexpr int tile_side = 32, tile_rows = 8;

__global__ void __launch_bounds__(tile_side* tile_rows)
    transpose(float* __restrict__ out, const float* __restrict__ in, int width, int height) {
    __shared__ float tile[tile_side][tile_side + 1];
    const int left = blockIdx.x * tile_side, top = blockIdx.y * tile_side, x = threadIdx.x;
    for (int y = threadIdx.y; y < tile_side; y += tile_rows) {
        if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < tile_side; y += tile_rows) {
        if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
    }
}

int main() {
    const int width = 1000, height = 333;
    const size_t bytes = sizeof(float) * width * height;
    std::vector<float> matrix(width * height), result(width * height);
    std::iota(matrix.begin(), matrix.end(), 1.f);

    float *in, *out;
    HIP_CHECK(hipMalloc(&in, bytes));
    HIP_CHECK(hipMalloc(&out, bytes));
    HIP_CHECK(hipMemcpy(in, matrix.data(), bytes, hipMemcpyHostToDevice));
    const dim3 tiles((width + tile_side - 1) / tile_side, (height + tile_side - 1) / tile_side);
    hipLaunchKernelGGL(transpose, tiles, dim3(tile_side, tile_rows), 0, 0, out, in, width, height);
    HIP_CHECK(hipGetLastError());
    HIP_CHECK(hipMemcpy(result.data(), out, bytes, hipMemcpyDeviceToHost));
    HIP_CHECK(hipFree(in));
    HIP_CHECK(hipFree(out));

    int wrong = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) wrong += result[x * height + y] != matrix[y * width + x];
    }
    std::printf("%d of %d elements are wrong\n", wrong, width * height);
    return wrong != 0;
}
