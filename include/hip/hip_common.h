/* What differs between the compilers that these headers serve. */

#ifndef ANYROC_HIP_COMMON_H
#define ANYROC_HIP_COMMON_H

#include "detail/qualifiers.h"

#if defined(__CUDACC__) && !defined(__HIP__)
#define ANYROC_NVCC
#define ANYROC_ANYWHERE static inline __host__ __device__
#else
#define ANYROC_ANYWHERE static inline
#endif

/* On NVIDIA, our streams and events are CUDA's. Other compilers' files of such a program define
 * the platform, so that C++ functions that take a stream have one name in all of them. */
#if defined(ANYROC_NVCC) || defined(__HIP_PLATFORM_NVIDIA__)
#define ihipStream_t CUstream_st
#define ihipEvent_t CUevent_st
#endif

#if defined(ANYROC_NVCC) && defined(__CUDA_ARCH__)
#define __HIP_DEVICE_COMPILE__ 1
#endif

/* What a kernel may use. A HIP compiler for AMD's GPUs has these from its own headers. */
#if !defined(__HIP__) || defined(ANYROC_REWRITTEN)
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ 1
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_DOUBLES__ 1
#define __HIP_ARCH_HAS_WARP_VOTE__ 1
#define __HIP_ARCH_HAS_WARP_BALLOT__ 1
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ 1
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ 1
#define __HIP_ARCH_HAS_3DGRID__ 1
#endif

#endif
