//! The threads that run compilers: some that a caller waits for, and one in the background.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::threads;
use crate::guest;

/// Compilers recurse deeply on templates, and expect the stack of a main thread.
const COMPILER_STACK_BYTES: usize = 16 << 20;

struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    /// The generation of the process in which the thread is running. A forked child has none.
    served_in: Option<u32>,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue { jobs: VecDeque::new(), served_in: None });

/// Jobs are done in order by one thread, which ends when there are none.
///
/// The job may never run. An exit waits for one that has begun, so it should give up when
/// `guest::is_exiting` says so.
pub fn in_background(job: impl FnOnce() + Send + 'static) {
    let (mut queue, generation) = (QUEUE.lock(), Some(guest::generation()));
    queue.jobs.push_back(Box::new(job));
    // If no thread can be had, the next job will try again.
    if queue.served_in != generation
        && guest::spawn("anyroc-compile", COMPILER_STACK_BYTES, serve).is_ok()
    {
        queue.served_in = generation;
    }
}

fn serve() {
    let next = || {
        let mut queue = QUEUE.lock();
        let job = queue.jobs.pop_front().filter(|_| !guest::is_exiting());
        queue.served_in = queue.served_in.filter(|_| job.is_some());
        job
    };
    while guest::inside(|| guest::unattended(|| next().map(|job| job()))).is_some() {}
}

/// Uses threads of its own: a pool's workers, blocked on a compiler, would stall transforms.
pub(super) fn for_each_in_parallel<T: Sync>(items: &[T], action: impl Fn(&T) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            action(item);
        }
    };
    // An exit handler may still plan, but only its own thread may compile.
    let threads = if guest::is_exiting() { 1 } else { threads::limit() };
    std::thread::scope(|scope| {
        for _ in 1..items.len().min(threads) {
            // If no thread can be had, this one does that share too.
            let _ = guest::spawn_scoped(scope, COMPILER_STACK_BYTES, work);
        }
        work();
    });
}
