//! Transforms on the CPU.
//!
//! A `Problem` becomes a `Schedule`: plain data that lists passes over the arrays. Each pass moves
//! bunches of short lines through a tile that stays in cache, and a `Line` transforms them there.
//! A `Program` is a schedule with its tables built.

mod bluestein;
mod fold;
mod lengths;
mod line;
mod line_pass;
mod memory;
mod number;
mod pass;
mod program;
mod schedule;
#[cfg(test)]
mod tests;
mod tuning;
mod twiddles;
mod view;

use lengths::Recipe;
use line::Lines;
pub use memory::table;
use num_complex::Complex64;
use program::Program;
use tuning::Tuning;

use super::engine::Engine;
use super::problem::{Precision, Problem};
use crate::device::Device;
use crate::error::Result;
use crate::settings;

pub fn prepare(problem: &Problem, device: &dyn Device) -> Result<Box<dyn Engine>> {
    let memory_bytes = device.total_memory(device.selected()?)?;
    prepare_with(problem, &Tuning::new(problem.precision, settings::threads(), memory_bytes))
}

/// One forward transform in place, for those who have tables to compute.
pub fn transform(line: &mut [Complex64]) -> Result<()> {
    let tuning = Tuning::new(Precision::Double, settings::threads(), usize::MAX);
    let passes = Lines::new(&tuning).get(&Recipe::Passes(line.len()), false)?;
    passes.run(line, &mut table(passes.scratch_len(), |_| Complex64::ZERO)?)
}

fn prepare_with(problem: &Problem, tuning: &Tuning) -> Result<Box<dyn Engine>> {
    Ok(match problem.precision.computed_in() {
        Precision::Double => Box::new(Program::<f64>::new(problem, tuning)?),
        _ => Box::new(Program::<f32>::new(problem, tuning)?),
    })
}
