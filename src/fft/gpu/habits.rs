//! Tells from a program's habits whether it should wait for a compiler.
//!
//! A compile takes as long as thousands of transforms. It pays in a program with a few shapes, and
//! in one that runs each plan many times, and those must have full speed from their first call. So
//! a program starts with credit for a few compiles, and gets it back whenever an engine runs in a
//! burst. One that spends it on plans that it hardly runs stops waiting, and one that throws such a
//! plan away stops at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;

use crate::fft::problem::Problem;

/// Compiles in all, and for shapes that differ only in their sizes.
const CREDIT: usize = 8;
const CREDIT_FOR_A_KIND: usize = 3;
/// The runs that make an engine hot. A long run also counts for each of its milliseconds.
const HOT_RUNS: u64 = 8;
/// They are a burst if no more than this many runs of any engines that are not yet proven span them.
const BURST_RUNS: u64 = HOT_RUNS * CREDIT as u64;

#[derive(Default)]
pub struct Habits {
    /// What has been waited for since the last burst.
    debts: Mutex<Vec<Debt>>,
    runs: AtomicU64,
}

struct Debt {
    shape: Problem,
    is_wasted: bool,
}

impl Habits {
    /// Takes credit for the shape's compile, unless it has some already, and says whether it now has.
    pub fn take_credit(&self, shape: &Problem) -> bool {
        let mut debts = self.debts.lock();
        if debts.iter().any(|debt| debt.shape == *shape) {
            return true;
        }
        let kind = |it: &Problem| (it.transform, it.precision, it.axes.len());
        let mut of_kind = debts.iter().filter(|debt| kind(&debt.shape) == kind(shape));
        let has_credit = debts.len() < CREDIT
            && of_kind.clone().count() < CREDIT_FOR_A_KIND
            && of_kind.all(|debt| !debt.is_wasted);
        debts.extend(has_credit.then(|| Debt { shape: shape.clone(), is_wasted: false }));
        has_credit
    }

    /// A plan that goes without a run was only asked for its work size, and one that has had
    /// several may have been timed.
    pub fn note_end_of_plan(&self, shape: &Problem, heat: &Heat) {
        if heat.counts.lock().in_all == heat.per_run
            && let Some(debt) = self.debts.lock().iter_mut().find(|debt| debt.shape == *shape)
        {
            debt.is_wasted = true;
        }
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
    use std::ops::Range;

    use itertools::iproduct;

    use super::*;
    use crate::fft::tests::packed;
    use crate::fft::{Precision, Transform};

    fn shape(lengths: &[usize]) -> Problem {
        packed(Transform::RealForward, Precision::Single, lengths, 1).check().unwrap()
    }

    /// How many of these shapes wait, if each is planned, run so many times and perhaps destroyed.
    fn waits(habits: &Habits, lens: Range<usize>, runs: usize, ms: f64, destroys: bool) -> usize {
        let waits = |&len: &usize| {
            let (credit, heat) = (habits.take_credit(&shape(&[len])), Heat::new(ms));
            (0..runs).for_each(|_| _ = heat.note_run(habits));
            destroys.then(|| habits.note_end_of_plan(&shape(&[len]), &heat));
            credit
        };
        lens.filter(waits).count()
    }

    #[test]
    fn a_benchmark_always_waits_and_a_program_of_many_shapes_soon_stops() {
        for (runs, ms, expected) in [(8, 0.01, 100), (3, 2.0, 100), (7, 0.01, 3), (1, 50.0, 3)] {
            assert_eq!(waits(&Habits::default(), 2..102, runs, ms, false), expected, "{runs}");
        }
    }

    #[test]
    fn a_plan_that_is_destroyed_after_just_one_run_ends_the_credit_of_its_kind() {
        for (runs, ms, expected) in [(0, 0.0, 3), (1, 0.0, 1), (1, 50.0, 1), (2, 0.0, 3)] {
            let habits = Habits::default();
            assert_eq!(waits(&habits, 2..102, runs, ms, true), expected, "{runs}");
            assert!(habits.take_credit(&shape(&[8, 8])));
        }
    }

    #[test]
    fn a_shape_that_is_planned_again_and_again_takes_credit_once() {
        let habits = Habits::default();
        assert!((0..100).all(|_| habits.take_credit(&shape(&[500]))));
        assert_eq!(waits(&habits, 2..102, 1, 0.0, false), 2);
    }

    #[test]
    fn one_burst_restores_the_credit() {
        let habits = Habits::default();
        assert_eq!(waits(&habits, 2..102, 1, 0.0, true), 1);
        assert_eq!(waits(&habits, 102..202, 20, 0.0, true), 99);
    }

    #[test]
    fn shapes_of_many_kinds_stop_waiting_too() {
        let habits = Habits::default();
        let credits =
            iproduct!(1..=3, 2..50).map(|(rank, len)| habits.take_credit(&shape(&vec![len; rank])));
        assert_eq!(credits.filter(|&credit| credit).count(), 8);
    }

    #[test]
    fn many_engines_that_take_turns_each_get_hot_once_and_restore_nothing() {
        let habits = Habits::default();
        waits(&habits, 2..10, 0, 0.0, false);
        let heats: Vec<_> = (0..20).map(|_| Heat::new(0.0)).collect();
        for (step, heat) in iproduct!(1..=100, &heats) {
            let expected = if step == 8 { Warmth::Hot } else { Warmth::Cold };
            assert_eq!(heat.note_run(&habits), expected, "step {step}");
        }
        assert!(!habits.take_credit(&shape(&[10])));
    }
}
