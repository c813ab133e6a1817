//! A problem for each seed. Consecutive seeds take the classes in turn.

use itertools::Itertools;

use crate::draws::Draws;
use crate::fft::problem::Problem;
use crate::fft::{Description, Precision, Request, Transform};

const CLASSES: [&str; 14] = [
    "short",
    "mid",
    "long",
    "smooth",
    "rough",
    "real",
    "2d",
    "3d",
    "large-2d",
    "large-3d",
    "columns",
    "half",
    "small",
    "any-short",
];

pub fn class(seed: u64) -> &'static str {
    CLASSES[seed as usize % CLASSES.len()]
}

/// A length near `2^low` to `2^high`, whose factors are drawn from these.
fn product_of(draws: &mut Draws, factors: &[usize], low: f64, high: f64) -> usize {
    let (wanted, mut len) = (draws.exp2(low, high), 1);
    while len as f64 * 1.5 < wanted {
        // Near the end, a large factor would overshoot.
        len *=
            Some(draws.one_of(factors)).filter(|it| (len * it) as f64 <= 1.5 * wanted).unwrap_or(2);
    }
    len
}

fn length(draws: &mut Draws, low: f64, high: f64) -> usize {
    let factors = draws.one_of(&[&[2][..], &[2, 2, 3, 5], &[2, 2, 2, 3, 3, 5, 7, 11, 13]]);
    product_of(draws, factors, low, high)
}

fn lengths(class: &str, draws: &mut Draws) -> Vec<usize> {
    match class {
        "short" => vec![length(draws, 2.0, 9.0)],
        "any-short" => vec![draws.exp2(2.0, 8.0) as usize],
        "mid" | "columns" => vec![length(draws, 8.0, 15.0)],
        "long" => vec![length(draws, 15.0, 24.0)],
        "smooth" => vec![product_of(draws, &[2, 3, 3, 5, 5, 7, 11, 13, 17, 23, 31], 5.0, 17.0)],
        "rough" => vec![draws.exp2(6.0, 19.0) as usize | 1],
        "real" => vec![length(draws, 4.0, 22.0)],
        "2d" => (0..2).map(|_| length(draws, 4.0, 12.0)).collect(),
        "3d" => (0..3).map(|_| length(draws, 3.5, 8.0)).collect(),
        "large-2d" => (0..2).map(|_| length(draws, 9.0, 12.3)).collect(),
        "large-3d" => (0..3).map(|_| length(draws, 6.0, 8.4)).collect(),
        _ => {
            let rank = draws.one_of(&[1, 1, 2, 3]);
            let most = if class == "half" { 20.0 } else { 17.0 } / f64::from(rank);
            (0..rank).map(|_| length(draws, 4.0, most)).collect()
        }
    }
}

pub fn problem(seed: u64) -> Problem {
    use Transform::*;
    let (class, draws) = (class(seed), &mut Draws::new(&[seed]));
    let lengths = lengths(class, draws);
    let transform = match class {
        "real" => draws.one_of(&[RealForward, RealInverse]),
        "2d" | "3d" | "large-2d" | "large-3d" | "half" | "small" | "any-short" => {
            draws.one_of(&[ComplexForward, ComplexInverse, RealForward, RealInverse])
        }
        _ => draws.one_of(&[ComplexForward, ComplexInverse]),
    };
    let precision = match class {
        "half" => Precision::Half,
        "any-short" if draws.below(4) == 0 => Precision::Half,
        _ => draws.one_of(&[Precision::Single, Precision::Double]),
    };
    let points: usize = lengths.iter().product();
    let bytes = match class {
        "small" => draws.exp2(14.0, 23.0),
        "any-short" => draws.exp2(27.0, 29.0),
        _ => draws.exp2(23.0, 29.0),
    };
    let batch = (bytes as usize / (points * 2 * precision.bytes())).max(1);
    let (in_place, mut description) = (draws.below(4) == 0, Description::default());
    if in_place {
        // It runs again and again on its own output, which must stay finite.
        description.scale = (points as f64).sqrt().recip();
    }
    if class == "columns" {
        for side in [&mut description.input, &mut description.output] {
            (side.strides, side.distance) = (vec![batch], Some(1));
        }
    }
    let request = Request { transform, precision, in_place, lengths, batch, description };
    request.check().expect("every class is within the limits")
}

pub fn describe(seed: u64) -> String {
    let Problem { transform, precision, in_place, axes, batch, .. } = problem(seed);
    let lengths = axes.iter().map(|axis| axis.len).join("x");
    let place = if in_place { " in place" } else { "" };
    format!("{} {transform:?} {precision:?} {lengths} by {}{place}", class(seed), batch.len)
}
