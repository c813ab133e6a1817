//! Launches `kernels/rand/twister.hip`.
//!
//! Jumping to an engine is dear, so that waits until a call reaches it. All engines refill
//! together, so a jump from an earlier one's present state gives a later one's present state.

use std::sync::Arc;

use super::launcher::{Launcher, launch, layout_with};
use super::source::{Variant, Work};
use crate::device::{Device, Kernel, Kind, Limits, Stream, Table, same_layout};
use crate::error::Result;
use crate::rand::engines::fold_seed;
use crate::rand::engines::twister::{self, ENGINES, LANES, STATE_WORDS};
use crate::rand::{Backend, Call, Engine, Position, Start};

/// The words from one engine's state to the next.
const PITCH: usize = 632;
const BLOCK_ENGINES: usize = 16;

#[repr(C)]
struct Jump {
    sources: *const u8,
    targets: *const u8,
    polynomial: *const u8,
}

#[repr(C)]
struct Place {
    states: *const u8,
    dealt: *const u8,
    first: u32,
}

pub fn jumping() -> Work {
    const THREADS: usize = 128;
    const SUMS_PER_THREAD: usize = 21;
    let layout = same_layout!("Work::Argument", Jump, [sources, targets, polynomial]);
    Work {
        name: "JumpTwister".into(),
        threads: THREADS,
        shared_words: THREADS * SUMS_PER_THREAD,
        layout,
    }
}

pub fn plan(_: Engine, _: Variant, _: &Limits) -> Work {
    let shared_words = BLOCK_ENGINES * PITCH + STATE_WORDS;
    let layout = layout_with::<Place>(same_layout!("Work::Place", Place, [states, dealt, first]));
    Work { name: "Twister<Distribution>".into(), threads: 256, shared_words, layout }
}

pub struct Twister {
    launcher: Launcher,
    jumper: Arc<dyn Kernel>,
    /// Rows of `STATE_WORDS` words: how a state is dealt, and then each jump's polynomial.
    constants: Arc<dyn Table>,
    states: Arc<dyn Table>,
    /// How many engines have a state: a power of two.
    started: usize,
    device: &'static dyn Device,
}

impl Twister {
    pub fn new(launcher: Launcher, device: &'static dyn Device) -> Result<Self> {
        let dealt =
            (0..STATE_WORDS).map(|index| twister::dealt_word(index / LANES, index % LANES) as u32);
        let polynomials = twister::jumps().iter().flat_map(|jump| bytemuck::cast_slice(&jump.0));
        let constants: Vec<u32> = dealt.chain(polynomials.copied()).collect();
        Ok(Self {
            jumper: launcher.load(&jumping())?,
            constants: launcher.gpu.upload(bytemuck::cast_slice(&constants))?,
            states: launcher.gpu.reserve(4 * PITCH * ENGINES)?,
            started: 0,
            device,
            launcher,
        })
    }

    /// Spares a test the jumps, which take the emulated device minutes.
    #[cfg(test)]
    pub fn set_states(&mut self, states: &[twister::State]) {
        let padded = states.iter().flat_map(|state| state.iter().chain(&[0; PITCH - STATE_WORDS]));
        let words: Vec<u32> = padded.copied().collect();
        self.states = self.launcher.gpu.upload(bytemuck::cast_slice(&words)).unwrap();
        self.started = states.len();
    }

    /// Returns how many engines have a state for what follows on the stream.
    unsafe fn start_engines(&mut self, wanted: usize, stream: Stream) -> Result<usize> {
        let mut started = self.started;
        while started < wanted {
            let (sources, row) = (self.states.address(), 1 + started.ilog2() as usize);
            let jump = Jump {
                sources,
                targets: sources.wrapping_add(4 * PITCH * started),
                polynomial: self.constants.address().wrapping_add(4 * STATE_WORDS * row),
            };
            // SAFETY: the caller's contract, and at most half of the engines have started.
            unsafe { launch(&*self.jumper, &jump, started, stream)? };
            started *= 2;
        }
        // Captured jumps may never run, so they do not count.
        // SAFETY: the caller's contract.
        if started > self.started && !unsafe { self.launcher.gpu.is_capturing(stream) }? {
            self.started = started;
        }
        Ok(started)
    }
}

impl Backend for Twister {
    unsafe fn restart(&mut self, start: &Start, stream: Stream) -> Result<()> {
        // SAFETY: the caller's contract, and the first state has its room.
        unsafe {
            self.launcher.write(&*self.states, &twister::seed(fold_seed(start.seed)), stream)?
        };
        self.started = 1;
        Ok(())
    }

    unsafe fn finish_seeding(&mut self, stream: Stream) -> Result<()> {
        // SAFETY: the caller's contract.
        let is_captured = unsafe { self.launcher.gpu.is_capturing(stream) }?;
        // A wait would spoil a capture, and the jumps would take the emulator minutes.
        if self.started == ENGINES || is_captured || self.device.kind() == Kind::Emulated {
            return Ok(());
        }
        // The stream of the last call may be gone, so waits put the jumps in order.
        self.device.synchronize()?;
        // SAFETY: the null stream is always live.
        unsafe { self.start_engines(ENGINES, Stream::NULL)? };
        self.device.synchronize()
    }

    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()> {
        let Position::Twister { place } = call.position else {
            unreachable!("{call:?} is not the twister's");
        };
        let reached = (place + call.units + usize::from(call.is_ragged())).div_ceil(LANES);
        let first = if place == 0 { twister::places(call.group.words) } else { place } as u32;
        let place = Place { states: self.states.address(), dealt: self.constants.address(), first };
        // SAFETY: the caller's contract.
        unsafe {
            let started = self.start_engines(reached.clamp(BLOCK_ENGINES, ENGINES), stream)?;
            self.launcher.generate(plan, call, place, started / BLOCK_ENGINES, stream)
        }
    }
}
