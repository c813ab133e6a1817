//! When an engine leaves the general kernel for its own.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::channel;

use itertools::Itertools;

use super::packed;
use crate::device::{self, Device, Gpu, Limits, in_background};
use crate::fft::engine::Engine;
use crate::fft::gpu::prepare;
use crate::fft::problem::Precision::Single;
use crate::fft::problem::Problem;
use crate::fft::problem::Transform::ComplexForward;
use crate::fft::tests::trial::{self, noise};

/// A caller with a GPU, and so habits, of its own.
struct Caller(&'static dyn Device, Arc<dyn Gpu>);

struct Planned(Problem, Arc<dyn Engine>, &'static dyn Device);

impl Caller {
    fn new() -> Self {
        static PROCESSORS: AtomicUsize = AtomicUsize::new(1000);
        let processors = PROCESSORS.fetch_add(1, Relaxed);
        let (device, gpu) = device::emulated(Limits { processors, ..Limits::AMD });
        Self(device, gpu)
    }

    fn plan(&self, len: usize) -> Planned {
        let problem = packed(ComplexForward, Single, false, &[len], 1);
        let engine = prepare(&problem, self.0, self.1.clone()).unwrap();
        Planned(problem, engine, self.0)
    }
}

impl Planned {
    fn run(&self, times: usize) {
        for _ in 0..times {
            trial::run(&self.0, &*self.1, self.2, 0, noise(1)).assert_solves(&self.0);
        }
    }

    fn is_general(&self) -> bool {
        self.1.to_string().contains("general kernel")
    }
}

#[test]
fn plans_that_are_run_in_bursts_are_specialised_before_their_first_run() {
    let caller = Caller::new();
    for len in 2..7 {
        let plan = caller.plan(len);
        assert!(!plan.is_general(), "{len}");
        plan.run(8);
    }
}

#[test]
fn only_the_first_of_many_plans_that_are_run_once_and_destroyed_is_specialised() {
    let caller = Caller::new();
    for len in [2, 3, 4, 2] {
        let plan = caller.plan(len);
        plan.run(1);
        assert_eq!(plan.is_general(), len != 2, "{len}");
    }
}

#[test]
fn a_burst_specialises_its_own_plan_and_one_that_was_made_without_credit() {
    let caller = Caller::new();
    let plans = (2..7).map(|len| caller.plan(len)).collect_vec();
    assert_eq!(
        plans.iter().map(Planned::is_general).collect_vec(),
        [false, false, false, true, true]
    );
    plans[3].run(7);
    assert!(plans[3].is_general());
    plans[3].run(1);
    plans[4].run(1);
    assert!(!plans[3].is_general() && !plans[4].is_general());
}

#[test]
fn a_plan_that_gets_hot_among_many_is_specialised_in_the_background() {
    let caller = Caller::new();
    let (first, hot) = ((2..5).map(|len| caller.plan(len)).collect_vec(), caller.plan(5));
    for step in 0..8 {
        assert!(hot.is_general());
        hot.run(1);
        (0..10).for_each(|other| caller.plan(10 + 10 * step + other).run(1));
    }
    let (done, is_done) = channel();
    in_background(move || done.send(()).unwrap());
    is_done.recv().unwrap();
    hot.run(1);
    assert!(!hot.is_general() && !first[0].is_general() && caller.plan(100).is_general());
}
