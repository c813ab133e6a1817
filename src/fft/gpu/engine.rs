//! A program with its tables uploaded and its kernels loaded, ready to be queued on any stream.
//!
//! Those are its specialised kernels if the caller's `Habits` say to wait for them. Otherwise it
//! starts on the general kernel, and changes over once it has proved to be worth a compile.

use std::fmt::{self, Display};
use std::ptr::null_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Weak};

use once_cell::sync::OnceCell;

use super::general::{self, General};
use super::habits::{Habits, Heat, Warmth};
use super::memory::{Memory, carve};
use super::program::GpuProgram;
use super::specialised::Specialised;
use super::tables::{TableMaker, Tables};
use crate::device::{Device, Gpu, KernelSource, Stream, in_background, threads};
use crate::error::{Error, Result};
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::Problem;

/// The general kernel, and the making of a table, may borrow one part in this many of the GPU's
/// memory.
const SCRATCH_SHARE: usize = 16;
/// A plan's own kernels are compiled side by side, and most plans have up to three.
const CORES_TO_SPARE_ONE: usize = 4;

/// Which kernels an engine runs on.
#[derive(Clone)]
pub enum Kernels {
    Specialised,
    /// Wherever it can serve.
    General,
    ByHabit(Arc<Habits>),
}

pub struct GpuEngine {
    program: Arc<GpuProgram>,
    scale: f64,
    device: &'static dyn Device,
    gpu: Arc<dyn Gpu>,
    pub tables: Tables,
    specialised: OnceCell<Specialised>,
    general: Option<General>,
    watch: Option<Watch>,
}

/// What an engine needs to follow its caller's habits.
struct Watch {
    habits: Arc<Habits>,
    shape: Problem,
    heat: Heat,
    /// Set once the background has put the specialised kernels in the cache.
    is_compiled: Arc<AtomicBool>,
}

impl GpuEngine {
    pub fn new(
        problem: &Problem,
        program: Arc<GpuProgram>,
        device: &'static dyn Device,
        gpu: Arc<dyn Gpu>,
        kernels: Kernels,
    ) -> Result<Self> {
        let memory_bytes = device.total_memory(device.selected()?)?;
        let limits = gpu.limits();
        let most_scratch_bytes = memory_bytes / SCRATCH_SHARE;
        let maker = TableMaker::new(&program, device, &gpu, most_scratch_bytes);
        if maker.bytes() > memory_bytes {
            return Err(Error::OutOfMemory(maker.bytes()));
        }

        let general_source = || general::kernel_source(program.narrowest_precision(), limits);
        let (waits, watch) = match kernels {
            Kernels::Specialised => (true, None),
            Kernels::General => (false, None),
            Kernels::ByHabit(habits) => {
                let (shape, heat) = (problem.clone(), Heat::new(program.milliseconds(limits)));
                let (waits, is_compiled) = (habits.take_credit(&shape), Arc::default());
                if waits {
                    look_ahead(&gpu, &program, general_source());
                }
                (waits, Some(Watch { habits, shape, heat, is_compiled }))
            }
        };
        // Loaded together, kernels are compiled side by side.
        if let makers @ [_, ..] = &maker.kernel_sources()[..] {
            let own = if waits { Specialised::sources(&program) } else { vec![general_source()] };
            gpu.load(&[makers, &own].concat())?;
        }

        let tables = maker.make()?;
        let general = match waits {
            true => None,
            false => General::load(&program, &tables, &*gpu, most_scratch_bytes)?,
        };
        let (scale, specialised) = (problem.scale, OnceCell::new());
        let engine = Self { program, scale, device, gpu, tables, specialised, general, watch };
        if engine.general.is_none() {
            engine.specialise()?;
        }
        Ok(engine)
    }

    pub fn note_end_of_plan(&self) {
        if let Some(Watch { habits, shape, heat, .. }) = &self.watch {
            habits.note_end_of_plan(shape, heat);
        }
    }

    fn specialise(&self) -> Result<&Specialised> {
        let load = || Specialised::load(&self.program, &self.tables, &*self.gpu);
        self.specialised.get_or_try_init(load)
    }

    /// Whether the time has come to change over. If the engine is merely hot, it brings that time on.
    fn has_outgrown_general(&self, warmth: Option<Warmth>) -> bool {
        let Some(Watch { habits, shape, is_compiled, .. }) = &self.watch else { return false };
        if warmth == Some(Warmth::Proven) || is_compiled.load(Acquire) || habits.take_credit(shape)
        {
            return true;
        }
        if warmth == Some(Warmth::Hot) {
            let (gpu, program) = (Arc::downgrade(&self.gpu), Arc::downgrade(&self.program));
            let is_compiled = Arc::downgrade(is_compiled);
            in_background(move || {
                if let Some((is_compiled, program)) = is_compiled.upgrade().zip(program.upgrade()) {
                    is_compiled.store(compile(&gpu, &Specialised::sources(&program)), Release);
                }
            });
        }
        false
    }

    /// Says whether it ran, which it does not if its scratch memory cannot be had.
    ///
    /// # Safety
    /// As for `execute`.
    unsafe fn run_general(
        &self,
        general: &General,
        memory: Memory,
        stream: Stream,
    ) -> Result<bool> {
        let (device, bytes) = (self.device, general.scratch_bytes());
        // SAFETY: the caller's contract, and the scratch memory is freed in the stream's order.
        unsafe {
            if bytes == 0 {
                return general.launch(memory, null_mut(), self.scale, stream).map(|()| true);
            }
            let scratch = match device.allocate_in_order(bytes, stream) {
                Err(Error::OutOfMemory(_)) => return Ok(false),
                allocated => allocated?,
            };
            let queued = general.launch(memory, scratch, self.scale, stream);
            queued.and(device.free_in_order(scratch, stream)).map(|()| true)
        }
    }
}

/// A caller that is about to wait for a compiler may soon need the general kernel, which takes as
/// long as a few others. So a spare core, if there is one, begins on it now.
fn look_ahead(gpu: &Arc<dyn Gpu>, program: &GpuProgram, general: KernelSource) {
    let will_compile = || !Specialised::sources(program).iter().all(|own| gpu.has_compiled(own));
    if threads::limit() >= CORES_TO_SPARE_ONE && !gpu.has_compiled(&general) && will_compile() {
        let gpu = Arc::downgrade(gpu);
        in_background(move || _ = compile(&gpu, &[general]));
    }
}

/// Puts kernels in the cache, and says whether it could.
fn compile(gpu: &Weak<dyn Gpu>, sources: &[KernelSource]) -> bool {
    let compiled = |gpu: Arc<dyn Gpu>| sources.iter().try_for_each(|source| gpu.compile(source));
    gpu.upgrade()
        .is_some_and(|gpu| compiled(gpu).inspect_err(|error| log::info!("{error}")).is_ok())
}

impl Engine for GpuEngine {
    fn work_bytes(&self) -> usize {
        self.program.work_bytes()
    }

    unsafe fn execute(&self, sides: Buffers, work: *mut u8, stream: Stream) -> Result<()> {
        let [work, padded, counters] = carve(work, self.program.work_parts);
        let memory = Memory { sides, work, padded, counters };
        let warmth = self.watch.as_ref().map(|watch| watch.heat.note_run(&watch.habits));
        // SAFETY: the caller's contract, and the engine holds its tables.
        unsafe {
            if self.specialised.get().is_none()
                && let Some(general) = &self.general
                // A graph is made to be launched many times, and cannot change over.
                && !self.gpu.is_capturing(stream)?
                && !self.has_outgrown_general(warmth)
                && self.run_general(general, memory, stream)?
            {
                return Ok(());
            }
            self.specialise()?.launch(memory, self.scale, stream)
        }
    }
}

impl Display for GpuEngine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.program.fmt(f)?;
        match self.specialised.get() {
            Some(_) => Ok(()),
            None => writeln!(f, "for now on the general kernel"),
        }
    }
}
