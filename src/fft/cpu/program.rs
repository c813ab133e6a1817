//! A schedule with its tables built, ready to run.

use std::fmt::{self, Display};
use std::iter::zip;

use num_complex::Complex;

use super::fold::{FoldPass, TileFold};
use super::line::Lines;
use super::line_pass::{LinePass, Treatment};
use super::memory::whole_lines;
use super::number::Real;
use super::pass::{Action, Pass};
use super::schedule::{Round, Schedule};
use super::tuning::{CACHE_LINE, Tuning};
use super::twiddles::Twiddles;
use super::view::View;
use crate::device::Stream;
use crate::error::Result;
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::{Problem, Side};

enum Step<T: Real> {
    Lines(LinePass<T>),
    Fold(FoldPass),
}

/// Work memory holds the middle array and then the slots of one pass at a time.
pub struct Program<T: Real> {
    schedule: Schedule,
    /// For each pass of each round.
    steps: Vec<Vec<Step<T>>>,
    /// The bytes from one transform to the next, in the input and in the output.
    distances: [usize; 2],
    work_bytes: usize,
}

impl<T: Real> Program<T> {
    pub fn new(problem: &Problem, tuning: &Tuning) -> Result<Self> {
        let schedule = Schedule::new(problem, tuning);
        let mut lines = Lines::new(tuning);
        let mut step = |pass| Step::new(pass, problem.transform.is_inverse(), &mut lines, tuning);
        let steps: Vec<Vec<_>> = (schedule.rounds.iter())
            .map(|round| round.passes.iter().map(&mut step).collect())
            .collect::<Result<_>>()?;

        let slot_points = steps.iter().flatten().map(Step::work_points).max().unwrap_or(0);
        let work_bytes = match whole_lines::<T>(schedule.work_points) + slot_points {
            0 => 0,
            // With room to align it.
            points => points * size_of::<Complex<T>>() + CACHE_LINE,
        };
        let bytes =
            |side: Side, stride| side.format.reals_per_step() * problem.precision.bytes() * stride;
        let distances = [
            bytes(problem.input, problem.batch.input_stride),
            bytes(problem.output, problem.batch.output_stride),
        ];
        Ok(Self { schedule, steps, distances, work_bytes })
    }
}

impl<T: Real> Step<T> {
    fn new(pass: &Pass, inverse: bool, lines: &mut Lines<T>, tuning: &Tuning) -> Result<Self> {
        Ok(match pass.action {
            Action::Fold(fold) => Self::Fold(FoldPass::new(pass, fold, tuning)?),
            Action::Transform { ref recipe, fold, twiddle_order } => {
                let treatment = Treatment {
                    line: lines.get(recipe, inverse)?,
                    fold: fold.map(|fold| TileFold::new(fold, recipe.len())).transpose()?,
                    twiddles: twiddle_order
                        .map(|order| Twiddles::new(order, inverse))
                        .transpose()?,
                };
                Self::Lines(LinePass::new(pass, recipe, treatment, tuning))
            }
        })
    }

    fn work_points(&self) -> usize {
        match self {
            Self::Lines(lines) => lines.work_points(),
            Self::Fold(_) => 0,
        }
    }
}

impl<T: Real> Engine for Program<T> {
    fn work_bytes(&self) -> usize {
        self.work_bytes
    }

    unsafe fn execute(&self, mut buffers: Buffers, work: *mut u8, _: Stream) -> Result<()> {
        let work = work.map_addr(|address| address.next_multiple_of(CACHE_LINE));
        let slots =
            work.cast::<Complex<T>>().wrapping_add(whole_lines::<T>(self.schedule.work_points));
        for (round, steps) in zip(&self.schedule.rounds, &self.steps) {
            for _ in 0..round.repeats {
                for (pass, step) in zip(&round.passes, steps) {
                    let [from, to] =
                        [pass.from, pass.to].map(|port| View::new(port, &buffers, work));
                    // SAFETY: the caller's contract, and a schedule has a pass read and write one
                    // array only where its lines coincide.
                    unsafe {
                        match step {
                            Step::Lines(lines) => lines.run(from, to, slots)?,
                            Step::Fold(fold) => fold.run(from, to)?,
                        }
                    }
                }
                for (side, distance) in
                    zip([&mut buffers.input, &mut buffers.output], self.distances)
                {
                    *side = side.map(|plane| plane.wrapping_add(round.batch * distance));
                }
            }
        }
        Ok(())
    }
}

impl<T: Real> Display for Program<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Round { passes, batch, repeats } in &self.schedule.rounds {
            writeln!(f, "passes, {repeats} x over a batch of {batch}:")?;
            passes.iter().try_for_each(|pass| writeln!(f, "  {pass}"))?;
        }
        Ok(())
    }
}
