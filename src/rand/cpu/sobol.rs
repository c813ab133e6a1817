//! Sobol: a point is linear in the bits of its number, so each aligned batch of points is the first
//! batch XORed with one word.

use std::ops::Range;

use super::batch::{Batch, update};
use super::sink::Sink;
use super::source::Source;
use crate::error::Result;
use crate::heap;
use crate::rand::engines::counter::Word;
use crate::rand::engines::sobol::Directions;
use crate::rand::{Engine, Position, Start};

/// The most points in a batch.
const POINTS: usize = 1024;

pub struct Sequences {
    bits: usize,
    vectors: Vec<u64>,
    masks: Vec<u64>,
}

impl Sequences {
    pub fn new(engine: Engine, dimensions: usize) -> Result<Self> {
        let table = Directions { bits: 8 * engine.word_bytes(), scrambled: engine.is_scrambled() };
        Ok(Self {
            bits: table.bits,
            vectors: heap::collect(table.vectors(dimensions))?,
            masks: heap::collect(table.masks(dimensions))?,
        })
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
        table: &mut [W],
    ) {
        let len = units.len().next_power_of_two().min(POINTS);
        table[0] = W::low_bits(0);
        for bit in 0..len.ilog2() {
            let (known, next) = table[..2 << bit].split_at_mut(1 << bit);
            let step = W::low_bits(self.unmasked(dimension, 1 << bit));
            next.copy_from_slice(known);
            update(sink.converter.simd, next, move |word| word ^ step);
        }
        let (mut unit, mut skipped) = (units.start, first_point as usize % len);
        let mut corner = first_point - skipped as u64;
        let mut flip = self.unmasked(dimension, corner) ^ self.masks[dimension];
        while unit < units.end {
            let words = &table[skipped..len.min(skipped + units.end - unit)];
            // SAFETY: the caller's contract.
            unsafe { sink.units(unit, Batch { words: bytemuck::cast_slice(words), flip }) };
            let next = corner.wrapping_add(len as u64);
            flip ^= self.unmasked(dimension, corner ^ next);
            (unit, skipped, corner) = (unit + words.len(), 0, next);
        }
    }

    fn fill_with<W: Word>(&self, sink: &Sink) -> Result<()> {
        let Position::Sobol { point, dimensions } = sink.call.position else { unreachable!() };
        let (count, points) = (sink.call.count, sink.call.count / dimensions);
        sink.share(count.div_ceil(POINTS), |share, scratch| {
            let table = bytemuck::cast_slice_mut::<_, W>(&mut scratch.words);
            let (mut unit, end) = (share.start * POINTS, count.min(share.end * POINTS));
            while unit < end {
                let (dimension, skipped) = (unit / points, unit % points);
                let units = unit..end.min(unit - skipped + points);
                unit = units.end;
                // SAFETY: the share is this thread's.
                unsafe {
                    self.run(sink, dimension, point.wrapping_add(skipped as u64), units, table)
                };
            }
        })
    }
}

impl Source for Sequences {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        if self.bits == 32 { self.fill_with::<u32>(sink) } else { self.fill_with::<u64>(sink) }
    }

    fn suits(&self, start: &Start) -> bool {
        self.masks.len() == start.dimensions
    }
}
