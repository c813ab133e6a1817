//! Streams.

use std::ffi::c_uint;

use super::check_flags;
use super::codes::hipError_t;
use super::event::hipEvent_t;
use super::status::{answer, boundary, poll};
use crate::runtime::{Event, Stream};

pub struct ihipStream_t;
pub type hipStream_t = *mut ihipStream_t;

pub const hipStreamDefault: c_uint = 0;
/// The stream does not wait for the null stream, nor the null stream for it.
pub const hipStreamNonBlocking: c_uint = 1;

/// Creates a stream with `hipStreamDefault`.
///
/// # Safety
/// `stream` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamCreate(stream: *mut hipStream_t) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipStreamCreate", stream, || Ok(Stream::create(hipStreamDefault)?.cast())) }
}

/// Creates a stream.
///
/// # Safety
/// `stream` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamCreateWithFlags(
    stream: *mut hipStream_t,
    flags: c_uint,
) -> hipError_t {
    let create = || {
        check_flags(flags, hipStreamNonBlocking)?;
        Ok(Stream::create(flags)?.cast())
    };
    // SAFETY: the caller's contract.
    unsafe { answer("hipStreamCreateWithFlags", stream, create) }
}

/// Destroys a stream. Work that is already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamDestroy(stream: hipStream_t) -> hipError_t {
    boundary("hipStreamDestroy", || Stream::destroy(stream.cast()))
}

/// Gives the flags with which a stream was created.
///
/// # Safety
/// `flags` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamGetFlags(
    stream: hipStream_t,
    flags: *mut c_uint,
) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipStreamGetFlags", flags, || Ok(Stream::find(stream.cast())?.flags)) }
}

/// Waits for all work in a stream.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamSynchronize(stream: hipStream_t) -> hipError_t {
    boundary("hipStreamSynchronize", || Stream::find(stream.cast())?.synchronize())
}

/// Returns `hipErrorNotReady` while a stream has work left.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamQuery(stream: hipStream_t) -> hipError_t {
    poll("hipStreamQuery", || Stream::find(stream.cast())?.is_done())
}

/// Holds later work in a stream until an event has happened. `flags` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamWaitEvent(
    stream: hipStream_t,
    event: hipEvent_t,
    flags: c_uint,
) -> hipError_t {
    boundary("hipStreamWaitEvent", || {
        check_flags(flags, 0)?;
        Stream::find(stream.cast())?.wait_for(&*Event::find(event.cast())?)
    })
}
