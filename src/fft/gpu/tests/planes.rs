//! Shared axes and folded planes, on toy GPUs.

use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::emulated::{agrees_with_the_cpu, passes};
use super::{SMALL_TILES, packed};
use crate::device::{self, Limits, takes_all_cases};
use crate::fft::gpu::engine::{GpuEngine, Kernels};
use crate::fft::gpu::engine_on;
use crate::fft::gpu::fusion::Fuser;
use crate::fft::gpu::lowering::{self, Columns, Cut, lower};
use crate::fft::gpu::pass::GpuPass;
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::program::GpuProgram;
use crate::fft::gpu::rates::Machine;
use crate::fft::problem::Precision::Double;
use crate::fft::problem::Problem;
use crate::fft::problem::Transform::RealInverse;
use crate::fft::schedule::{Axes, End};
use crate::fft::tests::problems::{TRANSFORMS, problems_of};
use crate::fft::tests::trial::{self, noise};

const TINY_TILES: Limits = Limits { block_shared_bytes: 2 << 10, ..SMALL_TILES };
const TINY_AMD: Limits = Limits { block_shared_bytes: 2 << 10, processors: 1, ..Limits::AMD };

#[test]
fn a_tile_takes_one_digit_of_the_next_axis_and_the_other_joins_the_third() {
    let shapes = [(&[40, 180][..], true), (&[30, 40, 14], false), (&[21, 45, 10], true)];
    for (transform, (lengths, in_place)) in TRANSFORMS.into_iter().cycle().zip(shapes.repeat(4)) {
        let plan =
            agrees_with_the_cpu(SMALL_TILES, &packed(transform, Double, in_place, lengths, 3));
        let digits: usize = plan.tilings().map(|tiling| tiling.pass.dfts.len()).sum();
        assert!(passes(&plan) == 2 && digits == lengths.len() + 1, "{plan}");
    }
}

#[test]
fn a_real_inverse_takes_its_rows_first_and_needs_no_work_memory() {
    // The input is not Hermitian, so this also shows that the same parts of it count for nothing.
    for lengths in [&[448, 32][..], &[448, 31], &[512, 600]] {
        let plan =
            agrees_with_the_cpu(SMALL_TILES, &packed(RealInverse, Double, false, lengths, 4));
        let rows = &plan.kernels[0].tilings[0].pass;
        assert!(rows.mirror_width() == Some(lengths[1]) && plan.work_parts[0] == 0, "{plan}");
    }
}

fn smooth_problems() -> impl Strategy<Value = Problem> {
    let length = select(&[2, 3, 4, 6, 9, 10, 14, 15, 16, 20, 24, 35, 48, 60]);
    let is_small = |lengths: &Vec<usize>| lengths.iter().product::<usize>() < 9000;
    problems_of(prop::collection::vec(length, 2..=4).prop_filter("too large", is_small))
}

/// Solves those of many random problems whose plans have such a pass.
fn solves_those_with(is_wanted: fn(&GpuPass) -> bool) {
    let strategy = smooth_problems();
    let (mut runner, times) = (TestRunner::deterministic(), if takes_all_cases() { 10 } else { 1 });
    for limits in [TINY_TILES, TINY_AMD] {
        let (device, gpu) = device::emulated(limits);
        let has_it = |problem: &Problem| {
            plan(problem, &limits).is_ok_and(|plan| plan.tilings().any(|it| is_wanted(&it.pass)))
        };
        let draws = (0..300 * times).map(|_| strategy.new_tree(&mut runner).unwrap().current());
        let problems: Vec<_> = draws.filter(has_it).take(10 * times).collect();
        assert!(problems.len() >= 5, "only {} have such a pass", problems.len());
        for (index, problem) in problems.into_iter().enumerate() {
            // Only the general kernel is quick to have.
            let kernels = if index % 5 == 0 { Kernels::Specialised } else { Kernels::General };
            let engine = engine_on(&problem, device, gpu.clone(), kernels).unwrap();
            trial::run(&problem, &*engine, device, 0, noise(1)).assert_solves(&problem);
        }
    }
}

#[test]
fn a_shared_axis_in_any_layout() {
    solves_those_with(|pass| {
        pass.dfts.len() > 1 && pass.loops.iter().any(|each| each.position > 0)
    });
}

#[test]
fn planes_side_by_side_in_any_layout() {
    solves_those_with(GpuPass::is_side_by_side);
}

/// Whatever the planner would choose.
fn folded(problem: &Problem, cuts: &[Cut]) -> GpuProgram {
    let (cuts, columns) = (cuts.into(), Columns::Paired);
    let strategy = lowering::Strategy {
        cuts,
        together: 1,
        joins_rest: false,
        columns,
        rader: false,
        max_prime: 37,
    };
    let (passes, reals) = lower(problem, &Axes::new(problem, End::From), &strategy);
    let machine = Machine::new(&SMALL_TILES);
    let (kernels, _) = Fuser::new(problem, &machine).cheapest(&passes, f64::INFINITY).unwrap();
    GpuProgram::new(kernels, reals)
}

#[test]
fn folded_planes_take_pairs_that_are_misaligned_or_apart() {
    let (device, gpu) = device::emulated(SMALL_TILES);
    let cases = [
        (Cut::Digits(vec![42]), [1, 25, 25 * 42], 0),
        (Cut::Digits(vec![6, 7]), [1, 24, 24 * 42], 1),
        (Cut::Convolved(vec![8, 12]), [3, 72, 72 * 42], 0),
    ];
    for ((columns, strides, offset), kernels) in
        iproduct!(cases, [Kernels::Specialised, Kernels::General])
    {
        let mut request = crate::fft::tests::packed(RealInverse, Double, &[24, 42, 6], 2);
        request.description.output.strides = strides.into();
        request.description.output.offsets = [offset, 0];
        let problem = request.check().unwrap();
        let program = folded(&problem, &[Cut::Digits(vec![12]), columns, Cut::Digits(vec![2, 3])]);
        let engine =
            GpuEngine::new(&problem, program.into(), device, gpu.clone(), kernels).unwrap();
        trial::run(&problem, &engine, device, 0, noise(1)).assert_solves(&problem);
    }
}
