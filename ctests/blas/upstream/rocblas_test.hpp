// A case's arguments, and how its failures reach gtest.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

struct Arguments {
    rocblas_int N = 0, incx = 1, incy = 1, batch_count = 1;
    bool fortran = false;
    bool unit_check = true, norm_check = true, timing = false;
    int cold_iters = 1, iters = 2;
};

#define CHECK_HIP_ERROR(call) ASSERT_EQ(call, hipSuccess)
#define CHECK_DEVICE_ALLOCATION(call) CHECK_HIP_ERROR(call)
#define CHECK_ROCBLAS_ERROR(call) ASSERT_EQ(call, rocblas_status_success)
#define EXPECT_ROCBLAS_STATUS(call, status) EXPECT_EQ(call, status)
