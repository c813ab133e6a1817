//! What the libraries need of a device: its memory, its streams and its events.

use std::sync::Arc;

use super::gpu::Gpu;
use super::limits::Limits;
use super::stream::{Event, Stream};
use crate::error::{Error, Result};

/// No processor has more addresses for a program, so a span that is longer cannot be real.
pub const ADDRESS_SPACE_BYTES: usize = 1 << 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Amd,
    Nvidia,
    Cpu,
    Emulated,
}

impl Kind {
    /// As `ANYROC_DEVICE` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Amd => "amd",
            Self::Nvidia => "nvidia",
            Self::Cpu => "cpu",
            Self::Emulated => "emulated",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Device,
    Pinned,
}

/// Where the memory at an address is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Residence {
    Pageable,
    Pinned,
    /// It moves to whichever uses it.
    Managed,
    Device,
}

impl Residence {
    pub fn is_on_host(self) -> bool {
        matches!(self, Self::Pageable | Self::Pinned)
    }
}

/// A copy of `count` rows of `bytes` each. A pitch is the distance between rows' starts, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub to: *mut u8,
    pub to_pitch: usize,
    pub from: *const u8,
    pub from_pitch: usize,
    pub bytes: usize,
    pub count: usize,
}

impl Rows {
    pub fn one(to: *mut u8, from: *const u8, bytes: usize) -> Self {
        Self { to, to_pitch: bytes, from, from_pitch: bytes, bytes, count: 1 }
    }

    /// Where each row goes, and where it comes from.
    pub(super) fn starts(self) -> impl Iterator<Item = (*mut u8, *const u8)> {
        let Self { to, to_pitch, from, from_pitch, count, .. } = self;
        (0..count).map(move |i| (to.wrapping_add(i * to_pitch), from.wrapping_add(i * from_pitch)))
    }
}

/// Unsafe methods require pointers, streams and events that are live on this device.
pub trait Device: Send + Sync {
    fn kind(&self) -> Kind;
    /// The calling thread's GPU, or `None` where work runs as host code.
    fn gpu(&self) -> Result<Option<Arc<dyn Gpu>>>;

    fn count(&self) -> Result<usize>;
    /// Checks the number by which a program names a device.
    fn index(&self, ordinal: i32) -> Result<usize> {
        let count = self.count()?;
        let index = usize::try_from(ordinal).ok().filter(|&index| index < count);
        index.ok_or(Error::Ordinal { ordinal, count })
    }
    fn selected(&self) -> Result<usize>;
    fn select(&self, ordinal: usize) -> Result<()>;
    fn name(&self, ordinal: usize) -> Result<String>;
    /// `None` on the CPU.
    fn limits(&self, ordinal: usize) -> Result<Option<Limits>>;
    fn total_memory(&self, ordinal: usize) -> Result<usize>;
    fn free_memory(&self) -> Result<usize>;
    fn synchronize(&self) -> Result<()>;

    fn allocate(&self, memory: Memory, bytes: usize) -> Result<*mut u8>;
    unsafe fn free(&self, memory: Memory, pointer: *mut u8) -> Result<()>;
    /// Whether this is an address in device or pinned memory.
    fn reaches(&self, pointer: *const u8) -> bool;
    /// The host counts all that it has allocated as the device's.
    fn residence(&self, pointer: *const u8) -> Residence {
        if self.reaches(pointer) { Residence::Device } else { Residence::Pageable }
    }
    /// Device memory that work queued on `stream` may use until `free_in_order`. Neither waits,
    /// except on AMD to free what is too much to keep.
    unsafe fn allocate_in_order(&self, bytes: usize, stream: Stream) -> Result<*mut u8>;
    unsafe fn free_in_order(&self, pointer: *mut u8, stream: Stream) -> Result<()>;
    /// Copies in any direction, in stream order. Pageable memory is the caller's again on return.
    unsafe fn copy(&self, to: *mut u8, from: *const u8, bytes: usize, stream: Stream)
    -> Result<()>;
    /// The same for rows, of which there is at least one.
    unsafe fn copy_rows(&self, rows: Rows, stream: Stream) -> Result<()>;

    fn create_stream(&self, flags: u32) -> Result<Stream>;
    unsafe fn destroy_stream(&self, stream: Stream) -> Result<()>;
    unsafe fn synchronize_stream(&self, stream: Stream) -> Result<()>;
    unsafe fn stream_is_done(&self, stream: Stream) -> Result<bool>;
    unsafe fn wait_for_event(&self, stream: Stream, event: Event) -> Result<()>;

    fn create_event(&self, flags: u32) -> Result<Event>;
    unsafe fn destroy_event(&self, event: Event) -> Result<()>;
    unsafe fn record_event(&self, event: Event, stream: Stream) -> Result<()>;
    unsafe fn synchronize_event(&self, event: Event) -> Result<()>;
    unsafe fn event_is_done(&self, event: Event) -> Result<bool>;
    unsafe fn elapsed_ms(&self, start: Event, stop: Event) -> Result<f32>;
}
