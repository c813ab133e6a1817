//! On a toy GPU, small problems get the plans that a real one keeps for gigabytes: several digits,
//! convolutions across passes, relays, rings and clusters. The CPU engine is the judge.

use std::ptr::null_mut;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use num_traits::Float;

use super::{SMALL_CACHE, SMALL_CLUSTERS, SMALL_TILES, packed, spans};
use crate::device::{self, Limits, Stream};
use crate::fft::engine::{Buffers, Engine};
use crate::fft::gpu::engine::Kernels;
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::program::GpuProgram;
use crate::fft::gpu::tiling::Tiling;
use crate::fft::problem::Precision::{Double, Single};
use crate::fft::problem::Problem;
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::schedule::{Buffer, End};
use crate::fft::tests::problems::TRANSFORMS;
use crate::fft::{cpu, gpu};

pub fn run<T: Float>(engine: &dyn Engine, problem: &Problem, amplitude: f64) -> Vec<T> {
    let [inputs, outputs] = spans(problem);
    let sample = |index: usize| T::from(amplitude * ((index * index) as f64).sin()).unwrap();
    let mut input: Vec<T> = (0..inputs).map(sample).collect();
    let mut output = if problem.in_place { Vec::new() } else { vec![T::nan(); outputs] };
    let mut work = vec![0xff; engine.work_bytes()];
    let from = input.as_mut_ptr().cast();
    let to = if problem.in_place { from } else { output.as_mut_ptr().cast() };
    let buffers = Buffers { input: [from, null_mut()], output: [to, null_mut()] };
    // SAFETY: each buffer has the size that the problem or the engine asks for.
    unsafe { engine.execute(buffers, work.as_mut_ptr(), Stream::NULL) }.unwrap();
    let result = if problem.in_place { input } else { output };
    let len = problem.axes[0].len;
    match (problem.transform, problem.in_place) {
        // What is left in the rows' padding is nobody's business.
        (RealInverse, true) => {
            result.chunks(len / 2 * 2 + 2).flat_map(|row| &row[..len]).copied().collect()
        }
        _ => result,
    }
}

/// Returns the plan, so that a test can tell that it exercised what it meant to.
pub fn agrees_with_the_cpu(limits: Limits, problem: &Problem) -> GpuProgram {
    let (device, emulated) = device::emulated(limits);
    let [got, general] = [Kernels::Specialised, Kernels::General].map(|kernels| {
        let engine = gpu::engine_on(problem, device, emulated.clone(), kernels).unwrap();
        run::<f64>(&*engine, problem, 1.0)
    });
    let expected: Vec<f64> = run(&*cpu::prepare(problem, device).unwrap(), problem, 1.0);
    let error: f64 = got.iter().zip(&expected).map(|(a, b)| (a - b).powi(2)).sum();
    let relative = (error / expected.iter().map(|value| value * value).sum::<f64>()).sqrt();
    let plan = plan(problem, &limits).unwrap();
    assert!(relative < 8.0 * f64::EPSILON, "error {relative:e} in\n{problem}{plan}");
    let same = got.iter().zip(&general).all(|(a, b)| a.to_bits() == b.to_bits());
    assert!(same, "the general kernel differs in\n{problem}{plan}");
    plan
}

pub fn passes(plan: &GpuProgram) -> usize {
    plan.kernels.iter().map(|kernel| kernel.tilings.len()).sum()
}

#[test]
fn an_axis_of_three_digits() {
    for transform in TRANSFORMS {
        let len = if transform == ComplexInverse { 600_000 } else { 810_000 };
        assert!(
            passes(&agrees_with_the_cpu(SMALL_TILES, &packed(transform, Double, false, &[len], 1)))
                >= 3
        );
    }
}

#[test]
fn two_axes_that_both_have_digits() {
    for (transform, first) in [(ComplexForward, 600), (RealForward, 1200), (RealInverse, 675)] {
        let plan =
            agrees_with_the_cpu(SMALL_TILES, &packed(transform, Double, true, &[first, 540], 1));
        assert!(passes(&plan) >= 4);
    }
}

#[test]
fn real_convolutions_across_passes() {
    for (transform, len) in iproduct!([RealForward, RealInverse], [1019, 2038]) {
        let plan = agrees_with_the_cpu(SMALL_TILES, &packed(transform, Double, false, &[len], 20));
        assert!(passes(&plan) >= 3);
    }
}

#[test]
fn the_spare_rows_of_a_last_tile_stay_within_the_tables() {
    let has_spare_rows = |len: usize| {
        let problem = packed(ComplexForward, Double, false, &[len], 1);
        let kernels = plan(&problem, &SMALL_TILES).unwrap().kernels;
        let mut tilings = kernels.iter().flat_map(|kernel| &kernel.tilings);
        let multiplies = |tiling: &&Tiling| {
            tiling.pass.dfts[0].between.is_some()
                && tiling.pass.operands[0].buffer == Buffer::Padded
        };
        tilings
            .find(multiplies)
            .is_some_and(|tiling| tiling.pass.units() % tiling.units != 0)
            .then_some(problem)
    };
    agrees_with_the_cpu(SMALL_TILES, &(600..3000).find_map(has_spare_rows).unwrap());
}

#[test]
fn a_convolution_across_passes_reuses_a_ring() {
    let plan =
        agrees_with_the_cpu(SMALL_CACHE, &packed(ComplexInverse, Double, false, &[10_007], 40));
    assert!(plan.kernels[0].relay().is_some_and(|relay| relay.ring.is_some()), "{plan}");
}

#[test]
fn relayed_passes_in_and_out_of_place() {
    for transform in TRANSFORMS {
        for (lengths, in_place) in [(&[24_000][..], true), (&[200, 120], false)] {
            let plan =
                agrees_with_the_cpu(SMALL_CACHE, &packed(transform, Double, in_place, lengths, 30));
            assert!(plan.kernels[0].relay().is_some(), "{plan}");
        }
    }
}

#[test]
fn clusters_hold_long_lines_and_planes() {
    let shapes = [(&[1800][..], true), (&[50, 42], false), (&[1215], false)];
    let mut sizes = Vec::new();
    for (transform, (lengths, in_place)) in TRANSFORMS.into_iter().cycle().zip(shapes.repeat(4)) {
        let plan =
            agrees_with_the_cpu(SMALL_CLUSTERS, &packed(transform, Double, in_place, lengths, 3));
        assert!(plan.kernels[0].cluster_blocks() > 1 && plan.work_bytes() == 0, "{plan}");
        sizes.push(plan.kernels[0].cluster_blocks());
    }
    assert!(!sizes.iter().map(|size| size.is_power_of_two()).all_equal(), "{sizes:?}");
}

#[test]
fn a_cluster_holds_all_three_passes_of_a_convolution() {
    let plan =
        agrees_with_the_cpu(SMALL_CLUSTERS, &packed(ComplexInverse, Double, false, &[719], 5));
    assert!(plan.kernels[0].cluster_blocks() > 1 && plan.kernels[0].tilings.len() == 3, "{plan}");
}

#[test]
fn raders_convolution_serves_rows_columns_digits_and_real_ends() {
    let cases = [
        (ComplexInverse, &[257, 97][..]),
        (ComplexInverse, &[401 * 433]),
        (RealForward, &[2 * 433]),
        (RealForward, &[337]),
        (RealInverse, &[2 * 401 * 16]),
        (RealInverse, &[337]),
    ];
    for (transform, lengths) in cases {
        let plan = agrees_with_the_cpu(SMALL_TILES, &packed(transform, Double, false, lengths, 3));
        let mut tilings = plan.kernels.iter().flat_map(|kernel| &kernel.tilings);
        assert!(tilings.any(|tiling| tiling.pass.dfts[0].rader.is_some()), "{plan}");
    }
}

#[test]
fn short_lines_are_copied_end_to_end_and_a_dear_prime_is_convolved() {
    let limits = Limits { processors: 1, l2_bytes: 64 << 10, ..Limits::NVIDIA };
    for (transform, len) in iproduct!([ComplexForward, ComplexInverse], [13, 37]) {
        let plan = agrees_with_the_cpu(limits, &packed(transform, Double, false, &[len], 1001));
        let Tiling { pass, stages, .. } = &plan.kernels[0].tilings[0];
        assert!(stages[0].copies_end_to_end(pass, End::From), "{plan}");
        assert_eq!(pass.dfts[0].rader.is_some(), len == 37, "{plan}");
    }
}

#[test]
fn a_split_tile_holds_twice_the_points_on_amd() {
    let limits = Limits { block_shared_bytes: 8 << 10, processors: 1, ..Limits::AMD };
    let cases = [
        (ComplexForward, &[1024][..]),
        (ComplexInverse, &[32, 24]),
        (ComplexForward, &[503]),
        (RealForward, &[729]),
        (RealInverse, &[2048]),
    ];
    for (transform, lengths) in cases {
        let plan = agrees_with_the_cpu(limits, &packed(transform, Double, false, lengths, 50));
        assert!(passes(&plan) == 1 && plan.kernels[0].tilings[0].stages.is_split, "{plan}");
    }
}

#[test]
fn a_tile_with_no_room_for_padding_is_swizzled() {
    let limits = Limits { block_shared_bytes: 8 << 10, processors: 1, ..Limits::AMD };
    for transform in [ComplexForward, RealForward] {
        let problem = packed(transform, Double, false, &[1024], 50);
        let (layouts, _) = agrees_with_the_cpu(limits, &problem).kernels[0].shared_layouts();
        assert!(layouts[0].swizzles.iter().any(|swizzle| swizzle[0] > 0), "{problem}");
    }
}

#[test]
fn every_kind_of_kernel_applies_a_scale_that_no_float_holds() {
    let cases = [
        (SMALL_TILES, packed(RealForward, Single, false, &[60], 3), 1e-46),
        (SMALL_TILES, packed(ComplexInverse, Single, false, &[401], 3), 1e40),
        (SMALL_TILES, packed(RealInverse, Single, false, &[1019], 3), -1e-44),
        (SMALL_CLUSTERS, packed(ComplexForward, Single, true, &[3600], 3), 1e50),
        (SMALL_CACHE, packed(RealForward, Single, false, &[200, 240], 30), 1e-60),
    ];
    for (limits, unscaled, scale) in cases {
        let (device, emulated) = device::emulated(limits);
        let (problem, amplitude) =
            (Problem { scale, ..unscaled.clone() }, scale.abs().sqrt().recip());
        let [engine, general] = [Kernels::Specialised, Kernels::General]
            .map(|kernels| gpu::engine_on(&problem, device, emulated.clone(), kernels).unwrap());
        let got: Vec<f32> = run(&*engine, &problem, amplitude);
        assert!(got == run::<f32>(&*general, &problem, amplitude), "{problem}{engine}");
        let plain: Vec<f32> = run(&*cpu::prepare(&unscaled, device).unwrap(), &unscaled, amplitude);
        let expected = plain.iter().map(|&value| f64::from(value) * scale);
        let squares = expected.zip(got).map(|(a, b)| [(a - f64::from(b)).powi(2), a * a]);
        let [error, norm] = squares.fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
        let relative = (error / norm).sqrt();
        assert!(
            relative < 8.0 * f64::from(f32::EPSILON),
            "error {relative:e} in\n{problem}{engine}"
        );
    }
}

#[test]
fn live_plans_share_one_engine_which_outlives_them_only_if_its_tables_are_small() {
    let (device, emulated) = device::emulated(SMALL_CACHE);
    for (len, outlives) in [(64, true), (20_011, false)] {
        let problem = packed(ComplexForward, Double, false, &[len], 1);
        let prepare =
            |_| gpu::engine_on(&problem, device, emulated.clone(), Kernels::Specialised).unwrap();
        let engines: Vec<_> = (0..1000).map(prepare).collect();
        assert!(engines.iter().all(|engine| Arc::ptr_eq(engine, &engines[0])), "{len}");
        let watched = Arc::downgrade(&engines[0]);
        drop(engines);
        assert_eq!(watched.strong_count() > 0, outlives, "{len}");
    }
}
