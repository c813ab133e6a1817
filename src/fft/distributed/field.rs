//! Bricks as callers describe them, and the checks that a field must pass.

use std::array;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::array::{Address, Array, Place, RankBuffer};
use super::mpi::Communicator;
use super::region::{BATCH, DIMS, Index, Region};
use crate::error::{Error, Result};
use crate::fft::problem::{Element, Step, last_index, overlaps};

/// In one field of one process. Planning meets each with every brick of the next stop.
pub const MAX_BRICKS: usize = 1 << 12;

/// Each list has an entry for every axis, fastest first, and then one for the batch.
#[derive(Clone, Debug)]
pub struct Brick {
    pub lower: Vec<usize>,
    pub upper: Vec<usize>,
    /// In the side's own elements.
    pub strides: Vec<usize>,
    pub device: i32,
}

/// The bricks that this process holds, in the order of their pointers, and who holds the rest. A
/// side that has bricks takes only its array type from its layout.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub input: Vec<Brick>,
    pub output: Vec<Brick>,
    pub communicator: Option<Arc<Communicator>>,
}

impl Fields {
    pub fn are_used(&self) -> bool {
        !self.input.is_empty() || !self.output.is_empty() || self.communicator.is_some()
    }
}

/// The input or the output of a transform, as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub name: &'static str,
    pub axes: usize,
    pub shape: Index,
    pub element: Element,
    pub buffer: fn(usize) -> RankBuffer,
    pub is_written: bool,
}

/// A brick that has been checked, as ranks tell each other of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Record {
    pub lower: Index,
    pub upper: Index,
    pub strides: Index,
    pub device: usize,
    /// Its position in its rank's list.
    pub pointer: usize,
}

// SAFETY: it is all integers of one size, in C's layout.
unsafe impl bytemuck::Zeroable for Record {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Record {}

impl Space {
    /// Empty bricks keep their positions among the pointers, and are otherwise left out.
    pub fn check(&self, bricks: &[Brick], devices: usize) -> Result<Vec<Record>> {
        if bricks.len() > MAX_BRICKS {
            let (name, count) = (self.name, bricks.len());
            return Err(Error::Argument(format!("{count} {name} bricks exceed {MAX_BRICKS}")));
        }
        let check = |(pointer, brick)| self.check_brick(brick, pointer, devices).transpose();
        bricks.iter().enumerate().filter_map(check).collect()
    }

    fn check_brick(&self, brick: &Brick, pointer: usize, devices: usize) -> Result<Option<Record>> {
        let Brick { lower, upper, strides, device } = brick;
        let fault = |what: String| format!("{} brick {pointer} {what}", self.name);
        if lower.len() != self.axes + 1 {
            let (given, axes) = (lower.len(), self.axes);
            return Err(Error::Rank(fault(format!(
                "has {given} dimensions, not {axes} and a batch"
            ))));
        }
        let device =
            usize::try_from(*device).ok().filter(|&device| device < devices).ok_or_else(|| {
                Error::Argument(fault(format!("is on device {device}, but the count is {devices}")))
            })?;
        let region = Region { lower: self.widen(lower, 0), upper: self.widen(upper, 1) };
        if !(0..DIMS).all(|dim| [region.lower[dim], region.upper[dim], self.shape[dim]].is_sorted())
        {
            let shape = self.narrow(self.shape);
            let what = format!("runs from {lower:?} to {upper:?}, which is no part of {shape:?}");
            return Err(Error::Argument(fault(what)));
        }
        if region.volume() == 0 {
            return Ok(None);
        }

        let given = self.widen(strides, 0);
        let taken: Index = array::from_fn(|dim| if region.len(dim) > 1 { given[dim] } else { 0 });
        let steps: [_; DIMS] =
            array::from_fn(|dim| Step { len: region.len(dim), stride: taken[dim] });
        let bad_strides =
            |why| Err(Error::Strides(fault(format!("has strides {strides:?} {why}"))));
        if last_index(&steps) >= isize::MAX as usize / self.element.bytes() {
            return bad_strides("that reach past the end of the address space");
        }
        if self.is_written && overlaps(&steps) {
            return bad_strides("that give two elements one address");
        }
        let Region { lower, upper } = region;
        Ok(Some(Record { lower, upper, strides: taken, device, pointer }))
    }

    pub fn array(&self, rank: usize, record: &Record) -> Array {
        let Record { lower, upper, strides, device, pointer } = *record;
        Array {
            place: Place { rank, device },
            region: Region { lower, upper },
            element: self.element,
            start: Address::start_of((self.buffer)(pointer)),
            imaginary: None,
            strides: strides.map(|stride| (stride * self.element.bytes()) as isize),
            conjugate: false,
            is_called: false,
        }
    }

    /// Fails unless every element is in exactly one array.
    ///
    /// Differencing a box's indicator function along every dimension leaves ±1 at its corners. So
    /// boxes tile the whole just if their signed corners cancel its own, and the first corner that
    /// is left over is an element with the wrong count.
    pub fn check_tiling(&self, arrays: &[Array]) -> Result<()> {
        let mut corners = BTreeMap::<Index, isize>::new();
        let regions = arrays.iter().map(|array| (array.region, 1));
        for (Region { lower, upper }, sign) in regions.chain([(Region::whole(self.shape), -1)]) {
            for uppers in 0..1u32 << DIMS {
                let corner = array::from_fn(|dim| [lower, upper][uppers as usize >> dim & 1][dim]);
                *corners.entry(corner).or_default() += sign * (-1isize).pow(uppers.count_ones());
            }
        }
        let Some((corner, excess)) = corners.into_iter().find(|&(_, excess)| excess != 0) else {
            return Ok(());
        };
        let fault = if excess > 0 { "overlap" } else { "leave a gap" };
        let (name, element) = (self.name, self.narrow(corner));
        Err(Error::Argument(format!("the {name} bricks {fault} at {element:?}")))
    }

    /// A caller's list, with `filler` for the axes that the transform lacks.
    pub fn widen(&self, list: &[usize], filler: usize) -> Index {
        let mut index = [filler; DIMS];
        index[..self.axes].copy_from_slice(&list[..self.axes]);
        index[BATCH] = list[self.axes];
        index
    }

    fn narrow(&self, index: Index) -> Vec<usize> {
        [&index[..self.axes], &index[BATCH..]].concat()
    }
}
