//! Runs kernels that were compiled for the host against `hip/hip_runtime.h`.
//!
//! A block stays on one host thread, where its threads are the turns of a loop in the kernel's own
//! code. Only when one of them has to wait do those after it get a fiber each.

mod block;
mod context;
mod shared;
mod stack;
mod turns;

use std::ffi::c_void;
use std::ops::Range;

pub use self::block::{RunBlock, RunThread};
pub use self::shared::POISON;
pub use self::turns::MAX_LANES;

use self::block::Block;
use self::shared::SharedMemory;
use super::threads;
use crate::error::{Error, Result};
use crate::settings;

/// A kernel's code.
#[derive(Clone, Copy)]
pub struct Program {
    pub run_thread: RunThread,
    /// Without it, every thread gets a fiber.
    pub run_block: Option<RunBlock>,
    /// From 1 to 64.
    pub warp_lanes: usize,
}

/// Sizes are x, y and z. None is zero, and the counts of blocks and threads fit a `usize`.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: usize,
}

/// How hard a run looks for a kernel's faults. One that looks at all keeps to the calling thread
/// and to a fixed order, so that a fault repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checks {
    None,
    /// Dynamic shared memory is poisoned and fenced, and the threads of odd blocks run backwards.
    Memory,
    /// Also, every thread of a block must reach every barrier, on the same source line.
    Barriers,
}

/// Returns when the whole grid has run.
///
/// # Safety
/// The program is loaded, and `arguments` is valid for it on any thread.
pub unsafe fn run(
    name: &str,
    program: &Program,
    shape: &Shape,
    arguments: *const c_void,
    checks: Checks,
) -> Result<()> {
    let arguments = arguments.expose_provenance();
    let run_blocks = |_, blocks: Range<usize>| {
        let arguments = std::ptr::with_exposed_provenance(arguments);
        let mut memory = SharedMemory::new(shape.shared_bytes, checks != Checks::None);
        let block = Block::new(program, shape, memory.start(), arguments, checks);
        for index in blocks {
            memory.poison();
            // SAFETY: the caller's contract.
            unsafe { block.run(index) }?;
        }
        memory.check_fences()
    };
    let blocks = volume(shape.grid);
    let workers = if checks == Checks::None { settings::threads().min(blocks) } else { 1 };
    threads::share(workers, blocks, run_blocks).map_err(|error| match error {
        Error::Kernel(fault) => Error::Kernel(format!("kernel {name}: {fault}")),
        other => other,
    })
}

fn volume(size: [u32; 3]) -> usize {
    size.iter().map(|&side| side as usize).product()
}

/// Of the `index`th place in a box, counting x fastest.
fn coordinates(index: usize, size: [u32; 3]) -> [u32; 3] {
    let [width, height] = [size[0] as usize, size[1] as usize];
    [index % width, index / width % height, index / width / height].map(|part| part as u32)
}
