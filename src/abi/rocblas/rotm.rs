//! Applying modified rotations.

use super::apply::{Pairs, rotm};
use super::routines::{DM, SM};
use super::status::rocblas_status;
use super::types::*;
use crate::blas::operand::{listed, shared, strided};

/// Multiplies each pair (x, y) by a matrix. param is flag, h11, h21, h12, h22, and is where the
/// pointer mode says. Flag -1 gives all four entries, 0 implies h11 = h22 = 1, 1 implies h21 = -1
/// and h12 = 1, and -2 is the identity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f32,
    incx: rocblas_int,
    y: *mut f32,
    incy: rocblas_int,
    param: *const f32,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rotm("rocblas_srotm", handle, SM, pairs, shared(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f32,
    incx: i64,
    y: *mut f32,
    incy: i64,
    param: *const f32,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rotm("rocblas_srotm_64", handle, SM, pairs, shared(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f64,
    incx: rocblas_int,
    y: *mut f64,
    incy: rocblas_int,
    param: *const f64,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rotm("rocblas_drotm", handle, DM, pairs, shared(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f64,
    incx: i64,
    y: *mut f64,
    incy: i64,
    param: *const f64,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rotm("rocblas_drotm_64", handle, DM, pairs, shared(param))
}

/// rotm with a param for each pair. The pointer mode governs the array `param` and its entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut f32,
    incx: rocblas_int,
    y: *const *mut f32,
    incy: rocblas_int,
    param: *const *const f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rotm("rocblas_srotm_batched", handle, SM, pairs, listed(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut f32,
    incx: i64,
    y: *const *mut f32,
    incy: i64,
    param: *const *const f32,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rotm("rocblas_srotm_batched_64", handle, SM, pairs, listed(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut f64,
    incx: rocblas_int,
    y: *const *mut f64,
    incy: rocblas_int,
    param: *const *const f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rotm("rocblas_drotm_batched", handle, DM, pairs, listed(param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut f64,
    incx: i64,
    y: *const *mut f64,
    incy: i64,
    param: *const *const f64,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rotm("rocblas_drotm_batched_64", handle, DM, pairs, listed(param))
}

/// rotm with a param for each pair, all at equal strides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f32,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut f32,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    param: *const f32,
    stride_param: rocblas_stride,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rotm("rocblas_srotm_strided_batched", handle, SM, pairs, strided(param, stride_param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srotm_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f32,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut f32,
    incy: i64,
    stride_y: rocblas_stride,
    param: *const f32,
    stride_param: rocblas_stride,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rotm("rocblas_srotm_strided_batched_64", handle, SM, pairs, strided(param, stride_param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f64,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut f64,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    param: *const f64,
    stride_param: rocblas_stride,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rotm("rocblas_drotm_strided_batched", handle, DM, pairs, strided(param, stride_param))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drotm_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f64,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut f64,
    incy: i64,
    stride_y: rocblas_stride,
    param: *const f64,
    stride_param: rocblas_stride,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rotm("rocblas_drotm_strided_batched_64", handle, DM, pairs, strided(param, stride_param))
}
