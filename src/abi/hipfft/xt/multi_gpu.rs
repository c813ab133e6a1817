//! Transforms over several GPUs.

#![allow(unused_variables)]

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use crate::abi::hipfft::basic::status::{boundary, hipfftResult};
use crate::abi::hipfft::basic::types::hipfftHandle;
use crate::abi::hipfft::descriptor::{hipLibXtDesc, hipfftXtCopyType};
use crate::error::Error;

/// Which side of a transform an array is laid out for.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub enum hipfftXtSubFormat_t {
    HIPFFT_XT_FORMAT_INPUT = 0,
    HIPFFT_XT_FORMAT_OUTPUT = 1,
    HIPFFT_XT_FORMAT_INPLACE = 2,
    HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
    HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
    HIPFFT_FORMAT_UNDEFINED = 5,
}
pub type hipfftXtSubFormat = hipfftXtSubFormat_t;

fn unsupported(call: &str) -> hipfftResult {
    boundary(call, || Err(Error::Unsupported("a transform over several GPUs")))
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtSetGPUs(
    plan: hipfftHandle,
    count: c_int,
    gpus: *mut c_int,
) -> hipfftResult {
    unsupported("hipfftXtSetGPUs")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtMalloc(
    plan: hipfftHandle,
    desc: *mut *mut hipLibXtDesc,
    format: MaybeUninit<hipfftXtSubFormat>,
) -> hipfftResult {
    unsupported("hipfftXtMalloc")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtMemcpy(
    plan: hipfftHandle,
    dest: *mut c_void,
    src: *mut c_void,
    r#type: MaybeUninit<hipfftXtCopyType>,
) -> hipfftResult {
    unsupported("hipfftXtMemcpy")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtFree(desc: *mut hipLibXtDesc) -> hipfftResult {
    unsupported("hipfftXtFree")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorC2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorC2C")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorR2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorR2C")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorC2R(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorC2R")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorZ2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorZ2Z")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorD2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorD2Z")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptorZ2D(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptorZ2D")
}

/// Not implemented.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftXtExecDescriptor(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    unsupported("hipfftXtExecDescriptor")
}
