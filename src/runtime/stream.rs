//! Streams: those that a program creates, and the three that every program has.

use std::sync::Arc;

use super::{Home, note_failure};
use crate::device::platform::{CaptureStatus, Handle, Operation, Platform};
use crate::device::{self};
use crate::error::Result;
use crate::registry::Registry;

/// The null, legacy and per-thread streams are the handles 0, 1 and 2, in HIP and in CUDA.
const LAST_BUILT_IN: Handle = Handle(2);

/// The handles are the device's own, which the math libraries pass straight on.
static CREATED: Registry<Stream> = Registry::new("stream");

pub struct Stream {
    pub(super) device: &'static dyn Platform,
    pub(super) raw: device::Stream,
    /// A built-in stream is on whichever device its thread has chosen.
    ordinal: Option<usize>,
    pub flags: u32,
    pub priority: i32,
}

impl Stream {
    /// A priority beyond the device's range becomes the nearest within it.
    pub fn create(flags: u32, priority: i32) -> Result<Handle> {
        let Home { device, ordinal } = Home::current()?;
        let [least, greatest] = device.priorities()?;
        let priority = priority.clamp(greatest, least);
        let raw = device.create_stream_with_priority(flags, priority)?;
        let stream = Self { device, raw, ordinal: Some(ordinal), flags, priority };
        Ok(CREATED.add_as(raw.0.into(), stream))
    }

    pub fn find(handle: impl Into<Handle>) -> Result<Arc<Self>> {
        let handle = handle.into();
        if handle > LAST_BUILT_IN {
            return CREATED.get(handle);
        }
        let (device, raw) = (device::platform()?, device::Stream(handle.pointer()));
        Ok(Arc::new(Self { device, raw, ordinal: None, flags: 0, priority: 0 }))
    }

    /// Work that is already queued still runs.
    pub fn destroy(handle: Handle) -> Result<()> {
        CREATED.remove(handle).map(drop)
    }

    pub(super) fn destroy_all_on(ordinal: usize) {
        CREATED.remove_if(|stream| stream.ordinal == Some(ordinal));
    }

    pub fn ordinal(&self) -> Result<usize> {
        self.ordinal.map_or_else(|| self.device.selected(), Ok)
    }

    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.synchronize_stream(self.raw) }
    }

    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.stream_is_done(self.raw) }
    }

    /// # Safety
    /// What the operation refers to is valid, on any thread, until it has run.
    pub unsafe fn queue(&self, operation: Operation) -> Result<()> {
        // SAFETY: the caller's contract, and the stream lives as long as `self`.
        unsafe { self.device.queue(operation, self.raw) }
    }

    pub fn begin_capture(&self, mode: i32) -> Result<()> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.begin_capture(self.raw, mode) }
    }

    pub fn capture_status(&self) -> Result<CaptureStatus> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.capture_status(self.raw) }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.ordinal.is_some() {
            // SAFETY: we created the stream, and this was its last user.
            note_failure("a stream", unsafe { self.device.destroy_stream(self.raw) });
        }
    }
}
