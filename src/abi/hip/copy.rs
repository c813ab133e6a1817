//! Copies of one run of bytes.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::allocation::hipDeviceptr_t;
use super::codes::hipError_t;
use super::number;
use super::status::boundary;
use super::stream::hipStream_t;
use crate::device::Rows;
use crate::device::platform::Handle;
use crate::error::{Error, Result};
use crate::runtime::Stream;
use crate::runtime::transfer::Transfer;

/// Any of these suits any copy: the addresses tell the direction.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipMemcpyKind {
    hipMemcpyHostToHost = 0,
    hipMemcpyHostToDevice = 1,
    hipMemcpyDeviceToHost = 2,
    hipMemcpyDeviceToDevice = 3,
    hipMemcpyDefault = 4,
    hipMemcpyDeviceToDeviceNoCU = 1024,
}

pub(super) unsafe fn check_kind(kind: MaybeUninit<hipMemcpyKind>) -> Result<()> {
    let known = number(kind, 0..=4).or_else(|_| number(kind, 1024..=1024));
    known.map(drop).map_err(|error| Error::Direction(error.to_string()))
}

pub(super) fn run(to: *mut c_void, from: *const c_void, bytes: usize) -> Result<Transfer> {
    Transfer::copy(Rows::one(to.cast(), from.cast(), bytes))
}

pub(super) unsafe fn run_of_kind(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> Result<Transfer> {
    check_kind(kind).and_then(|()| run(to, from, bytes))
}

/// Runs the body of an entry point that copies or fills in the null stream, and waits.
pub(super) unsafe fn complete(call: &str, make: impl FnOnce() -> Result<Transfer>) -> hipError_t {
    boundary(call, || make()?.complete(&*Stream::find(Handle::default())?))
}

/// The same in any stream, without waiting.
pub(super) unsafe fn queue(
    call: &str,
    stream: hipStream_t,
    make: impl FnOnce() -> Result<Transfer>,
) -> hipError_t {
    boundary(call, || make()?.queue(&*Stream::find(stream)?))
}

/// Copies in the null stream, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    complete("hipMemcpy", || run_of_kind(to, from, bytes, kind))
}

/// Copies in a stream. Waits only if the host memory is not pinned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyAsync(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyAsync", stream, || run_of_kind(to, from, bytes, kind))
}

/// Copies in a stream, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyWithStream(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipMemcpyWithStream", || {
        run_of_kind(to, from, bytes, kind)?.complete(&*Stream::find(stream)?)
    })
}

/// Copies from the host to a device, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyHtoD(
    to: hipDeviceptr_t,
    from: *const c_void,
    bytes: usize,
) -> hipError_t {
    complete("hipMemcpyHtoD", || run(to, from, bytes))
}

/// `hipMemcpyHtoD` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyHtoDAsync(
    to: hipDeviceptr_t,
    from: *const c_void,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyHtoDAsync", stream, || run(to, from, bytes))
}

/// Copies from a device to the host, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyDtoH(
    to: *mut c_void,
    from: hipDeviceptr_t,
    bytes: usize,
) -> hipError_t {
    complete("hipMemcpyDtoH", || run(to, from, bytes))
}

/// `hipMemcpyDtoH` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyDtoHAsync(
    to: *mut c_void,
    from: hipDeviceptr_t,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyDtoHAsync", stream, || run(to, from, bytes))
}

/// Copies within or between devices, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyDtoD(
    to: hipDeviceptr_t,
    from: hipDeviceptr_t,
    bytes: usize,
) -> hipError_t {
    complete("hipMemcpyDtoD", || run(to, from, bytes))
}

/// `hipMemcpyDtoD` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyDtoDAsync(
    to: hipDeviceptr_t,
    from: hipDeviceptr_t,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyDtoDAsync", stream, || run(to, from, bytes))
}
