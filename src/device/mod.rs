//! The one kind of device that serves this process: its memory, its streams and its kernels.

mod cache;
mod emulator;
mod facts;
mod gpu;
mod host;
mod image;
mod limits;
mod live;
pub mod platform;
mod reserved;
pub mod scheduler;
pub mod survey;
pub mod threads;
mod tour;
mod vendor;

use std::ffi::c_void;
use std::sync::Arc;

use once_cell::sync::{Lazy, OnceCell};

pub use cache::KernelStore;
pub use cache::survey_cache;
pub use facts::Facts;
pub use gpu::{Gpu, Kernel, KernelSource, Launch, Table};
pub use host::capture::{is_recording, queue};
pub use limits::Limits;
pub use live::Live;
pub use reserved::reserve;
pub use tour::Tour;
pub use vendor::file_of;
#[cfg(test)]
pub use vendor::{AmdResources, Compiler};

use self::emulator::Emulator;
use self::host::Host;
use self::platform::Platform;
use self::vendor::{Driver, VendorDevice};
use crate::error::{Error, Result};
use crate::settings::{self, DeviceChoice, Vendor};

/// No processor has more addresses for a program, so a span that is longer cannot be real.
pub const ADDRESS_SPACE_BYTES: usize = 1 << 56;

/// The vendor's own handle, so that a program's `cudaStream_t` or `hipStream_t` works as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Stream(pub *mut c_void);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Event(pub *mut c_void);

// SAFETY: both vendors allow a stream to be used from any thread.
unsafe impl Send for Stream {}
// SAFETY: as above.
unsafe impl Sync for Stream {}
// SAFETY: both vendors allow an event to be used from any thread.
unsafe impl Send for Event {}
// SAFETY: as above.
unsafe impl Sync for Event {}

impl Stream {
    pub const NULL: Self = Self(std::ptr::null_mut());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Amd,
    Nvidia,
    Cpu,
    Emulated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Device,
    Pinned,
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
    fn starts(self) -> impl Iterator<Item = (*mut u8, *const u8)> {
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
    /// Device memory that work queued on `stream` may use until `free_in_order`. Neither waits.
    unsafe fn allocate_in_order(&self, bytes: usize, stream: Stream) -> Result<*mut u8>;
    unsafe fn free_in_order(&self, pointer: *mut u8, stream: Stream) -> Result<()>;
    /// Copies in any direction, in stream order.
    unsafe fn copy(&self, to: *mut u8, from: *const u8, bytes: usize, stream: Stream)
    -> Result<()>;
    /// The same for rows, of which there is at least one.
    unsafe fn copy_rows(&self, rows: Rows, stream: Stream) -> Result<()>;
    unsafe fn fill(&self, to: *mut u8, value: u8, bytes: usize, stream: Stream) -> Result<()>;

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

/// Set as a program loads if it has kernels that were compiled for the host: their warps' size.
pub static HOST_KERNEL_LANES: OnceCell<usize> = OnceCell::new();

/// The device that `ANYROC_DEVICE` selects, opened on first use.
pub fn current() -> Result<&'static dyn Device> {
    Ok(platform()?)
}

/// The same device, as our HIP runtime sees it.
pub fn platform() -> Result<&'static dyn Platform> {
    // Never dropped, so that calls from a program's exit handlers still find it.
    static CURRENT: Lazy<Result<Box<dyn Platform>>> = Lazy::new(|| {
        let device = settings::device().and_then(open).map_err(|error| {
            log::error!("{error}");
            Error::NoDevice(error.to_string())
        })?;
        log::info!("running on {}", device.name(device.selected()?)?);
        Ok(device)
    });
    CURRENT.as_deref().map_err(Error::clone)
}

/// `rocm/include` of the tree from which this library was loaded.
pub fn installed_headers() -> Result<std::path::PathBuf> {
    let library = vendor::file_of(installed_headers as *const c_void)?;
    Ok(library.with_file_name("../rocm/include"))
}

fn open(choice: DeviceChoice) -> Result<Box<dyn Platform>> {
    let open_driver = |vendor| {
        Driver::open(vendor).map_err(|error| Error::NoDevice(format!("no {vendor} GPU: {error}")))
    };
    let driver = match choice {
        DeviceChoice::Auto if HOST_KERNEL_LANES.get().is_some() => None,
        DeviceChoice::Auto => [Vendor::Amd, Vendor::Nvidia].into_iter().find_map(|vendor| {
            open_driver(vendor).inspect_err(|error| log::debug!("{error}")).ok()
        }),
        DeviceChoice::Gpu(vendor) => Some(open_driver(vendor)?),
        DeviceChoice::Cpu => None,
        DeviceChoice::Emulated(Vendor::Amd) => return Ok(Box::new(emulate(Limits::AMD)?)),
        DeviceChoice::Emulated(Vendor::Nvidia) => return Ok(Box::new(emulate(Limits::NVIDIA)?)),
    };
    // With a GPU found there is no falling back: the CPU would be handed the GPU's pointers.
    Ok(match driver {
        Some(driver) => Box::new(VendorDevice::new(driver)?),
        None => Box::new(Host::new(None, settings::device_count()?)),
    })
}

fn emulate(limits: Limits) -> Result<Host> {
    Ok(Host::new(Some(Arc::new(Emulator::new(limits)?)), settings::device_count()?))
}

/// The emulated device with these limits, whatever the environment selects.
#[cfg(test)]
pub fn emulated(limits: Limits) -> (&'static dyn Device, Arc<dyn Gpu>) {
    static DEVICES: Lazy<parking_lot::Mutex<std::collections::HashMap<Limits, &Host>>> =
        Lazy::new(Default::default);
    let device = *DEVICES
        .lock()
        .entry(limits)
        .or_insert_with(|| Box::leak(Box::new(emulate(limits).unwrap())));
    (device, device.gpu().unwrap().unwrap())
}
