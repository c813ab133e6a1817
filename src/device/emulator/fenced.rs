//! Memory that ends at inaccessible pages, so that a kernel which runs past it faults here too.

use std::ptr::null_mut;

use crate::device::Table;
use crate::device::scheduler::POISON;
use crate::error::{Error, Result};

/// That of a GPU's allocations.
const ALIGNMENT: usize = 256;
/// A multiple of every page size.
const FENCE_BYTES: usize = 1 << 16;

pub struct Fenced {
    mapping: usize,
    open_bytes: usize,
    table_bytes: usize,
}

impl Fenced {
    pub fn copy_of(bytes: &[u8]) -> Result<Self> {
        let table_bytes = bytes.len().next_multiple_of(ALIGNMENT);
        let open_bytes = table_bytes.next_multiple_of(FENCE_BYTES);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the mapping is new, and only the part that has been opened is written.
        unsafe {
            let mapping =
                libc::mmap(null_mut(), open_bytes + FENCE_BYTES, libc::PROT_NONE, flags, -1, 0);
            if mapping == libc::MAP_FAILED {
                return Err(Error::OutOfMemory(bytes.len()));
            }
            let fenced = Self { mapping: mapping as usize, open_bytes, table_bytes };
            if libc::mprotect(mapping, open_bytes, libc::PROT_READ | libc::PROT_WRITE) != 0 {
                return Err(Error::OutOfMemory(bytes.len()));
            }
            let table = std::slice::from_raw_parts_mut(fenced.address().cast_mut(), table_bytes);
            let (data, slack) = table.split_at_mut(bytes.len());
            data.copy_from_slice(bytes);
            slack.fill(POISON);
            Ok(fenced)
        }
    }
}

impl Table for Fenced {
    fn address(&self) -> *const u8 {
        (self.mapping + self.open_bytes - self.table_bytes) as *const u8
    }
}

impl Drop for Fenced {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and emulated kernels are done when their launch returns.
        unsafe { libc::munmap(self.mapping as *mut _, self.open_bytes + FENCE_BYTES) };
    }
}
