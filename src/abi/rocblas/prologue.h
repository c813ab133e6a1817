/* The start of rocblas.h: what its declarations need and Rust cannot spell. */

#include <stdbool.h>
#include <stdint.h>

#include "internal/rocblas-complex-types.h"
#include "internal/rocblas-version.h"

/* HIP's own definitions, repeated so that this header needs none of HIP's. */
__extension__ typedef struct ihipStream_t* hipStream_t;
__extension__ typedef struct ihipEvent_t* hipEvent_t;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 rocblas_half;
#else
typedef struct rocblas_half {
    uint16_t data;
} rocblas_half;
#endif

typedef struct rocblas_bfloat16 {
    uint16_t data;
} rocblas_bfloat16;
