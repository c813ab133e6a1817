//! Memory that a plan owns, on any kind of device.

use std::sync::Arc;

use super::{Device, Memory, Table, host};
use crate::error::Result;

/// Memory on the selected device, or pinned, that is freed on drop.
pub fn reserve(
    device: &'static dyn Device,
    memory: Memory,
    bytes: usize,
) -> Result<Arc<dyn Table>> {
    match (device.gpu()?, memory) {
        (None, _) => host::reserve(bytes),
        (Some(gpu), Memory::Device) => gpu.reserve(bytes),
        (Some(_), _) => {
            Ok(Arc::new(Pinned { device, address: device.allocate(memory, bytes)? as usize }))
        }
    }
}

struct Pinned {
    device: &'static dyn Device,
    address: usize,
}

impl Table for Pinned {
    fn address(&self) -> *const u8 {
        self.address as *const u8
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: the allocation is ours, and its owner leaves no work queued on it.
        if let Err(error) = unsafe { self.device.free(Memory::Pinned, self.address as *mut u8) } {
            log::warn!("{error}");
        }
    }
}
