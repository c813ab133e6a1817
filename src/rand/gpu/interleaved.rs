//! Launches `kernels/rand/interleaved.hip`.

use std::sync::Arc;

use super::launcher::{Launcher, launch, layout_with};
use super::source::{Variant, Work};
use crate::device::{Family, Kernel, Limits, Stream, Table, same_layout};
use crate::error::Result;
use crate::rand::engines::interleaved::ENGINES;
use crate::rand::engines::recurrence::State;
use crate::rand::{Backend, Call, Engine, Position, Start};

const BLOCK_ENGINES: usize = 256;
const SEEDING_THREADS: usize = 128;
/// Fewer threads would leave processors idle, and more would each repeat the long first jump.
const SEEDING_BLOCKS: usize = 128;

#[repr(C)]
struct Seeding {
    states: *const u8,
    seed: u64,
    lfsr_seed: [u32; 4],
    ahead: u64,
    behind: u64,
    first_engine: u32,
}

#[repr(C)]
struct Place {
    states: *const u8,
    first_engine: u32,
}

pub fn seeding() -> Work {
    let layout = same_layout!(
        "Work::Argument",
        Seeding,
        [states, seed, lfsr_seed, ahead, behind, first_engine]
    );
    Work {
        name: "SeedInterleaved<Engine>".into(),
        threads: SEEDING_THREADS,
        shared_words: 0,
        layout,
    }
}

pub fn plan(engine: Engine, variant: Variant, limits: &Limits) -> Work {
    // Others are slow in double precision, or cannot floor a product in one instruction.
    let in_doubles =
        engine == Engine::Mrg32k3a && matches!(limits.family, Family::Hopper | Family::Volta);
    // Only XORWOW is quick enough to gain more from wide stores than from more threads.
    let (width, rotation) = match engine {
        Engine::Xorwow => (8usize.div_ceil(variant.group_bytes()), 5),
        Engine::Lfsr113 => (1, 1),
        // Twice round, which shares the instructions that load constants in double precision.
        _ if in_doubles => (1, 6),
        _ => (1, 3),
    };
    let running = if in_doubles { "Mrg32k3aInDoubles" } else { "Engine" };
    let name = format!("Interleaved<Engine, {running}, Distribution, {width}, {rotation}>");
    let layout = layout_with::<Place>(same_layout!("Work::Place", Place, [states, first_engine]));
    Work { name, threads: BLOCK_ENGINES / width, shared_words: 0, layout }
}

pub struct Interleaved {
    launcher: Launcher,
    seeder: Arc<dyn Kernel>,
    states: Arc<dyn Table>,
}

impl Interleaved {
    pub fn new(launcher: Launcher) -> Result<Self> {
        let seeder = launcher.load(&seeding())?;
        let states = launcher.gpu.reserve(ENGINES * size_of::<State>())?;
        Ok(Self { launcher, seeder, states })
    }
}

impl Backend for Interleaved {
    unsafe fn restart(&mut self, start: &Start, stream: Stream) -> Result<()> {
        let &Start { seed, lfsr_seed, offset, .. } = start;
        let mask = if self.launcher.engine == Engine::Lfsr113 { u32::MAX.into() } else { u64::MAX };
        let (rounds, first_engine) = (offset / ENGINES as u64, (offset % ENGINES as u64) as u32);
        let (states, ahead, behind) = (self.states.address(), (rounds + 1) & mask, rounds & mask);
        let seeding = Seeding { states, seed, lfsr_seed, ahead, behind, first_engine };
        // SAFETY: the caller's contract, and the states have their room.
        unsafe { launch(&*self.seeder, &seeding, SEEDING_BLOCKS, stream) }
    }

    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()> {
        let Position::Interleaved { first_engine } = call.position else {
            unreachable!("{call:?} is not interleaved");
        };
        let place = Place { states: self.states.address(), first_engine: first_engine as u32 };
        // The extra block covers the slots before the first unit, and the one after the last.
        let blocks = (call.units.div_ceil(BLOCK_ENGINES) + 1).min(ENGINES / BLOCK_ENGINES);
        // SAFETY: the caller's contract.
        unsafe { self.launcher.generate(plan, call, place, blocks, stream) }
    }
}
