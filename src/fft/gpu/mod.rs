//! Transforms on a GPU.
//!
//! | Form | Made by | Says |
//! |---|---|---|
//! | `GpuPass` | `lowering`, from a pass of the schedule | What is read, computed and written |
//! | `GpuKernel` | `fusion` and `tiling`, from up to three of those | How blocks and threads do it |
//! | HIP source | `source`, from one of those | The same, as template arguments |
//!
//! `planner` tries schedules, and keeps the `GpuProgram` that is cheapest by `cost` and `rates`.
//! An `engine` runs it: on `specialised` kernels, which are that source, or on the `general` one.

mod banks;
mod barriers;
mod bluestein;
pub mod callees;
mod chirps;
mod cluster;
mod cost;
pub mod counts;
pub mod engine;
mod factors;
mod fusion;
mod general;
mod grouping;
mod habits;
mod lease;
mod lowering;
mod memo;
mod memory;
mod operations;
mod pass;
pub mod planner;
pub mod program;
mod rader;
pub mod rates;
mod relay;
mod source;
mod specialised;
mod stages;
mod table_key;
mod tables;
#[cfg(test)]
mod tests;
mod tiling;
mod traffic;

use std::mem::{Discriminant, discriminant};
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use self::engine::{GpuEngine, Kernels};
use self::habits::Habits;
use self::lease::Lease;
use self::memo::Memo;
use self::program::GpuProgram;
use super::engine::Engine;
use super::problem::{Precision, Problem};
use crate::device::{Device, Gpu, KernelSource, KernelStore, Limits};
use crate::error::Result;
use crate::settings::{self, FftKernels};

/// Many programs plan the same few shapes over and over, so recent ones outlive their plans.
const REMEMBERED_SHAPES: NonZeroUsize = NonZeroUsize::new(256).unwrap();
/// An engine with larger tables than this gives its memory back with its plan.
const REMEMBERED_TABLE_BYTES: usize = 512 << 10;
const REMEMBERED_GPUS: NonZeroUsize = NonZeroUsize::new(64).unwrap();

/// The ids of a GPU and of the kernel store. A program that changes either starts afresh.
type Site = [u64; 2];

fn site(gpu: &dyn Gpu) -> Site {
    [gpu.id(), KernelStore::current().id()]
}

pub fn prepare(
    problem: &Problem,
    device: &'static dyn Device,
    gpu: Arc<dyn Gpu>,
) -> Result<Arc<dyn Engine>> {
    static HABITS: LazyLock<Memo<Site, Habits>> = LazyLock::new(|| Memo::keeping(REMEMBERED_GPUS));
    let kernels = match settings::fft_kernels()? {
        // The general kernel calls nothing.
        _ if problem.has_callbacks() => Kernels::Specialised,
        FftKernels::Auto => {
            Kernels::ByHabit(HABITS.get_or_make(site(&*gpu), || Ok((Arc::default(), true)))?)
        }
        FftKernels::Specialised => Kernels::Specialised,
        FftKernels::General => Kernels::General,
    };
    Ok(Arc::new(Lease(engine_on(problem, device, gpu, kernels)?)))
}

fn engine_on(
    problem: &Problem,
    device: &'static dyn Device,
    gpu: Arc<dyn Gpu>,
    kernels: Kernels,
) -> Result<Arc<GpuEngine>> {
    type Key = (Site, Discriminant<Kernels>, Problem);
    static ENGINES: LazyLock<Memo<Key, GpuEngine>> =
        LazyLock::new(|| Memo::keeping(REMEMBERED_SHAPES));
    ENGINES.get_or_make((site(&*gpu), discriminant(&kernels), problem.clone()), || {
        let engine =
            GpuEngine::new(problem, program(problem, gpu.limits())?, device, gpu, kernels)?;
        let is_small = engine.tables.bytes <= REMEMBERED_TABLE_BYTES;
        Ok((engine.into(), is_small))
    })
}

/// What the engine that `prepare` gives would run. Nothing is compiled, and whoever holds this spares
/// `prepare` the search.
pub fn program(problem: &Problem, limits: &Limits) -> Result<Arc<GpuProgram>> {
    static PROGRAMS: LazyLock<Memo<(Limits, Problem), GpuProgram>> =
        LazyLock::new(|| Memo::keeping(REMEMBERED_SHAPES));
    PROGRAMS.get_or_make((*limits, problem.clone()), || {
        Ok((planner::plan(problem, limits)?.into(), true))
    })
}

/// Puts in the cache the kernels that serve every shape, and says how many they are.
pub fn compile_general_kernels(gpu: &dyn Gpu) -> Result<usize> {
    Ok(gpu.load(&general_sources(gpu.limits()))?.len())
}

fn general_sources(limits: &Limits) -> [KernelSource; 4] {
    let precisions = [Precision::Half, Precision::Single, Precision::Double];
    let [half, single, double] = precisions.map(|it| general::kernel_source(it, limits));
    [half, single, double, chirps::kernel_source()]
}
