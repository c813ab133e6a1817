//! Makes `fork` wait until no other thread is running the library's code.
//!
//! A child has only the thread that forked. Any lock that another held would stay locked there, and
//! whatever it was changing would stay half changed. So each thread notes when it is inside, and a
//! fork keeps newcomers out and waits for the rest to leave.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, compiler_fence};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::exit;
use super::slot::{Slot, fence_every_core};

/// A fork goes ahead after this, since a call may be waiting for something that the forking thread
/// holds. Locks are held for far less, the longest being a compile.
const PATIENCE: Duration = Duration::from_secs(30);
/// The same once a GPU is in use. Any call may then wait for the GPU, which no child can use.
const HURRIED_PATIENCE: Duration = Duration::from_millis(50);
const POLL: Duration = Duration::from_micros(20);

static FORKS_UNDER_WAY: AtomicU32 = AtomicU32::new(0);
static GENERATION: AtomicU32 = AtomicU32::new(0);
static IS_HURRIED: AtomicBool = AtomicBool::new(false);

/// Changes in a forked child, which has none of the threads that we started before.
pub fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

pub fn hurry_forks() {
    IS_HURRIED.store(true, Relaxed);
}

/// Lets forks go ahead while `body` runs the program's own code, or waits for something that may
/// take for ever. The caller should hold no lock.
pub fn outside<T>(body: impl FnOnce() -> T) -> T {
    let slot = Slot::own();
    let was_inside = slot.is_inside.swap(false, Release);
    let result = body();
    if was_inside {
        slot.enter();
    }
    result
}

/// A thread's time inside. Visits nest.
pub struct Visit {
    slot: &'static Slot,
    was_inside: bool,
}

impl Visit {
    #[inline(always)]
    pub fn begin() -> Self {
        let slot = Slot::own();
        let was_inside = slot.is_inside.load(Relaxed);
        if !was_inside {
            slot.enter();
        }
        Self { slot, was_inside }
    }
}

impl Drop for Visit {
    #[inline(always)]
    fn drop(&mut self) {
        self.slot.is_inside.store(self.was_inside, Release);
    }
}

impl Slot {
    #[inline(always)]
    fn enter(&self) {
        self.is_inside.store(true, Relaxed);
        compiler_fence(SeqCst);
        if FORKS_UNDER_WAY.load(SeqCst) != 0 {
            self.give_way();
        }
    }

    #[cold]
    fn give_way(&self) {
        // The program's own fork handlers may call us.
        while FORKS_UNDER_WAY.load(SeqCst) != 0 && !self.is_forking.load(Relaxed) {
            self.is_inside.store(false, Release);
            sleep(POLL);
            self.is_inside.store(true, SeqCst);
        }
    }
}

extern "C" fn before_fork() {
    let own = Slot::own();
    own.is_forking.store(true, Relaxed);
    FORKS_UNDER_WAY.fetch_add(1, SeqCst);
    // A thread that forks from inside, as a vendor's library may, could be what the others wait for.
    if own.is_inside.load(Relaxed) || own.others().next().is_none() {
        return;
    }
    fence_every_core();
    let start = Instant::now();
    let patience = || if IS_HURRIED.load(Relaxed) { HURRIED_PATIENCE } else { PATIENCE };
    while own.others().any(|slot| slot.is_inside.load(Acquire)) && start.elapsed() < patience() {
        sleep(POLL);
    }
}

extern "C" fn in_parent() {
    Slot::own().is_forking.store(false, Relaxed);
    FORKS_UNDER_WAY.fetch_sub(1, SeqCst);
}

extern "C" fn in_child() {
    let own = Slot::own();
    own.is_forking.store(false, Relaxed);
    own.others().for_each(Slot::vacate);
    exit::forget_delays();
    GENERATION.fetch_add(1, Relaxed);
    FORKS_UNDER_WAY.store(0, SeqCst);
}

/// At load, since a fork could interrupt any later registration.
#[used]
#[unsafe(link_section = ".init_array")]
static REGISTER: extern "C" fn() = {
    extern "C" fn register() {
        // The main thread may never call us, and yet be the one to exit.
        Slot::own();
        // SAFETY: the library is never unloaded.
        unsafe { libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child)) };
    }
    register
};
