//! A pass as a GPU does it: what is read, computed and written, before any choice of tiles, threads
//! or radices. All its strides count reals.

use super::table_key::TableKey;
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::{Buffer, End, Form, Label, Loop, Operand, Route};

/// Where a pass finds its data, or leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Global,
    /// In its own tiles, where its cluster's other pass reaches it. Neighbouring units are
    /// neighbours there if `across`, and otherwise the points of the first DFT are.
    Local {
        across: bool,
    },
    /// In the tiles of that other pass, most of which are other blocks'.
    Remote,
}

/// Loops as `(len, stride)`, fastest first: a map from a running index to an offset. Loops that
/// continue each other are merged, and the last has no end, so the batch count is no part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nest(pub Vec<(usize, usize)>);

impl Nest {
    pub const ENDLESS: usize = usize::MAX;

    pub fn new(loops: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut merged: Vec<(usize, usize)> = Vec::new();
        for (len, stride) in loops.into_iter().filter(|&(len, _)| len > 1) {
            match merged.last_mut() {
                Some(last) if last.0.checked_mul(last.1) == Some(stride) => {
                    last.0 = last.0.saturating_mul(len)
                }
                _ => merged.push((len, stride)),
            }
        }
        let (_, outermost) = merged.pop().unwrap_or_default();
        merged.push((Self::ENDLESS, outermost));
        Self(merged)
    }

    pub fn at(&self, mut index: usize) -> usize {
        let mut offset = 0;
        for &(len, stride) in &self.0 {
            offset += index % len * stride;
            index /= len;
        }
        offset
    }
}

/// A line's points stand `weight` apart along their axis, from its position if `placed` and from 0
/// otherwise. Only those below `count` exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    pub placed: bool,
    pub weight: usize,
    pub count: usize,
}

impl Extent {
    /// The part of a line of `len` points that exists, on average.
    pub fn share_of(self, len: usize) -> f64 {
        (self.count as f64 / (self.weight * len) as f64).min(1.0)
    }
}

/// How a line is read or written. `real.hip` explains the Hermitian forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Whole,
    Clipped(Extent),
    /// The bins of an even number of reals, which are transformed in pairs.
    EvenReal(Extent),
    /// Half the spectrum of an odd number of reals; only ever read.
    OddReal(Extent),
}

impl Storage {
    pub fn extent(self) -> Option<Extent> {
        match self {
            Self::Whole => None,
            Self::Clipped(extent) | Self::EvenReal(extent) | Self::OddReal(extent) => Some(extent),
        }
    }

    /// For a form that is read with its mirror image, the bins that are read in their own right.
    pub fn own_bins(self) -> Option<Extent> {
        match self {
            Self::Whole | Self::Clipped(_) => None,
            Self::EvenReal(extent) => Some(extent),
            Self::OddReal(extent) => Some(Extent { count: extent.count / 2 + 1, ..extent }),
        }
    }

    /// The same storage of a line of `len` points, for a stage that has room for more.
    pub fn within(self, len: usize) -> Self {
        let points = Extent { placed: false, weight: 1, count: len };
        if self == Self::Whole { Self::Clipped(points) } else { self }
    }

    /// How many points a line of `len` has in memory: on average, where lines differ.
    pub fn stored(self, len: usize) -> usize {
        match self {
            Self::Whole => len,
            Self::Clipped(extent) => extent.count.div_ceil(extent.weight),
            Self::EvenReal(extent) => {
                extent.count / extent.weight + usize::from(extent.weight == 1)
            }
            Self::OddReal(extent) => (extent.count / 2 + 1).div_ceil(extent.weight),
        }
    }
}

/// Work on each point alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pointwise {
    Swap,
    OuterTwiddle { order: usize },
    Multiply(TableKey, Extent),
}

/// The transform of each line along one direction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dft {
    pub len: usize,
    pub strides: [usize; 2],
    pub storage: [Storage; 2],
    pub before: Vec<Pointwise>,
    /// Makes the DFT a convolution: a transform, this, and a second transform.
    pub between: Option<Vec<Pointwise>>,
    pub after: Vec<Pointwise>,
    /// Makes the DFT Rader's convolution with this spectrum, over one point fewer.
    pub rader: Option<TableKey>,
}

impl Dft {
    /// A convolution has two.
    pub fn transforms(&self) -> u32 {
        1 + u32::from(self.between.is_some() || self.rader.is_some())
    }

    pub fn plain(len: usize, strides: [usize; 2]) -> Self {
        let storage = [Storage::Whole; 2];
        Self {
            len,
            strides,
            storage,
            before: Vec::new(),
            between: None,
            after: Vec::new(),
            rader: None,
        }
    }

    /// The length that the butterflies transform.
    pub fn butterfly_len(&self) -> usize {
        self.len - usize::from(self.rader.is_some())
    }

    pub fn stored(&self, end: End) -> usize {
        self.storage[end as usize].stored(self.len)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GpuPass {
    pub operands: [Operand; 2],
    pub locations: [Location; 2],
    /// Several where a unit is a plane or a volume; the first is then the tightest one.
    pub dfts: Vec<Dft>,
    /// Whether the DFTs run last to first, as those of a real inverse must.
    pub backwards: bool,
    /// The other indices, in the order in which tiles take them.
    pub loops: Vec<Loop>,
    /// The precision in which its results are scaled, if they are.
    pub scaling: Option<Precision>,
    /// Whether the problem's input and output are the same memory.
    pub in_place: bool,
}

impl GpuPass {
    /// Orders the loops so that neighbouring lines are neighbours in memory, except that lines
    /// that are paired with their mirror images must be numbered by position.
    pub fn with_sorted_loops(mut self) -> Self {
        let mirrored = self.mirror_width().is_some();
        self.loops.retain(|each| each.len > 1 || each.label == Label::Batch);
        self.loops.sort_by_key(|each| match each.position {
            _ if each.len == 1 => (2, 0),
            position if mirrored && position > 0 => (0, position),
            _ => (1, each.strides[0].min(each.strides[1])),
        });
        self
    }

    pub fn precision(&self) -> Precision {
        self.operands[0].precision.computed_in()
    }

    /// The size of a point in registers and in shared memory.
    pub fn point_bytes(&self) -> usize {
        2 * self.precision().bytes()
    }

    /// How many positions its lines have, if each needs its mirror image in its tile.
    pub fn mirror_width(&self) -> Option<usize> {
        let [dft] = &self.dfts[..] else { return None };
        dft.storage.iter().find_map(|storage| storage.own_bins())?;
        let placed = self.loops.iter().filter(|each| each.position > 0);
        Some(placed.map(|each| each.len).product()).filter(|&width| width > 1)
    }

    /// How many lines, pairs of mirrored lines, planes or volumes there are.
    pub fn units(&self) -> usize {
        let count: usize = self.loops.iter().map(|each| each.len).product();
        self.mirror_width().map_or(count, |width| count / width * (width / 2 + 1))
    }

    /// Where each unit's lines start along their own axis.
    pub fn positions(&self) -> Nest {
        Nest::new(self.loops.iter().map(|each| (each.len, each.position)))
    }

    /// On AMD, a call by pointer takes so many registers that a processor holds no more threads.
    pub fn most_threads(&self, limits: &Limits) -> Option<usize> {
        let calls_pointer = self.operands.iter().any(|operand| operand.route == Route::Pointer);
        (calls_pointer && limits.family.is_amd()).then_some(512)
    }

    pub fn writes_to(&self, buffer: Buffer) -> bool {
        self.locations[1] == Location::Global && self.operands[1].buffer == buffer
    }

    /// Whether it writes to the memory that `reader` reads.
    pub fn overwrites(&self, reader: &Self) -> bool {
        let buffers = [reader.operands[0].buffer, self.operands[1].buffer];
        buffers[0] == buffers[1] || (self.in_place && buffers == [Buffer::Input, Buffer::Output])
    }

    /// How much memory is read or written.
    pub fn bytes(&self, end: End) -> usize {
        let operand = self.operands[end as usize];
        let reals = if operand.form == Form::Real { 1 } else { 2 };
        let counts = self
            .dfts
            .iter()
            .map(|dft| dft.stored(end))
            .chain(self.loops.iter().map(|each| each.len));
        counts.product::<usize>() * reals * operand.precision.bytes()
    }

    /// Whether its units are planes whose neighbours are closer than their own points.
    pub fn is_side_by_side(&self) -> bool {
        self.dfts.len() == 2 && !self.runs_along(End::From) && !self.runs_along(End::To)
    }

    /// Whether a line's own points lie closer together at this end than neighbouring lines do.
    pub fn runs_along(&self, end: End) -> bool {
        let (dft, next, here) = (&self.dfts[0], &self.loops[0], end as usize);
        match self.locations[here] {
            Location::Global => {
                next.len == 1 || (dft.stored(end) > 1 && dft.strides[here] < next.strides[here])
            }
            Location::Local { across } => !across,
            Location::Remote => false,
        }
    }
}
