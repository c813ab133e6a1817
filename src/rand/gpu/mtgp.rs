//! Launches `kernels/rand/mtgp.hip`.

use std::sync::Arc;

use super::launcher::{Launcher, launch, layout_with};
use super::source::{Variant, Work};
use crate::device::{Kernel, Limits, Stream, Table, same_layout};
use crate::error::Result;
use crate::rand::engines::mtgp::{ENGINES, Parameters, ROUND, STATE_WORDS, look_up};
use crate::rand::{Backend, Call, Engine, Start};

const SEEDING_THREADS: usize = 32;
/// The ring, and a set's two tables.
const SHARED_WORDS: usize = 1024 + 32;

#[repr(C)]
struct Engines {
    sets: *const u8,
    states: *const u8,
}

#[repr(C)]
struct Seeding {
    engines: Engines,
    seed: u64,
}

fn engines_layout() -> String {
    same_layout!("Engines", Engines, [sets, states])
}

pub fn seeding() -> Work {
    let layout = engines_layout() + &same_layout!("Work::Argument", Seeding, [engines, seed]);
    Work { name: "SeedMtgp".into(), threads: SEEDING_THREADS, shared_words: 0, layout }
}

pub fn plan(_: Engine, variant: Variant, limits: &Limits) -> Work {
    // Two units must fit one store. With wide warps, half the threads would be too few of them.
    let width = if variant.group_bytes() <= 8 && limits.warp_lanes == 32 { 2 } else { 1 };
    let (name, threads) = (format!("Mtgp<Distribution, {width}>"), ROUND / width);
    let layout = layout_with::<Engines>(engines_layout());
    Work { name, threads, shared_words: SHARED_WORDS, layout }
}

fn parameter_set(engine: usize) -> impl Iterator<Item = u32> {
    let Parameters { pick_up, recursion, tempering } = Parameters::of(engine);
    let table = |basis| (0..16).map(move |index| look_up(basis, index));
    table(recursion).chain(table(tempering)).chain([pick_up as u32])
}

pub struct Mtgp {
    launcher: Launcher,
    seeder: Arc<dyn Kernel>,
    sets: Arc<dyn Table>,
    states: Arc<dyn Table>,
}

impl Mtgp {
    pub fn new(launcher: Launcher) -> Result<Self> {
        let sets: Vec<u32> = (0..ENGINES).flat_map(parameter_set).collect();
        Ok(Self {
            seeder: launcher.load(&seeding())?,
            sets: launcher.gpu.upload(bytemuck::cast_slice(&sets))?,
            states: launcher.gpu.reserve(4 * STATE_WORDS * ENGINES)?,
            launcher,
        })
    }

    fn engines(&self) -> Engines {
        Engines { sets: self.sets.address(), states: self.states.address() }
    }
}

impl Backend for Mtgp {
    unsafe fn restart(&mut self, start: &Start, stream: Stream) -> Result<()> {
        let seeding = Seeding { engines: self.engines(), seed: start.seed };
        // SAFETY: the caller's contract, and there is a thread for each engine.
        unsafe { launch(&*self.seeder, &seeding, ENGINES / SEEDING_THREADS, stream) }
    }

    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()> {
        let blocks =
            if call.is_ragged() { ENGINES } else { call.units.div_ceil(ROUND).min(ENGINES) };
        // SAFETY: the caller's contract.
        unsafe { self.launcher.generate(plan, call, self.engines(), blocks, stream) }
    }
}
