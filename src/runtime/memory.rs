//! Allocations, copies and fills. Every allocation is on record, so that a double free or an
//! overrun gets a status on the CPU as it does on a GPU.

use std::collections::BTreeMap;
use std::ptr;

use parking_lot::RwLock;

use super::Stream;
use crate::device::{self, Memory};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
struct Allocation {
    memory: Memory,
    bytes: usize,
}

static BY_ADDRESS: RwLock<BTreeMap<usize, Allocation>> = RwLock::new(BTreeMap::new());

/// Zero bytes give a null pointer.
pub fn allocate(memory: Memory, bytes: usize) -> Result<*mut u8> {
    let device = device::current()?;
    if bytes == 0 {
        return Ok(ptr::null_mut());
    }
    // A driver may round such a size up to zero, or call it a bad argument.
    if isize::try_from(bytes).is_err() {
        return Err(Error::OutOfMemory(bytes));
    }
    let pointer = device.allocate(memory, bytes)?;
    BY_ADDRESS.write().insert(pointer.addr(), Allocation { memory, bytes });
    Ok(pointer)
}

/// Waits for the device first, since queued work may still use the memory.
///
/// # Safety
/// The host is done with the memory.
pub unsafe fn free(pointer: *mut u8) -> Result<()> {
    let device = device::current()?;
    if pointer.is_null() {
        return Ok(());
    }
    device.synchronize()?;
    let allocation = BY_ADDRESS.write().remove(&pointer.addr());
    let allocation = allocation
        .ok_or_else(|| Error::Argument(format!("no live allocation starts at {pointer:p}")))?;
    // SAFETY: it was on record, and only one caller can have removed it.
    unsafe { device.free(allocation.memory, pointer) }
}

/// Queues a copy. One that involves pageable memory is complete on return, as HIP promises.
///
/// # Safety
/// Each range is inside one of our allocations, or is valid host memory.
pub unsafe fn copy(to: *mut u8, from: *const u8, bytes: usize, stream: &Stream) -> Result<()> {
    if bytes == 0 {
        return Ok(());
    }
    let ends = [locate(to, bytes, "the destination")?, locate(from, bytes, "the source")?];
    // SAFETY: the caller's contract, and the stream lives as long as the reference.
    unsafe { stream.device.copy(to, from, bytes, stream.raw) }?;
    if ends.contains(&None) { stream.synchronize() } else { Ok(()) }
}

/// Queues a fill of device or pinned memory.
///
/// # Safety
/// Nothing else uses the range until the fill is done.
pub unsafe fn fill(to: *mut u8, value: u8, bytes: usize, stream: &Stream) -> Result<()> {
    if bytes == 0 {
        return Ok(());
    }
    if locate(to, bytes, "the destination")?.is_none() {
        return Err(Error::Argument(format!("{to:p} is neither device nor pinned memory")));
    }
    // SAFETY: the range is inside a live allocation, and the stream lives as long as the reference.
    unsafe { stream.device.fill(to, value, bytes, stream.raw) }
}

/// The kind of memory that holds a range, or `None` if it starts in none of our allocations.
fn locate(start: *const u8, bytes: usize, name: &str) -> Result<Option<Memory>> {
    if start.is_null() {
        return Err(Error::Argument(format!("{name} is null")));
    }
    let below = BY_ADDRESS.read().range(..=start.addr()).next_back().map(|(&at, &it)| (at, it));
    let Some((base, allocation)) = below else { return Ok(None) };
    match allocation.bytes.saturating_sub(start.addr() - base) {
        0 => Ok(None),
        room if bytes <= room => Ok(Some(allocation.memory)),
        room => Err(Error::Argument(format!("{name} has {room} bytes, not {bytes}"))),
    }
}
