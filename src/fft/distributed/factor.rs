//! One long axis as two, so that it can stay spread over many devices.
//!
//! With N = A·B, write a signal's index as b + B·a and a spectrum's as a + A·b. The transform is
//! then one along a, a twiddle by the root a·b of order N, and one along b. If the signal is real,
//! only a ≤ A/2 is computed. That includes bins past N/2, whose conjugates are the missing bins.

use std::ops::Range;

use super::array::Array;
use super::job::Job;
use super::region::{BATCH, Region};
use crate::fft::primes::divisors;

/// The job with a as its first axis and b as its second. `None` if `axis` has a prime length,
/// or if a callback would be asked twice for a bin.
pub fn digits(job: &Job, axis: usize) -> Option<Job> {
    if job.runs_backwards() && job.has_callbacks()[0] {
        return None;
    }
    let len = job.shape[axis];
    let divisors = divisors(len);
    let a = Some(divisors[divisors.len() / 2]).filter(|&a| a < len)?;
    let digits = Digits { axis, a, b: len / a };

    let [signal, spectrum] = job.ends();
    let signal = signal.iter().flat_map(|array| digits.signal(array)).collect();
    let spectrum = spectrum.iter().flat_map(|array| digits.spectrum(job, array)).collect();
    let (input, output) =
        if job.runs_backwards() { (spectrum, signal) } else { (signal, spectrum) };
    let shape = [digits.a, digits.b, 1, job.shape[BATCH]];
    Some(Job { shape, input, output, is_factored: true, ..*job })
}

struct Digits {
    axis: usize,
    a: usize,
    b: usize,
}

/// The indices of a line that an array holds, and the bytes from each to the next.
struct Line {
    array: Array,
    range: Range<usize>,
    stride: isize,
}

impl Digits {
    fn line(&self, array: &Array) -> Line {
        let (range, stride) = (array.region.range(self.axis), array.strides[self.axis]);
        Line { array: *array, range, stride }
    }

    fn signal(&self, array: &Array) -> Vec<Array> {
        self.line(array).fold(1, self.b)
    }

    fn spectrum(&self, job: &Job, array: &Array) -> Vec<Array> {
        let line = self.line(array);
        if !job.transform.is_real() {
            return line.fold(0, self.a);
        }
        let computed = 0..self.a / 2 + 1;
        // These rows are their own mirror images. They are read twice, but written once.
        let mirrored = if job.runs_backwards() { computed.clone() } else { 1..self.a.div_ceil(2) };
        let mut pieces = Vec::new();
        for (line, rows) in [(line.mirror(self.a * self.b), mirrored), (line, computed)] {
            pieces.extend(line.fold(0, self.a).into_iter().filter_map(|piece| {
                Some(piece.part(piece.region.intersection(&piece.region.with(0, rows.clone()))?))
            }));
        }
        pieces
    }
}

impl Line {
    /// The same memory as the bins past the middle of a Hermitian line of `len`.
    fn mirror(&self, len: usize) -> Self {
        let Range { start, end } = self.range;
        let (first, end) = (start.max(1), end.min(len.div_ceil(2)));
        let last = self.array.shifted(end.saturating_sub(start + 1) as isize * self.stride);
        let array = Array { conjugate: true, ..last };
        Self { array, range: len + 1 - end..len + 1 - first, stride: -self.stride }
    }

    /// Rows of `width` along the axis `fast`: the end of one, whole ones, and the start of another.
    fn fold(&self, fast: usize, width: usize) -> Vec<Array> {
        let Range { start, end } = self.range;
        let head_end = start.next_multiple_of(width).min(end);
        let tail_start = (end / width * width).max(head_end);
        let piece = |Range { start: first, end }| {
            let (last, slow) = (end - 1, 1 - fast);
            let region = Region::whole([1; 4])
                .with(fast, first % width..last % width + 1)
                .with(slow, first / width..last / width + 1)
                .with(BATCH, self.array.region.range(BATCH));
            let mut strides = [0, 0, 0, self.array.strides[BATCH]];
            strides[fast] = self.stride;
            strides[slow] = self.stride.saturating_mul(width as isize);
            Array { region, strides, ..self.array.shifted((first - start) as isize * self.stride) }
        };
        let ranges = [start..head_end, head_end..tail_start, tail_start..end];
        ranges.into_iter().filter(|range| !range.is_empty()).map(piece).collect()
    }
}
