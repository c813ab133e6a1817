//! FFTW's description of a transform, checked, and the ordinary problems that solve it.

use itertools::Itertools;

use super::array::{Array, Run};
use crate::device::ADDRESS_SPACE_BYTES;
use crate::error::{Error, Result};
use crate::fft::problem::{
    Description, Element, Format, Layout, Precision, Problem, Request, Transform,
};

/// An axis of the transform, or a loop around it. Strides count each side's own elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimension {
    pub len: usize,
    /// The input's, then the output's.
    pub strides: [isize; 2],
}

impl Dimension {
    const ONE: Self = Self { len: 1, strides: [1; 2] };

    fn ascends(&self) -> bool {
        self.strides.iter().all(|&stride| stride >= 0)
    }
}

/// No two elements of the output share an address.
#[derive(Debug)]
pub struct Shape {
    pub transform: Transform,
    pub precision: Precision,
    /// At least one. The first is the one that a real transform halves.
    axes: Vec<Dimension>,
    /// At least one. The first is the batch of an ordinary problem, and the rest repeat that.
    loops: Vec<Dimension>,
    /// The input, then the output.
    pub sides: [Array; 2],
}

impl Shape {
    /// `axes` start with the slowest, and none is empty. If a loop is, there is nothing to do.
    pub fn new(
        transform: Transform,
        precision: Precision,
        axes: &[Dimension],
        loops: &[Dimension],
    ) -> Result<Option<Self>> {
        let is_long = |dimension: &Dimension| dimension.len > 1;
        let first = axes.last().copied().filter(is_long).unwrap_or(Dimension::ONE);
        let others = axes.iter().rev().skip(1).copied().filter(is_long);
        let axes = [first].into_iter().chain(others).collect_vec();
        let batch = loops.iter().fold(1, |count: usize, each| count.saturating_mul(each.len));
        if batch == 0 {
            return Ok(None);
        }
        let size_error = |error: Error| Error::Size(error.to_string());
        packed_request(transform, precision, &axes, batch).check_size().map_err(size_error)?;

        let loops = arrange(loops.iter().copied().filter(is_long));
        let [input, output] = [0, 1].map(|side| array(transform, precision, &axes, &loops, side));
        let sides = [input?, output?];
        if sides[1].overlaps() {
            let fault =
                "two elements of the output share an address, or are too irregular to check";
            return Err(Error::Strides(fault.into()));
        }
        Ok(Some(Self { transform, precision, axes, loops, sides }))
    }

    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        self.axes.iter().map(|axis| axis.len)
    }

    /// Of one transform.
    pub fn points(&self) -> usize {
        self.lengths().product()
    }

    pub fn transforms(&self) -> usize {
        self.loops.iter().map(|each| each.len).product()
    }

    /// The problem to run at each of `repeats`, straight on the caller's arrays. There is none if an
    /// axis descends, or if in place one repeat could overwrite the input of another.
    pub fn problem(&self, in_place: bool) -> Result<Option<Problem>> {
        if !self.axes.iter().all(Dimension::ascends) {
            return Ok(None);
        }
        let batch = self.loops[0];
        let [input, output] = [0, 1].map(|side| Layout {
            strides: self.axes.iter().map(|axis| axis.strides[side] as usize).collect(),
            distance: Some(batch.strides[side] as usize),
            ..Layout::default()
        });
        let description = Description { input, output, ..Description::default() };
        let packed = packed_request(self.transform, self.precision, &self.axes, batch.len);
        let problem = Request { in_place, description, ..packed }.check()?;
        let repeats = self.repeats();
        let keep_apart = || {
            repeats.iter().all(|(_, [input, output])| input == output)
                && problem.lines_coincide()
                && !self.sides[0].overlaps()
        };
        Ok((!in_place || repeats.is_empty() || keep_apart()).then_some(problem))
    }

    /// Each one's count, and the bytes that it steps over on each side.
    pub fn repeats(&self) -> Vec<(usize, [isize; 2])> {
        let [input, output] = self.sides.each_ref().map(|side| &side.runs[self.axes.len() + 1..]);
        input.iter().zip(output).map(|(from, to)| (from.len, [from.stride, to.stride])).collect()
    }

    /// The whole as one problem, out of place between packed copies of the sides.
    pub fn packed_problem(&self) -> Result<Problem> {
        packed_request(self.transform, self.precision, &self.axes, self.transforms()).check()
    }
}

fn packed_request(
    transform: Transform,
    precision: Precision,
    axes: &[Dimension],
    batch: usize,
) -> Request {
    let (lengths, description) = (axes.iter().map(|axis| axis.len).collect(), Default::default());
    Request { transform, precision, in_place: false, lengths, batch, description }
}

/// Merges loops that continue each other, and puts first the longest that can be a batch.
fn arrange(loops: impl Iterator<Item = Dimension>) -> Vec<Dimension> {
    let merge = |inner: Dimension, outer: Dimension| {
        let ends = inner.strides.map(|stride| stride.checked_mul(inner.len as isize));
        let merged = Dimension { len: inner.len * outer.len, ..inner };
        (ends == outer.strides.map(Some)).then_some(merged).ok_or((inner, outer))
    };
    let sorted = loops.sorted_by_key(|each| each.strides[1].unsigned_abs());
    let mut loops = sorted.coalesce(merge).collect_vec();
    let batch = (0..loops.len()).filter(|&at| loops[at].ascends()).max_by_key(|&at| loops[at].len);
    let batch = batch.map_or(Dimension::ONE, |at| loops.remove(at));
    loops.insert(0, batch);
    loops
}

fn array(
    transform: Transform,
    precision: Precision,
    axes: &[Dimension],
    loops: &[Dimension],
    side: usize,
) -> Result<Array> {
    let is_real = transform.is_real() && transform.is_inverse() == (side == 1);
    let element =
        Element { precision, format: if is_real { Format::Real } else { Format::Interleaved } };
    let run = |each: &Dimension| Run {
        len: each.len,
        stride: each.strides[side].saturating_mul(element.bytes() as isize),
    };
    let mut runs = axes.iter().chain(loops).map(run).collect_vec();
    let reach = |run: &Run| run.stride.unsigned_abs().saturating_mul(run.len - 1);
    if runs.iter().map(reach).fold(0, usize::saturating_add) >= ADDRESS_SPACE_BYTES {
        return Err(Error::Strides("the strides reach past the end of the address space".into()));
    }
    if transform.is_real() && !is_real {
        runs[0].len = runs[0].len / 2 + 1;
    }
    Ok(Array { element, runs })
}
