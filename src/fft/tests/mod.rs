//! Defaults and checks of requests, and what a plan adds to its engine.

pub mod calling;
mod high_rank;
pub mod problems;
pub mod reference;
pub mod snapshot;
pub mod trial;

use std::collections::HashSet;
use std::mem::discriminant;
use std::ptr::null_mut;

use num_complex::Complex32;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::problem::Precision::{Double, Single};
use super::problem::Transform::{ComplexForward, RealForward, RealInverse};
use super::problem::{Step, overlaps};
use super::*;
use crate::device::{self, Limits};
use crate::error::{Error, Result};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Out of place, with every default.
pub fn packed(
    transform: Transform,
    precision: Precision,
    lengths: &[usize],
    batch: usize,
) -> Request {
    let description = Description::default();
    Request { transform, precision, in_place: false, lengths: lengths.into(), batch, description }
}

fn with_output(lengths: &[usize], batch: usize, strides: &[usize], distance: usize) -> Request {
    let mut request = packed(ComplexForward, Single, lengths, batch);
    request.description.output.strides = strides.into();
    request.description.output.distance = Some(distance);
    request
}

/// Each side's strides, then its distance.
fn strides(request: &Request) -> (Vec<usize>, Vec<usize>) {
    let problem = request.check().unwrap();
    let axes = problem.axes.iter().chain([&problem.batch]);
    axes.map(|axis| (axis.input_stride, axis.output_stride)).unzip()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: fn(String) -> Error) {
    let error = result.unwrap_err();
    assert_eq!(discriminant(&error), discriminant(&kind(String::new())), "{error}");
}

#[test]
fn only_the_real_side_of_an_in_place_transform_is_padded() {
    let forward = packed(RealForward, Single, &[5, 3], 2);
    assert_eq!(strides(&forward), (vec![1, 5, 15], vec![1, 3, 9]));
    assert_eq!(strides(&Request { in_place: true, ..forward }), (vec![1, 6, 18], vec![1, 3, 9]));
    let inverse = Request { in_place: true, ..packed(RealInverse, Single, &[4], 2) };
    assert_eq!(strides(&inverse), (vec![1, 3], vec![1, 6]));
}

#[test]
fn the_default_distance_follows_the_last_stride_within_the_rank() {
    let mut request = packed(ComplexForward, Single, &[4, 3], 2);
    request.description.input.strides = vec![10, 2, 99];
    assert_eq!(strides(&request).0, [10, 2, 6]);
}

#[test]
fn sizes_outside_the_limits_are_refused() {
    let check = |lengths: &[usize], batch| packed(ComplexForward, Double, lengths, batch).check();
    assert_refused(check(&[], 1), Error::Rank);
    assert_refused(check_rank(4), Error::Rank);
    assert_refused(check(&[4, 0], 1), Error::Argument);
    assert_refused(check(&[4], 0), Error::Argument);
    assert_refused(check(&[(1 << 34) + 1], 1), Error::Argument);
    assert_refused(check(&[1 << 34], 17), Error::Argument);
    assert_refused(check(&[1 << 32, 1 << 32], 1), Error::Argument);
    assert!(check(&[1 << 34], 16).is_ok());
}

#[test]
fn array_types_must_suit_the_transform_and_its_placement() {
    use ArrayType::*;
    for (transform, in_place, input, output, valid) in [
        (ComplexForward, false, ComplexPlanar, ComplexInterleaved, true),
        (ComplexForward, true, ComplexPlanar, ComplexInterleaved, false),
        (ComplexForward, false, HermitianInterleaved, ComplexInterleaved, false),
        (RealForward, false, Real, ComplexInterleaved, false),
        (RealForward, false, Real, HermitianPlanar, true),
        (RealForward, true, Real, HermitianPlanar, false),
        (RealInverse, true, HermitianInterleaved, Real, true),
        (RealInverse, false, Real, Real, false),
    ] {
        let mut request = Request { in_place, ..packed(transform, Single, &[8], 1) };
        request.description.input.array_type = Some(input);
        request.description.output.array_type = Some(output);
        let refused = matches!(request.check(), Err(Error::ArrayType(_)));
        assert_eq!(refused, !valid, "{request:?}");
    }
}

#[test]
fn a_bad_layout_is_blamed_on_the_part_at_fault() {
    assert!(with_output(&[3, 2], 1, &[2, 3], 1).check().is_ok());
    assert!(with_output(&[4, 1], 1, &[1, usize::MAX], usize::MAX).check().is_ok());
    assert_refused(with_output(&[4, 3], 1, &[2, 3], 99).check(), Error::Strides);
    assert_refused(with_output(&[4, 3], 1, &[1], 99).check(), Error::Strides);
    assert_refused(with_output(&[4], 1, &[usize::MAX / 8], 1).check(), Error::Strides);
    assert_refused(with_output(&[4], 2, &[1], 3).check(), Error::Distance);
    assert_refused(with_output(&[4], 2, &[1], usize::MAX).check(), Error::Distance);
    let mut request = packed(ComplexForward, Single, &[4], 1);
    request.description.input.offsets[0] = usize::MAX / 8;
    assert_refused(request.check(), Error::Offset);
}

#[test]
fn the_largest_layout_that_is_not_nested_is_judged_exactly() {
    // Modulo its own prime, every stride but one vanishes, so no differences below it can cancel.
    let primes = [709, 719, 727, 733];
    let product: usize = primes.iter().product();
    let steps = |extra| primes.map(|prime| Step { len: prime + extra, stride: product / prime });
    assert!(!overlaps(&steps(0)));
    assert!(overlaps(&steps(1)));
}

#[test]
fn many_axes_are_judged_quickly() {
    let doubling = |unit: usize| (0..38).map(move |bit| Step { len: 2, stride: unit + (1 << bit) });
    assert!(!overlaps(&doubling(0).collect::<Vec<_>>()));
    // No two sums of these strides are equal, but only a search of 3^36 differences would tell.
    assert!(overlaps(&doubling(1 << 40).collect::<Vec<_>>()));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn overlap_agrees_with_listing_every_address(
        axes in prop::collection::vec((1..5usize, 0..200usize), 1..=6),
    ) {
        let addresses = axes.iter().fold(vec![0], |addresses, &(len, stride)| {
            (0..len).flat_map(|i| addresses.iter().map(move |at| at + i * stride)).collect()
        });
        let repeats = addresses.iter().collect::<HashSet<_>>().len() < addresses.len();
        let steps: Vec<_> = axes.iter().map(|&(len, stride)| Step { len, stride }).collect();
        prop_assert_eq!(overlaps(&steps), repeats);
    }
}

/// Whatever this machine has, the emulated device's memory is the host's.
fn on_cpu(request: &Request) -> Plan {
    Plan::on(request.check().unwrap(), device::emulated(Limits::AMD).0, None).unwrap()
}

/// Passes `data` as both sides.
fn execute(plan: &Plan, data: &mut [Complex32], work: Option<WorkBuffer>) -> Result<()> {
    let side = [data.as_mut_ptr().cast(), null_mut()];
    // SAFETY: each test's data holds its plan's elements, and its work buffer is not used.
    unsafe {
        plan.execute(
            Buffers { input: side, output: side },
            Execution { work, ..Execution::DEFAULT },
        )
    }
}

#[test]
fn offsets_place_both_sides_in_one_buffer() {
    let mut request = packed(ComplexForward, Single, &[2], 1);
    (request.description.input.offsets[0], request.description.output.offsets[0]) = (1, 3);
    let mut data = [9.0, 1.0, 2.0, 9.0, 9.0].map(Complex32::from);
    execute(&on_cpu(&request), &mut data, None).unwrap();
    assert_eq!(data, [9.0, 1.0, 2.0, 3.0, -1.0].map(Complex32::from));
}

#[test]
fn an_out_of_place_plan_works_on_one_buffer() {
    // The output is transposed, so each row is written over the others.
    let plan = on_cpu(&with_output(&[64], 64, &[64], 1));
    let mut data = vec![Complex32::ONE; 64 * 64];
    let no_room = WorkBuffer { start: std::ptr::dangling_mut(), bytes: plan.work_bytes() };
    execute(&plan, &mut data, Some(no_room)).unwrap();
    assert_eq!(data[..64], [Complex32::from(64.0); 64]);
    assert!(data[64..].iter().all(|&bin| bin == Complex32::ZERO));
}

#[test]
fn a_short_work_buffer_is_refused_before_anything_is_written() {
    let plan = on_cpu(&Request { in_place: true, ..packed(ComplexForward, Single, &[8191], 1) });
    let mut data = vec![Complex32::ONE; 8191];
    let short = WorkBuffer { start: std::ptr::dangling_mut(), bytes: plan.work_bytes() - 1 };
    assert_refused(execute(&plan, &mut data, Some(short)), Error::WorkBuffer);
    assert!(data.iter().all(|&x| x == Complex32::ONE));
}
