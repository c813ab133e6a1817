//! Memory that both the host and kernels use, at one address.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::MaybeUninit;

use super::allocation::allocation;
use super::codes::hipError_t;
use super::number;
use super::status::boundary;
use super::stream::hipStream_t;
use crate::device::platform::Span;
use crate::error::{Error, Result};
use crate::runtime::memory::{self, Kind};
use crate::runtime::{Stream, devices};

pub const hipMemAttachGlobal: c_uint = 1;
pub const hipMemAttachHost: c_uint = 2;
pub const hipMemAttachSingle: c_uint = 4;

pub const hipCpuDeviceId: c_int = -1;
pub const hipInvalidDeviceId: c_int = -2;

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipMemoryAdvise {
    hipMemAdviseSetReadMostly = 1,
    hipMemAdviseUnsetReadMostly = 2,
    hipMemAdviseSetPreferredLocation = 3,
    hipMemAdviseUnsetPreferredLocation = 4,
    hipMemAdviseSetAccessedBy = 5,
    hipMemAdviseUnsetAccessedBy = 6,
    hipMemAdviseSetCoarseGrain = 100,
    hipMemAdviseUnsetCoarseGrain = 101,
}

fn span(start: *const c_void, bytes: usize) -> Span {
    Span { start: start.cast_mut().cast(), bytes }
}

fn place(device: c_int) -> Result<Option<usize>> {
    (device != hipCpuDeviceId).then(|| devices::index(device)).transpose()
}

fn no_attachment(flags: c_uint) -> Error {
    Error::Argument(format!("{flags:#x} is not a way to attach this memory"))
}

/// Allocates managed memory, which `hipFree` frees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMallocManaged(
    pointer: *mut *mut c_void,
    bytes: usize,
    flags: c_uint,
) -> hipError_t {
    allocation("hipMallocManaged", pointer, || match flags {
        hipMemAttachGlobal | hipMemAttachHost => memory::allocate(Kind::Managed, bytes, flags),
        _ => Err(no_attachment(flags)),
    })
}

/// Moves managed memory to a device, or to `hipCpuDeviceId`, in a stream.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipMemPrefetchAsync(
    start: *const c_void,
    bytes: usize,
    device: c_int,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipMemPrefetchAsync", || {
        memory::prefetch(span(start, bytes), place(device)?, &*Stream::find(stream)?)
    })
}

/// Says how managed memory will be used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemAdvise(
    start: *const c_void,
    bytes: usize,
    advice: MaybeUninit<hipMemoryAdvise>,
    device: c_int,
) -> hipError_t {
    boundary("hipMemAdvise", || {
        let (advice, place) = match number(advice, 1..=6).or_else(|_| number(advice, 100..=101))? {
            about_a_device @ (3 | 5 | 6) => (Some(about_a_device), place(device)?),
            100.. => (None, None),
            other => (Some(other), None),
        };
        memory::advise(span(start, bytes), advice, place)
    })
}

/// Checks a hint on who will use managed memory. Every stream and the host always may.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamAttachMemAsync(
    stream: hipStream_t,
    start: *mut c_void,
    bytes: usize,
    flags: c_uint,
) -> hipError_t {
    boundary("hipStreamAttachMemAsync", || {
        Stream::find(stream)?;
        match flags {
            hipMemAttachGlobal | hipMemAttachHost | hipMemAttachSingle => {
                memory::require_managed(span(start, bytes.max(1)))
            }
            _ => Err(no_attachment(flags)),
        }
    })
}
