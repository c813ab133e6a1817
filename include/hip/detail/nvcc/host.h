// The calls that name a kernel or a variable. nvcc registers those with CUDA's runtime, which it
// links by itself, so they go there and not to libamdhip64. Both use the thread's current context.

#ifndef ANYROC_HIP_DETAIL_NVCC_HOST_H
#define ANYROC_HIP_DETAIL_NVCC_HOST_H

#include <cuda_runtime.h>
#include <hip/hip_runtime_api.h>
#include <string.h>

namespace anyroc {
namespace nvcc {

// CUDA 13 calls an impossible shape an invalid value, so launches note whether they had one.
inline bool& had_impossible_shape() {
    static thread_local bool had;
    return had;
}

inline void note_shape(dim3 grid, dim3 block) {
    const auto fits = [](dim3 size, dim3 most) {
        return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z;
    };
    had_impossible_shape() |= !fits(grid, {0x7fffffff, 65535, 65535}) ||
                              !fits(block, {1024, 1024, 64}) || block.x * block.y * block.z > 1024;
}

// The codes that HIP has are CUDA's numbers.
inline hipError_t translated(cudaError_t error) {
    const hipError_t same = static_cast<hipError_t>(error);
    return error && !strcmp(hipGetErrorName(same), "hipErrorUnknown") ? hipErrorUnknown : same;
}

inline hipError_t launch_status(cudaError_t error) {
    const bool is_shape = error == cudaErrorInvalidValue && had_impossible_shape();
    return is_shape ? hipErrorInvalidConfiguration : translated(error);
}

inline hipError_t last_error() {
    const cudaError_t cudas = cudaPeekAtLastError();
    return cudas ? launch_status(cudas) : hipPeekAtLastError();
}

inline hipError_t take_last_error() {
    const hipError_t error = last_error();
    static_cast<void>(hipGetLastError());
    static_cast<void>(cudaGetLastError());
    had_impossible_shape() = false;
    return error;
}

template <typename T>
hipError_t symbol_address(void** address, const T& symbol) {
    return translated(cudaGetSymbolAddress(address, symbol));
}

template <typename T>
hipError_t symbol_size(size_t* bytes, const T& symbol) {
    return translated(cudaGetSymbolSize(bytes, symbol));
}

template <typename T>
hipError_t to_symbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                     hipMemcpyKind kind = hipMemcpyHostToDevice) {
    return translated(cudaMemcpyToSymbol(symbol, from, bytes, offset, cudaMemcpyKind(kind)));
}

template <typename T>
hipError_t from_symbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                       hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    return translated(cudaMemcpyFromSymbol(to, symbol, bytes, offset, cudaMemcpyKind(kind)));
}

template <typename T>
hipError_t queue_to_symbol(const T& symbol, const void* from, size_t bytes, size_t offset,
                           hipMemcpyKind kind, hipStream_t stream = nullptr) {
    return translated(
        cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, cudaMemcpyKind(kind), stream));
}

template <typename T>
hipError_t queue_from_symbol(void* to, const T& symbol, size_t bytes, size_t offset,
                             hipMemcpyKind kind, hipStream_t stream = nullptr) {
    return translated(
        cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, cudaMemcpyKind(kind), stream));
}

template <typename Kernel>
hipError_t launch(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0,
                  hipStream_t stream = nullptr) {
    note_shape(grid, block);
    return launch_status(
        cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream));
}

// Lets libamdhip64 take a kernel's address too, for graphs' nodes, attributes and occupancy.
namespace {

struct KernelFinder {
    KernelFinder() { hipAnyrocRegisterKernelFinder(find, true); }
    ~KernelFinder() { hipAnyrocRegisterKernelFinder(find, false); }

    static void* find(const void* kernel) {
        cudaFunction_t function = nullptr;
        if (cudaGetFuncBySymbol(&function, kernel) != cudaSuccess) cudaGetLastError();
        return function;
    }
} const kernel_finder;

}  // namespace
}  // namespace nvcc
}  // namespace anyroc

#define hipGetLastError anyroc::nvcc::take_last_error
#define hipPeekAtLastError anyroc::nvcc::last_error
#define hipGetSymbolAddress anyroc::nvcc::symbol_address
#define hipGetSymbolSize anyroc::nvcc::symbol_size
#define hipMemcpyToSymbol anyroc::nvcc::to_symbol
#define hipMemcpyFromSymbol anyroc::nvcc::from_symbol
#define hipMemcpyToSymbolAsync anyroc::nvcc::queue_to_symbol
#define hipMemcpyFromSymbolAsync anyroc::nvcc::queue_from_symbol
#define hipLaunchKernel anyroc::nvcc::launch

// The brackets keep the commas of HIP_KERNEL_NAME from splitting the inner macro's arguments.
#define hipLaunchKernelGGL(kernel, ...) ANYROC_LAUNCH((kernel), __VA_ARGS__)
#define ANYROC_LAUNCH(kernel, grid, block, shared_bytes, stream, ...)                 \
    do {                                                                              \
        const dim3 anyroc_grid = (grid), anyroc_block = (block);                      \
        ::anyroc::nvcc::note_shape(anyroc_grid, anyroc_block);                        \
        kernel<<<anyroc_grid, anyroc_block, (shared_bytes), (stream)>>>(__VA_ARGS__); \
    } while (0)

#endif
