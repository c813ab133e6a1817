use anyroc_simd::{InstructionSet, Simd};
use itertools::{Itertools, iproduct};
use num_traits::Float;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Precision, Rotation, Routine, Variant, Vectors, cpu, operand};

/// `x` and `y` are an increment and a stride.
fn strided(variant: Variant, length: usize, members: usize, x: [i64; 2], y: [i64; 2]) -> Rotation {
    let routine = Routine { variant, precision: Precision::Single };
    let vectors = |[increment, stride]: [i64; 2]| {
        let start = operand::strided(std::ptr::null::<u8>(), stride);
        Vectors::new(start.with_element_bytes(routine.element_bytes()), increment, length)
    };
    let (coefficients, coefficients_on_device) = Default::default();
    Rotation {
        routine,
        length,
        members,
        x: vectors(x),
        y: vectors(y),
        coefficients,
        coefficients_on_device,
    }
}

/// The byte offsets of the real numbers that are rotated together.
fn pairs(rotation: &Rotation) -> Vec<[i64; 2]> {
    let bytes = rotation.routine.element_bytes() as i64;
    let parts = (0..bytes).step_by(size_of::<f32>());
    iproduct!(0..rotation.members as i64, 0..rotation.length as i64, parts)
        .map(|(member, i, part)| {
            [rotation.x, rotation.y]
                .map(|v| member * v.start.stride_bytes + (v.first + i * v.increment) * bytes + part)
        })
        .sorted()
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn simplifying_keeps_every_pair(
        variant in prop::sample::select(&[Variant::Real, Variant::RealSine]),
        length in 1..4_usize,
        members in 1..4_usize,
        x in [-3..4_i64, -3..4_i64],
        y in [-3..4_i64, -3..4_i64],
    ) {
        let mut rotation = strided(variant, length, members, x, y);
        let before = pairs(&rotation);
        rotation.simplify();
        prop_assert_eq!(pairs(&rotation), before);
    }
}

#[test]
fn a_batch_without_gaps_becomes_one_contiguous_real_vector() {
    for layout in [[1, 5], [-1, 5], [7, 1], [-7, 1]] {
        let mut simple = strided(Variant::RealSine, 5, 7, layout, layout);
        simple.simplify();
        let found = (simple.routine.variant, simple.length, simple.members, simple.is_contiguous());
        assert_eq!(found, (Variant::Real, 70, 1, true), "{layout:?}");
    }
}

#[test]
fn the_cpu_rotates_just_the_elements_at_any_alignment_and_step() {
    fn check<T: Float>(set: InstructionSet, count: usize, step: usize, skews: [usize; 2]) {
        let number = |value: f64| T::from(value).unwrap();
        let (c, s, len) = (number(0.6), number(0.8), count * step + 32);
        let ramp = |first: f64| (0..len).map(|i| number(first + i as f64)).collect_vec();
        let mut actual = [ramp(1.0), ramp(-0.3)];
        let [mut xs, mut ys] = actual.clone();
        for i in 0..count {
            let (x, y) = (&mut xs[skews[0] + i * step], &mut ys[skews[1] + i * step]);
            (*x, *y) = (c * *x + s * *y, c * *y - s * *x);
        }
        let [x, y] = [0, 1].map(|it| (actual[it][skews[it]..].as_mut_ptr(), step as i64));
        // SAFETY: both have that many elements.
        unsafe { cpu::rotate_reals(Simd::at_most(set), count, x, y, [&c, &s]) };
        assert!(actual == [xs, ys], "{set:?}: {count} at step {step}, from {skews:?}");
    }
    let short = iproduct!((1..40).chain([63, 64, 65, 100, 131]), 1..10, (0..16).step_by(3));
    for ((count, step, skew), set) in
        iproduct!(short.chain([(70_001, 1, 1), (30_001, 3, 2)]), InstructionSet::ALL)
    {
        check::<f32>(set, count, step, [skew, 5]);
        check::<f64>(set, count, step, [skew, 5]);
    }
}
