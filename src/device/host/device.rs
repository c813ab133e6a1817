//! The host as the libraries use it.

use std::sync::Arc;

use super::machine::Host;
use super::stream::{self, SELECTED_DEVICE, StreamId};
use super::{blocks, capture, check_range, event, memory, operation, order, pages};
use crate::device::platform::Operation;
use crate::device::{Device, Event, Gpu, Kind, Limits, Memory, Rows, Stream};
use crate::error::Result;

#[expect(clippy::undocumented_unsafe_blocks, reason = "each rests on the trait's contract alone")]
impl Device for Host {
    fn kind(&self) -> Kind {
        if self.emulator.is_some() { Kind::Emulated } else { Kind::Cpu }
    }

    fn gpu(&self) -> Result<Option<Arc<dyn Gpu>>> {
        Ok(self.emulator.clone())
    }

    fn count(&self) -> Result<usize> {
        Ok(self.count)
    }

    fn selected(&self) -> Result<usize> {
        Ok(SELECTED_DEVICE.get())
    }

    fn select(&self, ordinal: usize) -> Result<()> {
        self.check_ordinal(ordinal).map(|()| SELECTED_DEVICE.set(ordinal))
    }

    fn name(&self, ordinal: usize) -> Result<String> {
        Ok(match self.limits(ordinal)? {
            Some(limits) => format!("Emulated GPU ({} lanes)", limits.warp_lanes),
            None => format!("CPU ({})", std::env::consts::ARCH),
        })
    }

    fn limits(&self, ordinal: usize) -> Result<Option<Limits>> {
        self.check_ordinal(ordinal)?;
        Ok(self.emulator.as_ref().map(|gpu| *gpu.limits()))
    }

    fn total_memory(&self, ordinal: usize) -> Result<usize> {
        self.check_ordinal(ordinal)?;
        Ok(pages::total_bytes())
    }

    fn free_memory(&self) -> Result<usize> {
        Ok(pages::free_bytes())
    }

    fn synchronize(&self) -> Result<()> {
        order::wait(|stream| stream.device == SELECTED_DEVICE.get())
    }

    fn allocate(&self, _: Memory, bytes: usize) -> Result<*mut u8> {
        memory::allocate(bytes, None, Stream::AT_ONCE)
    }

    unsafe fn free(&self, _: Memory, pointer: *mut u8) -> Result<()> {
        memory::free(pointer)
    }

    fn reaches(&self, pointer: *const u8) -> bool {
        blocks::room_at(pointer).is_some()
    }

    unsafe fn allocate_in_order(&self, bytes: usize, stream: Stream) -> Result<*mut u8> {
        memory::allocate(bytes, None, stream)
    }

    unsafe fn free_in_order(&self, pointer: *mut u8, stream: Stream) -> Result<()> {
        unsafe { memory::free_in_order(pointer, stream) }
    }

    unsafe fn copy(
        &self,
        to: *mut u8,
        from: *const u8,
        bytes: usize,
        stream: Stream,
    ) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        unsafe { self.copy_rows(Rows::one(to, from, bytes), stream) }
    }

    unsafe fn copy_rows(&self, rows: Rows, stream: Stream) -> Result<()> {
        check_range("the destination", rows.to, (rows.count - 1) * rows.to_pitch + rows.bytes)?;
        check_range("the source", rows.from, (rows.count - 1) * rows.from_pitch + rows.bytes)?;
        unsafe { operation::queue(Operation::Copy(rows.into()), stream) }?;
        // Pageable memory is the caller's again on return.
        let is_pinned = || self.reaches(rows.to) && self.reaches(rows.from);
        if order::ahead_of(stream).is_empty() || capture::is_recording(stream) || is_pinned() {
            return Ok(());
        }
        unsafe { self.synchronize_stream(stream) }
    }

    fn create_stream(&self, flags: u32) -> Result<Stream> {
        Ok(stream::create(flags))
    }

    unsafe fn destroy_stream(&self, stream: Stream) -> Result<()> {
        capture::forget(stream);
        stream::destroy(stream);
        Ok(())
    }

    unsafe fn synchronize_stream(&self, stream: Stream) -> Result<()> {
        capture::refuse_to_wait(stream)?;
        order::wait(|other| StreamId::of(stream).stands_for(other))
    }

    unsafe fn stream_is_done(&self, stream: Stream) -> Result<bool> {
        capture::refuse_to_wait(stream)?;
        order::is_done(|other| StreamId::of(stream).stands_for(other))
    }

    unsafe fn wait_for_event(&self, stream: Stream, event: Event) -> Result<()> {
        event::hold_back(stream, event)
    }

    fn create_event(&self, _flags: u32) -> Result<Event> {
        Ok(event::create())
    }

    unsafe fn destroy_event(&self, event: Event) -> Result<()> {
        event::destroy(event)
    }

    unsafe fn record_event(&self, event: Event, stream: Stream) -> Result<()> {
        event::record(event, stream)
    }

    unsafe fn synchronize_event(&self, event: Event) -> Result<()> {
        event::wait(event)
    }

    unsafe fn event_is_done(&self, event: Event) -> Result<bool> {
        event::is_done(event)
    }

    unsafe fn elapsed_ms(&self, start: Event, stop: Event) -> Result<f32> {
        event::elapsed_ms(start, stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    #[test]
    fn an_allocation_is_aligned_and_bounded() {
        let host = Host::new(None, 1);
        for bytes in [1, 1000, 9 << 20] {
            let pointer = host.allocate(Memory::Device, bytes).unwrap();
            assert_eq!(pointer.addr() % 256, 0);
            let [sevens, nines] = [7, 9].map(|value| vec![value; bytes + 1]);
            // SAFETY: the host checks these ranges and pointers before it uses them.
            unsafe {
                host.copy(pointer, sevens.as_ptr(), bytes, Stream::NULL).unwrap();
                host.copy(pointer, nines.as_ptr(), bytes + 1, Stream::NULL).unwrap_err();
                assert_eq!(*pointer.add(bytes - 1), 7);
                host.free(Memory::Device, pointer.add(1)).unwrap_err();
                host.free(Memory::Device, pointer).unwrap();
            }
        }
    }

    #[test]
    fn more_than_the_machine_has_is_refused() {
        let host = Host::new(None, 1);
        for bytes in [host.total_memory(0).unwrap() + 1, 1 << 60, usize::MAX] {
            assert_eq!(host.allocate(Memory::Pinned, bytes), Err(Error::OutOfMemory(bytes)));
        }
    }
}
