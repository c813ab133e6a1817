//! The kernels of the race's cases, as AMD's real compiler sees them.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::device::{AmdResources, Compiler, Limits};
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::source::kernel_source;
use crate::fft::problem::{Precision, Problem, Transform};
use crate::fft::request::{Description, Request};
use crate::settings::Vendor;

const CASES: &str = include_str!("../../../../benches/cases.tsv");
/// With the lanes of their warps.
const ARCHITECTURES: [(&str, usize); 4] =
    [("gfx90a", 64), ("gfx942", 64), ("gfx1100", 32), ("gfx1201", 32)];

/// `None` for a row that is no FFT.
fn parse(row: &str) -> Option<(&str, Problem)> {
    let [name, _, operation, kind, shape, batch] = row.split('\t').collect_array()?;
    let transform = match operation.split_once('-').unwrap_or((operation, "")) {
        ("c2c", "inverse") => Transform::ComplexInverse,
        ("c2c", _) => Transform::ComplexForward,
        ("r2c", _) => Transform::RealForward,
        ("c2r", _) => Transform::RealInverse,
        _ => return None,
    };
    let precision = match kind {
        "f16" => Precision::Half,
        "f32" => Precision::Single,
        _ => Precision::Double,
    };
    let lengths = shape.split('x').map(|length| length.parse().unwrap()).collect();
    let (batch, in_place) = (batch.parse().unwrap(), operation.ends_with("inplace"));
    let mut description = Description::default();
    if operation.ends_with("columns") {
        for side in [&mut description.input, &mut description.output] {
            (side.strides, side.distance) = (vec![batch], Some(1));
        }
    }
    let request = Request { transform, precision, in_place, lengths, batch, description };
    Some((name, request.check().unwrap()))
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_fits_the_race_cases_into_registers_and_lds() {
    let cases: Vec<_> = CASES.lines().filter_map(parse).collect();
    assert!(!cases.is_empty());
    let takes_all = std::env::var_os("ANYROC_TEST_ALL_CASES").is_some();
    let step = if takes_all { 1 } else { cases.len() + 2 * ARCHITECTURES.len() };
    let compiler = Compiler::for_tests(Vendor::Amd);
    let (mut compiled, mut faults) = (HashSet::new(), Vec::new());
    // Each round takes every case once, and every architecture in turn.
    for (round, index) in iproduct!(0..ARCHITECTURES.len(), 0..cases.len()).step_by(step) {
        let (architecture, warp_lanes) = ARCHITECTURES[(round + index) % ARCHITECTURES.len()];
        let (name, problem) = &cases[index];
        for kernel in plan(problem, &Limits { warp_lanes, ..Limits::AMD }).unwrap().kernels {
            let (source, _) = kernel_source(&kernel);
            if !compiled.insert((architecture, source.text.clone())) {
                continue;
            }
            let used = AmdResources::of(&compiler.compile(&source, architecture).unwrap());
            let lds_bytes = used.static_shared_bytes + source.shared_bytes;
            let verdict = format!("{name} on {architecture}: {lds_bytes} bytes of LDS, {used:?}");
            println!("{verdict}");
            if used.spills > 0 || used.scratch_bytes > 0 || lds_bytes > 64 << 10 {
                faults.push(verdict);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
