// Under nvcc the vectors are CUDA's, which lack HIP's operators.

#ifndef ANYROC_HIP_DETAIL_NVCC_VECTORS_H
#define ANYROC_HIP_DETAIL_NVCC_VECTORS_H

#ifndef __CUDACC_RTC__
#include <cuda_runtime.h>
#endif

extern "C++" {

namespace anyroc {

template <typename Vector>
struct CudaVector {};

#define ANYROC_CUDA_VECTOR(stem, count)          \
    template <>                                  \
    struct CudaVector<stem##count> {             \
        using Lane = decltype(stem##count::x);   \
        static constexpr unsigned lanes = count; \
    };

#define ANYROC_CUDA_VECTORS(stem) \
    ANYROC_CUDA_VECTOR(stem, 1)   \
    ANYROC_CUDA_VECTOR(stem, 2)   \
    ANYROC_CUDA_VECTOR(stem, 3)   \
    ANYROC_CUDA_VECTOR(stem, 4)

// CUDA 13 deprecates the names of the widest, though not the types.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1444
ANYROC_CUDA_VECTORS(char)
ANYROC_CUDA_VECTORS(uchar)
ANYROC_CUDA_VECTORS(short)
ANYROC_CUDA_VECTORS(ushort)
ANYROC_CUDA_VECTORS(int)
ANYROC_CUDA_VECTORS(uint)
ANYROC_CUDA_VECTORS(long)
ANYROC_CUDA_VECTORS(ulong)
ANYROC_CUDA_VECTORS(longlong)
ANYROC_CUDA_VECTORS(ulonglong)
ANYROC_CUDA_VECTORS(float)
ANYROC_CUDA_VECTORS(double)
#pragma nv_diagnostic pop
#pragma GCC diagnostic pop
#undef ANYROC_CUDA_VECTORS
#undef ANYROC_CUDA_VECTOR

}  // namespace anyroc

#define ANYROC_FOR_VECTORS                                                             \
    template <typename Vector, typename T = typename anyroc::CudaVector<Vector>::Lane, \
              unsigned lanes = anyroc::CudaVector<Vector>::lanes>
#define ANYROC_VECTOR Vector
#include "../vector_operators.h"
}

#endif
