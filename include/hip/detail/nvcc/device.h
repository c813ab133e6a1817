// What HIP's kernels have and CUDA's lack.

#ifndef ANYROC_HIP_DETAIL_NVCC_DEVICE_H
#define ANYROC_HIP_DETAIL_NVCC_DEVICE_H

// It declares functions with the names of the macros below.
#if !defined(__CUDACC_RTC__) || __has_include(<cuda_fp16.h>)
#include <cuda_fp16.h>
#endif

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// As in HIP for NVIDIA, a shuffle is for all lanes that have not returned.
#define __shfl(...) __shfl_sync(0xffffffff, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xffffffff, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xffffffff, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xffffffff, __VA_ARGS__)

// A vote is among those that are there.
#define __ballot(...) __ballot_sync(__activemask(), __VA_ARGS__)
#define __ballot64(...) __ballot_sync(__activemask(), __VA_ARGS__)
#define __all(...) __all_sync(__activemask(), __VA_ARGS__)
#define __match_any(...) __match_any_sync(__activemask(), __VA_ARGS__)
#define __match_all(...) __match_all_sync(__activemask(), __VA_ARGS__)

// libcu++ has a class of this name, whose constructor a macro with parameters would break.
#define __any anyroc_any
__device__ inline int __any(int predicate) { return __any_sync(__activemask(), predicate); }

#define safeAtomicAdd atomicAdd
#define safeAtomicMin atomicMin
#define safeAtomicMax atomicMax
#define unsafeAtomicAdd atomicAdd
#define unsafeAtomicMin atomicMin
#define unsafeAtomicMax atomicMax

__device__ inline void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }

__device__ inline unsigned __lane_id() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__device__ inline long long wall_clock64() {
    long long nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}

namespace anyroc {

template <typename T, size_t bytes = sizeof(T)>
struct Atomic {};

template <typename T>
struct Atomic<T, 4> {
    using Operand = T;
    using Word = unsigned;
};

template <typename T>
struct Atomic<T, 8> {
    using Operand = T;
    using Word = unsigned long long;
};

// Not deduced, so that an operand converts to the type at the address.
template <typename T>
using Operand = typename Atomic<T>::Operand;

template <typename T>
using Word = typename Atomic<T>::Word;

template <typename To, typename From>
__device__ To same_bits(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <typename T>
__device__ T compare_and_swap(T* address, T expected, T value) {
    Word<T>* const word = reinterpret_cast<Word<T>*>(address);
    return same_bits<T>(atomicCAS(word, same_bits<Word<T>>(expected), same_bits<Word<T>>(value)));
}

// Replaces the value with `change(value)`, and returns what it was. It copes with a NaN.
template <typename T, typename Change>
__device__ T update(T* address, Change change) {
    for (T old = *const_cast<volatile T*>(address);;) {
        const T seen = compare_and_swap(address, old, change(old));
        if (same_bits<Word<T>>(seen) == same_bits<Word<T>>(old)) return old;
        old = seen;
    }
}

}  // namespace anyroc

// These serve the types for which CUDA has no function, such as long and double. Being templates,
// they give way to those that it has, and to the program's own.
template <typename T>
__device__ T atomicCAS(T* address, anyroc::Operand<T> expected, anyroc::Operand<T> value) {
    return anyroc::compare_and_swap(address, expected, value);
}

#define ANYROC_ATOMIC(name, changed)                                       \
    template <typename T>                                                  \
    __device__ T name(T* address, anyroc::Operand<T> value) {              \
        return anyroc::update(address, [=](T old) { return T(changed); }); \
    }

ANYROC_ATOMIC(atomicAdd, old + value)
ANYROC_ATOMIC(atomicSub, old - value)
ANYROC_ATOMIC(atomicAnd, (old & value))
ANYROC_ATOMIC(atomicOr, old | value)
ANYROC_ATOMIC(atomicXor, old ^ value)
ANYROC_ATOMIC(atomicMin, value < old ? value : old)
ANYROC_ATOMIC(atomicMax, value > old ? value : old)
ANYROC_ATOMIC(atomicExch, ((void)old, value))
#undef ANYROC_ATOMIC

#endif
