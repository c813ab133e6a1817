//! Streams.

use std::ffi::{c_int, c_uint, c_void};

use super::codes::hipError_t;
use super::status::{answer, boundary, poll};
use super::{check_flags, offer};
use crate::abi::boundary::guard;
use crate::device::platform;
use crate::device::platform::{CaptureStatus, HostCall, Operation};
use crate::error::{Error, Refusal, Result};
use crate::runtime::Stream;

pub struct ihipStream_t;
pub type hipStream_t = *mut ihipStream_t;

pub const hipStreamDefault: c_uint = 0;
/// The stream does not wait for the null stream, nor the null stream for it.
pub const hipStreamNonBlocking: c_uint = 1;

pub type hipHostFn_t = Option<unsafe extern "C" fn(data: *mut c_void)>;
pub type hipStreamCallback_t =
    Option<unsafe extern "C" fn(stream: hipStream_t, status: hipError_t, data: *mut c_void)>;

fn create(flags: c_uint, priority: c_int) -> Result<hipStream_t> {
    check_flags(flags, hipStreamNonBlocking)?;
    Ok(Stream::create(flags, priority)?.pointer())
}

fn no_function() -> Error {
    Error::Argument("the function is null".into())
}

pub(super) fn host_call(function: hipHostFn_t, data: *mut c_void) -> Result<Operation> {
    Ok(Operation::Call(HostCall { function: function.ok_or_else(no_function)?, data }))
}

/// Creates a stream with `hipStreamDefault`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamCreate(stream: *mut hipStream_t) -> hipError_t {
    answer("hipStreamCreate", stream, || create(hipStreamDefault, 0))
}

/// Creates a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamCreateWithFlags(
    stream: *mut hipStream_t,
    flags: c_uint,
) -> hipError_t {
    answer("hipStreamCreateWithFlags", stream, || create(flags, 0))
}

/// Creates a stream. A priority outside the device's range becomes the nearest within it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamCreateWithPriority(
    stream: *mut hipStream_t,
    flags: c_uint,
    priority: c_int,
) -> hipError_t {
    answer("hipStreamCreateWithPriority", stream, || create(flags, priority))
}

/// Gives the range of priorities, where the greatest is the smallest number. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipDeviceGetStreamPriorityRange(
    least: *mut c_int,
    greatest: *mut c_int,
) -> hipError_t {
    boundary("hipDeviceGetStreamPriorityRange", || {
        let range = platform()?.priorities()?;
        offer(least, range[0]);
        offer(greatest, range[1]);
        Ok(())
    })
}

/// Destroys a stream. Work that is already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamDestroy(stream: hipStream_t) -> hipError_t {
    boundary("hipStreamDestroy", || Stream::destroy(stream.into()))
}

/// Gives the flags with which a stream was created.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamGetFlags(
    stream: hipStream_t,
    flags: *mut c_uint,
) -> hipError_t {
    answer("hipStreamGetFlags", flags, || Ok(Stream::find(stream)?.flags))
}

/// Waits for all work in a stream.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamSynchronize(stream: hipStream_t) -> hipError_t {
    boundary("hipStreamSynchronize", || Stream::find(stream)?.synchronize())
}

/// Returns `hipErrorNotReady` while a stream has work left.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipStreamQuery(stream: hipStream_t) -> hipError_t {
    poll("hipStreamQuery", || Stream::find(stream)?.is_done())
}

/// Gives a stream's priority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamGetPriority(
    stream: hipStream_t,
    priority: *mut c_int,
) -> hipError_t {
    answer("hipStreamGetPriority", priority, || Ok(Stream::find(stream)?.priority))
}

/// Gives the ordinal of a stream's device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamGetDevice(
    stream: hipStream_t,
    device: *mut c_int,
) -> hipError_t {
    answer("hipStreamGetDevice", device, || Ok(Stream::find(stream)?.ordinal()? as c_int))
}

/// Returns the ordinal of a stream's device, or -1 for a stream that is not valid.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGetStreamDeviceId(stream: hipStream_t) -> c_int {
    guard("hipGetStreamDeviceId", || Stream::find(stream)?.ordinal()).map_or(-1, |it| it as c_int)
}

/// Calls a function on the host in stream order. It may not call the runtime.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipLaunchHostFunc(
    stream: hipStream_t,
    function: hipHostFn_t,
    data: *mut c_void,
) -> hipError_t {
    boundary("hipLaunchHostFunc", || Stream::find(stream)?.queue(host_call(function, data)?))
}

/// Like `hipLaunchHostFunc`, but it cannot be captured. `flags` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamAddCallback(
    stream: hipStream_t,
    callback: hipStreamCallback_t,
    data: *mut c_void,
    flags: c_uint,
) -> hipError_t {
    type Pending = Box<dyn FnOnce()>;
    unsafe extern "C" fn call_once(pending: *mut c_void) {
        Box::from_raw(pending.cast::<Pending>())();
    }
    boundary("hipStreamAddCallback", || {
        check_flags(flags, 0)?;
        let (stream_found, callback) = (Stream::find(stream)?, callback.ok_or_else(no_function)?);
        if stream_found.capture_status()? != CaptureStatus::None {
            return Err(Refusal::CaptureUnsupported.because("a callback runs only once"));
        }
        let pending: Pending = Box::new(move || callback(stream, hipError_t::hipSuccess, data));
        let pending = Box::into_raw(Box::new(pending));
        let queued = stream_found.queue(host_call(Some(call_once), pending.cast())?);
        queued.inspect_err(|_| drop(Box::from_raw(pending)))
    })
}
