//! A line too long for the cache, as a problem of its own.

use std::ptr::null_mut;

use anyroc_butterflies::{Lines, Prefetch};
use num_complex::Complex;

use super::{Line, Use};
use crate::device::Stream;
use crate::error::Result;
use crate::fft::cpu::engine::CpuEngine;
use crate::fft::cpu::number::Real;
use crate::fft::cpu::tuning::Tuning;
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::{Axis, Format, Precision, Problem, Side, Transform};

pub struct Nested<T: Real>(CpuEngine<T>);

impl<T: Real> Nested<T> {
    pub fn new(len: usize, usage: Use, tuning: &Tuning<T>) -> Result<Self> {
        let side = Side { format: Format::Interleaved, offsets: [0; 2] };
        let problem = Problem {
            transform: if usage.inverse {
                Transform::ComplexInverse
            } else {
                Transform::ComplexForward
            },
            precision: if size_of::<T>() == size_of::<f64>() {
                Precision::Double
            } else {
                Precision::Single
            },
            in_place: usage.in_place,
            axes: vec![Axis { len, input_stride: 1, output_stride: 1 }],
            batch: Axis { len: 1, input_stride: len, output_stride: len },
            input: side,
            output: side,
            scale: 1.0,
            callbacks: [None, None],
        };
        CpuEngine::new(&problem, tuning).map(Self)
    }
}

impl<T: Real> Line<T> for Nested<T> {
    fn scratch_points(&self) -> usize {
        self.0.work_bytes().div_ceil(size_of::<Complex<T>>())
    }

    /// Its passes do their own prefetching.
    fn effort(&self) -> usize {
        usize::MAX >> 16
    }

    unsafe fn run(&self, rows: Lines<T>, scratch: *mut Complex<T>, _: &mut Prefetch) -> Result<()> {
        (0..rows.count).try_for_each(|row| {
            let [input, output] =
                [rows.from, rows.to].map(|side| [side.at(row, 0).cast(), null_mut()]);
            // SAFETY: the caller's contract.
            unsafe { self.0.execute(Buffers { input, output }, scratch.cast(), Stream::NULL) }
        })
    }
}
