//! A copy between any two layouts in one GPU's memory, for callers that have no bricks.

use std::array;

use super::array::{Address, RankBuffer, Run};
use super::motion::{Motion, Operation};
use super::mover::Mover;
use super::region::DIMS;
use crate::device::{Gpu, Stream};
use crate::error::Result;
use crate::fft::problem::Element;

pub struct StridedCopy {
    mover: Mover,
    /// The loops that one launch has no room for.
    outer: Vec<Run>,
}

impl StridedCopy {
    pub fn new(element: Element, runs: Vec<Run>, gpu: &dyn Gpu) -> Result<Self> {
        let runs = Motion::arranged(Run::joined(runs));
        let motion = Motion {
            device: 0,
            operation: Operation::Copy,
            element,
            from: Address::start_of(RankBuffer::Input(0)),
            to: Address::start_of(RankBuffer::Output(0)),
            is_called: [false; 2],
            runs: array::from_fn(|run| runs.get(run).copied().unwrap_or(Run::ONCE)),
        };
        let outer = runs.into_iter().skip(DIMS).collect();
        Ok(Self { mover: Mover::new(motion, Some(gpu))?, outer })
    }

    /// # Safety
    /// The GPU reaches both arrays, which lie apart, and nothing else uses their elements meanwhile.
    pub unsafe fn run(&self, from: *const u8, to: *mut u8, stream: Stream) -> Result<()> {
        (0..Run::iterations(&self.outer)).try_for_each(|iteration| {
            let (source, target) = Run::offsets(&self.outer, iteration);
            // SAFETY: the caller's contract.
            unsafe {
                self.mover.run(from.wrapping_offset(source), to.wrapping_offset(target), stream)
            }
        })
    }
}
