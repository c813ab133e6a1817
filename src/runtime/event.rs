//! Events: marks in a stream that can be awaited and timed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Home, Stream, note_failure};
use crate::device::platform::{Handle, Node};
use crate::device::{self};
use crate::error::{Error, Result};
use crate::registry::Registry;

static CREATED: Registry<Event> = Registry::new("event");

pub struct Event {
    home: Home,
    raw: device::Event,
    keeps_time: bool,
    recorded: AtomicBool,
}

impl Event {
    /// `flags` holds only bits on which HIP and CUDA agree.
    pub fn create(flags: u32, keeps_time: bool) -> Result<Handle> {
        let home = Home::current()?;
        let raw = home.device.create_event(flags)?;
        Ok(CREATED.add_as(raw.0.into(), Self { home, raw, keeps_time, recorded: false.into() }))
    }

    pub fn find(handle: impl Into<Handle>) -> Result<Arc<Self>> {
        CREATED.get(handle)
    }

    pub fn destroy(handle: Handle) -> Result<()> {
        CREATED.remove(handle).map(drop)
    }

    pub(super) fn destroy_all_on(ordinal: usize) {
        CREATED.remove_if(|event| event.home.ordinal == ordinal);
    }

    pub fn waiting_node(&self) -> Node {
        Node::WaitFor(self.raw)
    }

    pub fn recording_node(&self) -> Node {
        self.recorded.store(true, Ordering::Release);
        Node::Record(self.raw)
    }

    pub fn record(&self, stream: &Stream) -> Result<()> {
        // SAFETY: both live as long as the references.
        unsafe { self.home.device.record_event(self.raw, stream.raw) }?;
        self.recorded.store(true, Ordering::Release);
        Ok(())
    }

    /// Later work in the stream waits for this event.
    pub fn hold_back(&self, stream: &Stream) -> Result<()> {
        // SAFETY: both live as long as the references.
        unsafe { stream.device.wait_for_event(stream.raw, self.raw) }
    }

    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the event lives as long as `self`.
        unsafe { self.home.device.synchronize_event(self.raw) }
    }

    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the event lives as long as `self`.
        unsafe { self.home.device.event_is_done(self.raw) }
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
        unsafe { self.home.device.elapsed_ms(start.raw, self.raw) }.map(Some)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: we created the event, and this was its last user.
        note_failure("an event", unsafe { self.home.device.destroy_event(self.raw) });
    }
}
