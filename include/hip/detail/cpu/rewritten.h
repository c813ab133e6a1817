// What hipcc and hiprtc rewrite launches, kernels and shared memory onto. See crates/rewriter.

#ifndef ANYROC_HIP_DETAIL_CPU_REWRITTEN_H
#define ANYROC_HIP_DETAIL_CPU_REWRITTEN_H

#include "builtins.h"
#include "exports.h"
#include "launch.h"
#include "shared.h"

namespace anyroc {

// What stood between <<< and >>>. It waits here while the kernel's arguments are evaluated, which
// may launch others.
struct Chevrons {
    const dim3 grid, block;
    const size_t shared_bytes;
    const hipStream_t stream;
    const Chevrons* const outer = innermost();

    Chevrons(dim3 blocks, dim3 threads, size_t bytes = 0, hipStream_t queue = nullptr)
        : grid(blocks), block(threads), shared_bytes(bytes), stream(queue) {
        innermost() = this;
    }

    Chevrons(const Chevrons&) = delete;
    ~Chevrons() { innermost() = outer; }

    // One for the whole program, since a kernel may be in another library than its launch.
    __attribute__((visibility("default"))) static const Chevrons*& innermost() {
        static __thread const Chevrons* chevrons;
        return chevrons;
    }
};

// A parameter as its function's type has it. In a template, GCC would keep `__restrict__` there.
template <typename T>
struct Unrestricted : Exactly<T> {};
template <typename T>
struct Unrestricted<T* __restrict__> : Exactly<T*> {};
template <typename T>
struct Unrestricted<T& __restrict__> : Exactly<T&> {};

template <typename T>
using Plain = typename Unrestricted<typename std::remove_cv<T>::type>::type;

// `address` is null if the rewriter could not name the kernel.
template <typename Code, typename Signature, Signature* address>
struct Kernel;

template <typename Code, typename... Parameters, void (*address)(Parameters...)>
struct Kernel<Code, void(Parameters...), address> {
    using Body = CallOf<Code, Parameters...>;

    // All that a kernel does when it is called.
    static void call(Kept<Parameters>... arguments) {
        static_cast<void>(&at_load), static_cast<void>(&at_unload);
        const Body body(arguments...);
        // It was launched through a pointer, or from a file that hipcc did not build.
        if (running_block) return Entries<Body>::call(&body);
        // AMD's compiler refuses a call without chevrons. No grid makes it an error here too.
        const Chevrons* const with = Chevrons::innermost();
        const char* const name = Code::anyroc_name();
        static_cast<void>(
            with ? launch(name, with->grid, with->block, with->shared_bytes, with->stream, body)
                 : launch(name, dim3(0), dim3(0), 0, nullptr, body));
    }

    // So the library can launch the kernel by its bare address.
    static void tell_library(bool is_loaded) {
        static const Export entry = describe_kernel<Code>(Code::anyroc_name(), address);
        hipAnyrocRegisterKernel(&entry, warpSize, is_loaded);
    }

    __attribute__((constructor(101), used)) static void at_load() { tell_library(true); }
    __attribute__((destructor(101), used)) static void at_unload() { tell_library(false); }
};

template <typename Reference, typename Variable = typename std::remove_reference<Reference>::type>
Reference bind_static_shared() {
    return *static_cast<Variable*>(static_shared(sizeof(Variable)));
}

template <typename Reference, typename Variable = typename std::remove_reference<Reference>::type>
Reference bind_dynamic_shared() {
    return *static_cast<Variable*>(dynamic_shared());
}

}  // namespace anyroc

// As in AMD's headers.
#undef HIP_DYNAMIC_SHARED
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#undef hipLaunchKernelGGL
#define hipLaunchKernelGGL(kernel, ...) ANYROC_CHEVRONS((kernel), __VA_ARGS__)
#define ANYROC_CHEVRONS(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__)

// Tells the rewriter that all of the above is known from here on.
struct anyroc_rewritten_h;

#endif
