//! MTGP32: the 256 words of a round depend only on older ones, so they fill vector lanes.

use std::array;

use super::simd::{Aligned, Simd};
use super::tiles::{Scratch, Tiles};
use super::{Sink, Source};
use crate::error::Result;
use crate::rand::engines::mtgp::{ENGINES, MASK, Parameters, ROUND, STATE_WORDS, look_up, seed};

/// What one round reads and writes.
pub struct Round<'a> {
    pub oldest: &'a [u32; ROUND + 1],
    pub picked: &'a [u32; ROUND + 1],
    pub recursion: [u32; 16],
    pub tempering: [u32; 16],
    pub fresh: &'a mut [u32; ROUND],
    pub tempered: &'a mut [u32; ROUND],
}

impl Round<'_> {
    fn run(&mut self, simd: Simd) {
        #[cfg(target_arch = "x86_64")]
        super::x86::mtgp::run(simd, self);
        #[cfg(not(target_arch = "x86_64"))]
        simd.run(|| self.run_portably());
    }

    pub fn run_portably(&mut self) {
        for t in 0..ROUND {
            let joined = self.oldest[t] & MASK ^ self.oldest[t + 1];
            let mixed = joined ^ joined << 13 ^ self.picked[t + 1] >> 4;
            self.fresh[t] = mixed ^ self.recursion[mixed as usize % 16];
            let folded = self.picked[t] ^ self.picked[t] >> 16;
            self.tempered[t] = self.fresh[t] ^ self.tempering[(folded ^ folded >> 8) as usize % 16];
        }
    }
}

struct Mtgp {
    pick_up: usize,
    recursion: [u32; 16],
    tempering: [u32; 16],
    /// Oldest word first.
    state: [u32; STATE_WORDS],
}

impl Mtgp {
    fn new(engine: usize, value: u64) -> Self {
        let Parameters { pick_up, recursion, tempering } = Parameters::of(engine);
        let [recursion, tempering] = [recursion, tempering]
            .map(|basis| array::from_fn(|index| look_up(basis, index as u32)));
        Self { pick_up, recursion, tempering, state: seed(engine, value) }
    }

    fn round(&mut self, simd: Simd, tempered: &mut [u32; ROUND]) {
        let window =
            |first: usize| self.state[first..].first_chunk().expect("a round fits a state");
        let (oldest, picked) = (window(0), window(self.pick_up - 1));
        let (recursion, tempering, fresh) =
            (self.recursion, self.tempering, &mut Aligned([0; _]).0);
        Round { oldest, picked, recursion, tempering, fresh, tempered }.run(simd);
        self.state.copy_within(ROUND.., 0);
        self.state[STATE_WORDS - ROUND..].copy_from_slice(fresh);
    }

    /// The words of 256 groups, each of which takes one word from each of `per_group` rounds.
    fn draw<'a>(&mut self, sink: &Sink, scratch: &'a mut Scratch) -> &'a [u32] {
        let (simd, per_group) = (sink.converter.simd, sink.call.group.words);
        let (rounds, groups) = scratch.split_at_mut(per_group * ROUND);
        for tempered in rounds.as_chunks_mut().0 {
            self.round(simd, tempered);
        }
        match per_group {
            1 => rounds,
            2 => interleave::<2>(simd, rounds, groups),
            _ => interleave::<4>(simd, rounds, groups),
        }
    }
}

fn interleave<'a, const WORDS: usize>(simd: Simd, rounds: &[u32], out: &'a mut [u32]) -> &'a [u32] {
    simd.run(
        #[inline(always)]
        move || {
            let (rounds, out) = (&rounds[..WORDS * ROUND], &mut out[..WORDS * ROUND]);
            for t in 0..ROUND {
                for word in 0..WORDS {
                    out[t * WORDS + word] = rounds[word * ROUND + t];
                }
            }
            &*out
        },
    )
}

pub struct Engines(Tiles<Mtgp>);

impl Engines {
    pub fn new(value: u64) -> Self {
        Self(Tiles::new(ENGINES, ROUND, move |engine| Box::new(Mtgp::new(engine, value))))
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let (units, per_group) = (sink.call.units, sink.call.group.words);
        self.0.serve(0..units, |engine, places, scratch| {
            sink.destination(places.start).prefetch(0..places.len());
            let words = &engine.draw(sink, scratch)[..places.len() * per_group];
            // SAFETY: each place is served once.
            unsafe { sink.units(places.start, words) };
        })?;
        if !sink.call.is_ragged() {
            return Ok(());
        }
        let next = units.next_multiple_of(ROUND);
        self.0.serve(next..next + ENGINES * ROUND, |engine, places, scratch| {
            let words = engine.draw(sink, scratch);
            if places.start == next {
                sink.head(&words[..per_group]);
                sink.tail(&words[per_group..][..per_group]);
            }
        })
    }
}
