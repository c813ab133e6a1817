/* The runtime API and the kernel language. The host's C++ compiler builds kernels that run on the
 * CPU, and nvcc builds kernels that run on NVIDIA's GPUs. */

#ifndef ANYROC_HIP_RUNTIME_H
#define ANYROC_HIP_RUNTIME_H

#include <hip/hip_vector_types.h>

/* hiprtc compiles this with NVRTC too, which has no host side and no C library. */
#ifdef __CUDACC_RTC__
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long uint64_t;
#else
#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#endif

/* A HIP compiler needs AMD's headers for its kernels. */
#if defined(__cplusplus) && (!defined(__HIP__) || defined(ANYROC_REWRITTEN))

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(variable) variable

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)

/* Some programs include this header inside an extern "C" block of their own. */
extern "C++" {
#ifndef __CUDACC_RTC__
#include <cmath>
#include <tuple>
#endif

#if defined(__CUDACC_RTC__)
#include "detail/nvcc/device.h"
#elif defined(ANYROC_NVCC)
#include "detail/nvcc/device.h"
#include "detail/nvcc/host.h"
#else
#include "detail/cpu/atomics.h"
#include "detail/cpu/intrinsics.h"
#include "detail/cpu/launch.h"
#include "detail/cpu/symbols.h"
#include "detail/cpu/threads.h"
#include "detail/cpu/warp.h"
#include "detail/qualifiers.h"
#ifdef ANYROC_REWRITTEN
#include "detail/cpu/lockstep.h"
#include "detail/cpu/rewritten.h"
#endif
#endif
#include "detail/bits.h"
}

#endif
#endif

/* It has names such as max and norm, so a header for host files holds it back. */
#if defined(ANYROC_HIP_DETAIL_CPU_THREADS_H) && \
    (!defined(ANYROC_FOR_THE_HOST) || defined(__HIPCC__))
extern "C++" {
#include "detail/cpu/math.h"
}
#endif

/* AMD's hiprtc has complex numbers built in. */
#ifdef __HIPCC_RTC__
#include "hip_complex.h"
#endif
