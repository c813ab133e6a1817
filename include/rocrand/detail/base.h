// What the engines and conversions of this folder stand on. None of it is API.
//
// These files are C++11 and need no HIP header. The library's own kernels are built from them too:
// src/rand/gpu/source.rs joins them in order, without their quoted includes.

#ifndef ANYROC_ROCRAND_DETAIL_BASE_H
#define ANYROC_ROCRAND_DETAIL_BASE_H

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <math.h>
#endif

#if defined(__CUDACC__)
#define ANYROC_INLINE __host__ __device__ __forceinline__
#elif defined(__HIP__) && !defined(ANYROC_REWRITTEN)
#define ANYROC_INLINE __attribute__((host, device, always_inline)) inline
#else
#define ANYROC_INLINE inline
#endif

#if defined(__CUDA_ARCH__) || (defined(__HIP_DEVICE_COMPILE__) && !defined(ANYROC_REWRITTEN))
#define ANYROC_ON_GPU
#define ANYROC_UNROLL _Pragma("unroll")
#define ANYROC_ROLLED _Pragma("unroll 1")
#else
#define ANYROC_UNROLL
#define ANYROC_ROLLED
#endif

// Evaluates an expression in the rounding mode that kernels have, whatever the caller's is.
#if defined(ANYROC_ON_GPU) || defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__) || \
    defined(ANYROC_RTC)
#define ANYROC_TO_NEAREST(...) (__VA_ARGS__)
#else
#include "../../anyroc/default_mode.h"
#define ANYROC_TO_NEAREST(...) anyroc::mode::to_nearest([=] { return __VA_ARGS__; })
#endif

namespace anyroc {
namespace rng {

using u32 = unsigned;
using u64 = unsigned long long;

template <typename T, int N>
struct Array {
    T at[N];

    ANYROC_INLINE T& operator[](int i) { return at[i]; }
    ANYROC_INLINE const T& operator[](int i) const { return at[i]; }
};

template <bool>
struct Flag {};

template <typename To, typename From>
ANYROC_INLINE To same_bits(From from) {
    union {
        From from;
        To to;
    } both = {from};
    return both.to;
}

// Of a value that is not zero.
ANYROC_INLINE int trailing_zeros(u64 value) {
#ifdef __CUDA_ARCH__
    return __ffsll(value) - 1;
#else
    return __builtin_ctzll(value);
#endif
}

ANYROC_INLINE int trailing_zeros(u32 value) {
#ifdef __CUDA_ARCH__
    return __ffs(value) - 1;
#else
    return __builtin_ctz(value);
#endif
}

// The next N words of an engine, in order.
template <int N, typename Engine>
ANYROC_INLINE Array<typename Engine::Word, N> draw(Engine& engine) {
    Array<typename Engine::Word, N> words;
    ANYROC_UNROLL
    for (int i = 0; i < N; ++i) words[i] = engine.next();
    return words;
}

}  // namespace rng
}  // namespace anyroc

#endif
