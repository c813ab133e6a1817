//! Which passes solve a problem, and where the data rests between them.
//!
//! The first pass reads the input and the last writes the output. The others work in place in a
//! middle array, which is the caller's own where that is safe, and work memory otherwise.
//!
//! A long axis is split into digits, a pass each (Cooley and Tukey). The first digit is the most
//! significant one of an input index and the least significant one of an output index. Reversing
//! them takes no pass of its own: one of the passes just reads and writes with different strides.

mod scheduler;
mod slices;

use scheduler::{Scheduler, Stage};
use slices::Slicer;
pub use slices::{Schedule, Slices, Task};

use super::number::Real;
use super::pass::Buffer;
use super::tuning::Tuning;
use crate::fft::problem::{Precision, Problem, Transform};

impl Schedule {
    pub fn new<T: Real>(problem: &Problem, tuning: &Tuning<T>) -> Self {
        let scheduler = &Scheduler::new(problem, tuning);
        let Problem { in_place, precision, transform, .. } = *problem;
        let to_real = transform == Transform::RealInverse;
        let mut stages = scheduler.stages();

        let tangled = in_place && !problem.lines_coincide();
        let reorders = in_place && scheduler.digits.iter().any(|digits| digits.len() > 1);
        // A half output would round the intermediates, and a real one has no room for them.
        let unfit =
            precision == Precision::Half || (to_real && !in_place) || scheduler.keeps_all_bins();
        let needs_work = tangled || reorders || (stages.len() > 1 && unfit);
        while stages.len() < 1 + usize::from(needs_work) {
            stages.insert(if to_real { 0 } else { stages.len() }, Stage::Copy);
        }

        let (work, points_each) = scheduler.work();
        let middle = match (needs_work, to_real) {
            (true, _) => work,
            (false, true) => scheduler.side(Buffer::Input),
            (false, false) => scheduler.side(Buffer::Output),
        };
        Slicer { scheduler, stages, middle, points_each, tangled }.schedule()
    }
}
