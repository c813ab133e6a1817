//! Constructing modified rotations.

use super::construct::construct;
use super::routines::{DM, SM};
use super::status::rocblas_status;
use super::types::*;
use crate::blas::operand::{listed, shared, strided};

/// Finds the param with which rotm clears the second of (sqrt(d1)*x1, sqrt(d2)*y1), and updates d1,
/// d2 and x1. Entries that the flag implies are not written. All are where the pointer mode says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg(
    handle: rocblas_handle,
    d1: *mut f32,
    d2: *mut f32,
    x1: *mut f32,
    y1: *const f32,
    param: *mut f32,
) -> rocblas_status {
    let operands = [shared(d1), shared(d2), shared(x1), shared(y1), shared(param)];
    construct("rocblas_srotmg", handle, SM, operands, 1)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg_64(
    handle: rocblas_handle,
    d1: *mut f32,
    d2: *mut f32,
    x1: *mut f32,
    y1: *const f32,
    param: *mut f32,
) -> rocblas_status {
    let operands = [shared(d1), shared(d2), shared(x1), shared(y1), shared(param)];
    construct("rocblas_srotmg_64", handle, SM, operands, 1)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg(
    handle: rocblas_handle,
    d1: *mut f64,
    d2: *mut f64,
    x1: *mut f64,
    y1: *const f64,
    param: *mut f64,
) -> rocblas_status {
    let operands = [shared(d1), shared(d2), shared(x1), shared(y1), shared(param)];
    construct("rocblas_drotmg", handle, DM, operands, 1)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg_64(
    handle: rocblas_handle,
    d1: *mut f64,
    d2: *mut f64,
    x1: *mut f64,
    y1: *const f64,
    param: *mut f64,
) -> rocblas_status {
    let operands = [shared(d1), shared(d2), shared(x1), shared(y1), shared(param)];
    construct("rocblas_drotmg_64", handle, DM, operands, 1)
}

/// rotmg for arrays of pointers. The pointer mode governs the arrays and their entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg_batched(
    handle: rocblas_handle,
    d1: *const *mut f32,
    d2: *const *mut f32,
    x1: *const *mut f32,
    y1: *const *const f32,
    param: *const *mut f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let operands = [listed(d1), listed(d2), listed(x1), listed(y1), listed(param)];
    construct("rocblas_srotmg_batched", handle, SM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg_batched_64(
    handle: rocblas_handle,
    d1: *const *mut f32,
    d2: *const *mut f32,
    x1: *const *mut f32,
    y1: *const *const f32,
    param: *const *mut f32,
    batch_count: i64,
) -> rocblas_status {
    let operands = [listed(d1), listed(d2), listed(x1), listed(y1), listed(param)];
    construct("rocblas_srotmg_batched_64", handle, SM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg_batched(
    handle: rocblas_handle,
    d1: *const *mut f64,
    d2: *const *mut f64,
    x1: *const *mut f64,
    y1: *const *const f64,
    param: *const *mut f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let operands = [listed(d1), listed(d2), listed(x1), listed(y1), listed(param)];
    construct("rocblas_drotmg_batched", handle, DM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg_batched_64(
    handle: rocblas_handle,
    d1: *const *mut f64,
    d2: *const *mut f64,
    x1: *const *mut f64,
    y1: *const *const f64,
    param: *const *mut f64,
    batch_count: i64,
) -> rocblas_status {
    let operands = [listed(d1), listed(d2), listed(x1), listed(y1), listed(param)];
    construct("rocblas_drotmg_batched_64", handle, DM, operands, batch_count)
}

/// rotmg for numbers at equal strides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg_strided_batched(
    handle: rocblas_handle,
    d1: *mut f32,
    stride_d1: rocblas_stride,
    d2: *mut f32,
    stride_d2: rocblas_stride,
    x1: *mut f32,
    stride_x1: rocblas_stride,
    y1: *const f32,
    stride_y1: rocblas_stride,
    param: *mut f32,
    stride_param: rocblas_stride,
    batch_count: rocblas_int,
) -> rocblas_status {
    let operands = [
        strided(d1, stride_d1),
        strided(d2, stride_d2),
        strided(x1, stride_x1),
        strided(y1, stride_y1),
        strided(param, stride_param),
    ];
    construct("rocblas_srotmg_strided_batched", handle, SM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotmg_strided_batched_64(
    handle: rocblas_handle,
    d1: *mut f32,
    stride_d1: rocblas_stride,
    d2: *mut f32,
    stride_d2: rocblas_stride,
    x1: *mut f32,
    stride_x1: rocblas_stride,
    y1: *const f32,
    stride_y1: rocblas_stride,
    param: *mut f32,
    stride_param: rocblas_stride,
    batch_count: i64,
) -> rocblas_status {
    let operands = [
        strided(d1, stride_d1),
        strided(d2, stride_d2),
        strided(x1, stride_x1),
        strided(y1, stride_y1),
        strided(param, stride_param),
    ];
    construct("rocblas_srotmg_strided_batched_64", handle, SM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg_strided_batched(
    handle: rocblas_handle,
    d1: *mut f64,
    stride_d1: rocblas_stride,
    d2: *mut f64,
    stride_d2: rocblas_stride,
    x1: *mut f64,
    stride_x1: rocblas_stride,
    y1: *const f64,
    stride_y1: rocblas_stride,
    param: *mut f64,
    stride_param: rocblas_stride,
    batch_count: rocblas_int,
) -> rocblas_status {
    let operands = [
        strided(d1, stride_d1),
        strided(d2, stride_d2),
        strided(x1, stride_x1),
        strided(y1, stride_y1),
        strided(param, stride_param),
    ];
    construct("rocblas_drotmg_strided_batched", handle, DM, operands, batch_count)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotmg_strided_batched_64(
    handle: rocblas_handle,
    d1: *mut f64,
    stride_d1: rocblas_stride,
    d2: *mut f64,
    stride_d2: rocblas_stride,
    x1: *mut f64,
    stride_x1: rocblas_stride,
    y1: *const f64,
    stride_y1: rocblas_stride,
    param: *mut f64,
    stride_param: rocblas_stride,
    batch_count: i64,
) -> rocblas_status {
    let operands = [
        strided(d1, stride_d1),
        strided(d2, stride_d2),
        strided(x1, stride_x1),
        strided(y1, stride_y1),
        strided(param, stride_param),
    ];
    construct("rocblas_drotmg_strided_batched_64", handle, DM, operands, batch_count)
}
