//! Launches `kernels/rand/counter.hip`.

use super::launcher::{Launcher, layout_with};
use super::source::{Variant, Work};
use crate::device::{Limits, Stream, same_layout};
use crate::error::Result;
use crate::rand::{Backend, Call, Engine, Position, Start};

const THREADS: usize = 256;

#[repr(C)]
struct Place {
    seed: u64,
    counter: u64,
    to_head: u32,
    to_unit: u32,
    rows: u32,
}

fn block_bytes(engine: Engine) -> usize {
    engine.block_words() * engine.word_bytes()
}

/// How many units a thread makes at a time.
fn batch(engine: Engine) -> usize {
    (64 / block_bytes(engine)).min(4)
}

pub fn plan(engine: Engine, variant: Variant, _: &Limits) -> Work {
    let (batch, staged) = (batch(engine), variant.staged);
    let shares = staged || variant.straddles;
    let name = format!("Counter<Engine, Distribution, {THREADS}, {batch}, {staged}, {shares}>");
    let layout = layout_with::<Place>(same_layout!(
        "Work::Place",
        Place,
        [seed, counter, to_head, to_unit, rows]
    ));
    let shared_blocks = if shares { batch * THREADS + 1 } else { 0 };
    Work { name, threads: THREADS, shared_words: shared_blocks * block_bytes(engine) / 4, layout }
}

pub struct Counter {
    launcher: Launcher,
    seed: u64,
}

impl Counter {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, seed: 0 }
    }
}

impl Backend for Counter {
    unsafe fn restart(&mut self, start: &Start, _: Stream) -> Result<()> {
        self.seed = start.seed;
        Ok(())
    }

    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()> {
        let Position::Counter { word } = call.position else {
            unreachable!("{call:?} has no counter");
        };
        let block_words = self.launcher.engine.block_words() as u128;
        let lane = (word % block_words) as usize;
        let mut rows = self.launcher.rows_per_block(call.units / THREADS);
        let mut units = call.units;
        if !call.is_aligned_to_group() {
            // Its blocks make whole batches, of which the tail is a part.
            rows = rows.max(batch(self.launcher.engine));
            units = call.count.div_ceil(call.unit);
        }
        let place = Place {
            seed: self.seed,
            // An offset leaves it below 2⁶³, and no program draws as much again.
            counter: (word / block_words) as u64,
            to_head: lane as u32,
            to_unit: (lane + call.head_words()) as u32,
            rows: rows as u32,
        };
        let blocks = units.div_ceil(rows * THREADS).max(1);
        // SAFETY: the caller's contract.
        unsafe { self.launcher.generate(plan, call, place, blocks, stream) }
    }
}
