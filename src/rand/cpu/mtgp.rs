//! MTGP32: the 256 words of a round depend only on older ones, so they fill vector lanes.

use std::array;

use super::scratch::Scratch;
use super::simd::{Aligned, Simd};
use super::sink::Destination;
use super::tiles::Tiles;
use super::{BATCH, Sink, Source};
use crate::error::Result;
use crate::rand::engines::mtgp::{ENGINES, MASK, Parameters, ROUND, STATE_WORDS, look_up, seed};

pub const RING: usize = 2 * ROUND;
/// The ring's first words are repeated after its end, so that a vector can be read from anywhere.
const REPEATED: usize = 16;
const TILE_ENGINES: usize = BATCH / ROUND;

pub struct Mtgp {
    pub ring: Aligned<[u32; RING + REPEATED]>,
    /// Where the next round goes, which is where the state ends: 0 or `ROUND`.
    pub next: usize,
    pub pick_up: usize,
    pub recursion: [u32; 16],
    pub tempering: [u32; 16],
    /// How many of the stream's extra rounds it has done.
    extra_rounds: usize,
}

impl Mtgp {
    fn new(engine: usize, value: u64) -> Self {
        let Parameters { pick_up, recursion, tempering } = Parameters::of(engine);
        let [recursion, tempering] = [recursion, tempering]
            .map(|basis| array::from_fn(|index| look_up(basis, index as u32)));
        let mut ring = Aligned([0; _]);
        ring.0[RING - STATE_WORDS..RING].copy_from_slice(&seed(engine, value));
        Self { ring, next: 0, pick_up, recursion, tempering, extra_rounds: 0 }
    }

    /// Where word `index` of the state lies in the ring.
    #[inline(always)]
    pub fn place(&self, index: usize) -> usize {
        (self.next + RING - STATE_WORDS + index) % RING
    }

    fn round(&mut self, simd: Simd, tempered: &mut [u32; ROUND], to: Destination) {
        #[cfg(target_arch = "x86_64")]
        super::x86::mtgp::round(simd, self, tempered, to);
        #[cfg(not(target_arch = "x86_64"))]
        simd.run(|| self.round_portably(tempered, to));
        self.ring.0.copy_within(..REPEATED, RING);
        self.next ^= ROUND;
    }

    pub fn round_portably(&mut self, tempered: &mut [u32; ROUND], to: Destination) {
        for (part, tempered) in tempered.as_chunks_mut::<REPEATED>().0.iter_mut().enumerate() {
            let first = part * REPEATED;
            to.after(first).prefetch(REPEATED);
            let window = |index| &self.ring.0[self.place(index)..][..=REPEATED];
            let (oldest, picked) = (window(first), window(first + self.pick_up - 1));
            let mut fresh = [0; REPEATED];
            for t in 0..REPEATED {
                let joined = oldest[t] & MASK ^ oldest[t + 1];
                let mixed = joined ^ joined << 13 ^ picked[t + 1] >> 4;
                fresh[t] = mixed ^ self.recursion[mixed as usize % 16];
                let folded = picked[t] ^ picked[t] >> 16;
                tempered[t] = fresh[t] ^ self.tempering[(folded ^ folded >> 8) as usize % 16];
            }
            self.ring.0[self.next + first..][..REPEATED].copy_from_slice(&fresh);
        }
    }
}

pub struct Engines {
    tiles: Tiles<[Mtgp; TILE_ENGINES]>,
    /// What heads and tails have cost every engine. An engine does these when it is next used.
    extra_rounds: usize,
}

impl Engines {
    pub fn new(value: u64) -> Self {
        let tile = move |index| {
            Box::new(array::from_fn(|engine| Mtgp::new(index * TILE_ENGINES + engine, value)))
        };
        Self { tiles: Tiles::new(ENGINES * ROUND, tile), extra_rounds: 0 }
    }

    /// The words of 256 groups from each engine. A group takes one word from each of several rounds.
    fn draw<'a>(
        &self,
        engines: &mut [Mtgp],
        sink: &Sink,
        to: Destination,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let (simd, per_group) = (sink.converter.simd, sink.call.group.words);
        let (rounds, count) = (scratch.words.as_chunks_mut().0, engines.len());
        for (index, engine) in engines.iter_mut().enumerate() {
            while engine.extra_rounds < self.extra_rounds {
                engine.round(simd, &mut rounds[index], to);
                engine.extra_rounds += 1;
            }
            for word in 0..per_group {
                let to = to.after((index * per_group + word) * ROUND);
                engine.round(simd, &mut rounds[word * count + index], to);
            }
        }
        scratch.transposed(simd, per_group, ROUND * count)
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let (units, per_group) = (sink.call.units, sink.call.group.words);
        self.tiles.serve(sink, 0..units, |tile, places, scratch| {
            let engines = &mut tile[..places.len().div_ceil(ROUND)];
            let words = self.draw(engines, sink, sink.destination(places.start), scratch);
            // SAFETY: each place is served once.
            unsafe { sink.units(places.start, &words[..places.len() * per_group]) };
        })?;
        if !sink.call.is_ragged() {
            return Ok(());
        }
        let next = units.next_multiple_of(ROUND);
        self.tiles.serve(sink, next..next + ROUND, |tile, _, scratch| {
            let engine = &mut tile[next % BATCH / ROUND];
            let words = self.draw(array::from_mut(engine), sink, sink.destination(0), scratch);
            engine.extra_rounds += per_group;
            sink.head(&words[..per_group]);
            sink.tail(&words[per_group..][..per_group]);
        })?;
        self.extra_rounds += per_group;
        Ok(())
    }
}
