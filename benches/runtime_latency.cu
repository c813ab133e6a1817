// The host's time to queue small work through our HIP runtime and through CUDA's, on one stream.

#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

// A burst is short enough never to fill the driver's queue.
constexpr int burst = 128, rounds = 201;

void check(int status) {
    if (status == 0) return;
    std::fprintf(stderr, "a call returned %d\n", status);
    std::exit(EXIT_FAILURE);
}

__global__ void touch(int* value) { *value = 1; }

hipFunction_t compile_touch() {
    const char* source = "extern \"C\" __global__ void touch(int* value) { *value = 1; }";
    hiprtcProgram program;
    size_t bytes;
    check(hiprtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr));
    check(hiprtcCompileProgram(program, 0, nullptr));
    check(hiprtcGetCodeSize(program, &bytes));
    std::vector<char> code(bytes);
    check(hiprtcGetCode(program, code.data()));
    check(hiprtcDestroyProgram(&program));

    hipModule_t module;
    hipFunction_t function;
    check(hipModuleLoadData(&module, code.data()));
    check(hipModuleGetFunction(&function, module, "touch"));
    return function;
}

template <typename Call>
double microseconds_each(Call call) {
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < burst; ++i) check(call());
    const std::chrono::duration<double, std::micro> spent =
        std::chrono::steady_clock::now() - start;
    return spent.count() / burst;
}

double median(std::vector<double> times) {
    std::nth_element(times.begin(), times.begin() + rounds / 2, times.end());
    return times[rounds / 2];
}

// The two take turns, so that a change of clock speed falls on both.
template <typename Ours, typename Cudas>
void race(const char* name, Ours ours, Cudas cudas) {
    std::vector<double> our_times, cudas_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(microseconds_each(ours));
        cudas_times.push_back(microseconds_each(cudas));
    }
    const double our_time = median(our_times), cudas_time = median(cudas_times);
    std::printf("%-34s %7.2f %7.2f %+7.2f\n", name, our_time, cudas_time, our_time - cudas_time);
}

}  // namespace

int main() {
    int *device, *pinned;
    hipStream_t stream;
    check(hipMalloc(&device, 2 * sizeof(int)));
    check(hipHostMalloc(&pinned, sizeof(int)));
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    std::printf("%-34s %7s %7s %7s\n", "median us to queue", "ours", "CUDA's", "more");

    const auto race_copy = [&](const char* name, int* to, int* from, hipMemcpyKind kind) {
        race(
            name, [&] { return hipMemcpyAsync(to, from, sizeof(int), kind, stream); },
            [&] { return cudaMemcpyAsync(to, from, sizeof(int), cudaMemcpyKind(kind), stream); });
    };
    race_copy("hipMemcpyAsync, pinned to device", device, pinned, hipMemcpyHostToDevice);
    race_copy("hipMemcpyAsync, device to pinned", pinned, device, hipMemcpyDeviceToHost);
    race_copy("hipMemcpyAsync, device to device", device + 1, device, hipMemcpyDeviceToDevice);

    const auto chevrons = [&] {
        touch<<<1, 1, 0, stream>>>(device);
        return cudaGetLastError();
    };
    const auto by_macro = [&] {
        hipLaunchKernelGGL(touch, 1, 1, 0, stream, device);
        return hipGetLastError();
    };
    const auto from_module = [&, function = compile_touch()] {
        void* arguments[] = {&device};
        return hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr);
    };
    race("hipLaunchKernelGGL", by_macro, chevrons);
    race("hipModuleLaunchKernel", from_module, chevrons);
}
