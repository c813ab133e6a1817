//! Philox and ThreeFry: any thread computes any part of the stream, a block to a vector lane.

use super::simd::{Aligned, Simd};
use super::sink::Destination;
use super::{BATCH, Sink, Source, workers};
use crate::device::threads;
use crate::error::Result;
use crate::rand::engines::counter::{Word, key, philox, threefry};
use crate::rand::{Engine, LEADER_PERIOD, Position};

/// A batch of the largest blocks, and one more, since a unit may straddle two.
type Scratch = Aligned<[u64; 4 * (BATCH + 1)]>;

pub struct Blocks {
    simd: Simd,
    engine: Engine,
    key: [u64; 4],
}

impl Blocks {
    pub fn new(simd: Simd, engine: Engine, seed: u64) -> Self {
        Self { simd, engine, key: key(engine, seed) }
    }

    /// The words of `units` units, from word number `start` on.
    fn draw<'a>(
        &self,
        start: u128,
        units: usize,
        to: Destination,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let (block_words, halves) = (self.engine.block_words(), self.engine.word_bytes() / 4);
        let first = (start / block_words as u128) as u64;
        let skipped = start as usize % block_words;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut scratch.0);
        let blocks = &mut words[..(units + usize::from(skipped > 0)) * block_words * halves];
        match self.engine {
            Engine::Philox => self.philox(first, blocks, to),
            Engine::Threefry2x32 => self.threefry::<u32, 2>(first, blocks),
            Engine::Threefry2x64 => self.threefry::<u64, 2>(first, blocks),
            Engine::Threefry4x32 => self.threefry::<u32, 4>(first, blocks),
            _ => self.threefry::<u64, 4>(first, blocks),
        }
        &blocks[skipped * halves..][..units * block_words * halves]
    }

    #[expect(clippy::redundant_closure, reason = "see `encrypt`")]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn philox(&self, first: u64, blocks: &mut [u32], to: Destination) {
        #[cfg(target_arch = "x86_64")]
        let (first, blocks) = {
            let done = super::x86::philox::encrypt(
                self.simd,
                self.key,
                first,
                blocks.as_chunks_mut().0,
                to,
            );
            (first.wrapping_add(done as u64), &mut blocks[4 * done..])
        };
        self.encrypt(
            first,
            blocks,
            #[inline(always)]
            |block, key| philox(block, key),
        );
    }

    fn threefry<W: Word, const N: usize>(&self, first: u64, blocks: &mut [u32]) {
        self.encrypt::<W, N>(
            first,
            blocks,
            #[inline(always)]
            |block, key| threefry(block, key),
        );
    }

    /// Blocks go by reference, since by value they would be packed into one wide integer.
    /// `cipher` is a closure marked for inlining: a function this long, passed by name, would be called.
    #[expect(clippy::manual_memcpy, reason = "a copy of the whole block would be one wide integer")]
    fn encrypt<W: Word, const N: usize>(
        &self,
        first: u64,
        blocks: &mut [u32],
        cipher: impl Fn(&mut [W; N], [u64; 4]),
    ) {
        let (key, blocks) =
            (self.key, bytemuck::cast_slice_mut::<_, W>(blocks).as_chunks_mut::<N>().0);
        self.simd.run(
            #[inline(always)]
            move || {
                // All in words, since one wider integer in the loop would halve its lanes.
                let start = W::low_bits(first);
                let high = W::low_bits(first.unbounded_shr(8 * size_of::<W>() as u32));
                let mut low = start;
                for block in blocks {
                    let mut counter = [W::low_bits(0); N];
                    counter[0] = low;
                    counter[1] = high.add(W::low_bits((size_of::<W>() < 8 && low < start).into()));
                    cipher(&mut counter, key);
                    for index in 0..N {
                        block[index] = counter[index];
                    }
                    low = low.add(W::low_bits(1));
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
            let scratch = &mut Aligned([0; _]);
            for first in batches.map(|batch| batch * BATCH) {
                let count = BATCH.min(units - first);
                // SAFETY: the batch is this thread's.
                unsafe {
                    sink.units(
                        first,
                        self.draw(start(first, shift), count, sink.destination(first), scratch),
                    );
                    if leads(first) {
                        sink.units(
                            first,
                            self.draw(start(first, leader_shift), 1, sink.destination(0), scratch),
                        );
                    }
                }
            }
            Ok(())
        })?;
        if call.is_ragged() {
            let scratch = &mut Aligned([0; _]);
            sink.head(self.draw(word, 1, sink.destination(0), scratch));
            let shift = if leads(units) { leader_shift } else { shift };
            sink.tail(self.draw(start(units, shift), 1, sink.destination(0), scratch));
        }
        Ok(())
    }
}
