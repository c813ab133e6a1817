//! rot with types that are chosen at run time.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::abi::rocblas::apply::{Pairs, rot_ex};
use crate::abi::rocblas::status::rocblas_status;
use crate::abi::rocblas::types::*;
use crate::blas::operand::{listed, shared, strided};

/// rot with types given as values. x and y have one type. Real types take c and s of that type, and
/// compute in it or, for f16_r and bf16_r, in f32_r. Complex types compute in their own, and take
/// real or complex c and s; the imaginary part of c is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_ex(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: rocblas_int,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: rocblas_int,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot_ex("rocblas_rot_ex", handle, [x_type, y_type, cs_type, execution_type], pairs, [c, s])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_ex_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: i64,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: i64,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, shared(x), incx, shared(y), incy, 1);
    rot_ex("rocblas_rot_ex_64", handle, [x_type, y_type, cs_type, execution_type], pairs, [c, s])
}

/// rot_ex for arrays of pointers, in device memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_batched_ex(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: rocblas_int,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: rocblas_int,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    batch_count: rocblas_int,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot_ex(
        "rocblas_rot_batched_ex",
        handle,
        [x_type, y_type, cs_type, execution_type],
        pairs,
        [c, s],
    )
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_batched_ex_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: i64,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: i64,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    batch_count: i64,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, listed(x), incx, listed(y), incy, batch_count);
    rot_ex(
        "rocblas_rot_batched_ex_64",
        handle,
        [x_type, y_type, cs_type, execution_type],
        pairs,
        [c, s],
    )
}

/// rot_ex for vectors at equal strides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_strided_batched_ex(
    handle: rocblas_handle,
    n: rocblas_int,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: rocblas_int,
    stride_x: rocblas_stride,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: rocblas_int,
    stride_y: rocblas_stride,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    batch_count: rocblas_int,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot_ex(
        "rocblas_rot_strided_batched_ex",
        handle,
        [x_type, y_type, cs_type, execution_type],
        pairs,
        [c, s],
    )
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocblas_rot_strided_batched_ex_64(
    handle: rocblas_handle,
    n: i64,
    x: *mut c_void,
    x_type: MaybeUninit<rocblas_datatype>,
    incx: i64,
    stride_x: rocblas_stride,
    y: *mut c_void,
    y_type: MaybeUninit<rocblas_datatype>,
    incy: i64,
    stride_y: rocblas_stride,
    c: *const c_void,
    s: *const c_void,
    cs_type: MaybeUninit<rocblas_datatype>,
    batch_count: i64,
    execution_type: MaybeUninit<rocblas_datatype>,
) -> rocblas_status {
    let pairs = Pairs::new(n, strided(x, stride_x), incx, strided(y, stride_y), incy, batch_count);
    rot_ex(
        "rocblas_rot_strided_batched_ex_64",
        handle,
        [x_type, y_type, cs_type, execution_type],
        pairs,
        [c, s],
    )
}
