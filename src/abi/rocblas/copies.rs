//! Copying vectors and matrices between the host and the device.

use std::ffi::c_void;

use super::status::rocblas_status;
use super::transfer::{Matrix, copy};
use super::types::*;

/// Copies x on the host to y on the device, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_vector(
    n: rocblas_int,
    elem_size: rocblas_int,
    x: *const c_void,
    incx: rocblas_int,
    y: *mut c_void,
    incy: rocblas_int,
) -> rocblas_status {
    copy("rocblas_set_vector", Matrix::row(n, elem_size), (x, incx), (y, incy), None)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_vector_64(
    n: i64,
    elem_size: i64,
    x: *const c_void,
    incx: i64,
    y: *mut c_void,
    incy: i64,
) -> rocblas_status {
    copy("rocblas_set_vector_64", Matrix::row(n, elem_size), (x, incx), (y, incy), None)
}

/// Copies x on the device to y on the host, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_vector(
    n: rocblas_int,
    elem_size: rocblas_int,
    x: *const c_void,
    incx: rocblas_int,
    y: *mut c_void,
    incy: rocblas_int,
) -> rocblas_status {
    copy("rocblas_get_vector", Matrix::row(n, elem_size), (x, incx), (y, incy), None)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_vector_64(
    n: i64,
    elem_size: i64,
    x: *const c_void,
    incx: i64,
    y: *mut c_void,
    incy: i64,
) -> rocblas_status {
    copy("rocblas_get_vector_64", Matrix::row(n, elem_size), (x, incx), (y, incy), None)
}

/// Copies x on the host to y on the device, in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_vector_async(
    n: rocblas_int,
    elem_size: rocblas_int,
    x: *const c_void,
    incx: rocblas_int,
    y: *mut c_void,
    incy: rocblas_int,
    stream: hipStream_t,
) -> rocblas_status {
    copy("rocblas_set_vector_async", Matrix::row(n, elem_size), (x, incx), (y, incy), Some(stream))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_vector_async_64(
    n: i64,
    elem_size: i64,
    x: *const c_void,
    incx: i64,
    y: *mut c_void,
    incy: i64,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_set_vector_async_64",
        Matrix::row(n, elem_size),
        (x, incx),
        (y, incy),
        Some(stream),
    )
}

/// Copies x on the device to y on the host, in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_vector_async(
    n: rocblas_int,
    elem_size: rocblas_int,
    x: *const c_void,
    incx: rocblas_int,
    y: *mut c_void,
    incy: rocblas_int,
    stream: hipStream_t,
) -> rocblas_status {
    copy("rocblas_get_vector_async", Matrix::row(n, elem_size), (x, incx), (y, incy), Some(stream))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_vector_async_64(
    n: i64,
    elem_size: i64,
    x: *const c_void,
    incx: i64,
    y: *mut c_void,
    incy: i64,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_get_vector_async_64",
        Matrix::row(n, elem_size),
        (x, incx),
        (y, incy),
        Some(stream),
    )
}

/// Copies the column-major a on the host to b on the device, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_matrix(
    rows: rocblas_int,
    cols: rocblas_int,
    elem_size: rocblas_int,
    a: *const c_void,
    lda: rocblas_int,
    b: *mut c_void,
    ldb: rocblas_int,
) -> rocblas_status {
    copy("rocblas_set_matrix", Matrix { rows, cols, elem_size }, (a, lda), (b, ldb), None)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_matrix_64(
    rows: i64,
    cols: i64,
    elem_size: i64,
    a: *const c_void,
    lda: i64,
    b: *mut c_void,
    ldb: i64,
) -> rocblas_status {
    copy("rocblas_set_matrix_64", Matrix { rows, cols, elem_size }, (a, lda), (b, ldb), None)
}

/// Copies the column-major a on the device to b on the host, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_matrix(
    rows: rocblas_int,
    cols: rocblas_int,
    elem_size: rocblas_int,
    a: *const c_void,
    lda: rocblas_int,
    b: *mut c_void,
    ldb: rocblas_int,
) -> rocblas_status {
    copy("rocblas_get_matrix", Matrix { rows, cols, elem_size }, (a, lda), (b, ldb), None)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_matrix_64(
    rows: i64,
    cols: i64,
    elem_size: i64,
    a: *const c_void,
    lda: i64,
    b: *mut c_void,
    ldb: i64,
) -> rocblas_status {
    copy("rocblas_get_matrix_64", Matrix { rows, cols, elem_size }, (a, lda), (b, ldb), None)
}

/// Copies the column-major a on the host to b on the device, in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_matrix_async(
    rows: rocblas_int,
    cols: rocblas_int,
    elem_size: rocblas_int,
    a: *const c_void,
    lda: rocblas_int,
    b: *mut c_void,
    ldb: rocblas_int,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_set_matrix_async",
        Matrix { rows, cols, elem_size },
        (a, lda),
        (b, ldb),
        Some(stream),
    )
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_matrix_async_64(
    rows: i64,
    cols: i64,
    elem_size: i64,
    a: *const c_void,
    lda: i64,
    b: *mut c_void,
    ldb: i64,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_set_matrix_async_64",
        Matrix { rows, cols, elem_size },
        (a, lda),
        (b, ldb),
        Some(stream),
    )
}

/// Copies the column-major a on the device to b on the host, in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_matrix_async(
    rows: rocblas_int,
    cols: rocblas_int,
    elem_size: rocblas_int,
    a: *const c_void,
    lda: rocblas_int,
    b: *mut c_void,
    ldb: rocblas_int,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_get_matrix_async",
        Matrix { rows, cols, elem_size },
        (a, lda),
        (b, ldb),
        Some(stream),
    )
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_matrix_async_64(
    rows: i64,
    cols: i64,
    elem_size: i64,
    a: *const c_void,
    lda: i64,
    b: *mut c_void,
    ldb: i64,
    stream: hipStream_t,
) -> rocblas_status {
    copy(
        "rocblas_get_matrix_async_64",
        Matrix { rows, cols, elem_size },
        (a, lda),
        (b, ldb),
        Some(stream),
    )
}
