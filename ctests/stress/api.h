// Every header that declares an export.

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <hipfft/hipfft.h>
#include <hipfft/hipfftXt.h>
#include <hiprand/hiprand.h>
#include <rocblas/rocblas.h>
#include <rocfft/rocfft.h>
#include <rocrand/rocrand.h>
