use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{packed, spans};
use crate::device::{Family, Limits};
use crate::fft::gpu::factors::{is_smooth, max_prime_radix};
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::rates::Machine;
use crate::fft::gpu::source::{MAX_TABLES, kernel_source};
use crate::fft::problem::Precision::{Double, Half, Single};
use crate::fft::problem::Problem;
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};

const PASCAL: Limits = Limits { coherent_l2: false, cluster_blocks: 1, ..Limits::PASCAL };

fn length() -> impl Strategy<Value = usize> {
    let smooth = prop::collection::vec(select(&[2, 2, 2, 3, 4, 5, 7, 13, 37, 61]), 0..9);
    prop_oneof![
        1..70usize,
        1..40_000usize,
        1..1usize << 27,
        smooth.prop_map(|factors| factors.iter().product())
    ]
}

pub fn problem() -> impl Strategy<Value = Problem> {
    let transform = select(&[ComplexForward, ComplexInverse, RealForward, RealInverse]);
    let shape = (prop::collection::vec(length(), 1..=3), select(&[1, 2, 37, 4096]));
    let shape = shape.prop_filter("too large", |(lengths, batch)| {
        lengths.iter().fold(*batch as f64, |points, &len| points * len as f64) < 1e10
    });
    (transform, select(&[Half, Single, Double]), any::<bool>(), shape).prop_map(
        |(transform, precision, in_place, (lengths, batch))| {
            packed(transform, precision, in_place, &lengths, batch)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_problem_has_a_plan_that_fits_the_device(
        problem in problem(),
        limits in select(&[Limits::AMD, Limits::RADEON, Limits::NVIDIA, PASCAL]),
    ) {
        let plan = plan(&problem, &limits)?;
        for kernel in &plan.kernels {
            let (source, tables) = kernel_source(kernel);
            prop_assert!(source.threads <= 1024 && source.threads % limits.warp_lanes == 0);
            prop_assert!(source.shared_bytes <= limits.block_shared_bytes);
            prop_assert!(tables.len() <= MAX_TABLES);
            prop_assert!(limits.coherent_l2 || kernel.relay().is_none());
            prop_assert!(source.cluster_blocks <= limits.cluster_blocks);
        }
        let max_prime = max_prime_radix(problem.precision, &limits);
        if problem.axes.iter().all(|axis| is_smooth(axis.len, max_prime)) {
            let [input, output] = spans(&problem);
            let odd = problem.transform.is_real() && problem.axes[0].len % 2 == 1;
            let reals = input.max(output) << u32::from(odd);
            let bound = reals * problem.precision.computed_in().bytes() + (1 << 20);
            prop_assert!(plan.work_bytes() <= bound, "{} work bytes", plan.work_bytes());
        }
    }
}

#[test]
fn the_largest_radices_have_plans_whatever_else_their_stage_does() {
    let kinds = iproduct!([ComplexInverse, RealForward, RealInverse], [Single, Double]);
    for ((transform, precision), len) in
        iproduct!(kinds, [19, 31, 37, 38, 61, 62, 74, 122, 149, 298, 367, 734])
    {
        for limits in [Limits::AMD, Limits::NVIDIA] {
            let problem = packed(transform, precision, false, &[len], 1);
            assert!(plan(&problem, &limits).is_ok(), "{problem}");
        }
    }
}

#[test]
fn a_large_volume_in_place_is_not_given_a_second_copy_to_save_time() {
    for (limits, side) in iproduct!([Limits::NVIDIA, Limits::AMD], [600, 768, 1000, 1024]) {
        for transform in [ComplexForward, RealForward, RealInverse] {
            let plan =
                plan(&packed(transform, Double, true, &[side, side, 512], 1), &limits).unwrap();
            let shares = plan.tilings().any(|tiling| tiling.pass.dfts.len() > 1);
            assert!(!shares || plan.work_bytes() <= 1 << 30, "{plan}");
        }
    }
}

#[test]
fn large_batches_share_their_kernels() {
    for lengths in [&[1000][..], &[64, 64], &[1009], &[65536]] {
        let sources = |batch| {
            let problem = packed(ComplexForward, Single, false, lengths, batch);
            let kernels = plan(&problem, &Limits::NVIDIA).unwrap().kernels;
            kernels.iter().map(|kernel| kernel_source(kernel).0).collect::<Vec<_>>()
        };
        assert!(sources(100_001) == sources(120_000), "{lengths:?}");
    }
}

#[test]
fn one_length_needs_few_kernels_for_all_batch_counts() {
    for (len, transform) in iproduct!([256, 1024, 4096], [ComplexForward, RealForward]) {
        let source = |bits: u32| {
            let problem = packed(transform, Single, false, &[len], 1 << bits);
            kernel_source(&plan(&problem, &Limits::NVIDIA).unwrap().kernels[0]).0
        };
        let count = (0..20).map(source).unique().count();
        assert!(count <= 6, "{count} for {len} {transform:?}");
    }
}

#[test]
fn double_precision_is_dear_only_on_gpus_that_are_slow_in_it() {
    let slowdown = |architecture| {
        let machine = Machine::new(&Limits { family: Family::of(architecture), ..Limits::NVIDIA });
        let [single, double] = [Single, Double].map(|precision| {
            // A convolution keeps the arithmetic units busy.
            let problem = packed(ComplexForward, precision, false, &[509], 100_000);
            plan(&problem, &machine.limits).unwrap().kernels[0].cycles(&machine)
        });
        double / single
    };
    for fast in ["sm_60", "sm_80", "sm_90", "gfx908", "gfx90a:sramecc+:xnack-", "gfx942"] {
        assert!(slowdown(fast) < 3.0, "{fast}: {}", slowdown(fast));
    }
    for slow in ["sm_61", "sm_75", "sm_89", "sm_120", "gfx1030", "gfx1100", "gfx1201"] {
        assert!(slowdown(slow) > 4.0, "{slow}: {}", slowdown(slow));
    }
}
