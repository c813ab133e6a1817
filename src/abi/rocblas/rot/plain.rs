//! rot on one pair of vectors.

use crate::abi::rocblas::apply::{Pairs, real_rot, rot};
use crate::abi::rocblas::routines::{C, CS, D, S, Z, ZD};
use crate::abi::rocblas::status::rocblas_status;
use crate::abi::rocblas::types::*;
use crate::blas::operand::shared;

/// Rotates two vectors: x becomes c*x + s*y, and y becomes c*y - conj(s)*x. A negative increment
/// runs from the far end. c and s are where the pointer mode says. Here and below, `_64` takes
/// 64-bit counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f32,
    incx: rocblas_int,
    y: *mut f32,
    incy: rocblas_int,
    c: *const f32,
    s: *const f32,
) -> rocblas_status {
    real_rot("rocblas_srot", handle, S, n.into(), [(x, incx.into()), (y, incy.into())], [c, s])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f32,
    incx: i64,
    y: *mut f32,
    incy: i64,
    c: *const f32,
    s: *const f32,
) -> rocblas_status {
    real_rot("rocblas_srot_64", handle, S, n, [(x, incx), (y, incy)], [c, s])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut f64,
    incx: rocblas_int,
    y: *mut f64,
    incy: rocblas_int,
    c: *const f64,
    s: *const f64,
) -> rocblas_status {
    real_rot("rocblas_drot", handle, D, n.into(), [(x, incx.into()), (y, incy.into())], [c, s])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut f64,
    incx: i64,
    y: *mut f64,
    incy: i64,
    c: *const f64,
    s: *const f64,
) -> rocblas_status {
    real_rot("rocblas_drot_64", handle, D, n, [(x, incx), (y, incy)], [c, s])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_float_complex,
    incx: rocblas_int,
    y: *mut rocblas_float_complex,
    incy: rocblas_int,
    c: *const f32,
    s: *const rocblas_float_complex,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_crot", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_float_complex,
    incx: i64,
    y: *mut rocblas_float_complex,
    incy: i64,
    c: *const f32,
    s: *const rocblas_float_complex,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_crot_64", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_float_complex,
    incx: rocblas_int,
    y: *mut rocblas_float_complex,
    incy: rocblas_int,
    c: *const f32,
    s: *const f32,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_csrot", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_float_complex,
    incx: i64,
    y: *mut rocblas_float_complex,
    incy: i64,
    c: *const f32,
    s: *const f32,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_csrot_64", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_double_complex,
    incx: rocblas_int,
    y: *mut rocblas_double_complex,
    incy: rocblas_int,
    c: *const f64,
    s: *const rocblas_double_complex,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_zrot", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_double_complex,
    incx: i64,
    y: *mut rocblas_double_complex,
    incy: i64,
    c: *const f64,
    s: *const rocblas_double_complex,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_zrot_64", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut rocblas_double_complex,
    incx: rocblas_int,
    y: *mut rocblas_double_complex,
    incy: rocblas_int,
    c: *const f64,
    s: *const f64,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_zdrot", handle, ZD, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut rocblas_double_complex,
    incx: i64,
    y: *mut rocblas_double_complex,
    incy: i64,
    c: *const f64,
    s: *const f64,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot("rocblas_zdrot_64", handle, ZD, pairs, [shared(c), shared(s)])
}
