//! What the host presents itself as.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use crate::device::Gpu;
use crate::error::{Error, Result};

/// Set as a program loads if it has kernels that were compiled for the host: their warps' size.
pub static HOST_KERNEL_LANES: OnceCell<usize> = OnceCell::new();

/// The devices that it presents share the machine's memory and threads.
pub struct Host {
    pub(super) emulator: Option<Arc<dyn Gpu>>,
    pub(super) count: usize,
}

impl Host {
    pub fn new(emulator: Option<Arc<dyn Gpu>>, count: usize) -> Self {
        Self { emulator, count }
    }

    pub(super) fn check_ordinal(&self, ordinal: usize) -> Result<()> {
        if ordinal < self.count {
            return Ok(());
        }
        Err(Error::Ordinal { ordinal: ordinal.try_into().unwrap_or(i32::MAX), count: self.count })
    }
}
