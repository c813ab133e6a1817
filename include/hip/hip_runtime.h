// HIP for the host's compiler: the runtime API, and the kernel language as plain C++.
//
// Each thread of a block is a fiber, and all fibers of a block share one host thread. What a block
// shares is therefore thread_local, and a barrier is a switch to the next fiber.

#ifndef ANYROC_HIP_RUNTIME_H
#define ANYROC_HIP_RUNTIME_H

// The library's own kernels, compiled at run time, need the language alone.
#ifndef ANYROC_RTC
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#endif

// A GPU compiler brings its own kernel language.
#if defined(__cplusplus) && !defined(__CUDACC__) && !defined(__HIP__)

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ thread_local
#define HIP_DYNAMIC_SHARED(type, name) \
    type* const name = static_cast<type*>(::anyroc::running_fiber->shared);

using size_t = decltype(sizeof 0);

namespace anyroc {

struct Index {
    unsigned x, y, z;
};

// One thread of a kernel, as the library's scheduler describes it.
struct Fiber {
    Index thread, block, block_size, grid_size;
    void* shared;
    // Returns once every thread of the block has reached the barrier on this source line.
    void (*wait)(const Fiber*, int line);
};

// Weak, since programs may be built as C++11 or 14, which have no inline variables.
__attribute__((weak)) __thread const Fiber* running_fiber;

}  // namespace anyroc

__attribute__((weak)) __thread anyroc::Index threadIdx, blockIdx, blockDim, gridDim;

namespace anyroc {

inline void resume(const Fiber* fiber) {
    running_fiber = fiber;
    threadIdx = fiber->thread;
}

inline void start(const Fiber* fiber) {
    blockIdx = fiber->block;
    blockDim = fiber->block_size;
    gridDim = fiber->grid_size;
    resume(fiber);
}

}  // namespace anyroc

inline void __syncthreads(int line = __builtin_LINE()) {
    const anyroc::Fiber* fiber = anyroc::running_fiber;
    fiber->wait(fiber, line);
    anyroc::resume(fiber);
}

inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

inline unsigned atomicAdd(unsigned* address, unsigned value) {
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

#endif
#endif
