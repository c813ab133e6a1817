//! A stage and its operations, as `kernels/fft/stage.hip` has them.

use super::sweep::{Edge, End, Nest, Pointwise, Sweep};
use super::tables::TableKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Block,
    /// The halves of a cluster's barrier. `away` says that it follows accesses to neighbours.
    Arrive {
        away: bool,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Read(Place, Edge),
    /// `span` is that of the transforms which the stage's butterflies merge.
    Write {
        place: Place,
        edge: Edge,
        span: usize,
    },
    Untangle {
        exchange: usize,
        place: Place,
        edge: Edge,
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
            Self::Read(place, _) | Self::Gather(place) => Some(place),
            Self::Untangle { exchange, .. } => Some(Place::Tile(exchange)),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<Place> {
        match *self {
            Self::Write { place, .. } | Self::Untangle { place, .. } | Self::Scatter(place) => {
                Some(place)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub leg: usize,
    pub len: usize,
    pub radix: usize,
    /// How many points each leg's direction has at this stage.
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

    pub fn other_legs(&self) -> impl Iterator<Item = usize> {
        (0..self.extents.len()).filter(|&leg| leg != self.leg)
    }

    /// Where each of the stage's lines starts, at one end of its sweep.
    pub fn lines(&self, sweep: &Sweep, end: End) -> Nest {
        let end = end as usize;
        let within = self.other_legs().map(|leg| (self.extents[leg], sweep.legs[leg].strides[end]));
        Nest::new(within.chain(sweep.loops.iter().map(|each| (each.len, each.strides[end]))))
    }
}
