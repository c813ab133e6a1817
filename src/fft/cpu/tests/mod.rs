mod reference;
mod trial;

use num_complex::Complex64;
use proptest::prelude::*;
use proptest::sample::select;

use super::prepare_with;
use super::tuning::Tuning;
use crate::error::Error;
use crate::fft::problem::Precision::{Double, Half, Single};
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::problem::{Precision, Problem, Transform};
use crate::fft::request::{ArrayType, Description, Layout, Request};
use crate::fft::tests::{packed, seeded};
use trial::{error, noise, run};

/// The documented bound, in units of ε·√(log2 N).
const MAX_ERROR: f64 = 1.5;
const TRANSFORMS: [Transform; 4] = [ComplexForward, ComplexInverse, RealForward, RealInverse];
const PRECISIONS: [Precision; 3] = [Half, Single, Double];

fn usual(precision: Precision) -> Tuning {
    Tuning::new(precision, 4, 1 << 34)
}

/// Takes problems small enough for the reference down the paths that large ones take.
const TINY: Tuning = Tuning {
    max_line: 8,
    max_digit: 4,
    padding_factors: &[1],
    small_tile: 16,
    large_tile: 64,
    round_points: 200,
    points_per_thread: 32,
    threads: 3,
    memory_bytes: 1 << 30,
};

/// Nested in any order with gaps, or packed, or arbitrary and so perhaps overlapping.
fn layout(lengths: Vec<usize>, batch: usize) -> impl Strategy<Value = Layout> {
    let rank = lengths.len();
    let order = Just((0..=rank).collect::<Vec<_>>()).prop_shuffle();
    let nested = (order, [0..3usize, 0..3, 0..3, 0..3]).prop_map(move |(order, gaps)| {
        let (mut strides, mut next) = (vec![0; rank + 1], 1);
        for index in order {
            strides[index] = next + gaps[index];
            next = strides[index] * lengths.get(index).unwrap_or(&batch);
        }
        strides
    });
    let arbitrary = prop::collection::vec(0..40usize, rank + 1);
    (prop_oneof![3 => nested, 3 => Just(vec![]), 1 => arbitrary], select(&[[0, 0], [0, 0], [3, 1]]))
        .prop_map(|(mut strides, offsets)| {
            let distance = strides.pop();
            Layout { array_type: None, offsets, strides, distance }
        })
}

fn problems() -> impl Strategy<Value = Problem> {
    let lengths = prop_oneof![
        prop::collection::vec(1..160usize, 1),
        prop::collection::vec(1..40usize, 2),
        prop::collection::vec(1..13usize, 3),
    ];
    let shape = (lengths, 1..6usize).prop_flat_map(|(lengths, batch)| {
        let side = || layout(lengths.clone(), batch);
        (side(), side(), Just(lengths.clone()), Just(batch))
    });
    let kind =
        (select(&TRANSFORMS), select(&PRECISIONS), select(&[1.0, -0.25]), any::<[bool; 4]>());
    (shape, kind).prop_filter_map("a valid request", |(shape, kind)| {
        let (mut input, mut output, lengths, batch) = shape;
        let (transform, precision, scale, [in_place, alike, planar_in, planar_out]) = kind;
        let planar =
            if transform.is_real() { ArrayType::HermitianPlanar } else { ArrayType::ComplexPlanar };
        if alike && !transform.is_real() {
            output = input.clone();
        }
        input.array_type = (planar_in && transform != RealForward).then_some(planar);
        output.array_type = (planar_out && transform != RealInverse).then_some(planar);
        let description = Description { input, output, scale, ..Description::default() };
        Request { transform, precision, in_place, lengths, batch, description }.check().ok()
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_layout_agrees_with_the_definition(
        problem in problems(),
        tiny: bool,
        skew in select(&[0, 0, 0, 1]),
        seed: u64,
    ) {
        let tuning = if tiny { TINY } else { usual(problem.precision) };
        let trial = run(&problem, &tuning, skew, noise(seed));
        let error = error(&problem, &trial.output, &reference::solve(&problem, &trial.input));
        prop_assert!(error <= MAX_ERROR, "error {error}");
    }

    #[test]
    fn results_do_not_depend_on_the_thread_count(problem in problems(), seed: u64) {
        let on = |threads| run(&problem, &Tuning { threads, ..TINY }, 0, noise(seed)).output;
        prop_assert_eq!(on(1), on(5));
    }

    #[test]
    fn results_do_not_depend_on_alignment(problem in problems(), seed: u64) {
        let at = |skew| run(&problem, &usual(problem.precision), skew, noise(seed)).output;
        prop_assert_eq!(at(0), at(1));
    }
}

/// The error of a forward transform, over bins that are spread through its spectrum.
fn sampled_error(transform: Transform, precision: Precision, len: usize, samples: usize) -> f64 {
    let problem = packed(transform, precision, &[len], 1).check().unwrap();
    let trial = run(&problem, &usual(precision), 0, noise(len as u64));
    let roots = reference::roots(len, false);
    let (actual, expected): (Vec<_>, Vec<_>) = (0..trial.output.len())
        .step_by((len / samples) | 1)
        .map(|k| (trial.output[k], reference::bin(&trial.input, &roots, k)))
        .unzip();
    error(&problem, &actual, &expected)
}

#[test]
fn short_lines_are_accurate() {
    for precision in [Single, Double] {
        for len in (1..512).chain((512..=4096).step_by(37)) {
            let error = sampled_error(ComplexForward, precision, len, 48);
            assert!(error <= MAX_ERROR, "{precision:?} {len}: error {error}");
        }
    }
}

#[test]
fn long_lines_are_accurate() {
    for precision in [Single, Double] {
        for transform in [ComplexForward, RealForward] {
            for len in [8191, 1 << 15, 65537, 2 * 32771, 3usize.pow(10), 1 << 17, 211 * 223] {
                let error = sampled_error(transform, precision, len, 16);
                assert!(error <= MAX_ERROR, "{transform:?} {precision:?} {len}: error {error}");
            }
        }
    }
}

#[test]
fn a_constant_of_length_16_gives_exact_zeros() {
    for precision in PRECISIONS {
        for (transform, dc) in
            [(ComplexForward, Complex64::new(16.0, 16.0)), (RealForward, 16.0.into())]
        {
            let problem = packed(transform, precision, &[16], 1).check().unwrap();
            let output = run(&problem, &usual(precision), 0, || 1.0).output;
            assert_eq!(output[0], dc, "{problem}");
            assert!(output[1..].iter().all(|&bin| bin == Complex64::ZERO), "{problem}{output:?}");
        }
    }
}

#[test]
fn in_place_rows_whose_bins_reach_into_the_next_row_are_read_first() {
    let mut request = Request { in_place: true, ..packed(RealInverse, Single, &[512], 40) };
    request.description.input.distance = Some(256);
    request.description.output.distance = Some(512);
    let problem = request.check().unwrap();
    assert!(!problem.lines_coincide());
    let trial = run(&problem, &usual(Single), 0, noise(1));
    assert!(error(&problem, &trial.output, &reference::solve(&problem, &trial.input)) <= MAX_ERROR);
}

fn work_bytes(request: &Request) -> usize {
    prepare_with(&request.check().unwrap(), &usual(request.precision)).unwrap().work_bytes()
}

#[test]
fn work_memory_is_within_the_size_of_the_data() {
    let shapes: [&[usize]; 6] =
        [&[64], &[1 << 22], &[3usize.pow(14)], &[1 << 17, 6], &[6, 1 << 17], &[125, 128, 96]];
    for (transform, precision) in TRANSFORMS.into_iter().flat_map(|t| PRECISIONS.map(|p| (t, p))) {
        for (lengths, in_place) in
            shapes.into_iter().flat_map(|shape| [(shape, true), (shape, false)])
        {
            let request = Request { in_place, ..packed(transform, precision, lengths, 1) };
            let row = if transform.is_real() { lengths[0] / 2 + 1 } else { lengths[0] };
            let data = 2 * precision.bytes() * row * lengths[1..].iter().product::<usize>();
            let odd_real = transform.is_real() && lengths[0] % 2 == 1;
            let allowed = (data << usize::from(precision == Half)) << usize::from(odd_real);
            assert!(work_bytes(&request) <= allowed + (1 << 20), "{request:?}");
        }
    }
}

#[test]
fn bluestein_takes_its_scratch_from_the_work_buffer() {
    assert!(work_bytes(&packed(ComplexForward, Single, &[8191], 1)) > 0);
    assert_eq!(work_bytes(&packed(ComplexForward, Single, &[8192], 1)), 0);
}

#[test]
fn a_line_of_over_four_billion_points_is_planned_with_small_tables() {
    assert_eq!(work_bytes(&packed(ComplexForward, Single, &[1 << 33], 1)), 0);
}

#[test]
fn tables_larger_than_memory_are_refused() {
    let problem = packed(ComplexForward, Double, &[(1 << 32) + 15], 1).check().unwrap();
    assert!(matches!(prepare_with(&problem, &usual(Double)), Err(Error::OutOfMemory(_))));
}
