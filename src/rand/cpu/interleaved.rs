//! XORWOW, the MRGs and LFSR113: neighbouring engines step together, one to a vector lane.

use std::array;
use std::ops::Range;

use anyroc_butterflies::InstructionSet;

use super::mrg32k3a;
use super::simd::{Aligned, Simd};
use super::sink::Destination;
use super::tiles::{Scratch, Tiles};
use super::{BATCH, Sink, Source};
use crate::error::Result;
use crate::rand::engines::interleaved::{ENGINES, Jumps, Origin};
use crate::rand::engines::recurrence::*;
use crate::rand::{Engine, Position, Start};

/// How many words an engine makes while its state is in registers, if the call wants that many.
const STEPS: usize = 4;
/// How many engines step between two requests for the output's memory.
const PREFETCHED: usize = 32;

/// Each word of the states of `BATCH` engines. The padding keeps rows in different sets of the cache.
type Tile = Aligned<[[u32; BATCH + 16]; 6]>;

pub struct Engines {
    engine: Engine,
    /// Whether this is MRG32k3a, and may step in floating point.
    in_doubles: bool,
    tiles: Tiles<Tile>,
}

impl Engines {
    pub fn new(simd: Simd, engine: Engine, start: &Start) -> Self {
        let (origin, jumps) = (Origin::new(engine, start), Jumps::of(engine));
        let tiles = Tiles::new(ENGINES / BATCH, BATCH, move |index| {
            let mut tile = Box::new(Aligned([[0; _]; 6]));
            (0..BATCH).zip(origin.states(jumps, index * BATCH)).for_each(|(lane, state)| {
                store(&mut tile, lane, state);
            });
            tile
        });
        let in_doubles = engine == Engine::Mrg32k3a
            && simd.set() != InstructionSet::Baseline
            && mrg32k3a::is_reduced(origin.behind);
        Self { engine, in_doubles, tiles }
    }

    /// The words of one group from each engine at `places`, for each of `turns` turns.
    #[expect(clippy::redundant_closure, reason = "passed by name, it would not be inlined")]
    fn draw<'a>(
        &self,
        sink: &Sink,
        tile: &mut Tile,
        places: Range<usize>,
        turns: usize,
        to: Destination,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        let (simd, per_group) = (sink.converter.simd, sink.call.group.words);
        let words = &mut scratch[..turns * places.len() * per_group];
        let stepper =
            Stepper { simd, tile, first: places.start % BATCH, per_group, turns, words, to };
        match self.engine {
            _ if self.in_doubles => stepper.step(
                #[inline(always)]
                |state, words| mrg32k3a::steps(state, words),
            ),
            Engine::Xorwow => stepper.step(repeated(step_xorwow)),
            Engine::Mrg32k3a => stepper.step(repeated(step_mrg32k3a)),
            Engine::Mrg31k3p => stepper.step(repeated(step_mrg31k3p)),
            _ => stepper.step(repeated(step_lfsr113)),
        }
        sink.converter.stretch_mrg_words(words);
        words
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let Position::Interleaved { first_engine } = sink.call.position else { unreachable!() };
        let end = first_engine + sink.call.units;
        let most_turns = STEPS / sink.call.group.words;
        self.tiles.serve_ahead(first_engine..end, |tile, places, scratch| {
            let are_whole = places.len() == BATCH && places.end + (most_turns - 1) * ENGINES <= end;
            let (first, turns) =
                (places.start - first_engine, if are_whole { most_turns } else { 1 });
            let words = self.draw(sink, tile, places, turns, sink.destination(first), scratch);
            for (turn, words) in words.chunks(words.len() / turns).enumerate() {
                // SAFETY: each place is served once.
                unsafe { sink.units(first + turn * ENGINES, words) };
            }
            turns
        })?;
        self.tiles.serve(end..end + usize::from(sink.call.is_ragged()), |tile, place, scratch| {
            if sink.call.head > 0 {
                sink.head(self.draw(sink, tile, place.clone(), 1, sink.destination(0), scratch));
            }
            if sink.call.tail > 0 {
                sink.tail(self.draw(sink, tile, place, 1, sink.destination(0), scratch));
            }
        })
    }
}

/// Fills a slice with an engine's next words, and returns the state after them.
trait Steps: Fn(State, &mut [u32]) -> State {}
impl<F: Fn(State, &mut [u32]) -> State> Steps for F {}

fn repeated(step: impl Fn(State) -> (State, u32)) -> impl Steps {
    #[inline(always)]
    move |mut state, words: &mut [u32]| {
        for word in words {
            (state, *word) = step(state);
        }
        state
    }
}

/// A tile's engines from `first` on. With more than one turn, they are all of them.
struct Stepper<'a> {
    simd: Simd,
    tile: &'a mut Tile,
    first: usize,
    per_group: usize,
    turns: usize,
    words: &'a mut [u32],
    to: Destination,
}

impl Stepper<'_> {
    fn step(self, steps: impl Fn(State, &mut [u32]) -> State) {
        match (self.per_group, self.turns) {
            (1, 1) => self.step_as::<1, 1>(steps),
            (1, _) => self.step_as::<1, STEPS>(steps),
            (2, 1) => self.step_as::<2, 1>(steps),
            (2, _) => self.step_as::<2, { STEPS / 2 }>(steps),
            _ => self.step_as::<4, 1>(steps),
        }
    }

    fn step_as<const WORDS: usize, const TURNS: usize>(self, steps: impl Steps) {
        let Self { simd, tile, first, words, to, .. } = self;
        simd.run(
            #[inline(always)]
            move || step_turns::<WORDS, TURNS>(steps, tile, first, words.as_chunks_mut().0, to),
        );
    }
}

#[inline(always)]
fn step_turns<const WORDS: usize, const TURNS: usize>(
    steps: impl Steps,
    tile: &mut Tile,
    first: usize,
    groups: &mut [[u32; WORDS]],
    to: Destination,
) {
    if TURNS == 1 && groups.len() < BATCH {
        return step_lanes::<WORDS, 1>(&steps, tile, first, groups, 0..groups.len());
    }
    for start in (0..BATCH / PREFETCHED).map(|part| part * PREFETCHED) {
        for unit in (0..TURNS).map(|turn| turn * ENGINES + start) {
            to.prefetch(unit..unit + PREFETCHED);
        }
        step_lanes::<WORDS, TURNS>(&steps, tile, 0, groups, start..start + PREFETCHED);
    }
}

/// Words are copied one by one: a whole group would be one wide integer, and halve the lanes.
#[inline(always)]
fn step_lanes<const WORDS: usize, const TURNS: usize>(
    steps: &impl Steps,
    tile: &mut Tile,
    first: usize,
    groups: &mut [[u32; WORDS]],
    indices: Range<usize>,
) {
    assert!(first <= BATCH && indices.end <= BATCH - first);
    let groups = &mut groups[..(TURNS - 1) * BATCH + indices.end];
    for index in indices {
        let (lane, mut drawn) = (first + index, [[0; WORDS]; TURNS]);
        let state = steps(array::from_fn(|word| tile.0[word][lane]), drawn.as_flattened_mut());
        store(tile, lane, state);
        for turn in 0..TURNS {
            for word in 0..WORDS {
                groups[turn * BATCH + index][word] = drawn[turn][word];
            }
        }
    }
}

#[inline(always)]
fn store(tile: &mut Tile, lane: usize, state: State) {
    for (row, word) in tile.0.iter_mut().zip(&state) {
        row[lane] = *word;
    }
}
