//! Rotations as HIP kernels.

mod kernels;
mod rotate;
#[cfg(test)]
mod tests;

use self::kernels::Job;
pub use self::rotate::rotate;
use super::{Construction, Operand};
use crate::device::{Gpu, Stream, same_layout};
use crate::error::Result;

#[repr(C)]
struct Arguments {
    operands: [Operand; 5],
}

/// Asserts that the kernel's `Argument` is laid out as ours.
fn construction_layout() -> String {
    same_layout!("Argument", Arguments, [operands])
}

/// # Safety
/// The stream is live, and the operands are valid on the GPU.
pub unsafe fn construct(gpu: &dyn Gpu, construction: &Construction, stream: Stream) -> Result<()> {
    let &Construction { routine, operands, members } = construction;
    // SAFETY: the caller's contract.
    unsafe { Job::Construct(routine).launch(gpu, Arguments { operands }, members, stream) }
}

pub fn load_all(gpu: &dyn Gpu) -> Result<()> {
    let sources: Vec<_> = Job::all().into_iter().map(Job::source).collect();
    gpu.load(&sources).map(drop)
}
