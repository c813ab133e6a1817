//! The arrays that passes read and write, all seen as complex numbers. Strides count reals.

use super::axes::{Axes, Fold};
use super::digits::Order;
use super::pass::End;
use crate::fft::problem::{Axis, Callback, Format, Precision, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Buffer {
    Input,
    Output,
    /// Holds the data between passes, where the caller's buffers cannot.
    Work,
    /// Holds the padded lines of a convolution that a GPU lowers to several passes.
    Padded,
}

/// Where a point's imaginary part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Interleaved,
    Planar,
    /// It reads as 0, and is dropped on writing.
    Real,
    /// It is the next real of the row, `gap` further on.
    RealPair {
        gap: usize,
    },
}

/// How the elements are reached. A callback must see each exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    Memory,
    Linked,
    Pointer,
}

/// What a pass reads, or what it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub buffer: Buffer,
    pub precision: Precision,
    pub form: Form,
    pub route: Route,
}

impl Operand {
    /// One of our own, which holds intermediate results.
    pub fn own(buffer: Buffer, precision: Precision) -> Self {
        Self { buffer, precision, form: Form::Interleaved, route: Route::Memory }
    }

    pub fn has_callback(&self) -> bool {
        self.route != Route::Memory
    }

    /// The stride at which points touch.
    pub fn unit_stride(&self) -> usize {
        match self.form {
            Form::Planar | Form::Real => 1,
            Form::Interleaved | Form::RealPair { .. } => 2,
        }
    }
}

/// The order of the axes in work memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// That of `Axes`, with the batch outermost, so that any part of the batch lies together.
    BatchOutermost,
    /// That of the caller's spectrum, so that neighbours there are neighbours here.
    AsSpectrum,
    /// The same with the last axis fastest. This is in work memory even where it need not be.
    Transposed,
}

#[derive(Clone, Debug)]
pub struct Array {
    pub operand: Operand,
    /// One for each of the `Axes`, and then the batch's.
    pub strides: Vec<usize>,
    /// How many axes, from the first, have their digits in the order of time.
    axes_in_time: usize,
}

impl Array {
    pub(super) fn of_side(problem: &Problem, axes: &Axes, side: End) -> Self {
        let (buffer, format, axes_in_time) = match side {
            End::From => (Buffer::Input, problem.input.format, axes.len()),
            End::To => (Buffer::Output, problem.output.format, 0),
        };
        // The stride of a lone element is never used, and may be anything.
        let in_reals = |axis: &Axis| match axis.len {
            1 => 0,
            _ => side.stride(axis) * format.reals_per_step(),
        };
        let mut strides: Vec<usize> = axes.and_batch().map(in_reals).collect();
        let form = match format {
            Format::Interleaved => Form::Interleaved,
            Format::Planar => Form::Planar,
            Format::Real if axes.fold.is_some_and(Fold::is_paired) => {
                strides[0] *= 2;
                Form::RealPair { gap: strides[0] / 2 }
            }
            Format::Real => Form::Real,
        };
        let route = match problem.callbacks[side as usize] {
            None => Route::Memory,
            Some(Callback::Linked(_)) => Route::Linked,
            Some(Callback::Pointer) => Route::Pointer,
        };
        Self {
            operand: Operand { buffer, precision: problem.precision, form, route },
            strides,
            axes_in_time,
        }
    }

    /// With no gaps, and `lens` points along the axes.
    pub(super) fn in_work(
        problem: &Problem,
        axes: &Axes,
        lens: &[usize],
        nesting: Nesting,
    ) -> Self {
        let spectrum = End::of_spectrum(problem);
        let mut keys: Vec<usize> = match nesting {
            Nesting::BatchOutermost => (0..=axes.len()).collect(),
            _ => axes.and_batch().map(|axis| spectrum.stride(axis)).collect(),
        };
        if nesting == Nesting::Transposed {
            keys[axes.len() - 1] = 0;
        }
        // The first pass reverses the digits, unless a fold has yet to find a row's bins in order.
        let axes_in_time = match (spectrum, nesting) {
            (End::To, _) => 0,
            (End::From, Nesting::BatchOutermost) => 1,
            (End::From, _) => axes.len(),
        };
        let precision = problem.precision.computed_in();
        Self {
            operand: Operand::own(Buffer::Work, precision),
            strides: dense_strides(&[lens, &[axes.batch.len]].concat(), &keys),
            axes_in_time,
        }
    }

    pub(super) fn order(&self, axis: usize) -> Order {
        if axis < self.axes_in_time { Order::Time } else { Order::Frequency }
    }
}

/// The strides at which a dense array holds indices of these lengths, given in the order of `keys`.
pub fn dense_strides(lens: &[usize], keys: &[usize]) -> Vec<usize> {
    let rank = |index: usize| (lens[index] == 1, keys[index], index);
    let faster = |index: usize| (0..lens.len()).filter(move |&other| rank(other) < rank(index));
    (0..lens.len())
        .map(|index| 2 * faster(index).map(|other| lens[other]).product::<usize>())
        .collect()
}
