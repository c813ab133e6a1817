//! A stage and its operations, as `kernels/fft/stage.hip` has them.

use super::pass::{GpuPass, Nest, Pointwise, Storage};
use super::table_key::TableKey;
use crate::fft::schedule::End;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Block,
    /// The halves of a cluster's barrier. `remote` says that it follows accesses to neighbours.
    Arrive {
        remote: bool,
    },
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Global(End),
    /// Shared memory, laid out for the handover with this index.
    Tile(usize),
    /// The shared memory of the whole cluster.
    Neighbours(End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Read(Place, Storage),
    /// Post-processes a plane's rows of so many pairs, as it reads its columns.
    ReadBins {
        place: Place,
        pairs: usize,
    },
    /// `span` is that of the transforms which the stage's butterflies merge.
    Write {
        place: Place,
        storage: Storage,
        span: usize,
    },
    PostProcess {
        exchange: usize,
        place: Place,
        storage: Storage,
    },
    Twiddle {
        span: usize,
        sparse: bool,
    },
    Butterfly,
    Pointwise(Pointwise),
    /// The three steps of Rader's convolution.
    Gather(Place),
    Convolve(TableKey),
    Scatter(Place),
    Barrier(Barrier),
}

impl Operation {
    pub fn source(&self) -> Option<Place> {
        match *self {
            Self::Read(place, _) | Self::ReadBins { place, .. } | Self::Gather(place) => {
                Some(place)
            }
            Self::PostProcess { exchange, .. } => Some(Place::Tile(exchange)),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<Place> {
        match *self {
            Self::Write { place, .. } | Self::PostProcess { place, .. } | Self::Scatter(place) => {
                Some(place)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub dft: usize,
    pub len: usize,
    pub radix: usize,
    /// How many points each DFT's direction has at this stage.
    pub extents: Vec<usize>,
    /// Whether neighbouring threads hold neighbouring points of a line, not of neighbouring lines.
    pub along: bool,
    pub operations: Vec<Operation>,
}

impl Stage {
    /// The distance between a thread's points, and so also the butterflies in a line.
    pub fn step(&self) -> usize {
        self.len / self.radix
    }

    /// The one that this operation of the stage reads, if any.
    pub fn table(&self, operation: &Operation) -> Option<TableKey> {
        match *operation {
            Operation::Twiddle { span, sparse } => {
                Some(TableKey::Twiddles { span, radix: self.radix, sparse })
            }
            Operation::ReadBins { pairs, .. } => {
                Some(TableKey::Twiddles { span: pairs, radix: 2, sparse: false })
            }
            Operation::Pointwise(Pointwise::Multiply(key, _)) | Operation::Convolve(key) => {
                Some(key)
            }
            Operation::Gather(_) | Operation::Scatter(_) => {
                Some(TableKey::Powers { prime: self.len + 1 })
            }
            _ => None,
        }
    }

    pub fn other_dfts(&self) -> impl Iterator<Item = usize> {
        (0..self.extents.len()).filter(|&dft| dft != self.dft)
    }

    /// The loops over the stage's lines at one end of its pass: within a unit, and over the units.
    pub fn loops(&self, pass: &GpuPass, end: End) -> [Vec<(usize, usize)>; 2] {
        let end = end as usize;
        let within = self.other_dfts().map(|dft| (self.extents[dft], pass.dfts[dft].strides[end]));
        [within.collect(), pass.loops.iter().map(|each| (each.len, each.strides[end])).collect()]
    }

    pub fn reaches_memory(&self, end: End) -> bool {
        let places = self.operations.iter().flat_map(|each| [each.source(), each.target()]);
        places.flatten().any(|place| place == Place::Global(end))
    }

    /// Whether it reads each bin twice: once more for the bin's mirror image.
    pub fn reads_images_from_memory(&self) -> bool {
        self.operations.iter().any(|each| {
            matches!(each, Operation::Read(Place::Global(_), storage) if storage.own_bins().is_some())
        })
    }

    /// Whether it only copies, to or from memory in which the lines of a tile leave no gap.
    pub fn copies_end_to_end(&self, pass: &GpuPass, end: End) -> bool {
        let is_plain = |operation: &Operation| match *operation {
            Operation::Read(_, storage) | Operation::Write { storage, .. } => {
                storage == Storage::Whole
            }
            other => matches!(other, Operation::Barrier(_)),
        };
        let pitch = self.len * pass.dfts[self.dft].strides[end as usize];
        self.radix == 1
            && self.along
            && self.operations.iter().all(is_plain)
            && pass.mirror_width().is_none()
            && !pass.is_side_by_side()
            && self.lines(pass, end).0 == [(Nest::ENDLESS, pitch)]
    }

    /// Where each of those lines starts.
    pub fn lines(&self, pass: &GpuPass, end: End) -> Nest {
        Nest::new(self.loops(pass, end).into_iter().flatten())
    }
}
