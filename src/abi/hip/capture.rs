//! Recording a stream's work as a graph, in place of doing it.

use std::ffi::c_ulonglong;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::codes::hipError_t;
use super::graph::hipGraph_t;
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use super::{given, number, offer};
use crate::abi::boundary::out_param;
use crate::device::platform;
use crate::device::platform::CaptureStatus;
use crate::error::Result;
use crate::runtime::Stream;
use crate::runtime::graph::Graph;

/// Whose allocations and waits spoil a capture on a GPU: any thread's, this one's, or nobody's.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipStreamCaptureMode {
    hipStreamCaptureModeGlobal = 0,
    hipStreamCaptureModeThreadLocal = 1,
    hipStreamCaptureModeRelaxed = 2,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipStreamCaptureStatus {
    hipStreamCaptureStatusNone = 0,
    hipStreamCaptureStatusActive = 1,
    hipStreamCaptureStatusInvalidated = 2,
}

unsafe fn status_of(stream: hipStream_t, id: *mut c_ulonglong) -> Result<hipStreamCaptureStatus> {
    use hipStreamCaptureStatus::*;
    Ok(match Stream::find(stream)?.capture_status()? {
        CaptureStatus::None => hipStreamCaptureStatusNone,
        CaptureStatus::Invalidated => hipStreamCaptureStatusInvalidated,
        CaptureStatus::Active { id: serial } => {
            offer(id, serial);
            hipStreamCaptureStatusActive
        }
    })
}

/// Starts to record a stream, and any other that waits for an event recorded in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamBeginCapture(
    stream: hipStream_t,
    mode: MaybeUninit<hipStreamCaptureMode>,
) -> hipError_t {
    boundary("hipStreamBeginCapture", || Stream::find(stream)?.begin_capture(number(mode, 0..=2)?))
}

/// Gives what was recorded, or null if the capture was spoiled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamEndCapture(
    stream: hipStream_t,
    graph: *mut hipGraph_t,
) -> hipError_t {
    boundary("hipStreamEndCapture", || {
        let graph = out_param(graph, "graph")?.write(null_mut());
        Graph::captured(&*Stream::find(stream)?).map(|captured| *graph = captured.pointer())
    })
}

/// Tells whether a stream is being recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamIsCapturing(
    stream: hipStream_t,
    status: *mut hipStreamCaptureStatus,
) -> hipError_t {
    answer("hipStreamIsCapturing", status, || status_of(stream, null_mut()))
}

/// The same, and for an active capture a number that no other has. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipStreamGetCaptureInfo(
    stream: hipStream_t,
    status: *mut hipStreamCaptureStatus,
    id: *mut c_ulonglong,
) -> hipError_t {
    answer("hipStreamGetCaptureInfo", status, || status_of(stream, id))
}

/// Swaps this thread's mode with `mode`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipThreadExchangeStreamCaptureMode(
    mode: *mut MaybeUninit<hipStreamCaptureMode>,
) -> hipError_t {
    boundary("hipThreadExchangeStreamCaptureMode", || {
        let previous = platform()?.swap_capture_mode(number(*given(mode)?, 0..=2)?)?;
        mode.cast::<i32>().write(previous);
        Ok(())
    })
}
