//! Sobol: one batch of points follows from the last by an XOR with at most two constants.

use std::ops::Range;

use super::{BATCH, Sink, Source, vectorized, workers};
use crate::device::threads;
use crate::error::Result;
use crate::rand::engines::counter::Word;
use crate::rand::engines::sobol::Directions;
use crate::rand::{Engine, Position, Start};

/// The points of a task. Its first batch is made one point at a time.
const RUN: usize = 64 * BATCH;

pub struct Sequences {
    bits: usize,
    vectors: Vec<u64>,
    masks: Vec<u64>,
}

impl Sequences {
    pub fn new(engine: Engine, dimensions: usize) -> Self {
        let table = Directions { bits: 8 * engine.word_bytes(), scrambled: engine.is_scrambled() };
        Self {
            bits: table.bits,
            vectors: table.vectors(dimensions),
            masks: table.masks(dimensions),
        }
    }

    /// Linear in the bits of `point`, so it also gives the difference between two points.
    fn unmasked(&self, dimension: usize, point: u64) -> u64 {
        let point = point & u64::MAX >> (64 - self.bits);
        let (mut gray, mut sum) = (point ^ point >> 1, 0);
        while gray != 0 {
            sum ^= self.vectors[dimension * self.bits + gray.trailing_zeros() as usize];
            gray &= gray - 1;
        }
        sum
    }

    /// # Safety
    /// No other thread makes any of these units.
    unsafe fn run<W: Word>(
        &self,
        sink: &Sink,
        dimension: usize,
        first_point: u64,
        units: Range<usize>,
        batch: &mut [W],
    ) {
        let change = |point: u64, steps: usize| {
            W::low_bits(self.unmasked(dimension, point ^ point.wrapping_add(steps as u64)))
        };
        let mut word = W::low_bits(self.unmasked(dimension, first_point) ^ self.masks[dimension]);
        for (index, slot) in batch.iter_mut().enumerate().take(units.len()) {
            *slot = word;
            word = word ^ change(first_point.wrapping_add(index as u64), 1);
        }
        let boundary = BATCH - first_point as usize % BATCH;
        for first in units.clone().step_by(BATCH) {
            let words = &batch[..BATCH.min(units.end - first)];
            // SAFETY: the caller's contract.
            unsafe { sink.units(first, bytemuck::cast_slice(words)) };
            if first + BATCH < units.end {
                let point = first_point.wrapping_add((first - units.start) as u64);
                let (early, late) = batch.split_at_mut(boundary);
                flip(early, change(point, BATCH));
                flip(late, change(point.wrapping_add(boundary as u64), BATCH));
            }
        }
    }

    fn fill_with<W: Word>(&self, sink: &Sink) -> Result<()> {
        let Position::Sobol { point, dimensions } = sink.call.position else { unreachable!() };
        let points = sink.call.count / dimensions;
        let runs = points.div_ceil(RUN);
        threads::share(workers(sink.call.count), dimensions * runs, |_, tasks| {
            let batch = &mut [W::low_bits(0); BATCH];
            for (dimension, skipped) in tasks.map(|task| (task / runs, task % runs * RUN)) {
                let first = dimension * points + skipped;
                let units = first..first + RUN.min(points - skipped);
                // SAFETY: the task is this thread's.
                unsafe {
                    self.run(sink, dimension, point.wrapping_add(skipped as u64), units, batch)
                };
            }
            Ok(())
        })
    }
}

fn flip<W: Word>(words: &mut [W], bits: W) {
    vectorized(
        #[inline(always)]
        move || {
            for word in words {
                *word = *word ^ bits;
            }
        },
    );
}

impl Source for Sequences {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        if self.bits == 32 { self.fill_with::<u32>(sink) } else { self.fill_with::<u64>(sink) }
    }

    fn suits(&self, start: &Start) -> bool {
        self.masks.len() == start.dimensions
    }
}
