//! What the CPU's and the GPU's transforms have in common.

use std::fmt::Display;
use std::sync::Arc;

use crate::device::{Device, Stream};
use crate::error::Result;

/// Where each side's first element is, offsets applied. The second pointer of a side is its
/// imaginary plane, and is null unless that side is planar. A side with a callback is a `Call`'s
/// `as_side`.
#[derive(Clone, Copy, Debug)]
pub struct Buffers {
    pub input: [*mut u8; 2],
    pub output: [*mut u8; 2],
}

/// A small transform on the calling thread. It neither locks, logs, panics nor fails, so a call
/// needs no boundary around it.
pub trait Shortcut: Send + Sync {
    /// # Safety
    /// As for `Engine::execute`, with the first pointer of each side.
    unsafe fn run(&self, input: *mut u8, output: *mut u8);
}

/// A problem made ready to run. `Display` says how it is solved.
pub trait Engine: Display + Send + Sync {
    fn work_bytes(&self) -> usize;

    /// # Safety
    /// `buffers` hold the problem's elements, `work` holds `work_bytes` at any alignment, and
    /// nothing else uses them until `stream` has run the transform.
    unsafe fn execute(&self, buffers: Buffers, work: *mut u8, stream: Stream) -> Result<()>;

    fn shortcut(self: Arc<Self>) -> Option<Arc<dyn Shortcut>> {
        None
    }

    /// For a caller who gave no work memory, though some is needed.
    ///
    /// # Safety
    /// As for `execute`.
    unsafe fn execute_with_own_work(
        &self,
        buffers: Buffers,
        device: &dyn Device,
        stream: Stream,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            let work = device.allocate_in_order(self.work_bytes(), stream)?;
            let queued = self.execute(buffers, work, stream);
            queued.and(device.free_in_order(work, stream))
        }
    }
}
