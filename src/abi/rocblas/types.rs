//! rocBLAS's handles, numbers and enums.

use std::ffi::c_void;

use num_complex::Complex;

use crate::abi::boundary::CEnum;

pub struct _rocblas_handle;
/// Holds the stream, the pointer mode and the workspace that calls use.
pub type rocblas_handle = *mut _rocblas_handle;

/// Borrowed parts of a handle's workspace.
pub struct rocblas_device_malloc_base;

pub type rocblas_int = i32;
/// The distance between the members of a batch, in elements.
pub type rocblas_stride = i64;
pub type rocblas_float = f32;
pub type rocblas_double = f64;

/// cbindgen:ignore
pub type rocblas_float_complex = Complex<rocblas_float>;
/// cbindgen:ignore
pub type rocblas_double_complex = Complex<rocblas_double>;
/// cbindgen:ignore
pub type hipStream_t = *mut c_void;
/// cbindgen:ignore
pub type hipEvent_t = *mut c_void;

/// Where scalars such as c and s are. On the device they are read and written in stream order.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocblas_pointer_mode_ {
    rocblas_pointer_mode_host = 0,
    rocblas_pointer_mode_device = 1,
}
pub type rocblas_pointer_mode = rocblas_pointer_mode_;

impl CEnum for rocblas_pointer_mode {
    const NAME: &str = "rocblas_pointer_mode";
    const ALL: &[Self] = &[Self::rocblas_pointer_mode_host, Self::rocblas_pointer_mode_device];

    fn value(self) -> i32 {
        self as i32
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocblas_atomics_mode_ {
    rocblas_atomics_not_allowed = 0,
    rocblas_atomics_allowed = 1,
}
pub type rocblas_atomics_mode = rocblas_atomics_mode_;

impl CEnum for rocblas_atomics_mode {
    const NAME: &str = "rocblas_atomics_mode";
    const ALL: &[Self] = &[Self::rocblas_atomics_not_allowed, Self::rocblas_atomics_allowed];

    fn value(self) -> i32 {
        self as i32
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocblas_math_mode_ {
    rocblas_default_math = 0,
    rocblas_xf32_xdl_math_op = 1,
}
pub type rocblas_math_mode = rocblas_math_mode_;

impl CEnum for rocblas_math_mode {
    const NAME: &str = "rocblas_math_mode";
    const ALL: &[Self] = &[Self::rocblas_default_math, Self::rocblas_xf32_xdl_math_op];

    fn value(self) -> i32 {
        self as i32
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocblas_performance_metric_ {
    rocblas_default_performance_metric = 0,
    rocblas_device_efficiency_performance_metric = 1,
    rocblas_cu_efficiency_performance_metric = 2,
}
pub type rocblas_performance_metric = rocblas_performance_metric_;

impl CEnum for rocblas_performance_metric {
    const NAME: &str = "rocblas_performance_metric";
    const ALL: &[Self] = &[
        Self::rocblas_default_performance_metric,
        Self::rocblas_device_efficiency_performance_metric,
        Self::rocblas_cu_efficiency_performance_metric,
    ];

    fn value(self) -> i32 {
        self as i32
    }
}

/// A name ends in r for a real type, and in c for a complex one.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocblas_datatype_ {
    rocblas_datatype_f16_r = 150,
    rocblas_datatype_f32_r = 151,
    rocblas_datatype_f64_r = 152,
    rocblas_datatype_f16_c = 153,
    rocblas_datatype_f32_c = 154,
    rocblas_datatype_f64_c = 155,
    rocblas_datatype_i8_r = 160,
    rocblas_datatype_u8_r = 161,
    rocblas_datatype_i32_r = 162,
    rocblas_datatype_u32_r = 163,
    rocblas_datatype_i8_c = 164,
    rocblas_datatype_u8_c = 165,
    rocblas_datatype_i32_c = 166,
    rocblas_datatype_u32_c = 167,
    rocblas_datatype_bf16_r = 168,
    rocblas_datatype_bf16_c = 169,
    rocblas_datatype_f8_r = 170,
    rocblas_datatype_bf8_r = 171,
    rocblas_datatype_invalid = 255,
}
pub type rocblas_datatype = rocblas_datatype_;

impl CEnum for rocblas_datatype {
    const NAME: &str = "rocblas_datatype";
    const ALL: &[Self] = &[
        Self::rocblas_datatype_f16_r,
        Self::rocblas_datatype_f32_r,
        Self::rocblas_datatype_f64_r,
        Self::rocblas_datatype_f16_c,
        Self::rocblas_datatype_f32_c,
        Self::rocblas_datatype_f64_c,
        Self::rocblas_datatype_i8_r,
        Self::rocblas_datatype_u8_r,
        Self::rocblas_datatype_i32_r,
        Self::rocblas_datatype_u32_r,
        Self::rocblas_datatype_i8_c,
        Self::rocblas_datatype_u8_c,
        Self::rocblas_datatype_i32_c,
        Self::rocblas_datatype_u32_c,
        Self::rocblas_datatype_bf16_r,
        Self::rocblas_datatype_bf16_c,
        Self::rocblas_datatype_f8_r,
        Self::rocblas_datatype_bf8_r,
        Self::rocblas_datatype_invalid,
    ];

    fn value(self) -> i32 {
        self as i32
    }
}
