//! XORWOW, the MRGs and LFSR113: neighbouring engines step together, one to a vector lane.

use std::array;
use std::ops::Range;

use super::tiles::{Scratch, Tiles};
use super::{BATCH, Sink, Source, vectorized};
use crate::error::Result;
use crate::rand::engines::interleaved::{ENGINES, Jumps, Origin};
use crate::rand::engines::recurrence::*;
use crate::rand::{Engine, Position, Start};

/// Each word of the states of `BATCH` engines.
type Tile = [[u32; BATCH]; 6];

pub struct Engines {
    engine: Engine,
    tiles: Tiles<Tile>,
}

impl Engines {
    pub fn new(engine: Engine, start: &Start) -> Self {
        let (origin, jumps) = (Origin::new(engine, start), Jumps::of(engine));
        let tiles = Tiles::new(ENGINES / BATCH, BATCH, move |index| {
            let mut tile = Box::new([[0; BATCH]; 6]);
            (0..BATCH).zip(origin.states(jumps, index * BATCH)).for_each(|(lane, state)| {
                store(&mut tile, lane, state);
            });
            tile
        });
        Self { engine, tiles }
    }

    /// The words of one group from each engine at `places`.
    fn draw<'a>(
        &self,
        sink: &Sink,
        tile: &mut Tile,
        places: Range<usize>,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let per_group = sink.call.group.words;
        let (first, words) = (places.start % BATCH, &mut scratch[..places.len() * per_group]);
        match self.engine {
            Engine::Xorwow => step_groups(step_xorwow, per_group, tile, first, words),
            Engine::Mrg32k3a => step_groups(step_mrg32k3a, per_group, tile, first, words),
            Engine::Mrg31k3p => step_groups(step_mrg31k3p, per_group, tile, first, words),
            _ => step_groups(step_lfsr113, per_group, tile, first, words),
        }
        sink.converter.stretch_mrg_words(words);
        words
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let Position::Interleaved { first_engine } = sink.call.position else { unreachable!() };
        let end = first_engine + sink.call.units;
        self.tiles.serve(first_engine..end, |tile, places, scratch| {
            let first = places.start - first_engine;
            // SAFETY: each place is served once.
            unsafe { sink.units(first, self.draw(sink, tile, places, scratch)) };
        })?;
        self.tiles.serve(end..end + usize::from(sink.call.is_ragged()), |tile, place, scratch| {
            if sink.call.head > 0 {
                sink.head(self.draw(sink, tile, place.clone(), scratch));
            }
            if sink.call.tail > 0 {
                sink.tail(self.draw(sink, tile, place, scratch));
            }
        })
    }
}

fn step_groups(
    step: impl Fn(State) -> (State, u32),
    per_group: usize,
    tile: &mut Tile,
    first: usize,
    words: &mut [u32],
) {
    match per_group {
        1 => step_lanes::<1>(step, tile, first, words.as_chunks_mut().0),
        2 => step_lanes::<2>(step, tile, first, words.as_chunks_mut().0),
        _ => step_lanes::<4>(step, tile, first, words.as_chunks_mut().0),
    }
}

fn step_lanes<const WORDS: usize>(
    step: impl Fn(State) -> (State, u32),
    tile: &mut Tile,
    first: usize,
    groups: &mut [[u32; WORDS]],
) {
    vectorized(
        #[inline(always)]
        move || {
            for (lane, group) in (first..BATCH).zip(groups) {
                let mut state = array::from_fn(|word| tile[word][lane]);
                for word in group {
                    (state, *word) = step(state);
                }
                store(tile, lane, state);
            }
        },
    );
}

#[inline(always)]
fn store(tile: &mut Tile, lane: usize, state: State) {
    for word in 0..6 {
        tile[word][lane] = state[word];
    }
}
