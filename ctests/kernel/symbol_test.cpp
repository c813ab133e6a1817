// __constant__ and __device__ variables.

#include "harness.h"

using Floats = std::vector<float>;
using Function = float (*)(float);

__constant__ float weights[4] = {1, 2, 3, 4};
__device__ int calls;

__device__ __noinline__ float halve(float x) { return x / 2; }
__device__ Function halver = halve;

__global__ static void weigh(float* out, Function function) {
    out[threadIdx.x] = function(weights[threadIdx.x]);
    atomicAdd(&calls, 1);
}

TEST(kernels_and_the_host_share_variables) {
    const float changed[] = {20, 30};
    int count = 100;
    Function function;
    CHECK_OK(hipMemcpyToSymbol(HIP_SYMBOL(weights), changed, sizeof changed, sizeof(float)));
    CHECK_OK(hipMemcpyToSymbolAsync(calls, &count, sizeof count, 0, hipMemcpyHostToDevice));
    CHECK_OK(hipMemcpyFromSymbol(&function, HIP_SYMBOL(halver), sizeof function));
    DeviceArray<float> out(4);
    hipLaunchKernelGGL(weigh, 1, 4, 0, 0, out, function);
    CHECK_OK(hipMemcpyFromSymbolAsync(&count, calls, sizeof count, 0, hipMemcpyDeviceToHost, 0));
    CHECK(out.read() == Floats{0.5, 10, 15, 2} && count == 104);
}

TEST(a_variable_has_an_address_and_a_size) {
    void* address;
    size_t bytes;
    CHECK_OK(hipGetSymbolAddress(&address, HIP_SYMBOL(weights)));
    CHECK_OK(hipGetSymbolSize(&bytes, HIP_SYMBOL(weights)));
    CHECK(bytes == 4 * sizeof(float));
    Floats values = {5, 6, 7, 8};
    CHECK_OK(hipMemcpy(address, values.data(), bytes, hipMemcpyHostToDevice));
    CHECK_OK(hipMemset(address, 0, sizeof(float)));
    CHECK_OK(hipMemcpyFromSymbol(values.data(), weights, bytes));
    CHECK(values == Floats{0, 6, 7, 8});
}

TEST(a_copy_must_stay_within_a_variable) {
    float values[5] = {};
    CHECK(hipMemcpyToSymbol(weights, values, sizeof values) == hipErrorInvalidValue);
    CHECK(hipMemcpyFromSymbol(values, weights, 8, 12) == hipErrorInvalidValue);
    CHECK(hipGetLastError() == hipErrorInvalidValue);
    CHECK(hipMemcpyToSymbol(values, values, 4) == hipErrorInvalidSymbol);
    CHECK(hipGetLastError() == hipErrorInvalidSymbol);
}
