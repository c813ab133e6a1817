//! Events: marks in a stream that can be awaited and timed.

use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Stream;
use super::live::Live;
use crate::device::{self, Device};
use crate::error::{Error, Result};

static CREATED: Live<Event> = Live::new("event");

pub struct Event {
    device: &'static dyn Device,
    pub(super) raw: device::Event,
    keeps_time: bool,
    recorded: AtomicBool,
}

impl Event {
    /// `flags` holds only bits on which HIP and CUDA agree.
    pub fn create(flags: u32, keeps_time: bool) -> Result<*mut c_void> {
        let device = device::current()?;
        let raw = device.create_event(flags)?;
        CREATED.insert(raw.0, Self { device, raw, keeps_time, recorded: AtomicBool::new(false) });
        Ok(raw.0)
    }

    pub fn find(handle: *mut c_void) -> Result<Arc<Self>> {
        CREATED.get(handle)
    }

    pub fn destroy(handle: *mut c_void) -> Result<()> {
        CREATED.remove(handle).map(drop)
    }

    pub fn record(&self, stream: &Stream) -> Result<()> {
        // SAFETY: both live as long as the references.
        unsafe { self.device.record_event(self.raw, stream.raw) }?;
        self.recorded.store(true, Ordering::Release);
        Ok(())
    }

    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the event lives as long as `self`.
        unsafe { self.device.synchronize_event(self.raw) }
    }

    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the event lives as long as `self`.
        unsafe { self.device.event_is_done(self.raw) }
    }

    /// Milliseconds from `start` to this event, or `None` until both have happened.
    pub fn ms_since(&self, start: &Self) -> Result<Option<f32>> {
        let has_time = |event: &Self| event.keeps_time && event.recorded.load(Ordering::Acquire);
        if !has_time(start) || !has_time(self) {
            return Err(Error::Untimed);
        }
        if !start.is_done()? || !self.is_done()? {
            return Ok(None);
        }
        // SAFETY: both live as long as the references.
        unsafe { self.device.elapsed_ms(start.raw, self.raw) }.map(Some)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: we created the event, and this was its last user.
        if let Err(error) = unsafe { self.device.destroy_event(self.raw) } {
            log::warn!("an event was not destroyed: {error}");
        }
    }
}
