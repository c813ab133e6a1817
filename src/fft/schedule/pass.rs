//! A pass is one trip of all the data through the processor.

use super::arrays::{Array, Operand};
use super::axes::{Axes, Fold};
use super::digits::Order;
use super::{Choices, Visit};
use crate::fft::problem::{Axis, Problem, Transform};

/// What is read and what is written, by a pass or by a whole transform. It indexes pairs of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    From = 0,
    To = 1,
}

impl End {
    /// The Hermitian side of a real transform, and the output of a complex one.
    pub fn of_spectrum(problem: &Problem) -> Self {
        if problem.transform == Transform::RealInverse { Self::From } else { Self::To }
    }

    pub fn other(self) -> Self {
        if self == Self::From { Self::To } else { Self::From }
    }

    pub(super) fn stride(self, axis: &Axis) -> usize {
        if self == Self::From { axis.input_stride } else { axis.output_stride }
    }
}

/// Names an index of the data, so that two passes can tell which loops they share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Batch,
    Digit {
        axis: usize,
        digit: usize,
    },
    /// Of the lines in `Buffer::Padded`.
    PaddedDigit(usize),
    /// The row of a real transform, as bins or as pairs.
    Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loop {
    pub label: Label,
    pub len: usize,
    pub strides: [usize; 2],
    /// What a step adds to a line's position along the axis being transformed, or along the one
    /// in which it is mirrored.
    pub position: usize,
}

/// A digit that a pass transforms. The points that differ only in it are a line.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    pub axis: usize,
    pub len: usize,
    pub strides: [usize; 2],
    /// Unless the axis is finished, bin k of a line is multiplied by root k · position of this order.
    pub twiddle_order: Option<usize>,
}

/// The last pass also applies the problem's scale.
#[derive(Clone, Debug)]
pub struct Pass {
    pub operands: [Operand; 2],
    /// Several if it takes whole planes or volumes, and none if it only folds or copies.
    pub digits: Vec<Digit>,
    /// Of the real row, before its first digit or after its last.
    pub fold: Option<Fold>,
    /// Every other index: the batch, and then the axes in order.
    pub loops: Vec<Loop>,
}

impl Pass {
    pub(super) fn new(
        visit: &Visit,
        arrays: [&Array; 2],
        axes: &Axes,
        Choices { digits, folds_planes, .. }: &Choices,
    ) -> Self {
        let whole = |label, index: usize, len| {
            let strides = arrays.map(|array| array.strides[index]);
            Loop { label, len, strides, position: 0 }
        };
        let strides = |axis: usize, digit| {
            arrays.map(|array| array.strides[axis] * array.order(axis).weight(&digits[axis], digit))
        };
        let mut loops = vec![whole(Label::Batch, axes.len(), axes.batch.len)];
        for (axis, digits) in digits.iter().enumerate() {
            let current = visit.digits.iter().find(|each| each.0 == axis).map(|each| each.1);
            if axis == 0 && axes.fold.is_some() && current.is_none() {
                let len = if visit.is_on_pairs { axes.complex_len(0) } else { axes.bins() };
                loops.push(whole(Label::Row, 0, len));
                continue;
            }
            // The last pass of an axis asks where its results go; the others, what is left to do.
            let position = |digit| match current {
                Some(last) if last + 1 == digits.len() => Order::Frequency.weight(digits, digit),
                Some(current) if digit > current => Order::Time.weight(digits, digit),
                None if *folds_planes && axis == 1 && visit.fold.is_some() => {
                    Order::Time.weight(digits, digit)
                }
                _ => 0,
            };
            let others = (0..digits.len()).filter(|&digit| Some(digit) != current);
            loops.extend(others.map(|digit| Loop {
                label: Label::Digit { axis, digit },
                len: digits[digit],
                strides: strides(axis, digit),
                position: position(digit),
            }));
        }
        let transformed = |&(axis, digit): &(usize, usize)| {
            let (len, left) = (digits[axis][digit], digits[axis][digit..].iter().product());
            let twiddle_order = (len > 1 && left > len).then_some(left);
            Digit { axis, len, strides: strides(axis, digit), twiddle_order }
        };
        Self {
            operands: arrays.map(|array| array.operand),
            digits: visit.digits.iter().map(transformed).collect(),
            fold: visit.fold,
            loops,
        }
    }
}
