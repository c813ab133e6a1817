//! MTGP32: the 256 words of a round depend only on older ones, so they fill vector lanes.

use super::tiles::{Scratch, Tiles};
use super::{Sink, Source, vectorized};
use crate::error::Result;
use crate::rand::engines::mtgp::{ENGINES, Parameters, ROUND, STATE_WORDS, look_up, seed};

struct Mtgp {
    parameters: Parameters,
    /// Oldest word first.
    state: [u32; STATE_WORDS],
}

impl Mtgp {
    #[inline(always)]
    fn round(&mut self) -> [u32; ROUND] {
        let Parameters { pick_up, recursion, tempering } = self.parameters;
        let (mut fresh, mut tempered) = ([0; ROUND], [0; ROUND]);
        let picked = &self.state[pick_up - 1..][..ROUND + 1];
        for t in 0..ROUND {
            let joined = self.state[t] & 0xfff8_0000 ^ self.state[t + 1];
            let mixed = joined ^ joined << 13 ^ picked[t + 1] >> 4;
            fresh[t] = mixed ^ look_up(recursion, mixed);
            let folded = picked[t] ^ picked[t] >> 16;
            tempered[t] = fresh[t] ^ look_up(tempering, folded ^ folded >> 8);
        }
        self.state.copy_within(ROUND.., 0);
        self.state[STATE_WORDS - ROUND..].copy_from_slice(&fresh);
        tempered
    }

    /// The words of 256 groups, each of which takes one word from each of `per_group` rounds.
    fn draw<'a>(&mut self, per_group: usize, scratch: &'a mut Scratch) -> &'a [u32] {
        let words = &mut scratch[..ROUND * per_group];
        vectorized(
            #[inline(always)]
            || {
                if per_group == 1 {
                    return words.copy_from_slice(&self.round());
                }
                for index in 0..per_group {
                    for (group, word) in words.chunks_exact_mut(per_group).zip(self.round()) {
                        group[index] = word;
                    }
                }
            },
        );
        words
    }
}

pub struct Engines(Tiles<Mtgp>);

impl Engines {
    pub fn new(value: u64) -> Self {
        Self(Tiles::new(ENGINES, ROUND, move |engine| {
            Box::new(Mtgp { parameters: Parameters::of(engine), state: seed(engine, value) })
        }))
    }
}

impl Source for Engines {
    fn fill(&mut self, sink: &Sink) -> Result<()> {
        let (units, per_group) = (sink.call.units, sink.call.group.words);
        self.0.serve(0..units, |engine, places, scratch| {
            let words = &engine.draw(per_group, scratch)[..places.len() * per_group];
            // SAFETY: each place is served once.
            unsafe { sink.units(places.start, words) };
        })?;
        if !sink.call.is_ragged() {
            return Ok(());
        }
        let next = units.next_multiple_of(ROUND);
        self.0.serve(next..next + ENGINES * ROUND, |engine, places, scratch| {
            let words = engine.draw(per_group, scratch);
            if places.start == next {
                sink.head(&words[..per_group]);
                sink.tail(&words[per_group..][..per_group]);
            }
        })
    }
}
