//! Philox and ThreeFry: any thread computes any part of the stream, a block to a vector lane.

use super::{BATCH, Sink, Source, vectorized, workers};
use crate::device::threads;
use crate::error::Result;
use crate::rand::engines::counter::{Word, key, philox, threefry};
use crate::rand::{Engine, LEADER_PERIOD, Position};

/// A batch of the largest blocks, and one more, since a unit may straddle two.
type Scratch = [u64; 4 * (BATCH + 1)];

pub struct Blocks {
    engine: Engine,
    key: [u64; 4],
}

impl Blocks {
    pub fn new(engine: Engine, seed: u64) -> Self {
        Self { engine, key: key(engine, seed) }
    }

    /// The words of `units` units, from word number `start` on.
    #[expect(clippy::redundant_closure, reason = "see `encrypt`")]
    fn draw<'a>(&self, start: u128, units: usize, scratch: &'a mut Scratch) -> &'a [u32] {
        let (block_words, halves) = (self.engine.block_words(), self.engine.word_bytes() / 4);
        let first = (start / block_words as u128) as u64;
        let skipped = start as usize % block_words;
        let words: &mut [u32] = bytemuck::cast_slice_mut(scratch);
        let blocks = &mut words[..(units + usize::from(skipped > 0)) * block_words * halves];
        match self.engine {
            Engine::Philox => self.encrypt(
                first,
                blocks,
                #[inline(always)]
                |block, key| philox(block, key),
            ),
            Engine::Threefry2x32 => self.threefry::<u32, 2>(first, blocks),
            Engine::Threefry2x64 => self.threefry::<u64, 2>(first, blocks),
            Engine::Threefry4x32 => self.threefry::<u32, 4>(first, blocks),
            _ => self.threefry::<u64, 4>(first, blocks),
        }
        &blocks[skipped * halves..][..units * block_words * halves]
    }

    fn threefry<W: Word, const N: usize>(&self, first: u64, blocks: &mut [u32]) {
        self.encrypt::<W, N>(
            first,
            blocks,
            #[inline(always)]
            |block, key| threefry(block, key),
        );
    }

    /// `cipher` is a closure marked for inlining: a function this long, passed by name, would be called.
    fn encrypt<W: Word, const N: usize>(
        &self,
        first: u64,
        blocks: &mut [u32],
        cipher: impl Fn([W; N], [u64; 4]) -> [W; N],
    ) {
        let (key, blocks) = (self.key, bytemuck::cast_slice_mut::<_, W>(blocks).as_chunks_mut().0);
        vectorized(
            #[inline(always)]
            move || {
                for (index, block) in blocks.iter_mut().enumerate() {
                    let number = first.wrapping_add(index as u64);
                    let mut counter = [W::low_bits(0); N];
                    counter[0] = W::low_bits(number);
                    counter[1] = W::low_bits(number.unbounded_shr(8 * size_of::<W>() as u32));
                    *block = cipher(counter, key);
                }
            },
        );
    }
}

impl Source for Blocks {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let (call, units) = (sink.call, sink.call.units);
        let Position::Counter { word, shift, leader_shift } = call.position else { unreachable!() };
        let start = |unit: usize, shift| word + (unit * self.engine.block_words() + shift) as u128;
        let leads = |unit: usize| shift != leader_shift && unit.is_multiple_of(LEADER_PERIOD);

        threads::share(workers(units), units.div_ceil(BATCH), |_, batches| {
            let scratch = &mut [0; _];
            for first in batches.map(|batch| batch * BATCH) {
                let count = BATCH.min(units - first);
                // SAFETY: the batch is this thread's.
                unsafe {
                    sink.units(first, self.draw(start(first, shift), count, scratch));
                    if leads(first) {
                        sink.units(first, self.draw(start(first, leader_shift), 1, scratch));
                    }
                }
            }
            Ok(())
        })?;
        if call.is_ragged() {
            let scratch = &mut [0; _];
            sink.head(self.draw(word, 1, scratch));
            let shift = if leads(units) { leader_shift } else { shift };
            sink.tail(self.draw(start(units, shift), 1, scratch));
        }
        Ok(())
    }
}
