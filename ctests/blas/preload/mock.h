// What the mock has besides our own names.
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

extern int mock_stream_reads;

rocblas_status rocblas_scopy(rocblas_handle handle, int n, const float* x, int incx, float* y,
                             int incy);
