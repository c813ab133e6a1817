//! What the CPU's and the GPU's generators have in common.

use super::Call;
use crate::device::Stream;
use crate::error::Result;

/// All that a stream's beginning depends on, besides the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub seed: u64,
    /// What LFSR113 has in place of `seed`.
    pub lfsr_seed: [u32; 4],
    pub offset: u64,
    /// 1 unless the engine is Sobol's.
    pub dimensions: usize,
}

/// The states of one generator's engines. Positions are the caller's to keep.
pub trait Backend: Send {
    /// Seeds the engines, in stream order. It precedes the first `generate`.
    ///
    /// # Safety
    /// `stream` is live.
    unsafe fn restart(&mut self, start: &Start, stream: Stream) -> Result<()>;

    /// Does now whatever a later `generate` could not do while its stream is being captured. Only
    /// a program's own request to initialise leads here, after `restart`.
    fn prepare_for_capture(&mut self) -> Result<()> {
        Ok(())
    }

    /// The call has at least one element. After an error the engines are as they were.
    ///
    /// # Safety
    /// `stream` is live, and the call's buffer is ours until the stream has filled it.
    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()>;
}
