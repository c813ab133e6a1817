//! MT19937: each tile of engines refills when it is next used, and its words are then gathered.

use std::ops::Range;

use super::simd::Simd;
use super::tiles::{Scratch, Tiles};
use super::twister_jump::Jumper;
use super::{BATCH, Sink, Source};
use crate::error::Result;
use crate::rand::Position;
use crate::rand::engines::fold_seed;
use crate::rand::engines::twister::{self, ENGINES, LANES, ROW, State, dealt_word, jumps};

const TILE_ENGINES: usize = BATCH / LANES;

struct Tile {
    simd: Simd,
    states: Vec<State>,
    refills: usize,
}

impl Tile {
    fn new(simd: Simd, seed: u32, index: usize) -> Self {
        let (first, mut jumper) = (index * TILE_ENGINES, Jumper::new(simd));
        let bits = jumps().iter().enumerate().filter(|(bit, _)| first >> bit & 1 == 1);
        let state = bits.fold(twister::seed(seed), |state, (_, jump)| jumper.jump(&state, jump));
        let mut states = Vec::with_capacity(TILE_ENGINES);
        states.push(state);
        for engine in 1..TILE_ENGINES {
            states.push(jumper.jump(&states[engine - 1], &jumps()[0]));
        }
        Self { simd, states, refills: 0 }
    }

    /// The words of the groups at `places`, which count from the engines' refill number `refills`.
    fn draw<'a>(
        &mut self,
        refills: usize,
        places: Range<usize>,
        per_group: usize,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let block_places = twister::places(per_group);
        let due = refills + places.start / block_places;
        let first_slot = places.start % block_places / ROW * per_group;
        let lanes = places.start % BATCH..places.start % BATCH + places.len();
        let engines = lanes.start / LANES..lanes.end.div_ceil(LANES);
        let words = lanes.start * per_group..lanes.end * per_group;
        self.simd.run(
            #[inline(always)]
            || {
                for _ in self.refills..due {
                    for state in &mut self.states {
                        twister::refill(state);
                    }
                }
                self.refills = due;
                let groups = &mut scratch[engines.start * LANES * per_group..];
                match per_group {
                    1 => gather::<1>(&self.states[engines], first_slot, groups),
                    2 => gather::<2>(&self.states[engines], first_slot, groups),
                    _ => gather::<4>(&self.states[engines], first_slot, groups),
                }
                for word in &mut scratch[words.clone()] {
                    *word = twister::temper(*word);
                }
            },
        );
        &scratch[words]
    }
}

#[inline(always)]
fn gather<const WORDS: usize>(states: &[State], first_slot: usize, words: &mut [u32]) {
    let mut dealt = [[0; WORDS]; LANES];
    for (index, word) in dealt.as_flattened_mut().iter_mut().enumerate() {
        *word = dealt_word(first_slot + index % WORDS, index / WORDS);
    }
    for (state, words) in states.iter().zip(words.chunks_exact_mut(LANES * WORDS)) {
        for (word, &index) in words.iter_mut().zip(dealt.as_flattened()) {
            *word = state[index];
        }
    }
}

pub struct Engines {
    tiles: Tiles<Tile>,
    /// How many the stream has called for so far.
    refills: usize,
}

impl Engines {
    pub fn new(simd: Simd, seed: u64) -> Self {
        let tile = move |index| Box::new(Tile::new(simd, fold_seed(seed), index));
        Self { tiles: Tiles::new(ENGINES / TILE_ENGINES, BATCH, tile), refills: 0 }
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let Position::Twister { place } = sink.call.position else { unreachable!() };
        let (refills, per_group) = (self.refills + usize::from(place == 0), sink.call.group.words);
        let whole_end = place + sink.call.units;
        let end = whole_end + usize::from(sink.call.is_ragged());
        self.tiles.serve(place..whole_end, |tile, places, scratch| {
            let first = places.start - place;
            sink.destination(first).prefetch(0..places.len());
            // SAFETY: each place is served once.
            unsafe { sink.units(first, tile.draw(refills, places, per_group, scratch)) };
        })?;
        self.tiles.serve(whole_end..end, |tile, places, scratch| {
            let words = tile.draw(refills, places, per_group, scratch);
            sink.head(words);
            sink.reversed_tail(words);
        })?;
        self.refills = refills + (end - 1) / twister::places(per_group);
        Ok(())
    }
}
