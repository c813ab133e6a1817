//! Sharing host work among threads.

use std::ops::Range;
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::sync::{Lazy, OnceCell};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;
use crate::settings;

/// Enough that a thread which starts late or is interrupted does not hold up the rest.
const SHARES_PER_WORKER: usize = 8;
/// The C library takes thread-local storage out of this, and all `__shared__` variables are that.
const STACK_BYTES: usize = 64 << 20;

/// Calls `body(worker, share)` for shares that together cover `0..tasks`. Calls that run at the
/// same time have different workers, all below `workers`.
pub fn share(
    workers: usize,
    tasks: usize,
    body: impl Fn(usize, Range<usize>) -> Result<()> + Sync,
) -> Result<()> {
    let Some(pool) = (workers > 1).then(pool).flatten() else { return body(0, 0..tasks) };
    let share = tasks.div_ceil(workers * SHARES_PER_WORKER);
    let (next, failure) = (AtomicUsize::new(0), OnceCell::new());
    let work = &|worker| loop {
        let start = next.fetch_add(share, Ordering::Relaxed);
        if start >= tasks {
            break;
        }
        if let Err(error) = body(worker, start..tasks.min(start + share)) {
            failure.get_or_init(|| error);
        }
    };
    pool.in_place_scope(|scope| {
        (1..workers).for_each(|worker| scope.spawn(move |_| work(worker)));
        work(0);
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// Our own pool, so that a Rust program's use of rayon and ours do not affect each other.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: Lazy<Option<(u32, ThreadPool)>> = Lazy::new(|| {
        // The calling thread is a worker too.
        let pool = ThreadPoolBuilder::new()
            .num_threads((settings::threads() - 1).max(1))
            .stack_size(STACK_BYTES)
            .thread_name(|index| format!("anyroc-{index}"))
            .build()
            .inspect_err(|error| log::warn!("the CPU will use one thread: {error}"));
        Some((process::id(), pool.ok()?))
    });
    // A forked child has the pool but none of its threads, and would wait for them for ever.
    POOL.as_ref().filter(|(owner, _)| *owner == process::id()).map(|(_, pool)| pool)
}
