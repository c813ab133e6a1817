//! Transforms on the CPU.
//!
//! The schedule is lowered to a `CpuProgram`, and a `CpuEngine` is that with its tables built. A
//! pass takes its lines a bunch at a time. If they lie side by side they are the lanes of vectors
//! (`column_pass`). If each is contiguous (`row_pass`), the `planner` gives it a `Recipe` and a
//! `Line` follows that. The kernels are in `crates/butterflies`.

mod callback;
mod column_pass;
mod columns;
mod engine;
mod fold;
mod lengths;
mod line;
mod memory;
mod number;
mod pace;
mod pass;
mod planner;
mod program;
mod recipe;
mod rescale;
mod row_pass;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;
mod twiddles;
mod view;

use engine::CpuEngine;
use line::Use;
use num_complex::Complex64;
use recipe::Recipe;
use tuning::Tuning;
pub use twiddles::Twiddles;

use super::engine::Engine;
use super::problem::{Precision, Problem};
use crate::device::Device;
use crate::error::Result;

pub fn prepare(problem: &Problem, device: &dyn Device) -> Result<Box<dyn Engine>> {
    let memory_bytes = device.total_memory(device.selected()?)?;
    Ok(match problem.precision.computed_in() {
        Precision::Double => Box::new(CpuEngine::<f64>::new(problem, &Tuning::new(memory_bytes))?),
        _ => Box::new(CpuEngine::<f32>::new(problem, &Tuning::new(memory_bytes))?),
    })
}

/// One forward transform in place, for those who have tables to compute.
pub fn transform(points: &mut [Complex64]) -> Result<()> {
    let usage = Use { inverse: false, in_place: false, most_rows: 1 };
    let line = line::build(&Recipe::Nested(points.len()), usage, &Tuning::new(usize::MAX))?;
    let bins = line::spectrum(&*line, points.len(), points.iter().copied())?;
    // SAFETY: there are as many bins as points.
    unsafe { points.as_mut_ptr().copy_from_nonoverlapping(bins.as_ptr(), points.len()) };
    Ok(())
}
