//! hipFFT's handle, elements and enums.

use std::ffi::c_int;

use crate::abi::boundary::c_enum;
use crate::abi::hipfft::runtime::{hipComplex, hipDoubleComplex};

/// The direction of exp(-i...).
pub const HIPFFT_FORWARD: c_int = -1;
/// The direction of exp(+i...). Neither direction is normalised.
pub const HIPFFT_BACKWARD: c_int = 1;

pub struct hipfftHandle_t;
/// A plan, with its stream and its work area. It is a pointer on every device.
pub type hipfftHandle = *mut hipfftHandle_t;

pub type hipfftReal = f32;
pub type hipfftDoubleReal = f64;
pub type hipfftComplex = hipComplex;
pub type hipfftDoubleComplex = hipDoubleComplex;

/// Input to output: R and C are real and complex floats, D and Z real and complex doubles. The
/// complex side of a real transform has `n / 2 + 1` bins along the last dimension.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipfftType_t {
    HIPFFT_R2C = 0x2a,
    HIPFFT_C2R = 0x2c,
    HIPFFT_C2C = 0x29,
    HIPFFT_D2Z = 0x6a,
    HIPFFT_Z2D = 0x6c,
    HIPFFT_Z2Z = 0x69,
}
pub type hipfftType = hipfftType_t;

/// The parts of the version.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipfftLibraryPropertyType_t {
    HIPFFT_MAJOR_VERSION,
    HIPFFT_MINOR_VERSION,
    HIPFFT_PATCH_LEVEL,
}
pub type hipfftLibraryPropertyType = hipfftLibraryPropertyType_t;

c_enum!(hipfftType: HIPFFT_R2C, HIPFFT_C2R, HIPFFT_C2C, HIPFFT_D2Z, HIPFFT_Z2D, HIPFFT_Z2Z);
c_enum!(hipfftLibraryPropertyType: HIPFFT_MAJOR_VERSION, HIPFFT_MINOR_VERSION, HIPFFT_PATCH_LEVEL);
