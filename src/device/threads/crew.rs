//! The helper threads.
//!
//! One crew of helpers serves the process, and one call at a time. The caller works too, and waits
//! only for helpers that have joined in. A call that finds the crew busy does all of its work itself.
//! So nothing deadlocks, and callers add no threads but their own.
//!
//! A cache line takes a tenth of a microsecond to change cores, so few of them do, and side by side:
//! the caller writes one notice for all, and each helper answers in a line of its own.

use std::hint::spin_loop;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, AtomicUsize};
use std::thread;
use std::time::{Duration, Instant};

use once_cell::sync::OnceCell;

use super::portion::Portion;
use crate::error::{Error, Result};
use crate::guest::{self, Bell};
use crate::settings;

/// A job is brief if it has this many times the workers that it could pay to wake.
const BRIEF: usize = 4;
/// Several times what a GPU allows a kernel's thread.
const STACK_BYTES: usize = 2 << 20;
/// The most that the libraries ask `with_scratch` for.
const SCRATCH_BYTES: usize = 2 << 20;
/// A thread that waits spins for this long. Waking it would take about as long.
const PATIENCE: Duration = Duration::from_micros(100);
/// After that a helper yields, and sleeps only when its credit has run out. Each call adds this many
/// times its own length, so that the helpers stay awake if a tenth of a program's time is ours.
const CREDIT_RATE: u32 = 10;
const MOST_CREDIT: Duration = Duration::from_millis(10);
/// With this much, calls too brief to pay for waking helpers use them too.
const AMPLE_CREDIT: Duration = Duration::from_millis(2);

/// How many threads a call can use.
#[derive(Clone, Copy, Debug)]
pub struct Workers {
    /// It has enough work to pay for waking these.
    pub asleep: usize,
    /// And for handing work to these, if they are kept awake. No fewer.
    pub awake: usize,
}

impl From<usize> for Workers {
    fn from(count: usize) -> Self {
        Self { asleep: count, awake: count }
    }
}

impl Workers {
    pub fn at_most(self, count: usize) -> Self {
        Self { asleep: self.asleep.min(count), awake: self.awake.min(count) }
    }
}

pub fn wanted_threads() -> usize {
    settings::threads().unwrap_or_else(guest::usable_cores)
}

type Body<'a> = dyn Fn(usize, Range<usize>) -> Result<()> + Sync + 'a;

/// Each worker has a portion of the tasks, which is cut into shares.
#[repr(align(64))]
struct Job<'a> {
    body: &'a Body<'a>,
    serial: u64,
    workers: usize,
    tasks: usize,
    /// Its owner does a portion sooner than another could fetch it from the owner's cache.
    is_brief: bool,
    shares_each: u8,
    failure: OnceCell<Error>,
}

/// What the caller writes and helpers watch.
#[derive(Default)]
#[repr(align(128))]
struct Notice {
    /// The last job's, or 0 if that was withdrawn before all of its helpers had joined.
    serial: AtomicU64,
    workers: AtomicUsize,
    job: AtomicPtr<()>,
}

/// What only callers write.
#[derive(Default)]
#[repr(align(128))]
struct Books {
    is_busy: AtomicBool,
    jobs: AtomicU64,
    /// Of the seats, from the first.
    filled: AtomicUsize,
    /// When the credit runs out, in nanoseconds from the crew's birth.
    bedtime: AtomicU64,
}

/// A worker's place. The first is the caller's.
#[derive(Default)]
#[repr(align(128))]
struct Seat {
    /// The serials of the last job that its helper joined, and of the last that it left.
    joined: AtomicU64,
    left: AtomicU64,
    portion: Portion,
}

pub struct Crew {
    generation: u32,
    born: Instant,
    seats: Vec<Seat>,
    /// Apart from the seats, so that they stay in every cache while nobody sleeps.
    bells: Vec<Bell>,
    notice: Notice,
    books: Books,
}

impl Crew {
    /// A forked child gets a crew of its own.
    #[inline]
    pub fn current() -> &'static Self {
        static CURRENT: AtomicPtr<Crew> = AtomicPtr::new(ptr::null_mut());
        loop {
            let last = CURRENT.load(Acquire);
            // SAFETY: a crew is never freed once it is stored.
            match unsafe { last.as_ref() } {
                Some(crew) if crew.generation == guest::generation() => return crew,
                _ => {}
            }
            let new = Box::into_raw(Self::new(guest::inside(Self::affordable_threads)));
            if CURRENT.compare_exchange(last, new, Release, Relaxed).is_err() {
                // SAFETY: nobody else has seen it.
                drop(unsafe { Box::from_raw(new) });
            }
        }
    }

    /// The cores are counted anew, since a child often binds itself to a few of its parent's.
    #[cold]
    fn affordable_threads() -> usize {
        let helper_bytes = guest::stack_for(STACK_BYTES) + SCRATCH_BYTES;
        let wanted = wanted_threads();
        wanted.min(1 + guest::spare_address_space() / helper_bytes)
    }

    fn new(threads: usize) -> Box<Self> {
        Box::new(Self {
            generation: guest::generation(),
            born: Instant::now(),
            seats: (0..threads).map(|_| Seat::default()).collect(),
            bells: (0..threads).map(|_| Bell::default()).collect(),
            notice: Notice::default(),
            books: Books::default(),
        })
    }

    fn credit(&self, now: Instant) -> Duration {
        Duration::from_nanos(self.books.bedtime.load(Relaxed)).saturating_sub(now - self.born)
    }

    /// `None` if the crew is not to be had.
    pub fn try_share(
        &'static self,
        workers: Workers,
        tasks: usize,
        body: &Body,
    ) -> Option<Result<()>> {
        let start = Instant::now();
        let count = if self.credit(start) < AMPLE_CREDIT { workers.asleep } else { workers.awake };
        let result = match count.min(self.seats.len()) {
            1 => body(0, 0..tasks),
            count => self.serve(count, tasks, count > BRIEF * workers.asleep, body)?,
        };
        let now = Instant::now();
        let credit = (self.credit(now) + (now - start) * CREDIT_RATE).min(MOST_CREDIT);
        self.books.bedtime.store((now + credit - self.born).as_nanos() as u64, Relaxed);
        Some(result)
    }

    fn serve(
        &'static self,
        workers: usize,
        tasks: usize,
        is_brief: bool,
        body: &Body,
    ) -> Option<Result<()>> {
        let Self { notice, books, .. } = self;
        if books.is_busy.swap(true, Acquire) {
            return None;
        }
        let serial = books.jobs.fetch_add(1, Relaxed) + 1;
        let most_shares = if is_brief { 1 } else { Portion::MOST_SHARES };
        let shares_each = tasks.div_ceil(workers).min(most_shares.into()) as u8;
        let job =
            Job { body, serial, workers, tasks, is_brief, shares_each, failure: OnceCell::new() };
        // Nobody joins the last job because of this one's count of workers.
        notice.serial.store(0, Relaxed);
        notice.workers.store(workers, Release);
        notice.job.store((&raw const job).cast_mut().cast(), Relaxed);
        notice.serial.store(serial, SeqCst);
        (books.filled.fetch_max(workers, Relaxed).max(1)..workers).for_each(|new| self.hire(new));

        self.work(&job, 0);
        let helpers = &self.seats[1..workers];
        if helpers.iter().any(|seat| seat.joined.load(Relaxed) != serial) {
            notice.serial.store(0, SeqCst);
        }
        for seat in helpers {
            let is_out = || seat.joined.load(SeqCst) != serial || seat.left.load(Acquire) == serial;
            wait_until(is_out, |_| thread::yield_now());
        }
        books.is_busy.store(false, Release);
        Some(job.failure.into_inner().map_or(Ok(()), Err))
    }

    /// If that fails, the other workers take this seat's portion.
    #[cold]
    fn hire(&'static self, worker: usize) {
        let name = format!("anyroc-{worker}");
        guest::inside(|| {
            if let Err(error) = guest::spawn(&name, STACK_BYTES, move || self.help(worker)) {
                log::warn!("the CPU will use fewer threads: {error}");
            }
        });
    }

    fn help(&self, worker: usize) {
        let (Seat { joined, left, .. }, notice) = (&self.seats[worker], &self.notice);
        let mut last = 0;
        loop {
            let offer = || {
                let serial = notice.serial.load(SeqCst);
                (serial > last && worker < notice.workers.load(Acquire)).then_some(serial)
            };
            let mut is_in_the_way = false;
            let rest = |waited| {
                let now = Instant::now();
                if is_in_the_way || waited >= MOST_CREDIT || self.credit(now).is_zero() {
                    return self.bells[worker].sleep_unless(|| offer().is_some());
                }
                thread::yield_now();
                // That took long if another thread wanted the core.
                is_in_the_way = now.elapsed() > PATIENCE;
            };
            wait_until(|| offer().is_some(), rest);
            let Some(serial) = offer() else { continue };
            // Either the caller sees this, or we see that it has withdrawn the job.
            joined.store(serial, SeqCst);
            if notice.serial.load(SeqCst) == serial {
                // SAFETY: the caller keeps the job until we have left it.
                self.work(unsafe { &*notice.job.load(Relaxed).cast::<Job>() }, worker);
            }
            left.store(serial, Release);
            last = serial;
        }
    }

    /// A worker wakes two more, since each wake is a system call. It does its own portion first,
    /// which its cache may hold from the last call, and then what is left of the others'.
    fn work(&self, job: &Job, worker: usize) {
        self.bells[..job.workers].iter().skip(2 * worker + 1).take(2).for_each(Bell::ring);
        // Brief portions are left undone only by helpers that are late, and the caller sees to those.
        let helps_others = worker == 0 || !job.is_brief;
        let owners = (worker..job.workers).chain(0..worker);
        for owner in owners.take(if helps_others { job.workers } else { 1 }) {
            let Seat { joined, portion, .. } = &self.seats[owner];
            // A kernel's block may wait for an earlier one, so someone has to work at the front.
            let leads = || owner == worker || (owner > 0 && joined.load(Relaxed) != job.serial);
            while let Some(shares) = portion.take(job.serial, job.shares_each, leads()) {
                job.run(worker, job.tasks_of(owner, shares));
            }
        }
    }
}

impl Job<'_> {
    fn tasks_of(&self, owner: usize, shares: Range<u8>) -> Range<usize> {
        let portion = part(self.tasks, self.workers, owner..owner + 1);
        let shares = shares.start.into()..shares.end.into();
        let within = part(portion.len(), self.shares_each.into(), shares);
        portion.start + within.start..portion.start + within.end
    }

    fn run(&self, worker: usize, tasks: Range<usize>) {
        if tasks.is_empty() {
            return;
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.body)(worker, tasks)));
        if let Err(error) =
            outcome.unwrap_or_else(|_| Err(Error::Internal("a worker panicked".into())))
        {
            self.failure.get_or_init(|| error);
        }
    }
}

/// Some of the `parts`, as equal as can be, that `0..whole` is cut into.
fn part(whole: usize, parts: usize, which: Range<usize>) -> Range<usize> {
    let start = |index: usize| whole / parts * index + index.min(whole % parts);
    start(which.start)..start(which.end)
}

/// Spins at first, and then calls `rest` between looks, with the time that it has waited.
fn wait_until(is_ready: impl Fn() -> bool, mut rest: impl FnMut(Duration)) {
    let mut start = None;
    while !is_ready() {
        match start.get_or_insert_with(Instant::now).elapsed() {
            waited if waited < PATIENCE => spin_loop(),
            waited => rest(waited),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crew_of(threads: usize) -> &'static Crew {
        Box::leak(Crew::new(threads))
    }

    fn assert_covered(crew: &'static Crew, workers: usize, tasks: usize) -> bool {
        let counts: Vec<_> = (0..tasks).map(|_| AtomicUsize::new(0)).collect();
        let is_working: Vec<_> = (0..workers).map(|_| AtomicBool::new(false)).collect();
        let Some(result) = crew.try_share(workers.into(), tasks, &|worker, share| {
            assert!(!is_working[worker].swap(true, Acquire));
            share.for_each(|task| _ = counts[task].fetch_add(1, Relaxed));
            is_working[worker].store(false, Release);
            Ok(())
        }) else {
            return false;
        };
        assert_eq!(result, Ok(()));
        assert!(counts.iter().all(|count| count.load(Relaxed) == 1), "{workers} on {tasks}");
        true
    }

    #[test]
    fn every_task_is_done_once_however_many_callers_compete() {
        let (crew, served) = (crew_of(5), AtomicUsize::new(0));
        thread::scope(|scope| {
            for caller in 0..64 {
                let served = &served;
                scope.spawn(move || {
                    for tasks in 2..50 {
                        served.fetch_add(
                            assert_covered(crew, 2 + caller % 6, tasks * tasks).into(),
                            Relaxed,
                        );
                    }
                });
            }
        });
        assert!(served.into_inner() > 0);
    }

    #[test]
    fn helpers_join_in_and_a_nested_call_is_left_to_its_caller() {
        let (crew, all_here) = (crew_of(3), std::sync::Barrier::new(3));
        let body = |_, _| {
            all_here.wait();
            assert_eq!(crew.try_share(2.into(), 2, &|_, _| Ok(())), None);
            Ok(())
        };
        assert_eq!(crew.try_share(3.into(), 3, &body), Some(Ok(())));
    }

    #[test]
    fn brief_calls_use_helpers_only_when_many_come_together() {
        let (crew, shares) = (crew_of(2), AtomicUsize::new(0));
        let is_shared = || {
            let body = |_, _| Ok(_ = shares.fetch_add(1, Relaxed));
            crew.try_share(Workers { asleep: 1, awake: 2 }, 2, &body).unwrap().unwrap();
            shares.swap(0, Relaxed) > 1
        };
        for _ in 0..3 {
            assert!(!is_shared());
            assert!((0..10_000_000).any(|_| is_shared()));
            thread::sleep(MOST_CREDIT);
        }
    }

    #[test]
    fn a_failure_or_a_panic_reaches_the_caller_and_leaves_the_crew_usable() {
        let crew = crew_of(3);
        let fails = |_, share: Range<usize>| {
            if share.contains(&7) { Err(Error::OutOfMemory(7)) } else { Ok(()) }
        };
        assert_eq!(crew.try_share(3.into(), 9, &fails), Some(Err(Error::OutOfMemory(7))));
        assert!(matches!(
            crew.try_share(3.into(), 9, &|_, _| panic!()),
            Some(Err(Error::Internal(_)))
        ));
        assert!(assert_covered(crew, 3, 100));
    }
}
