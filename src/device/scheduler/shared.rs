//! A block's dynamic shared memory.

use crate::error::{Error, Result};

/// Repeated, this is a NaN in every precision.
pub const POISON: u8 = 0xff;
/// Also a NaN, but one that differs from the poison, so that a stray copy of that shows too.
const FENCE: [u8; 2] = [0xfe, 0xff];
/// On each side.
const FENCE_BYTES: usize = 64 << 10;
/// That of a GPU's allocations.
const ALIGNMENT: usize = 256;

pub struct SharedMemory {
    storage: Vec<u8>,
    offset: usize,
    bytes: usize,
    /// What the storage began as, if it is checked.
    pristine: Option<Vec<u8>>,
}

impl SharedMemory {
    pub fn new(bytes: usize, checked: bool) -> Self {
        let fence_bytes = if checked { FENCE_BYTES } else { 0 };
        let room = ALIGNMENT + bytes + 2 * fence_bytes;
        let pristine = checked.then(|| FENCE.repeat(room.div_ceil(FENCE.len())));
        let storage = pristine.clone().unwrap_or_else(|| Vec::with_capacity(room));
        let offset = storage.as_ptr().align_offset(ALIGNMENT) + fence_bytes;
        Self { storage, offset, bytes, pristine }
    }

    pub fn start(&mut self) -> *mut u8 {
        self.storage.as_mut_ptr().wrapping_add(self.offset)
    }

    pub fn poison(&mut self) {
        if self.pristine.is_some() {
            // SAFETY: the storage has room for this many bytes from the start.
            unsafe { self.start().write_bytes(POISON, self.bytes) };
        }
    }

    pub fn check_fences(&self) -> Result<()> {
        let Some(pristine) = &self.pristine else { return Ok(()) };
        let fences = [0..self.offset, self.offset + self.bytes..pristine.len()];
        if fences.into_iter().all(|fence| self.storage[fence.clone()] == pristine[fence]) {
            return Ok(());
        }
        Err(Error::Kernel(format!("wrote outside its {} bytes of shared memory", self.bytes)))
    }
}
