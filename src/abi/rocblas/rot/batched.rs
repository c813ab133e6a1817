//! rot on arrays of pointers to vectors.

use crate::abi::rocblas::apply::{Pairs, rot};
use crate::abi::rocblas::routines::{C, CS, D, S, Z, ZD};
use crate::abi::rocblas::status::rocblas_status;
use crate::abi::rocblas::types::*;
use crate::blas::operand::{listed, shared};

/// rot with one c and s for many pairs. x and y are arrays of pointers, in device memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut f32,
    incx: rocblas_int,
    y: *const *mut f32,
    incy: rocblas_int,
    c: *const f32,
    s: *const f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_srot_batched", handle, S, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_srot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut f32,
    incx: i64,
    y: *const *mut f32,
    incy: i64,
    c: *const f32,
    s: *const f32,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_srot_batched_64", handle, S, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut f64,
    incx: rocblas_int,
    y: *const *mut f64,
    incy: rocblas_int,
    c: *const f64,
    s: *const f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_drot_batched", handle, D, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_drot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut f64,
    incx: i64,
    y: *const *mut f64,
    incy: i64,
    c: *const f64,
    s: *const f64,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_drot_batched_64", handle, D, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut rocblas_float_complex,
    incx: rocblas_int,
    y: *const *mut rocblas_float_complex,
    incy: rocblas_int,
    c: *const f32,
    s: *const rocblas_float_complex,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_crot_batched", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_crot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut rocblas_float_complex,
    incx: i64,
    y: *const *mut rocblas_float_complex,
    incy: i64,
    c: *const f32,
    s: *const rocblas_float_complex,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_crot_batched_64", handle, C, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut rocblas_float_complex,
    incx: rocblas_int,
    y: *const *mut rocblas_float_complex,
    incy: rocblas_int,
    c: *const f32,
    s: *const f32,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_csrot_batched", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_csrot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut rocblas_float_complex,
    incx: i64,
    y: *const *mut rocblas_float_complex,
    incy: i64,
    c: *const f32,
    s: *const f32,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_csrot_batched_64", handle, CS, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut rocblas_double_complex,
    incx: rocblas_int,
    y: *const *mut rocblas_double_complex,
    incy: rocblas_int,
    c: *const f64,
    s: *const rocblas_double_complex,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_zrot_batched", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zrot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut rocblas_double_complex,
    incx: i64,
    y: *const *mut rocblas_double_complex,
    incy: i64,
    c: *const f64,
    s: *const rocblas_double_complex,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_zrot_batched_64", handle, Z, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot_batched(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *const *mut rocblas_double_complex,
    incx: rocblas_int,
    y: *const *mut rocblas_double_complex,
    incy: rocblas_int,
    c: *const f64,
    s: *const f64,
    batch_count: rocblas_int,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_zdrot_batched", handle, ZD, pairs, [shared(c), shared(s)])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_zdrot_batched_64(
    handle: rocblas_handle,
    n: i64,
    x: *const *mut rocblas_double_complex,
    incx: i64,
    y: *const *mut rocblas_double_complex,
    incy: i64,
    c: *const f64,
    s: *const f64,
    batch_count: i64,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot("rocblas_zdrot_batched_64", handle, ZD, pairs, [shared(c), shared(s)])
}
