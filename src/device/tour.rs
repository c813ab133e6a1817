//! Working on several devices from one thread.

use std::cell::Cell;

use super::Device;
use crate::error::Result;

/// Selects devices for the calling thread, and in the end the one that it had.
pub struct Tour {
    device: &'static dyn Device,
    home: usize,
    at: Cell<usize>,
}

impl Tour {
    pub fn new(device: &'static dyn Device) -> Result<Self> {
        let home = device.selected()?;
        Ok(Self { device, home, at: home.into() })
    }

    /// Staying at home selects nothing, so a program's own CUDA context stays current.
    pub fn visit(&self, ordinal: usize) -> Result<&'static dyn Device> {
        if self.at.get() != ordinal {
            self.device.select(ordinal)?;
            self.at.set(ordinal);
        }
        Ok(self.device)
    }
}

impl Drop for Tour {
    fn drop(&mut self) {
        if let Err(error) = self.visit(self.home) {
            log::warn!("{error}");
        }
    }
}
