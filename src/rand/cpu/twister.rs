//! MT19937: neighbouring engines fill the lanes of a vector, and a tile refills when it is next used.

use std::iter::zip;
use std::ops::Range;

use itertools::iproduct;

use super::batch::BATCH;
use super::destination::Destination;
use super::scratch::Scratch;
use super::simd::{Aligned, Simd};
use super::sink::Sink;
use super::source::Source;
use super::tiles::Tiles;
use super::twister_jump::Jumper;
use crate::error::Result;
use crate::rand::Position;
use crate::rand::engines::fold_seed;
use crate::rand::engines::twister::{self, LANES, MIDDLE, ROW, STATE_WORDS, dealt_word, jumps};

const TILE_ENGINES: usize = BATCH / LANES;

struct Tile {
    /// Each word of the engines' states.
    rows: Vec<Aligned<[u32; TILE_ENGINES]>>,
    refills: usize,
}

impl Tile {
    fn new(simd: Simd, seed: u32, index: usize) -> Self {
        let (first, mut jumper) = (index * TILE_ENGINES, Jumper::new(simd));
        let bits = jumps().iter().enumerate().filter(|(bit, _)| first >> bit & 1 == 1);
        let mut state =
            bits.fold(twister::seed(seed), |state, (_, jump)| jumper.jump(&state, jump));
        let mut rows = vec![Aligned([0; _]); STATE_WORDS];
        for engine in 0..TILE_ENGINES {
            if engine > 0 {
                state = jumper.jump(&state, &jumps()[0]);
            }
            zip(&mut rows, state).for_each(|(row, word)| row.0[engine] = word);
        }
        Self { rows, refills: 0 }
    }

    /// Rows are read by value, so that the compiler need not check whether they overlap.
    #[inline(always)]
    fn refill(&mut self) {
        for word in 0..STATE_WORDS {
            let row = |on: usize| self.rows[(word + on) % STATE_WORDS].0;
            let (second, middle) = (row(1), row(MIDDLE));
            for (oldest, (&second, &middle)) in zip(&mut self.rows[word].0, zip(&second, &middle)) {
                *oldest = twister::next_word(*oldest, second, middle);
            }
        }
        self.refills += 1;
    }

    /// The words of the groups at `places`, which count from the engines' refill number `refills`.
    fn draw<'a>(
        &mut self,
        sink: &Sink,
        refills: usize,
        places: Range<usize>,
        to: Destination,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let (simd, per_group) = (sink.converter.simd, sink.call.group.words);
        let block_places = twister::places(per_group);
        let first_slot = places.start % block_places / ROW * per_group;
        simd.run(
            #[inline(always)]
            || {
                while self.refills < refills + places.start / block_places {
                    self.refill();
                }
                let rows = scratch.words.as_chunks_mut::<TILE_ENGINES>().0;
                for (lane, word) in iproduct!(0..LANES, 0..per_group) {
                    let row = lane * per_group + word;
                    to.after(row * TILE_ENGINES).prefetch(TILE_ENGINES);
                    let dealt = self.rows[dealt_word(first_slot + word, lane)].0;
                    for (tempered, raw) in zip(&mut rows[row], dealt) {
                        *tempered = twister::temper(raw);
                    }
                }
            },
        );
        let words = scratch.transposed(simd, LANES * per_group, TILE_ENGINES);
        &words[places.start % BATCH * per_group..][..places.len() * per_group]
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
        Self { tiles: Tiles::new(ROW, tile), refills: 0 }
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let Position::Twister { place } = sink.call.position else { unreachable!() };
        let (refills, per_group) = (self.refills + usize::from(place == 0), sink.call.group.words);
        let whole_end = place + sink.call.units;
        let end = whole_end + usize::from(sink.call.is_ragged());
        self.tiles.serve(sink, place..whole_end, |tile, places, scratch| {
            let first = places.start - place;
            let words = tile.draw(sink, refills, places, sink.destination(first), scratch);
            // SAFETY: each place is served once.
            unsafe { sink.units(first, words) };
        })?;
        self.tiles.serve(sink, whole_end..end, |tile, places, scratch| {
            let words = tile.draw(sink, refills, places, sink.destination(0), scratch);
            sink.head(words);
            sink.reversed_tail(words);
        })?;
        self.refills = refills + (end - 1) / twister::places(per_group);
        Ok(())
    }
}
