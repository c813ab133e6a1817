//! What a pass prefetches while it works on a bunch: the next one, on the sides that are far.

use anyroc_butterflies::{Pace, Region};
use anyroc_simd::CACHE_LINE;

use super::pass::CpuPass;
use crate::device::threads::Workers;
use crate::fft::schedule::Loop;

/// Memory gives its best only to runs of this many bytes.
pub const FAR_RUN: usize = 4 * CACHE_LINE;

/// Not if a worker's next bunch is as often another's, who would have to take its memory back.
pub fn pays(bunches: usize, workers: Workers) -> bool {
    workers.asleep == 1 || bunches > 2 * workers.asleep
}

/// For `count` of `lines` at a time, where they are nearly contiguous. Kernels write `effort` points
/// for each line.
pub fn of_rows(pass: &CpuPass, lines: Loop, count: usize, effort: usize) -> Option<Pace> {
    let spans = [0, 1].map(|side| {
        let operand = pass.operands[side];
        let (stride, len) = (lines.strides[side], pass.along.len);
        let is_dense = (len..=4 * len).contains(&stride) && pass.along.strides[side] <= 2;
        if pass.is_far[side] && is_dense { count * stride * operand.bytes() } else { 0 }
    });
    let runs = spans[0].max(spans[1]).div_ceil(FAR_RUN);
    let region = |span: usize| Region { width: span.div_ceil(runs), stride: span.div_ceil(runs) };
    (runs > 0).then(|| Pace::new(spans.map(region), runs, effort.saturating_mul(count)))
}

/// The same where the lines lie side by side, or else end to end.
pub fn of_columns(pass: &CpuPass, lines: Loop, count: usize, effort: usize) -> Option<Pace> {
    let len = pass.along.len;
    let regions = [0, 1].map(|side| {
        let operand = pass.operands[side];
        let [down, across] = [pass.along, lines].map(|each| each.strides[side]);
        let bytes = |reals: usize| reals * operand.bytes();
        match across {
            _ if !pass.is_far[side] => Region::NONE,
            ..=2 => Region { width: bytes(count * across), stride: bytes(down) },
            _ if down <= 2 && across == len * down => {
                Region { width: bytes(count * down), stride: bytes(count * down) }
            }
            _ => Region::NONE,
        }
    });
    (pass.is_far.contains(&true) && len > 1).then(|| Pace::new(regions, len, effort * count))
}
