// Comes before the source of a module, from hiprtc or `hipcc --genco`. A launch knows a kernel only
// by its name, so the module has to say how each is called. crates/rewriter appends a table of
// the entries of exports.h.

#ifndef ANYROC_HIP_DETAIL_CPU_MODULE_H
#define ANYROC_HIP_DETAIL_CPU_MODULE_H

#pragma GCC system_header

#include <hip/hip_runtime.h>

#include "exports.h"

namespace anyroc {

template <auto kernel, typename... Parameters>
struct CodeOf {
    __attribute__((flatten)) static void anyroc_body(Parameters... arguments) {
        kernel(static_cast<Parameters&&>(arguments)...);
    }
};

template <auto kernel, typename... Parameters>
Export describe(const char* name, void (*address)(Parameters...)) {
    return describe_kernel<CodeOf<kernel, Parameters...>>(name, address);
}

template <auto, typename T, typename = std::enable_if_t<!std::is_function_v<T>>>
Export describe(const char* name, T* variable) {
    return {name, variable, sizeof(T), nullptr, nullptr, nullptr, nullptr, nullptr};
}

}  // namespace anyroc

// Every part of a linked module has it.
extern "C" [[gnu::weak]] const size_t anyroc_warp_lanes = warpSize;

#endif
