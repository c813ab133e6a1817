//! Events.

use std::ffi::c_uint;

use super::check_flags;
use super::codes::hipError_t;
use super::status::{answer, boundary, poll};
use super::stream::hipStream_t;
use crate::abi::boundary::out_param;
use crate::error::{Error, Result};
use crate::runtime::{Event, Stream};

pub struct ihipEvent_t;
pub type hipEvent_t = *mut ihipEvent_t;

pub const hipEventDefault: c_uint = 0;
pub const hipEventBlockingSync: c_uint = 1;
pub const hipEventDisableTiming: c_uint = 2;
pub const hipEventInterprocess: c_uint = 4;
pub const hipEventDisableSystemFence: c_uint = 0x2000_0000;
pub const hipEventReleaseToDevice: c_uint = 0x4000_0000;
pub const hipEventReleaseToSystem: c_uint = 0x8000_0000;

fn create(flags: c_uint) -> Result<hipEvent_t> {
    const PORTABLE: c_uint = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess;
    // Each allows a fence no stronger than the one that our events always have.
    const FENCES: c_uint =
        hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    check_flags(flags, PORTABLE | FENCES)?;
    let keeps_time = flags & hipEventDisableTiming == 0;
    if keeps_time && flags & hipEventInterprocess != 0 {
        return Err(Error::Argument("hipEventInterprocess needs hipEventDisableTiming".into()));
    }
    Ok(Event::create(flags & PORTABLE, keeps_time)?.pointer())
}

/// Creates an event with `hipEventDefault`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipEventCreate(event: *mut hipEvent_t) -> hipError_t {
    answer("hipEventCreate", event, || create(hipEventDefault))
}

/// Creates an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipEventCreateWithFlags(
    event: *mut hipEvent_t,
    flags: c_uint,
) -> hipError_t {
    answer("hipEventCreateWithFlags", event, || create(flags))
}

/// Destroys an event, without waiting for it.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipEventDestroy(event: hipEvent_t) -> hipError_t {
    boundary("hipEventDestroy", || Event::destroy(event.into()))
}

/// Makes an event stand for all work now in a stream.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipEventRecord(event: hipEvent_t, stream: hipStream_t) -> hipError_t {
    boundary("hipEventRecord", || Event::find(event)?.record(&*Stream::find(stream)?))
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
        let stream = Stream::find(stream)?;
        Event::find(event)?.hold_back(&stream)
    })
}

/// Waits for an event. One that was never recorded counts as having happened.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipEventSynchronize(event: hipEvent_t) -> hipError_t {
    boundary("hipEventSynchronize", || Event::find(event)?.synchronize())
}

/// Returns `hipErrorNotReady` until an event has happened.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipEventQuery(event: hipEvent_t) -> hipError_t {
    poll("hipEventQuery", || Event::find(event)?.is_done())
}

/// Gives the milliseconds between two recorded events, or `hipErrorNotReady`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipEventElapsedTime(
    ms: *mut f32,
    start: hipEvent_t,
    stop: hipEvent_t,
) -> hipError_t {
    poll("hipEventElapsedTime", || {
        let ms = out_param(ms, "ms")?;
        let (start, stop) = (Event::find(start)?, Event::find(stop)?);
        Ok(stop.ms_since(&start)?.map(|elapsed| ms.write(elapsed)).is_some())
    })
}
