//! A snapshot is a file in `snapshots/` that pins the plans of many problems, one on each line.
//!
//! A line is a problem, a colon and a summary of its plan. To add a problem, give it a line.
//! `ANYROC_TEST_REWRITE=1 cargo test snapshot` then rewrites the plans. A plan that changes
//! may be slower, so race it before you commit it.

use std::path::Path;
use std::{env, fs};

use itertools::Itertools;

use super::packed;
use crate::fft::problem::Format;
use crate::fft::problem::Problem;
use crate::fft::{ArrayType, Layout, Precision, Transform};

/// Reads `c2r f32 64x48 10`: the transform, precision, lengths and batch. Options may follow, of
/// which `in=` and `out=` give a side's strides and then its distance.
pub fn problem(text: &str) -> Problem {
    let mut words = text.split(' ');
    let [transform, precision, lengths, batch] = words.next_array().unwrap();
    let transform = match transform {
        "c2c" => Transform::ComplexForward,
        "c2c-inverse" => Transform::ComplexInverse,
        "r2c" => Transform::RealForward,
        "c2r" => Transform::RealInverse,
        other => panic!("{other} is no transform"),
    };
    let precision = match precision {
        "f16" => Precision::Half,
        "f32" => Precision::Single,
        "f64" => Precision::Double,
        other => panic!("{other} is no precision"),
    };
    let numbers = |list: &str| list.split(['x', ',']).map(|n| n.parse().unwrap()).collect_vec();
    let place = |layout: &mut Layout, list| {
        layout.strides = numbers(list);
        layout.distance = layout.strides.pop();
    };
    let planar = Some(ArrayType::of(Format::Planar, transform.is_real()));
    let mut request = packed(transform, precision, &numbers(lengths), batch.parse().unwrap());
    for option in words {
        match option.split_once('=').unwrap_or((option, "")) {
            ("in-place", _) => request.in_place = true,
            ("in", list) => place(&mut request.description.input, list),
            ("out", list) => place(&mut request.description.output, list),
            ("planar-in", _) => request.description.input.array_type = planar,
            ("planar-out", _) => request.description.output.array_type = planar,
            ("scaled", _) => request.description.scale = 0.25,
            _ => panic!("{option} is no option"),
        }
    }
    request.check().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// What a snapshot holds of one plan.
pub struct Pinned {
    /// The lengths that its passes transform.
    pub outline: String,
    pub work_bytes: usize,
    /// All that bears on its speed. Only a digest is kept.
    pub details: String,
}

pub fn assert_unchanged(name: &str, plan: impl Fn(&Problem) -> Pinned) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/fft/tests/snapshots").join(name);
    let pinned = fs::read_to_string(&path).unwrap();
    let replanned = |line: &str| {
        let text = line.split_once(':').map_or(line, |(text, _)| text);
        let Pinned { outline, work_bytes, details } = plan(&problem(text));
        let digest = blake3::hash(details.as_bytes()).to_hex();
        format!("{text}: {outline}; work {work_bytes}; {}", &digest[..8])
    };
    let current = pinned.lines().map(replanned).collect_vec();
    if env::var_os("ANYROC_TEST_REWRITE").is_some() {
        return fs::write(path, current.join("\n") + "\n").unwrap();
    }
    let changed = pinned.lines().zip(&current).filter(|(old, new)| old != new);
    let changes = changed.map(|(old, new)| format!("- {old}\n+ {new}")).collect_vec();
    assert!(changes.is_empty(), "{} plans differ:\n{}", changes.len(), changes.join("\n"));
}
