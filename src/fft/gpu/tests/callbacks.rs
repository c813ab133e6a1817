//! Callbacks in every kind of kernel, on the toy GPUs.

use super::emulated::{passes, run};
use super::race_cases::race_cases;
use super::{SMALL_CACHE, SMALL_CLUSTERS, SMALL_TILES, packed};
use crate::device::{self, Limits};
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::program::GpuProgram;
use crate::fft::problem::Precision::Double;
use crate::fft::problem::Problem;
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::tests::calling::{Calling, with_pointers};
use crate::fft::{cpu, gpu};

/// Returns the plan, so that a test can tell that it exercised what it meant to.
fn calls_each_once(limits: Limits, plain: &Problem) -> GpuProgram {
    calls_on(limits, plain, [true; 2])
}

fn calls_on(limits: Limits, plain: &Problem, sides: [bool; 2]) -> GpuProgram {
    let (problem, (device, emulated)) =
        (with_pointers(plain, sides).unwrap(), device::emulated(limits));
    let engine = gpu::prepare(&problem, device, emulated).unwrap();
    let got: Vec<f64> = run(&Calling(&problem, &*engine), &problem, 1.0);
    let expected: Vec<f64> = run(&*cpu::prepare(plain, device).unwrap(), plain, 1.0);
    let error: f64 = got.iter().zip(&expected).map(|(a, b)| (a - b).powi(2)).sum();
    let relative = (error / expected.iter().map(|value| value * value).sum::<f64>()).sqrt();
    assert!(relative < 8.0 * f64::EPSILON, "error {relative:e} in\n{problem}{engine}");
    plan(&problem, &limits).unwrap()
}

#[test]
fn a_real_inverse_loads_each_bin_once() {
    // Whole lines, mirrored ones with an even and an odd width, Rader's, and Bluestein's.
    for len in [360, 243, 4096, 2 * 1575, 3375, 2 * 401, 337, 2 * 107, 2038] {
        calls_each_once(SMALL_TILES, &packed(RealInverse, Double, false, &[len], 3));
    }
}

#[test]
fn a_folded_plane_loads_each_bin_once() {
    let plain = packed(RealInverse, Double, false, &[448, 600], 2);
    let plan = calls_on(SMALL_TILES, &plain, [true, false]);
    assert!(plan.kernels[0].tilings[0].pass.mirror_width().is_some(), "{plan}");
}

#[test]
fn a_real_forward_stores_each_bin_once() {
    for len in [4096, 1019] {
        let plan = calls_each_once(SMALL_TILES, &packed(RealForward, Double, true, &[len], 20));
        assert!(passes(&plan) > 1, "{plan}");
    }
}

#[test]
fn tiles_that_share_an_axis_call_them() {
    for transform in [RealForward, RealInverse] {
        let plan =
            calls_each_once(SMALL_TILES, &packed(transform, Double, false, &[30, 40, 14], 3));
        assert!(plan.tilings().any(|tiling| tiling.pass.is_side_by_side()), "{plan}");
    }
}

#[test]
fn raders_convolution_gathers_and_scatters_through_them() {
    let plan = calls_each_once(SMALL_TILES, &packed(ComplexForward, Double, false, &[4, 401], 2));
    assert!(plan.tilings().any(|tiling| tiling.pass.dfts[0].rader.is_some()), "{plan}");
}

#[test]
fn relays_and_clusters_call_them() {
    let plan = calls_each_once(SMALL_CACHE, &packed(ComplexInverse, Double, true, &[200, 120], 30));
    assert!(plan.kernels[0].relay().is_some(), "{plan}");
    let plan = calls_each_once(SMALL_CLUSTERS, &packed(RealInverse, Double, true, &[1800], 3));
    assert!(plan.kernels[0].cluster_blocks() > 1, "{plan}");
}

#[test]
fn they_add_no_launch_on_an_mi300x() {
    let launches = |problem: &Problem| plan(problem, &Limits::MI300X).unwrap().kernels.len();
    let adds_one = |plain: &Problem| {
        with_pointers(plain, [true; 2]).is_some_and(|it| launches(&it) > launches(plain))
    };
    let worse: Vec<_> =
        race_cases().into_iter().filter(adds_one).map(|it| it.to_string()).collect();
    assert!(worse.is_empty(), "{}", worse.join("\n"));
}
