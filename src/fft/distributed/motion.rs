//! A pass over an array on one device: a copy into another layout, or twiddles in place.

use std::array;

use super::array::{Address, Array, Run};
use super::region::DIMS;
use crate::fft::problem::{Element, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Copy,
    Conjugate,
    /// Multiplies by the root of `order` whose power is the product of the first two indices,
    /// counted from `first`.
    Twiddle {
        order: usize,
        first: [usize; 2],
        inverse: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub device: usize,
    pub operation: Operation,
    /// Never planar.
    pub element: Element,
    pub from: Address,
    pub to: Address,
    /// Whether each of those is behind a callback.
    pub is_called: [bool; 2],
    /// The first is the destination's fastest. If that is not the source's, the second is.
    pub runs: [Run; DIMS],
}

impl Motion {
    /// The arrays have one region and one place.
    pub fn copies(from: Array, to: Array) -> Vec<Self> {
        if [from, to].iter().any(|array| array.element.format == Format::Planar) {
            let (from, to) = (from.planes(), to.planes());
            return [0, 1].map(|plane| Self::copy(&from[plane], &to[plane])).into();
        }
        vec![Self::copy(&from, &to)]
    }

    /// Puts the source's fastest second, unless it is the first.
    pub fn arranged(mut runs: Vec<Run>) -> Vec<Run> {
        if let Some(fastest @ 2..) = (0..runs.len()).min_by_key(|&run| runs[run].from.abs()) {
            runs.swap(1, fastest);
        }
        runs
    }

    fn copy(from: &Array, to: &Array) -> Self {
        let runs = Self::arranged(Run::merged(0..DIMS, from, to));
        let conjugates = from.conjugate != to.conjugate;
        Self {
            device: to.place.device,
            operation: if conjugates { Operation::Conjugate } else { Operation::Copy },
            element: to.element,
            from: from.start,
            to: to.start,
            is_called: [from.is_called, to.is_called],
            runs: array::from_fn(|run| runs.get(run).copied().unwrap_or(Run::ONCE)),
        }
    }

    pub fn twiddle(array: &Array, order: usize, inverse: bool) -> Self {
        let first = [array.region.lower[0], array.region.lower[1]];
        Self {
            operation: Operation::Twiddle { order, first, inverse },
            runs: array::from_fn(|dim| Run::along(dim, array, array)),
            ..Self::copy(array, array)
        }
    }

    pub fn transposes(&self) -> bool {
        let [inner, next, ..] = self.runs;
        next.len > 1 && next.from.abs() < inner.from.abs()
    }

    pub fn bytes(&self) -> usize {
        Run::iterations(&self.runs) * self.element.bytes()
    }
}
