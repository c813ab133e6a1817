// A kernel for each function, for the compilers whose output cannot be run without a GPU.

#if !defined(__HIPCC_RTC__) && defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#include "math/list.h"

template <typename T>
__device__ void apply(T (*function)(T), void* data) {
    T* values = static_cast<T*>(data);
    values[0] = function(values[0]);
}

template <typename T>
__device__ void apply(T (*function)(T, T), void* data) {
    T* values = static_cast<T*>(data);
    values[0] = function(values[0], values[1]);
}

#define KERNEL(label, function, ...) \
    extern "C" __global__ void label(void* data) { apply(function, data); }
EACH_FUNCTION(KERNEL)
