//! hipFFT's C API. `basic` becomes `hipfft/hipfft.h`, `xt` becomes `hipfft/hipfftXt.h`, `mp`
//! becomes `hipfft/hipfftMp.h`, and `descriptor` becomes `hipfft/hiplibxt.h`.

#![allow(non_camel_case_types, non_snake_case)]

mod basic;
mod data_type;
mod descriptor;
mod mp;
mod version;
mod xt;

// cuFFT describes transforms in the same way.
pub(super) use basic::shape::{Embedding, Kind};
pub(super) use basic::types::{hipfftType, hipfftType_t};
pub(super) use data_type::hipDataType;

/// The runtime's types, which `prologue.h` declares.
mod runtime {
    pub type hipComplex = num_complex::Complex32;
    pub type hipDoubleComplex = num_complex::Complex64;
    pub type hipStream_t = *mut std::ffi::c_void;
}
