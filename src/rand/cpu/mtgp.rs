//! MTGP32: the 256 words of a round depend only on older ones, so they fill vector lanes.

use std::array;

use super::batch::BATCH;
use super::destination::Destination;
use super::mtgp_ring::Mtgp;
use super::scratch::Scratch;
use super::simd::Simd;
use super::sink::Sink;
use super::source::Source;
use super::tiles::Tiles;
use crate::error::Result;
use crate::rand::engines::mtgp::{ENGINES, ROUND};

const TILE_ENGINES: usize = BATCH / ROUND;

fn round(simd: Simd, engine: &mut Mtgp, tempered: &mut [u32; ROUND], to: Destination) {
    #[cfg(target_arch = "x86_64")]
    super::x86::mtgp::round(simd, engine, tempered, to);
    #[cfg(not(target_arch = "x86_64"))]
    simd.run(|| engine.round_portably(tempered, to));
    engine.finish_round();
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
                round(simd, engine, &mut rounds[index], to);
                engine.extra_rounds += 1;
            }
            for word in 0..per_group {
                let to = to.after((index * per_group + word) * ROUND);
                round(simd, engine, &mut rounds[word * count + index], to);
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
