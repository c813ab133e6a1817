//! Memory that a plan or a handle owns, on any kind of device.

use std::sync::Arc;

use super::{Device, Kind, Memory, Table};
use crate::error::Result;

/// Memory on the selected device, or pinned, that is freed on drop.
pub fn reserve(
    device: &'static dyn Device,
    memory: Memory,
    bytes: usize,
) -> Result<Arc<dyn Table>> {
    let bytes = bytes.max(1);
    match (device.gpu()?, device.kind(), memory) {
        // A table knows its context, so after a reset it frees nothing that has taken its address.
        (Some(gpu), Kind::Amd | Kind::Nvidia, Memory::Device) => gpu.reserve(bytes),
        _ => Ok(Arc::new(Owned {
            device,
            memory,
            address: device.allocate(memory, bytes)? as usize,
        })),
    }
}

struct Owned {
    device: &'static dyn Device,
    memory: Memory,
    address: usize,
}

impl Table for Owned {
    fn address(&self) -> *const u8 {
        self.address as *const u8
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the allocation is ours, and its owner leaves no work queued on it.
        if let Err(error) = unsafe { self.device.free(self.memory, self.address as *mut u8) } {
            log::warn!("{error}");
        }
    }
}
