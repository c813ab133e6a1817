//! One plan's hold on an engine. Engines are shared and remembered, so only this sees a plan go.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::engine::GpuEngine;
use crate::device::Stream;
use crate::error::Result;
use crate::fft::engine::{Buffers, Engine};

pub struct Lease(pub Arc<GpuEngine>);

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.note_end_of_plan();
    }
}

impl Engine for Lease {
    fn work_bytes(&self) -> usize {
        self.0.work_bytes()
    }

    unsafe fn execute(&self, sides: Buffers, work: *mut u8, stream: Stream) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.0.execute(sides, work, stream) }
    }
}

impl Display for Lease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
