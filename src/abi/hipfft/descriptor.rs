//! Becomes `hipfft/hiplibxt.h`: an array that is spread over several GPUs.

#![allow(dead_code)]

use std::ffi::{c_int, c_void};

pub const MAX_HIP_DESCRIPTOR_GPUS: usize = 64;

/// The pieces of an array, one on each GPU.
#[repr(C)]
pub struct hipXtDesc_t {
    pub version: c_int,
    /// How many entries of each list are in use.
    pub nGPUs: c_int,
    pub GPUs: [c_int; MAX_HIP_DESCRIPTOR_GPUS],
    pub data: [*mut c_void; MAX_HIP_DESCRIPTOR_GPUS],
    /// In bytes.
    pub size: [usize; MAX_HIP_DESCRIPTOR_GPUS],
    pub hipXtState: *mut c_void,
}
pub type hipXtDesc = hipXtDesc_t;

/// The library that laid an array out.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hiplibFormat_t {
    HIPLIB_FORMAT_HIPFFT = 0,
    HIPLIB_FORMAT_UNDEFINED = 1,
}
pub type hiplibFormat = hiplibFormat_t;

/// An array's pieces, and how they are laid out.
#[repr(C)]
pub struct hipLibXtDesc_t {
    pub version: c_int,
    pub descriptor: *mut hipXtDesc,
    pub library: hiplibFormat,
    /// A `hipfftXtSubFormat`.
    pub subFormat: c_int,
    pub libDescriptor: *mut c_void,
}
pub type hipLibXtDesc = hipLibXtDesc_t;

/// The direction of a copy. "Device" is a `hipLibXtDesc`, and "host" a plain array.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipfftXtCopyType_t {
    HIPFFT_COPY_HOST_TO_DEVICE = 0,
    HIPFFT_COPY_DEVICE_TO_HOST = 1,
    HIPFFT_COPY_DEVICE_TO_DEVICE = 2,
    HIPFFT_COPY_UNDEFINED = 3,
}
pub type hipfftXtCopyType = hipfftXtCopyType_t;
