//! The host as a device. Work is done when a call returns, so streams and events only keep books.

use std::alloc::Layout;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use parking_lot::Mutex;

use super::{Device, Event, Gpu, Kind, Limits, Memory, Rows, Stream};
use crate::error::{Error, Result};

/// What `hipMalloc` guarantees.
const ALIGNMENT: usize = 256;
const HUGE_PAGE: usize = 2 << 20;
/// The null stream, `hipStreamLegacy` and `hipStreamPerThread`.
const BUILT_IN_STREAMS: usize = 3;
/// `hipEventDisableTiming`.
const EVENT_WITHOUT_TIMING: u32 = 2;

/// The errors that HIP's own runtime gives for the same mistakes.
#[derive(Clone, Copy, Debug)]
enum Invalid {
    Value = 1,
    Device = 101,
    Handle = 400,
}

impl Invalid {
    fn unless(self, valid: bool, call: &'static str) -> Result<()> {
        if valid { Ok(()) } else { Err(self.error(call)) }
    }

    fn error(self, call: &'static str) -> Error {
        Error::Driver { call, code: self as i32, name: format!("hipErrorInvalid{self:?}") }
    }
}

#[derive(Clone, Copy)]
enum Clock {
    Disabled,
    Unrecorded,
    Recorded(Instant),
}

#[derive(Default)]
pub struct Host {
    emulator: Option<Arc<dyn Gpu>>,
    allocations: Mutex<BTreeMap<usize, Layout>>,
    streams: Mutex<BTreeSet<usize>>,
    events: Mutex<BTreeMap<usize, Clock>>,
}

impl Host {
    pub fn emulating(gpu: Arc<dyn Gpu>) -> Self {
        Self { emulator: Some(gpu), ..Self::default() }
    }

    fn check_stream(&self, stream: Stream, call: &'static str) -> Result<()> {
        let handle = stream.0.addr();
        let known = handle < BUILT_IN_STREAMS || self.streams.lock().contains(&handle);
        Invalid::Handle.unless(known, call)
    }

    fn clock(&self, event: Event, call: &'static str) -> Result<Clock> {
        self.events.lock().get(&event.0.addr()).copied().ok_or_else(|| Invalid::Handle.error(call))
    }

    /// The end of the allocation that holds `address`.
    fn allocation_end(&self, address: usize) -> Option<usize> {
        let allocations = self.allocations.lock();
        let end = allocations.range(..=address).next_back().map(|(base, size)| base + size.size());
        end.filter(|&end| end > address)
    }

    /// Refuses null, and a range that starts in one of our allocations and leaves it.
    fn check_range(&self, start: *const u8, bytes: usize, call: &'static str) -> Result<()> {
        let start = start.addr();
        let room = self.allocation_end(start).unwrap_or(isize::MAX as usize);
        Invalid::Value.unless(start != 0 && bytes <= room.saturating_sub(start), call)
    }
}

/// Never reused, so that a stale handle stays invalid.
fn new_handle() -> *mut c_void {
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 40);
    std::ptr::without_provenance_mut(NEXT.fetch_add(16, Ordering::Relaxed))
}

fn check_ordinal(ordinal: usize, call: &'static str) -> Result<()> {
    Invalid::Device.unless(ordinal == 0, call)
}

/// `pages` is a `sysconf` name.
fn memory_bytes(pages: i32) -> usize {
    // SAFETY: `sysconf` takes any name.
    unsafe { libc::sysconf(pages) as usize * libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

impl Device for Host {
    fn kind(&self) -> Kind {
        if self.emulator.is_some() { Kind::Emulated } else { Kind::Cpu }
    }

    fn gpu(&self) -> Result<Option<Arc<dyn Gpu>>> {
        Ok(self.emulator.clone())
    }

    fn count(&self) -> Result<usize> {
        Ok(1)
    }

    fn selected(&self) -> Result<usize> {
        Ok(0)
    }

    fn select(&self, ordinal: usize) -> Result<()> {
        check_ordinal(ordinal, "hipSetDevice")
    }

    fn name(&self, ordinal: usize) -> Result<String> {
        Ok(match self.limits(ordinal)? {
            Some(limits) => format!("Emulated GPU ({} lanes)", limits.warp_lanes),
            None => format!("CPU ({})", std::env::consts::ARCH),
        })
    }

    fn limits(&self, ordinal: usize) -> Result<Option<Limits>> {
        check_ordinal(ordinal, "hipGetDeviceProperties")?;
        Ok(self.emulator.as_ref().map(|gpu| *gpu.limits()))
    }

    fn total_memory(&self, ordinal: usize) -> Result<usize> {
        check_ordinal(ordinal, "hipDeviceTotalMem")?;
        Ok(memory_bytes(libc::_SC_PHYS_PAGES))
    }

    fn free_memory(&self) -> Result<usize> {
        Ok(memory_bytes(libc::_SC_AVPHYS_PAGES))
    }

    fn synchronize(&self) -> Result<()> {
        Ok(())
    }

    fn allocate(&self, _: Memory, bytes: usize) -> Result<*mut u8> {
        if bytes == 0 {
            return Ok(std::ptr::null_mut());
        }
        // Large strided transforms miss the TLB on every access unless their pages are huge.
        let huge = bytes >= 4 * HUGE_PAGE;
        // An overcommitting kernel would grant more than there is, and kill the process later.
        let layout = Layout::from_size_align(bytes, if huge { HUGE_PAGE } else { ALIGNMENT })
            .ok()
            .filter(|_| !huge || bytes <= memory_bytes(libc::_SC_PHYS_PAGES))
            .ok_or(Error::OutOfMemory(bytes))?;
        // SAFETY: the size is not zero.
        let pointer = unsafe { std::alloc::alloc(layout) };
        if pointer.is_null() {
            return Err(Error::OutOfMemory(bytes));
        }
        if huge {
            // SAFETY: the range is ours, and the advice changes no data.
            unsafe { libc::madvise(pointer.cast(), bytes, libc::MADV_HUGEPAGE) };
        }
        self.allocations.lock().insert(pointer.addr(), layout);
        Ok(pointer)
    }

    unsafe fn free(&self, _: Memory, pointer: *mut u8) -> Result<()> {
        if !pointer.is_null() {
            let layout = self.allocations.lock().remove(&pointer.addr());
            let layout = layout.ok_or_else(|| Invalid::Value.error("hipFree"))?;
            // SAFETY: `allocate` made it with this layout, and it was still live.
            unsafe { std::alloc::dealloc(pointer, layout) };
        }
        Ok(())
    }

    fn reaches(&self, pointer: *const u8) -> bool {
        self.allocation_end(pointer.addr()).is_some()
    }

    unsafe fn allocate_in_order(&self, bytes: usize, stream: Stream) -> Result<*mut u8> {
        self.check_stream(stream, "hipMallocAsync")?;
        self.allocate(Memory::Device, bytes)
    }

    unsafe fn free_in_order(&self, pointer: *mut u8, stream: Stream) -> Result<()> {
        self.check_stream(stream, "hipFreeAsync")?;
        // SAFETY: the caller's contract; no work is ever pending.
        unsafe { self.free(Memory::Device, pointer) }
    }

    unsafe fn copy(
        &self,
        to: *mut u8,
        from: *const u8,
        bytes: usize,
        stream: Stream,
    ) -> Result<()> {
        self.check_stream(stream, "hipMemcpy")?;
        if bytes > 0 {
            self.check_range(to, bytes, "hipMemcpy")?;
            self.check_range(from, bytes, "hipMemcpy")?;
            // SAFETY: the caller's contract.
            unsafe { to.copy_from(from, bytes) };
        }
        Ok(())
    }

    unsafe fn copy_rows(&self, rows: Rows, stream: Stream) -> Result<()> {
        self.check_stream(stream, "hipMemcpy2D")?;
        for (start, pitch) in [(rows.to.cast_const(), rows.to_pitch), (rows.from, rows.from_pitch)]
        {
            self.check_range(start, (rows.count - 1) * pitch + rows.bytes, "hipMemcpy2D")?;
        }
        // SAFETY: the caller's contract.
        rows.starts().for_each(|(to, from)| unsafe { to.copy_from(from, rows.bytes) });
        Ok(())
    }

    unsafe fn fill(&self, to: *mut u8, value: u8, bytes: usize, stream: Stream) -> Result<()> {
        self.check_stream(stream, "hipMemset")?;
        if bytes > 0 {
            self.check_range(to, bytes, "hipMemset")?;
            // SAFETY: the caller's contract.
            unsafe { to.write_bytes(value, bytes) };
        }
        Ok(())
    }

    fn create_stream(&self, _flags: u32) -> Result<Stream> {
        let handle = new_handle();
        self.streams.lock().insert(handle.addr());
        Ok(Stream(handle))
    }

    unsafe fn destroy_stream(&self, stream: Stream) -> Result<()> {
        Invalid::Handle.unless(self.streams.lock().remove(&stream.0.addr()), "hipStreamDestroy")
    }

    unsafe fn synchronize_stream(&self, stream: Stream) -> Result<()> {
        self.check_stream(stream, "hipStreamSynchronize")
    }

    unsafe fn stream_is_done(&self, stream: Stream) -> Result<bool> {
        self.check_stream(stream, "hipStreamQuery").map(|()| true)
    }

    unsafe fn wait_for_event(&self, stream: Stream, event: Event) -> Result<()> {
        self.check_stream(stream, "hipStreamWaitEvent")?;
        self.clock(event, "hipStreamWaitEvent").map(drop)
    }

    fn create_event(&self, flags: u32) -> Result<Event> {
        let clock =
            if flags & EVENT_WITHOUT_TIMING == 0 { Clock::Unrecorded } else { Clock::Disabled };
        let handle = new_handle();
        self.events.lock().insert(handle.addr(), clock);
        Ok(Event(handle))
    }

    unsafe fn destroy_event(&self, event: Event) -> Result<()> {
        let known = self.events.lock().remove(&event.0.addr()).is_some();
        Invalid::Handle.unless(known, "hipEventDestroy")
    }

    unsafe fn record_event(&self, event: Event, stream: Stream) -> Result<()> {
        self.check_stream(stream, "hipEventRecord")?;
        match self.events.lock().get_mut(&event.0.addr()) {
            None => return Err(Invalid::Handle.error("hipEventRecord")),
            Some(Clock::Disabled) => {}
            Some(clock) => *clock = Clock::Recorded(Instant::now()),
        }
        Ok(())
    }

    unsafe fn synchronize_event(&self, event: Event) -> Result<()> {
        self.clock(event, "hipEventSynchronize").map(drop)
    }

    unsafe fn event_is_done(&self, event: Event) -> Result<bool> {
        self.clock(event, "hipEventQuery").map(|_| true)
    }

    unsafe fn elapsed_ms(&self, start: Event, stop: Event) -> Result<f32> {
        const CALL: &str = "hipEventElapsedTime";
        match (self.clock(start, CALL)?, self.clock(stop, CALL)?) {
            // One of the two differences saturates to zero.
            (Clock::Recorded(start), Clock::Recorded(stop)) => {
                Ok(1e3 * ((stop - start).as_secs_f32() - (start - stop).as_secs_f32()))
            }
            _ => Err(Invalid::Handle.error(CALL)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code<T: std::fmt::Debug>(result: Result<T>) -> i32 {
        match result {
            Err(Error::Driver { code, .. }) => code,
            other => panic!("expected one of HIP's errors, got {other:?}"),
        }
    }

    #[test]
    fn an_allocation_is_aligned_bounded_and_freed_once() {
        let host = Host::default();
        for bytes in [1, 1000, 9 << 20] {
            let pointer = host.allocate(Memory::Device, bytes).unwrap();
            assert_eq!(pointer.addr() % 256, 0);
            // SAFETY: the host checks these ranges and pointers before it uses them.
            unsafe {
                host.fill(pointer, 7, bytes, Stream::NULL).unwrap();
                assert_eq!(code(host.fill(pointer, 9, bytes + 1, Stream::NULL)), 1);
                assert_eq!(*pointer.add(bytes - 1), 7);
                assert_eq!(code(host.free(Memory::Device, pointer.add(1))), 1);
                host.free(Memory::Device, pointer).unwrap();
                assert_eq!(code(host.free(Memory::Device, pointer)), 1);
            }
        }
    }

    #[test]
    fn more_than_the_machine_has_is_refused() {
        let host = Host::default();
        for bytes in [host.total_memory(0).unwrap() + 1, 1 << 60, usize::MAX] {
            assert_eq!(host.allocate(Memory::Pinned, bytes), Err(Error::OutOfMemory(bytes)));
        }
    }

    #[test]
    fn only_live_recorded_events_measure_time() {
        let host = Host::default();
        let stream = host.create_stream(0).unwrap();
        let [start, stop, untimed] = [0, 0, 2].map(|flags| host.create_event(flags).unwrap());
        // SAFETY: the host looks handles up and never dereferences them.
        unsafe {
            assert_eq!(code(host.elapsed_ms(start, stop)), 400);
            for event in [start, untimed, stop] {
                host.record_event(event, stream).unwrap();
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            assert!(host.elapsed_ms(start, stop).unwrap() >= 1.0);
            assert!(host.elapsed_ms(stop, start).unwrap() <= -1.0);
            assert_eq!(code(host.elapsed_ms(start, untimed)), 400);
            host.destroy_event(stop).unwrap();
            assert_eq!(code(host.synchronize_event(stop)), 400);
            host.destroy_stream(stream).unwrap();
            assert_eq!(code(host.record_event(start, stream)), 400);
            assert_eq!(code(host.destroy_stream(stream)), 400);
        }
    }
}
