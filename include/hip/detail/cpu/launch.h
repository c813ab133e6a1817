// hipLaunchKernelGGL for kernels that are host functions.

#ifndef ANYROC_HIP_DETAIL_CPU_LAUNCH_H
#define ANYROC_HIP_DETAIL_CPU_LAUNCH_H

#include <hip/hip_runtime_api.h>
#include <stdlib.h>

#include <new>
#include <type_traits>
#include <utility>

#include "threads.h"
#include "warp.h"

// At -O2, GCC neither splits a loop at a kernel's `if (i < n)` nor vectorises one of unknown
// length, nor unrolls. Before version 12 this attribute would also discard the program's own
// options.
#if !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define ANYROC_VECTORISED \
    __attribute__((optimize("split-loops", "unroll-loops", "vect-cost-model=dynamic")))
#else
#define ANYROC_VECTORISED
#endif

// Under GCC the flattening of `run_block` reaches the kernel. Under clang it goes one call deep.
#ifdef __clang__
#define ANYROC_FLATTEN __attribute__((flatten))
#else
#define ANYROC_FLATTEN
#endif

namespace anyroc {

// Runs the threads of a block in order, until one has waited and so left the rest to fibers.
// `first` changes nothing but the number from which the innermost loop counts.
template <typename Body>
__attribute__((always_inline)) inline void run_threads(const Body& body, const Block* block,
                                                       const Index& size, int first) {
    if (block->schedule != Schedule::loop) __builtin_unreachable();
    for (unsigned z = 0; z < size.z; ++z) {
        for (unsigned y = 0; y < size.y; ++y) {
            for (int i = first, end = first + int(size.x); i < end; ++i) {
                threadIdx.set(unsigned(i) - unsigned(first), y, z);
                body();
                if (block->schedule != Schedule::loop) break;
            }
            // This makes the store in the loop dead, which would otherwise keep it scalar.
            threadIdx.set(0, 0, 0);
            if (block->schedule != Schedule::loop) return;
        }
    }
}

// The entry points of a kernel. A `Body` holds its arguments, and calls it with them.
template <typename Body>
struct Entries {
    __attribute__((noinline)) static void call(const void* body) noexcept {
        (*static_cast<const Body*>(body))();
    }

    static void run_thread(const void* body, const void* block, const unsigned* thread) noexcept {
        enter(block, thread);
        call(body);
        running_block = nullptr;
    }

    __attribute__((flatten)) ANYROC_VECTORISED static void run_block(const void* stored,
                                                                     const void* opaque) noexcept {
        const Block* block = enter(opaque);
        const Index size = {blockDim.x, blockDim.y, blockDim.z};
        if (size.x == 0 || size.x > 1024) __builtin_unreachable();
        // Kernels add threadIdx.x to this. It vectorises only if the sum is known not to wrap.
        const unsigned first = blockIdx.x * size.x;
        if (first <= unsigned(__INT_MAX__ - 1024)) {
            const Body body = *static_cast<const Body*>(stored);
            run_threads(body, block, size, int(first));
        } else {
            run_threads([stored] { call(stored); }, block, size, 0);
        }
        running_block = nullptr;
    }

    static void release(void* body) noexcept {
        static_cast<Body*>(body)->~Body();
        free(body);
    }
};

// Only a program that uses a kernel or a device variable gets an instance. It runs before the
// program's own objects are made, since they may open the device.
template <typename>
struct Registration {
    __attribute__((constructor(101), used)) static void at_load() {
        hipAnyrocRegisterHostKernels(warpSize);
    }
};

// `pointer` tells apart the kernels that one type of body may call.
template <typename Body>
hipError_t launch(const char* name, dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                  const Body& body, const void* pointer = nullptr) {
    static_cast<void>(&Registration<Body>::at_load);
    void* const stored = aligned_alloc(alignof(Body), sizeof(Body));
    const unsigned version = 2;
    const hipAnyrocLaunch description = {version,
                                         warpSize,
                                         name,
                                         Entries<Body>::run_thread,
                                         Entries<Body>::run_block,
                                         Entries<Body>::release,
                                         stored ? new (stored) Body(body) : nullptr,
                                         {grid.x, grid.y, grid.z},
                                         {block.x, block.y, block.z},
                                         shared_bytes,
                                         stream,
                                         pointer};
    return hipAnyrocLaunchHostKernel(&description);
}

template <typename Lambda>
const void* pointer_in(const Lambda&) {
    return nullptr;
}

template <typename... Parameters>
const void* pointer_in(void (*kernel)(Parameters...)) {
    return reinterpret_cast<const void*>(kernel);
}

// Launches a kernel whose parameters are not known: an overloaded one, or a template.
template <typename Kernel>
struct Launcher {
    const char* name;
    Kernel kernel;

    template <typename... Arguments>
    hipError_t operator()(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                          Arguments... arguments) const {
        const Kernel call = kernel;
        const auto body = [=]() ANYROC_FLATTEN { call(arguments...); };
        return launch(name, grid, block, shared_bytes, stream, body, pointer_in(kernel));
    }
};

// Converts the arguments first, so that what is kept does not depend on the caller's objects.
template <typename Kernel, typename... Parameters>
struct TypedLauncher {
    Launcher<Kernel> untyped;

    hipError_t operator()(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                          Parameters... arguments) const {
        return untyped(grid, block, shared_bytes, stream, arguments...);
    }

    // Some parameters have default values.
    template <typename... Arguments, typename = typename std::enable_if<
                                         sizeof...(Arguments) != sizeof...(Parameters)>::type>
    hipError_t operator()(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                          Arguments... arguments) const {
        return untyped(grid, block, shared_bytes, stream, arguments...);
    }
};

// Of overloads that take one, that with the highest rank is chosen.
template <int rank>
struct Preference : Preference<rank - 1> {};

template <>
struct Preference<0> {};

template <typename T>
struct Exactly {
    using type = T;
};

template <typename... Parameters>
hipError_t launch_address(Preference<1>, const char* name, void (*kernel)(Parameters...), dim3 grid,
                          dim3 block, size_t shared_bytes, hipStream_t stream,
                          typename Exactly<Parameters>::type... arguments) {
    const Launcher<decltype(kernel)> launcher = {name, kernel};
    return launcher(grid, block, shared_bytes, stream, arguments...);
}

template <size_t... indices>
struct Indices {
    using type = Indices;
};

template <size_t count, size_t... indices>
struct IndicesBelow : IndicesBelow<count - 1, count - 1, indices...> {};

template <size_t... indices>
struct IndicesBelow<0, indices...> : Indices<indices...> {};

template <typename... Parameters, size_t... i>
hipError_t launch_indirect(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                           size_t shared_bytes, hipStream_t stream, void** arguments,
                           Indices<i...>) {
    static_cast<void>(arguments);
    return launch_address(Preference<1>(), "of hipLaunchKernel", kernel, grid, block, shared_bytes,
                          stream, *static_cast<Parameters*>(arguments[i])...);
}

#if __cplusplus >= 201402L

// A macro cannot tell a kernel's name from a pointer, nor evaluate an overloaded name. So it wraps
// the expression in lambdas: `show` hands it to a visitor, `call` calls it, and `Probe` takes only
// the visitors that take it. Inside another lambda, GCC 12 crashes unless the probe comes last.
struct AsFunction {
    template <typename... Parameters>
    auto operator()(void (&kernel)(Parameters...)) const {
        return &kernel;
    }
};

struct AsPointer {
    template <typename... Parameters>
    auto operator()(void (*kernel)(Parameters...)) const {
        return kernel;
    }
};

template <typename Kernel, typename... Parameters>
TypedLauncher<Kernel, Parameters...> typed(const char* name, Kernel kernel,
                                           void (*)(Parameters...)) {
    return {{name, kernel}};
}

// One function, named with no help from local variables. The compiler can inline it.
template <typename Show, typename Call, typename Probe,
          typename = std::enable_if_t<std::is_empty<Call>::value>,
          typename = decltype(std::declval<Probe>()(AsFunction()))>
auto launcher(const char* name, Show show, Call call, Probe, Preference<2>) {
    return typed(name, call, show(AsFunction()));
}

// A pointer or a reference, which is read now.
template <typename Show, typename Call, typename Probe,
          typename = decltype(std::declval<Probe>()(AsPointer()))>
auto launcher(const char* name, Show show, Call, Probe, Preference<1>) {
    const auto kernel = show(AsPointer());
    return typed(name, kernel, kernel);
}

template <typename Show, typename Call, typename Probe>
Launcher<Call> launcher(const char* name, Show, Call call, Probe, Preference<0>) {
    return {name, call};
}

#define ANYROC_LAUNCH(name, kernel, ...)                                                      \
    ::anyroc::launcher(                                                                       \
        name, [&](auto anyroc_visit) { return anyroc_visit(kernel); },                        \
        [&](const auto&... anyroc_arguments) ANYROC_FLATTEN { kernel(anyroc_arguments...); }, \
        [](auto anyroc_visit) -> decltype(void(anyroc_visit(kernel))) {},                     \
        ::anyroc::Preference<2>())(__VA_ARGS__)

#else

// With no generic lambdas, a kernel is called through its address, and an overload or a template's
// instance is chosen by the arguments' exact types.
template <typename... Arguments>
hipError_t launch_address(Preference<0>, const char* name,
                          typename Exactly<void (*)(Arguments...)>::type kernel, dim3 grid,
                          dim3 block, size_t shared_bytes, hipStream_t stream,
                          Arguments... arguments) {
    return launch_address(Preference<1>(), name, kernel, grid, block, shared_bytes, stream,
                          arguments...);
}

#define ANYROC_LAUNCH(name, kernel, ...) \
    ::anyroc::launch_address(::anyroc::Preference<1>(), name, kernel, __VA_ARGS__)

#endif

}  // namespace anyroc

#undef ANYROC_VECTORISED

// Cast to `const void*`, a kernel has lost the types that a call needs.
template <typename... Parameters>
hipError_t hipLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                           size_t shared_bytes = 0, hipStream_t stream = nullptr) {
    return anyroc::launch_indirect(kernel, grid, block, shared_bytes, stream, arguments,
                                   anyroc::IndicesBelow<sizeof...(Parameters)>());
}

#define ANYROC_TEXT(...) #__VA_ARGS__
#define hipLaunchKernelGGL(kernel, ...) \
    static_cast<void>(ANYROC_LAUNCH(ANYROC_TEXT(kernel), (kernel), __VA_ARGS__))

#endif
