// Estimates pi from the share of random points that fall in a quarter circle.

#include <hip/hip_runtime.h>
#include <hiprand/hiprand_kernel.h>

#include <cmath>

#include "check.h"

__global__ void throw_darts(unsigned* hits, unsigned long long seed, int darts) {
    hiprandState state;
    hiprand_init(seed, blockIdx.x * blockDim.x + threadIdx.x, 0, &state);
    for (int dart = 0; dart < darts; ++dart) {
        const float x = hiprand_uniform(&state), y = hiprand_uniform(&state);
        const int inside = __syncthreads_count(x * x + y * y <= 1);
        if (threadIdx.x == 0) atomicAdd(hits, unsigned(inside));
    }
}

int main() {
    const int blocks = 32, threads = 128, darts = 1000;
    unsigned *counter, hits;
    HIP_CHECK(hipMalloc(&counter, sizeof hits));
    HIP_CHECK(hipMemset(counter, 0, sizeof hits));
    hipLaunchKernelGGL(throw_darts, blocks, threads, 0, 0, counter, 2024, darts);
    HIP_CHECK(hipGetLastError());
    HIP_CHECK(hipMemcpy(&hits, counter, sizeof hits, hipMemcpyDeviceToHost));
    HIP_CHECK(hipFree(counter));

    const double points = 1.0 * blocks * threads * darts, estimate = 4 * hits / points;
    const double standard_error = std::sqrt(M_PI * (4 - M_PI) / points);
    std::printf("%u hits: pi is %.5f +- %.5f\n", hits, estimate, standard_error);
    return std::fabs(estimate - M_PI) > 4 * standard_error;
}
