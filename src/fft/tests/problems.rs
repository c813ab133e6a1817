//! Draws random problems.

use proptest::prelude::*;
use proptest::sample::select;

use crate::fft::problem::Precision::{Double, Half, Single};
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::problem::{ArrayType, Description, Layout, Precision, Problem, Request, Transform};

pub const TRANSFORMS: [Transform; 4] = [ComplexForward, ComplexInverse, RealForward, RealInverse];
pub const PRECISIONS: [Precision; 3] = [Half, Single, Double];

/// Nested in any order with gaps, or packed, or arbitrary and so perhaps overlapping.
fn layout(lengths: Vec<usize>, batch: usize) -> impl Strategy<Value = Layout> {
    let rank = lengths.len();
    let order = Just((0..=rank).collect::<Vec<_>>()).prop_shuffle();
    let nested =
        (order, prop::collection::vec(0..3usize, rank + 1)).prop_map(move |(order, gaps)| {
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

/// Small enough for the reference.
pub fn problems() -> impl Strategy<Value = Problem> {
    problems_of(prop_oneof![
        prop::collection::vec(1..400usize, 1),
        prop::collection::vec(1..40usize, 2),
        prop::collection::vec(1..13usize, 3),
        prop::collection::vec(1..6usize, 4..=5),
    ])
}

/// Of every transform, precision, placement and layout.
pub fn problems_of(lengths: impl Strategy<Value = Vec<usize>>) -> impl Strategy<Value = Problem> {
    let shape = (lengths, prop_oneof![3 => 1..6usize, 1 => 6..20usize]).prop_flat_map(
        |(lengths, batch)| {
            let side = || layout(lengths.clone(), batch);
            (side(), side(), Just(lengths.clone()), Just(batch))
        },
    );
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
