//! Fills of one run of device or pinned memory.

use std::ffi::{c_int, c_uchar, c_ushort, c_void};

use super::allocation::hipDeviceptr_t;
use super::codes::hipError_t;
use super::copy::{complete, queue};
use super::stream::hipStream_t;
use crate::device::platform::Fill;
use crate::error::Result;
use crate::runtime::transfer::Transfer;

fn run<T: Into<u32>>(to: *mut c_void, value: T, count: usize) -> Result<Transfer> {
    Transfer::fill(Fill::run(to.cast(), value.into(), size_of::<T>(), count))
}

/// Sets memory to the low byte of `value`, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset(
    to: *mut c_void,
    value: c_int,
    bytes: usize,
) -> hipError_t {
    complete("hipMemset", || run(to, value as u8, bytes))
}

/// `hipMemset` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetAsync(
    to: *mut c_void,
    value: c_int,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemsetAsync", stream, || run(to, value as u8, bytes))
}

/// Sets `count` bytes, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD8(
    to: hipDeviceptr_t,
    value: c_uchar,
    count: usize,
) -> hipError_t {
    complete("hipMemsetD8", || run(to, value, count))
}

/// `hipMemsetD8` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD8Async(
    to: hipDeviceptr_t,
    value: c_uchar,
    count: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemsetD8Async", stream, || run(to, value, count))
}

/// Sets `count` 16-bit words, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD16(
    to: hipDeviceptr_t,
    value: c_ushort,
    count: usize,
) -> hipError_t {
    complete("hipMemsetD16", || run(to, value, count))
}

/// `hipMemsetD16` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD16Async(
    to: hipDeviceptr_t,
    value: c_ushort,
    count: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemsetD16Async", stream, || run(to, value, count))
}

/// Sets `count` 32-bit words, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD32(
    to: hipDeviceptr_t,
    value: c_int,
    count: usize,
) -> hipError_t {
    complete("hipMemsetD32", || run(to, value as u32, count))
}

/// `hipMemsetD32` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetD32Async(
    to: hipDeviceptr_t,
    value: c_int,
    count: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemsetD32Async", stream, || run(to, value as u32, count))
}
