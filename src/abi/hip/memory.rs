//! Allocating, copying and filling.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::Arc;

use super::check_flags;
use super::codes::hipError_t;
use super::status::boundary;
use super::stream::hipStream_t;
use crate::abi::boundary::{CEnum, decode, out_param};
use crate::device::Memory;
use crate::error::{Error, Result};
use crate::runtime::{Stream, memory};

pub const hipHostMallocDefault: c_uint = 0;
pub const hipHostMallocPortable: c_uint = 1;
pub const hipHostMallocMapped: c_uint = 2;
pub const hipHostMallocWriteCombined: c_uint = 4;
pub const hipHostMallocNumaUser: c_uint = 0x2000_0000;
pub const hipHostMallocCoherent: c_uint = 0x4000_0000;
pub const hipHostMallocNonCoherent: c_uint = 0x8000_0000;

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

impl CEnum for hipMemcpyKind {
    const NAME: &str = "hipMemcpyKind";
    const ALL: &[Self] = &[
        Self::hipMemcpyHostToHost,
        Self::hipMemcpyHostToDevice,
        Self::hipMemcpyDeviceToHost,
        Self::hipMemcpyDeviceToDevice,
        Self::hipMemcpyDefault,
        Self::hipMemcpyDeviceToDeviceNoCU,
    ];

    fn value(self) -> i32 {
        self as i32
    }
}

/// The flags are hints: all pinned memory is portable, mapped and coherent.
fn pinned(flags: c_uint) -> Result<Memory> {
    const PLACEMENT: c_uint = hipHostMallocPortable
        | hipHostMallocMapped
        | hipHostMallocWriteCombined
        | hipHostMallocNumaUser;
    const COHERENCE: c_uint = hipHostMallocCoherent | hipHostMallocNonCoherent;
    check_flags(flags, hipHostMallocDefault | PLACEMENT | COHERENCE)?;
    if flags & COHERENCE == COHERENCE {
        return Err(Error::Argument("memory cannot be both coherent and not".into()));
    }
    Ok(Memory::Pinned)
}

/// # Safety
/// `pointer` is null or valid for one write.
unsafe fn allocate(pointer: *mut *mut c_void, kind: Memory, bytes: usize) -> Result<()> {
    // SAFETY: the caller's contract.
    let pointer = unsafe { out_param(pointer, "pointer") }?.write(null_mut());
    *pointer = memory::allocate(kind, bytes)?.cast();
    Ok(())
}

/// Queues a copy, and returns the stream for the callers that wait.
///
/// # Safety
/// As for `hipMemcpyAsync`.
unsafe fn copy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> Result<Arc<Stream>> {
    // SAFETY: the caller's contract.
    unsafe { decode(kind) }.map_err(|error| Error::Direction(error.to_string()))?;
    let stream = Stream::find(stream.cast())?;
    // SAFETY: the caller's contract.
    unsafe { memory::copy(to.cast(), from.cast(), bytes, &stream) }?;
    Ok(stream)
}

/// Queues a fill, and returns the stream for the caller that waits.
///
/// # Safety
/// As for `hipMemsetAsync`.
unsafe fn fill(
    to: *mut c_void,
    value: c_int,
    bytes: usize,
    stream: hipStream_t,
) -> Result<Arc<Stream>> {
    let stream = Stream::find(stream.cast())?;
    // SAFETY: the caller's contract.
    unsafe { memory::fill(to.cast(), value as u8, bytes, &stream) }?;
    Ok(stream)
}

/// Allocates device memory. Zero bytes, or too many, give a null pointer.
///
/// # Safety
/// `pointer` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMalloc(pointer: *mut *mut c_void, bytes: usize) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMalloc", || unsafe { allocate(pointer, Memory::Device, bytes) })
}

/// Allocates pinned host memory, which the device can reach too.
///
/// # Safety
/// `pointer` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipHostMalloc(
    pointer: *mut *mut c_void,
    bytes: usize,
    flags: c_uint,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipHostMalloc", || unsafe { allocate(pointer, pinned(flags)?, bytes) })
}

/// Waits for the device, then frees device memory. Null is allowed.
///
/// # Safety
/// The memory is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipFree(pointer: *mut c_void) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipFree", || unsafe { memory::free(pointer.cast()) })
}

/// Waits for the device, then frees pinned memory. Null is allowed.
///
/// # Safety
/// The memory is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipHostFree(pointer: *mut c_void) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipHostFree", || unsafe { memory::free(pointer.cast()) })
}

/// Copies in the null stream, and waits.
///
/// # Safety
/// Host memory is valid for `bytes`; `kind` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMemcpy", || unsafe { copy(to, from, bytes, kind, null_mut())?.synchronize() })
}

/// Copies in a stream, and waits.
///
/// # Safety
/// Host memory is valid for `bytes`; `kind` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyWithStream(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMemcpyWithStream", || unsafe {
        copy(to, from, bytes, kind, stream)?.synchronize()
    })
}

/// Copies in a stream. Waits only if the host memory is not pinned.
///
/// # Safety
/// Host memory is valid for `bytes`; `kind` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyAsync(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMemcpyAsync", || unsafe { copy(to, from, bytes, kind, stream).map(drop) })
}

/// Sets device or pinned memory to the low byte of `value` in the null stream, and waits.
///
/// # Safety
/// Nothing else uses the range meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset(
    to: *mut c_void,
    value: c_int,
    bytes: usize,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMemset", || unsafe { fill(to, value, bytes, null_mut())?.synchronize() })
}

/// Sets device or pinned memory to the low byte of `value` in a stream.
///
/// # Safety
/// Nothing else uses the range meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemsetAsync(
    to: *mut c_void,
    value: c_int,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    // SAFETY: the caller's contract.
    boundary("hipMemsetAsync", || unsafe { fill(to, value, bytes, stream).map(drop) })
}
