/* The start of rocrand.h: the types that it takes from the runtime. */

#if defined(__CUDACC__) && !defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_fp16.h>
#include <cuda_runtime.h>
typedef cudaStream_t hipStream_t;
#else
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#endif

#ifdef __cplusplus
typedef __half half;
#endif
