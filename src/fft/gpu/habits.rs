//! Tells from a program's habits whether it should wait for a compiler.
//!
//! A compile takes as long as thousands of transforms. It pays in a program with a few shapes, and
//! in one that runs each plan many times, and those must have full speed from their first call. So
//! a program starts with credit for a few compiles, and gets it back whenever an engine runs in a
//! burst. One that spends it on plans that it hardly runs stops waiting.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;

use crate::fft::problem::{Precision, Problem, Transform};

/// Compiles in all, and for shapes that differ only in their sizes.
const CREDIT: usize = 8;
const CREDIT_FOR_A_KIND: usize = 3;
/// The runs that make an engine hot. A long run also counts for each of its milliseconds.
const HOT_RUNS: u64 = 8;
/// They are a burst if no more than this many runs of any engines that are not yet proven span them.
const BURST_RUNS: u64 = HOT_RUNS * CREDIT as u64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind(Transform, Precision, usize);

impl Kind {
    pub fn of(problem: &Problem) -> Self {
        Self(problem.transform, problem.precision, problem.axes.len())
    }
}

#[derive(Default)]
pub struct Habits {
    /// What has been waited for since the last burst.
    debts: Mutex<Vec<Kind>>,
    runs: AtomicU64,
}

impl Habits {
    /// Takes credit for one compile, and says whether there was any.
    pub fn take_credit(&self, kind: Kind) -> bool {
        let mut debts = self.debts.lock();
        let of_kind = debts.iter().filter(|&&debt| debt == kind).count();
        let has_credit = debts.len() < CREDIT && of_kind < CREDIT_FOR_A_KIND;
        debts.extend(has_credit.then_some(kind));
        has_credit
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warmth {
    Cold,
    /// This run is the one that makes it hot, among runs of many other engines.
    Hot,
    /// It has run in a burst.
    Proven,
}

/// How much one engine has been run.
pub struct Heat {
    per_run: u64,
    is_proven: AtomicBool,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    in_all: u64,
    in_burst: u64,
    /// By the count of `Habits::runs`.
    burst_ends: u64,
}

impl Heat {
    pub fn new(milliseconds: f64) -> Self {
        let per_run = 1 + milliseconds as u64;
        Self { per_run, is_proven: false.into(), counts: Mutex::default() }
    }

    #[inline]
    pub fn note_run(&self, habits: &Habits) -> Warmth {
        if self.is_proven.load(Relaxed) { Warmth::Proven } else { self.count_run(habits) }
    }

    fn count_run(&self, habits: &Habits) -> Warmth {
        let (now, mut counts) = (habits.runs.fetch_add(1, Relaxed), self.counts.lock());
        if now >= counts.burst_ends {
            (counts.in_burst, counts.burst_ends) = (0, now + BURST_RUNS);
        }
        let was_hot = counts.in_all >= HOT_RUNS;
        counts.in_all += self.per_run;
        counts.in_burst += self.per_run;
        // One long run shows nothing about the next.
        if counts.in_burst >= HOT_RUNS.max(2 * self.per_run) {
            self.is_proven.store(true, Relaxed);
            habits.debts.lock().clear();
            return Warmth::Proven;
        }
        if !was_hot && counts.in_all >= HOT_RUNS { Warmth::Hot } else { Warmth::Cold }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    const KIND: Kind = Kind(Transform::RealForward, Precision::Single, 1);

    /// How many of so many shapes wait, if each is planned and then run so many times.
    fn waits(habits: &Habits, shapes: usize, runs: usize, milliseconds: f64) -> usize {
        let waits = |_: &usize| {
            let (credit, heat) = (habits.take_credit(KIND), Heat::new(milliseconds));
            (0..runs).for_each(|_| _ = heat.note_run(habits));
            credit
        };
        (0..shapes).filter(waits).count()
    }

    #[test]
    fn a_benchmark_always_waits_and_a_program_of_many_shapes_soon_stops() {
        assert_eq!(waits(&Habits::default(), 100, 8, 0.01), 100);
        assert_eq!(waits(&Habits::default(), 100, 3, 2.0), 100);
        assert_eq!(waits(&Habits::default(), 100, 7, 0.01), 3);
        assert_eq!(waits(&Habits::default(), 100, 1, 50.0), 3);
    }

    #[test]
    fn one_burst_restores_the_credit() {
        let habits = Habits::default();
        assert_eq!(waits(&habits, 100, 1, 0.0), 3);
        assert_eq!(waits(&habits, 100, 20, 0.0), 99);
    }

    #[test]
    fn shapes_of_many_kinds_stop_waiting_too() {
        let habits = Habits::default();
        let credits = (1..50).map(|rank| habits.take_credit(Kind(KIND.0, KIND.1, rank)));
        assert_eq!(credits.filter(|&credit| credit).count(), 8);
    }

    #[test]
    fn many_engines_that_take_turns_each_get_hot_once_and_restore_nothing() {
        let habits = Habits::default();
        while habits.take_credit(KIND) {}
        let heats: Vec<_> = (0..20).map(|_| Heat::new(0.0)).collect();
        for (step, heat) in iproduct!(1..=100, &heats) {
            let expected = if step == 8 { Warmth::Hot } else { Warmth::Cold };
            assert_eq!(heat.note_run(&habits), expected, "step {step}");
        }
        assert!(!habits.take_credit(KIND));
    }
}
