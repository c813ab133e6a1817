//! Where a region's elements lie, before there is any memory to point to.

use std::fmt::{self, Display};
use std::iter::zip;

use super::region::{DIMS, Region};
use crate::fft::problem::{Element, Format};

/// One device of one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub rank: usize,
    pub device: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RankBuffer {
    /// An entry in the caller's list of input pointers, which in place holds the output too.
    Input(usize),
    Output(usize),
    /// One of two buffers that a device's stops use in turn.
    Work {
        device: usize,
        turn: usize,
    },
    /// What a device packs and unpacks in one round of an exchange.
    Messages {
        device: usize,
    },
}

impl Display for RankBuffer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(index) => write!(f, "input pointer {index}"),
            Self::Output(index) => write!(f, "output pointer {index}"),
            own => write!(f, "{own:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub buffer: RankBuffer,
    /// In bytes.
    pub offset: usize,
}

impl Address {
    pub fn start_of(buffer: RankBuffer) -> Self {
        Self { buffer, offset: 0 }
    }

    pub fn plus(self, bytes: isize) -> Self {
        Self { offset: self.offset.wrapping_add_signed(bytes), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Array {
    pub place: Place,
    pub region: Region,
    pub element: Element,
    /// Of the element at the region's lower corner.
    pub start: Address,
    /// The same in the second plane of a planar array.
    pub imaginary: Option<Address>,
    /// In bytes.
    pub strides: [isize; DIMS],
    /// Whether memory holds the conjugates of the region's values.
    pub conjugate: bool,
    /// Whether only a callback may touch it.
    pub is_called: bool,
}

pub const NATURAL_ORDER: [usize; DIMS] = [0, 1, 2, 3];

impl Array {
    /// With no gaps. `order` lists the dimensions, fastest first.
    pub fn packed(
        place: Place,
        region: Region,
        element: Element,
        start: Address,
        order: [usize; DIMS],
    ) -> Self {
        let (mut strides, mut stride) = ([0; DIMS], element.bytes());
        for dim in order {
            strides[dim] = stride as isize;
            stride *= region.len(dim);
        }
        Self {
            place,
            region,
            element,
            start,
            imaginary: None,
            strides,
            conjugate: false,
            is_called: false,
        }
    }

    /// Of its elements alone.
    pub fn bytes(&self) -> usize {
        self.region.volume() * self.element.interleaved().bytes()
    }

    pub fn shifted(self, bytes: isize) -> Self {
        let imaginary = self.imaginary.map(|plane| plane.plus(bytes));
        Self { start: self.start.plus(bytes), imaginary, ..self }
    }

    pub fn part(self, region: Region) -> Self {
        let steps = zip(region.lower, self.region.lower).map(|(inner, outer)| inner - outer);
        let bytes = zip(steps, self.strides).map(|(steps, stride)| steps as isize * stride).sum();
        Self { region, ..self.shifted(bytes) }
    }

    /// Its dimensions, fastest first.
    pub fn order(&self) -> [usize; DIMS] {
        let mut order = NATURAL_ORDER;
        order.sort_by_key(|&dim| (self.region.len(dim) == 1, self.strides[dim]));
        order
    }

    /// Whether its memory is just what `packed` gives.
    pub fn is_packed(&self, order: [usize; DIMS]) -> bool {
        let packed = Self::packed(self.place, self.region, self.element, self.start, order);
        let agrees = |dim| self.region.len(dim) == 1 || self.strides[dim] == packed.strides[dim];
        self.imaginary.is_none() && !self.conjugate && !self.is_called && (0..DIMS).all(agrees)
    }

    /// The real parts and the imaginary parts of a complex array.
    pub fn planes(self) -> [Self; 2] {
        let element = Element { format: Format::Real, ..self.element };
        let imaginary = self.imaginary.unwrap_or(self.start.plus(element.bytes() as isize));
        let real = Self { element, imaginary: None, ..self };
        [real, Self { start: imaginary, ..real }]
    }
}

/// One loop over two arrays, with its steps in bytes. It is `Run` in `kernels/fft/move.hip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Run {
    pub len: usize,
    pub from: isize,
    pub to: isize,
}

impl Run {
    pub const ONCE: Self = Self { len: 1, from: 0, to: 0 };

    pub fn along(dim: usize, from: &Array, to: &Array) -> Self {
        Self { len: to.region.len(dim), from: from.strides[dim], to: to.strides[dim] }
    }

    /// As few loops as cover `dims`, from the destination's fastest to its slowest.
    pub fn merged(dims: impl Iterator<Item = usize>, from: &Array, to: &Array) -> Vec<Self> {
        Self::joined(dims.map(|dim| Self::along(dim, from, to)).collect())
    }

    /// The same for any loops.
    pub fn joined(mut runs: Vec<Self>) -> Vec<Self> {
        runs.retain(|run| run.len > 1);
        runs.sort_by_key(|run| run.to.abs());
        runs.dedup_by(|outer, inner| {
            let end = |step: isize| step.checked_mul(inner.len as isize);
            let continues = (end(inner.from), end(inner.to)) == (Some(outer.from), Some(outer.to));
            if continues {
                inner.len *= outer.len;
            }
            continues
        });
        runs
    }

    /// The offsets in both arrays at one of the iterations of `runs`, of which the first is innermost.
    pub fn offsets(runs: &[Self], mut iteration: usize) -> (isize, isize) {
        runs.iter().fold((0, 0), |(from, to), run| {
            let index = (iteration % run.len) as isize;
            iteration /= run.len;
            (from + index * run.from, to + index * run.to)
        })
    }

    pub fn iterations(runs: &[Self]) -> usize {
        runs.iter().map(|run| run.len).product()
    }
}
