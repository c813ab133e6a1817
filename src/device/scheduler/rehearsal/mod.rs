//! Looks for threads that race in shared memory, in a kernel that was compiled with no help for it.
//!
//! Only a page fault shows what compiled code reads, and the program's signals are its own. So a
//! copy of the process runs the first block, notes each access, and is thrown away with all that it wrote.

mod child;
mod memory;
mod races;
mod scope;
mod stepping;
mod watch;

use std::ffi::c_void;

pub use self::memory::Fingerprint;
pub use self::watch::note_new_array;

use self::memory::Whereabouts;
use self::scope::Scope;
use self::watch::Watch;
use super::block::Block;
use super::launch::{Checks, Program, Shape};
use super::shared::SharedMemory;
use crate::error::{Error, Result};

/// A copy is stuck if it needs a lock of the C library's that another thread held when it was made.
const ATTEMPTS: usize = 3;

/// Fails only for a race. A rehearsal that is cut short is judged as far as it went.
///
/// # Safety
/// The program is loaded and its arguments are valid.
pub unsafe fn rehearse(
    program: &Program,
    shape: &Shape,
    arguments: *const c_void,
    checks: Checks,
) -> Result<()> {
    if !stepping::IS_POSSIBLE {
        return Ok(());
    }
    stepping::prepare();
    for &scope in Scope::all_for(checks) {
        // SAFETY: the caller's contract.
        let attempt = || unsafe { find_fault(program, shape, arguments, checks, scope) };
        match (1..ATTEMPTS).fold(attempt(), |outcome, _| outcome.or_else(|_| attempt())) {
            Ok(Some(fault)) => return Err(Error::Kernel(fault)),
            Ok(None) => {}
            Err(error) => log::warn!("a kernel's shared memory could not be watched: {error}"),
        }
    }
    Ok(())
}

unsafe fn find_fault(
    program: &Program,
    shape: &Shape,
    arguments: *const c_void,
    checks: Checks,
    scope: Scope,
) -> Result<Option<String>> {
    let shared = SharedMemory::new(shape.shared_bytes, false)?;
    let watch = Watch::new(program, shape, Whereabouts::new(program, &shared, checks), scope)?;
    // Under `Checks::Memory` every thread is a fiber, whose stack is on no page that is watched.
    let block = Block::new(program, shape, &shared, arguments, Checks::Memory);
    block.observe(Some(&watch));
    block.prepare()?;
    // SAFETY: the contract of `rehearse`.
    let run_first_block = || _ = unsafe { block.run(0) };
    child::run(scope.time(), watch.pages(), run_first_block)
        .map_err(|error| Error::Internal(error.to_string()))?;
    let find = if checks == Checks::None { races::broken_lockstep } else { races::race };
    Ok(find(watch.accesses(), program.warp_lanes))
}
