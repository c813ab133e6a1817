//! Streams: those that a program creates, and the three that every program has.

use std::ffi::c_void;
use std::sync::Arc;

use super::Event;
use super::live::Live;
use crate::device::{self, Device};
use crate::error::Result;

/// The null, legacy and per-thread streams are the handles 0, 1 and 2, in HIP and in CUDA.
const LAST_BUILT_IN: usize = 2;

static CREATED: Live<Stream> = Live::new("stream");

pub struct Stream {
    pub(super) device: &'static dyn Device,
    pub(super) raw: device::Stream,
    pub flags: u32,
}

impl Stream {
    pub fn create(flags: u32) -> Result<*mut c_void> {
        let device = device::current()?;
        let raw = device.create_stream(flags)?;
        CREATED.insert(raw.0, Self { device, raw, flags });
        Ok(raw.0)
    }

    pub fn find(handle: *mut c_void) -> Result<Arc<Self>> {
        if handle.addr() > LAST_BUILT_IN {
            return CREATED.get(handle);
        }
        Ok(Arc::new(Self { device: device::current()?, raw: device::Stream(handle), flags: 0 }))
    }

    /// Work that is already queued still runs.
    pub fn destroy(handle: *mut c_void) -> Result<()> {
        CREATED.remove(handle).map(drop)
    }

    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.synchronize_stream(self.raw) }
    }

    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the stream lives as long as `self`.
        unsafe { self.device.stream_is_done(self.raw) }
    }

    pub fn wait_for(&self, event: &Event) -> Result<()> {
        // SAFETY: both live as long as the references.
        unsafe { self.device.wait_for_event(self.raw, event.raw) }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.raw.0.addr() <= LAST_BUILT_IN {
            return;
        }
        // SAFETY: we created the stream, and this was its last user.
        if let Err(error) = unsafe { self.device.destroy_stream(self.raw) } {
            log::warn!("a stream was not destroyed: {error}");
        }
    }
}
