//! Sharing host work among threads.

mod crew;
mod portion;
mod scratch;

use std::ops::Range;

use once_cell::sync::Lazy;

use self::crew::Crew;
pub use self::crew::Workers;
#[cfg(test)]
pub use self::scratch::scratch_bytes;
pub use self::scratch::with_scratch;
use crate::error::Result;

/// Addresses that workers may all hold, since each uses another part of the memory behind them.
pub struct Shared<T>(pub T);

// SAFETY: this only copies the addresses. Whoever uses them vouches for the memory.
unsafe impl<T: Copy> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub fn get(&self) -> T {
        self.0
    }
}

/// The most threads that one call may keep busy.
pub fn limit() -> usize {
    static LIMIT: Lazy<usize> = Lazy::new(crew::wanted_threads);
    *LIMIT
}

/// Calls `body(worker, share)` for shares that together cover `0..tasks`. Calls that run at the
/// same time have different workers, all below the most that `workers` allows.
///
/// Unless it fails, `body` should neither allocate nor use a thread-local variable. Either would cost
/// each helper 64 MiB of address space.
#[inline]
pub fn share(
    workers: impl Into<Workers>,
    tasks: usize,
    body: impl Fn(usize, Range<usize>) -> Result<()> + Sync,
) -> Result<()> {
    let workers = workers.into().at_most(tasks);
    if workers.awake > 1
        && let Some(result) = Crew::current().try_share(workers, tasks, &body)
    {
        return result;
    }
    body(0, 0..tasks)
}
