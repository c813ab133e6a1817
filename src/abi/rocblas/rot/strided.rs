//! rot on vectors at equal strides.

use crate::abi::rocblas::apply::{Pairs, rot};
use crate::abi::rocblas::routines::{C, CS, D, S, Z, ZD};
use crate::abi::rocblas::status::rocblas_status;
use crate::abi::rocblas::types::*;
use crate::blas::operand::{shared, strided};

/// rot with one c and s for many pairs, which start at equal strides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f32,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut f32,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_srot_strided_batched", handle, S, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f32,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut f32,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const f32,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_srot_strided_batched_64", handle, S, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f64,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut f64,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_drot_strided_batched", handle, D, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f64,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut f64,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const f64,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_drot_strided_batched_64", handle, D, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_float_complex,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut rocblas_float_complex,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const rocblas_float_complex,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_crot_strided_batched", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_float_complex,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut rocblas_float_complex,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const rocblas_float_complex,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_crot_strided_batched_64", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_float_complex,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut rocblas_float_complex,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_csrot_strided_batched", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_float_complex,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut rocblas_float_complex,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f32,
    s: *const f32,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_csrot_strided_batched_64", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_double_complex,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut rocblas_double_complex,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const rocblas_double_complex,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_zrot_strided_batched", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_double_complex,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut rocblas_double_complex,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const rocblas_double_complex,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_zrot_strided_batched_64", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot_strided_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_double_complex,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut rocblas_double_complex,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_zdrot_strided_batched", handle, ZD, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot_strided_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_double_complex,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut rocblas_double_complex,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const f64,
    s: *const f64,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot("rocblas_zdrot_strided_batched_64", handle, ZD, pairs, [shared(c), shared(s)])
}
