//! Launches `kernels/rand/counter.hip`.

use super::launcher::Launcher;
use super::source::{Variant, Work};
use crate::device::Stream;
use crate::error::Result;
use crate::rand::{Backend, Call, Engine, LEADER_PERIOD, Position, Start};

const THREADS: usize = 256;

#[repr(C)]
struct Place {
    seed: u64,
    counter: u64,
    to_head: u32,
    to_unit: u32,
    to_leader: u32,
    rows: u32,
}

pub fn plan(engine: Engine, _: Variant) -> Work {
    let block_bytes = engine.block_words() * engine.word_bytes();
    let batch = (64 / block_bytes).min(4);
    let name = format!("Counter<Engine, Distribution, {THREADS}, {batch}, {LEADER_PERIOD}>");
    Work { name, threads: THREADS, shared_words: (batch * THREADS + 1) * block_bytes / 4 }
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
        let Position::Counter { word, shift, leader_shift } = call.position else {
            unreachable!("{call:?} has no counter");
        };
        let block_words = self.launcher.engine.block_words() as u128;
        let lane = (word % block_words) as usize;
        let rows = self.launcher.rows_per_block(call.units / THREADS);
        let place = Place {
            seed: self.seed,
            // An offset leaves it below 2⁶³, and no program draws as much again.
            counter: (word / block_words) as u64,
            to_head: lane as u32,
            to_unit: (lane + shift) as u32,
            to_leader: (lane + leader_shift) as u32,
            rows: rows as u32,
        };
        let blocks = call.units.div_ceil(rows * THREADS).max(1);
        // SAFETY: the caller's contract.
        unsafe { self.launcher.generate(plan, call, place, blocks, stream) }
    }
}
