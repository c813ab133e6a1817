#include "hip/support.h"

#include <stdexcept>

namespace {

const char* const header = "__device__ inline float twice(float value) { return 2 * value; }";

const char* const source = R"(
#include <hip/hip_runtime.h>
#include "parts/header.h"

extern "C" __global__ void add(float* values, float amount, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] += amount;
}

struct Mixed {
    char tag;
    double weight;
};

extern "C" __global__ void __launch_bounds__(64) weigh(char first, double* out, Mixed mixed, short last) {
    *out = first + mixed.tag * mixed.weight + last + twice(OFFSET);
}

extern "C" __global__ void number(unsigned* places) {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const unsigned place = block * blockDim.x * blockDim.y * blockDim.z + thread;
    places[place] = place;
}

__device__ int total = 5;

namespace inner {

__constant__ int steps[3] = {1, 2, 3};

extern "C" __global__ void step() { atomicAdd(&total, steps[threadIdx.x]); }

template <typename T, int far>
__global__ void reverse(T* values) {
    HIP_DYNAMIC_SHARED(T, tile)
    tile[far + threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[far + blockDim.x - 1 - threadIdx.x];
}

}
)";

}  // namespace

inline namespace hip_tests {

Event create_event(unsigned flags) {
    hipEvent_t event = nullptr;
    HIP_OK(hipEventCreateWithFlags(&event, flags));
    return {event, hipEventDestroy};
}

DeviceMemory zeros_on_device(size_t bytes) {
    const DeviceMemory memory = allocate_on_device(bytes);
    HIP_OK(hipMemset(memory.get(), 0, bytes));
    return memory;
}

Program create_program(const char* source, const char* header) {
    hiprtcProgram program = nullptr;
    const char* name = "parts/header.h";
    if (hiprtcCreateProgram(&program, source, "some test.hip", 1, &header, &name))
        throw std::runtime_error("no program was created");
    return {program, [](hiprtcProgram done) { hiprtcDestroyProgram(&done); }};
}

std::string log_of(const Program& program) {
    size_t bytes = 0;
    hiprtcGetProgramLogSize(program.get(), &bytes);
    std::string log(bytes, '\0');
    hiprtcGetProgramLog(program.get(), log.data());
    return log;
}

const Program& test_program() {
    static const Program compiled = [] {
        const Program program = create_program(source, header);
        for (const char* expression : {"inner::reverse<int, 15000>", "&inner::steps"})
            hiprtcAddNameExpression(program.get(), expression);
        const char* options[] = {"--offload-arch=gfx90a", "-O3", "-std=c++14", "-D", "OFFSET=50"};
        if (hiprtcCompileProgram(program.get(), std::size(options), options))
            throw std::runtime_error(log_of(program));
        return program;
    }();
    return compiled;
}

std::vector<char> test_code() {
    size_t bytes = 0;
    hiprtcGetCodeSize(test_program().get(), &bytes);
    std::vector<char> code(bytes);
    hiprtcGetCode(test_program().get(), code.data());
    return code;
}

const char* lowered(const char* expression) {
    const char* name = nullptr;
    if (hiprtcGetLoweredName(test_program().get(), expression, &name))
        throw std::runtime_error(std::string(expression) + " has no name");
    return name;
}

TestModule::TestModule() {
    hipModule_t module = nullptr;
    HIP_OK(hipModuleLoadData(&module, test_code().data()));
    module_.reset(module, hipModuleUnload);
}

hipFunction_t TestModule::function(const char* name) const {
    hipFunction_t function = nullptr;
    HIP_OK(hipModuleGetFunction(&function, get(), name));
    return function;
}

}  // namespace hip_tests
