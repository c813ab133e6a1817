//! Complex transforms of contiguous lines. Nothing outside this file knows whose butterflies run.

use std::collections::HashMap;
use std::ptr::null_mut;
use std::sync::Arc;

use num_complex::Complex;
use rustfft::{Fft, FftDirection, FftPlanner};

use super::bluestein::Bluestein;
use super::lengths::Recipe;
use super::number::Real;
use super::program::Program;
use super::tuning::Tuning;
use crate::device::Stream;
use crate::error::Result;
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::{Axis, Format, Problem, Side, Transform};

/// Slices hold any whole number of lines, and `scratch` at least `scratch_len` points.
pub trait Line<T: Real>: Send + Sync {
    fn scratch_len(&self) -> usize;

    fn run(&self, lines: &mut [Complex<T>], scratch: &mut [Complex<T>]) -> Result<()>;

    fn run_from(
        &self,
        input: &[Complex<T>],
        lines: &mut [Complex<T>],
        scratch: &mut [Complex<T>],
    ) -> Result<()> {
        lines.copy_from_slice(input);
        self.run(lines, scratch)
    }
}

/// Builds the lines of one program, each of them once.
pub struct Lines<'a, T: Real> {
    tuning: &'a Tuning,
    planner: FftPlanner<T>,
    built: HashMap<(Recipe, bool), Arc<dyn Line<T>>>,
}

impl<'a, T: Real> Lines<'a, T> {
    pub fn new(tuning: &'a Tuning) -> Self {
        Self { tuning, planner: FftPlanner::new(), built: HashMap::new() }
    }

    pub fn get(&mut self, recipe: &Recipe, inverse: bool) -> Result<Arc<dyn Line<T>>> {
        let key = (recipe.clone(), inverse);
        if let Some(line) = self.built.get(&key) {
            return Ok(line.clone());
        }
        let line: Arc<dyn Line<T>> = match *recipe {
            Recipe::Butterflies(len) => {
                let direction = if inverse { FftDirection::Inverse } else { FftDirection::Forward };
                Arc::new(Butterflies(self.planner.plan_fft(len, direction)))
            }
            Recipe::Bluestein { len, ref padded } => {
                let forward = self.get(padded, false)?;
                Arc::new(Bluestein::new(len, inverse, padded.len(), forward, self.tuning)?)
            }
            Recipe::Passes(len) => Arc::new(Passes::new(len, inverse, self.tuning)?),
        };
        self.built.insert(key, line.clone());
        Ok(line)
    }
}

struct Butterflies<T>(Arc<dyn Fft<T>>);

impl<T: Real> Line<T> for Butterflies<T> {
    fn scratch_len(&self) -> usize {
        self.0.get_inplace_scratch_len().max(self.0.get_immutable_scratch_len())
    }

    fn run(&self, lines: &mut [Complex<T>], scratch: &mut [Complex<T>]) -> Result<()> {
        if self.0.len() > 1 {
            self.0.process_with_scratch(lines, scratch);
        }
        Ok(())
    }

    fn run_from(
        &self,
        input: &[Complex<T>],
        lines: &mut [Complex<T>],
        scratch: &mut [Complex<T>],
    ) -> Result<()> {
        self.0.process_immutable_with_scratch(input, lines, scratch);
        Ok(())
    }
}

struct Passes<T: Real> {
    len: usize,
    program: Program<T>,
}

impl<T: Real> Passes<T> {
    fn new(len: usize, inverse: bool, tuning: &Tuning) -> Result<Self> {
        let side = Side { format: Format::Interleaved, offsets: [0; 2] };
        let problem = Problem {
            transform: if inverse { Transform::ComplexInverse } else { Transform::ComplexForward },
            precision: T::PRECISION,
            in_place: true,
            axes: vec![Axis { len, input_stride: 1, output_stride: 1 }],
            batch: Axis { len: 1, input_stride: len, output_stride: len },
            input: side,
            output: side,
            scale: 1.0,
        };
        Ok(Self { len, program: Program::new(&problem, tuning)? })
    }
}

impl<T: Real> Line<T> for Passes<T> {
    fn scratch_len(&self) -> usize {
        self.program.work_bytes().div_ceil(size_of::<Complex<T>>())
    }

    fn run(&self, lines: &mut [Complex<T>], scratch: &mut [Complex<T>]) -> Result<()> {
        let work = scratch[..self.scratch_len()].as_mut_ptr().cast();
        lines.chunks_exact_mut(self.len).try_for_each(|line| {
            let side = [line.as_mut_ptr().cast(), null_mut()];
            // SAFETY: the line and the scratch are ours, and as long as the program needs.
            unsafe {
                self.program.execute(Buffers { input: side, output: side }, work, Stream::NULL)
            }
        })
    }
}
