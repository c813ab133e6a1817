//! Runs consecutive passes on a cluster of blocks that holds a whole group of the data in shared
//! memory. `kernels/fft/cluster.hip` has the other half.

use super::banks::{SharedLayout, array_strides};
use super::cost::{BlockCost, Flow, MAX_RESIDENT_BLOCKS};
use super::grouping::Grouping;
use super::pass::{GpuPass, Location, Nest, Storage};
use super::rates::{Machine, Rates};
use super::tiling::{Tiling, capacity};
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::{End, Loop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub groups: usize,
    pub blocks: usize,
}

/// The sizes worth trying.
const CLUSTER_BLOCKS: [usize; 12] = [2, 4, 8, 16, 3, 5, 6, 7, 9, 10, 12, 14];
pub const CLUSTER_THREADS: [usize; 9] = [64, 128, 192, 256, 320, 384, 512, 768, 1024];
/// A cluster lives in one group of processors. An H100's have about these sizes.
const PROCESSOR_GROUPS: [usize; 3] = [14, 16, 18];

/// The most points that a cluster holds, or 0 where there are none.
pub fn cluster_capacity(precision: Precision, limits: &Limits) -> usize {
    let blocks = limits.cluster_blocks;
    if blocks > 1 { blocks * capacity(precision, limits) } else { 0 }
}

impl Cluster {
    /// Whether it could take under `cycles`, if `passes` together cost a block no more than `cost`.
    pub fn may_beat(
        self,
        passes: &[GpuPass],
        cost: BlockCost,
        cycles: f64,
        machine: &Machine,
    ) -> bool {
        let Machine { limits, rates } = machine;
        let blocks = self.groups * self.blocks;
        let fullness = (blocks as f64 / (limits.processors * MAX_RESIDENT_BLOCKS) as f64).min(1.0);
        let handover = rates.handover_cycles + fullness * self.drift_cycles(rates);
        let start_cycles = handover * (passes.len() - 1) as f64;
        let flow = Flow { start_cycles, ..Flow::through(passes, limits) };
        cost.least(blocks, flow, machine).may_beat(cycles)
    }

    fn drift_cycles(self, rates: &Rates) -> f64 {
        rates.drift_cycles_per_doubling * (self.blocks as f64).log2()
    }

    /// The time of all its passes, each tiled as if it had the kernel to itself.
    pub fn cycles(self, tilings: &[Tiling], resident: usize, machine: &Machine) -> f64 {
        let Machine { limits, rates } = machine;
        let (blocks, first) = (self.groups * self.blocks, &tilings[0].pass);
        let fullness = (blocks as f64 / (limits.processors * resident) as f64).min(1.0);
        let handover = |reader: &Tiling| {
            let is_remote = reader.pass.locations[0] == Location::Remote;
            let read = if is_remote { rates.remote_read_cycles } else { 0.0 };
            rates.handover_cycles + fullness * (self.drift_cycles(rates) + read)
        };
        // Mirrored lines never share out evenly, and the blocks that start on them drift further.
        let uneven = first.mirror_width().map_or(0.0, |_| fullness * rates.mirrored_drift_cycles);
        let start_cycles = uneven + tilings[1..].iter().map(handover).sum::<f64>();
        let flow = Flow {
            start_cycles,
            ..Flow::through(&[&**first, &tilings[tilings.len() - 1].pass], limits)
        };
        let cost = tilings
            .iter()
            .map(|each| each.cost_among(blocks))
            .fold(BlockCost::default(), BlockCost::then);
        let places = PROCESSOR_GROUPS.map(|processors| processors * resident);
        let filled: usize = places.iter().map(|places| places / self.blocks * self.blocks).sum();
        cost.cycles(blocks, resident, flow, machine) * places.iter().sum::<usize>() as f64
            / filled as f64
    }
}

impl Grouping {
    /// A size that is no power of two wins only by sharing the lines out better: if it divides them,
    /// or if they are mirrored pairs, of which there is one more than half.
    pub fn cluster_sizes(&self, limits: &Limits) -> impl Iterator<Item = usize> {
        let is_mirrored = self.passes[0].mirror_width().is_some();
        let divides = |blocks: usize| {
            self.passes.iter().all(|pass| (pass.units() / self.groups()).is_multiple_of(blocks))
        };
        let suits =
            move |&blocks: &usize| blocks.is_power_of_two() || is_mirrored || divides(blocks);
        CLUSTER_BLOCKS.into_iter().filter(|&blocks| blocks <= limits.cluster_blocks).filter(suits)
    }

    /// The same passes with no memory between them, if each handover can rest in the tiles of one
    /// side. The reader's are tried first, since a remote store is not waited for and a load is.
    pub fn clustered(mut self) -> Option<Self> {
        let groups = self.groups();
        for index in 1..self.passes.len() {
            let [writer, reader] = self.passes.get_disjoint_mut([index - 1, index]).ok()?;
            let pushed = local(reader, writer, End::To, groups).map(|it| [Location::Remote, it]);
            let pulled =
                || local(writer, reader, End::From, groups).map(|it| [it, Location::Remote]);
            [writer.locations[1], reader.locations[0]] = pushed.or_else(pulled)?;
        }
        Some(self)
    }
}

/// How `owner` must keep the data, for the neighbouring threads of `visitor` to find neighbouring
/// points at its `end`.
fn local(owner: &GpuPass, visitor: &GpuPass, end: End, groups: usize) -> Option<Location> {
    let (dft, here) = (&visitor.dfts[0], end as usize);
    // The block would have to read its own tile while others overwrite it.
    let post_processes = end == End::To && matches!(dft.storage[here], Storage::EvenReal(_));
    if post_processes || visitor.dfts.len() > 1 || owner.mirror_width().is_some() {
        return None;
    }
    let find = |len, strides: [usize; 2]| Part::of(owner, end.other(), len, strides[here], groups);
    let Part::Unit(_) = find(dft.stored(end), dft.strides)? else { return None };
    let parts: Vec<Part> = inner_loops(visitor, groups)
        .map(|each| find(each.len, each.strides))
        .collect::<Option<_>>()?;
    match parts.first()? {
        Part::Dft(0) => Some(Location::Local { across: false }),
        Part::Unit(1) if owner.dfts.len() == 1 => Some(Location::Local { across: true }),
        _ => None,
    }
}

/// The loops within one group.
fn inner_loops(pass: &GpuPass, groups: usize) -> impl Iterator<Item = &Loop> {
    let mut left: usize = pass.loops.iter().map(|each| each.len).product();
    pass.loops.iter().take_while(move |each| {
        left /= each.len;
        left >= groups
    })
}

/// What an index of the data is to the pass that owns the tiles.
enum Part {
    Dft(usize),
    /// A loop, whose step passes this many units.
    Unit(usize),
}

impl Part {
    /// Two passes that meet in a buffer know the same index by its stride there.
    fn of(owner: &GpuPass, end: End, len: usize, stride: usize, groups: usize) -> Option<Self> {
        let is_it =
            |other: usize, strides: [usize; 2]| (other, strides[end as usize]) == (len, stride);
        let mut units = 1;
        for each in inner_loops(owner, groups) {
            if is_it(each.len, each.strides) {
                return Some(Self::Unit(units));
            }
            units *= each.len;
        }
        owner.dfts.iter().position(|dft| is_it(dft.stored(end), dft.strides)).map(Self::Dft)
    }
}

/// The arguments of `Neighbours` in `cluster.hip`.
pub struct Reach {
    pub units: Nest,
    pub stride: usize,
    pub offsets: Nest,
    pub pitch: usize,
}

impl Reach {
    pub fn new(
        visitor: &GpuPass,
        end: End,
        owner: &Tiling,
        layout: &SharedLayout,
        groups: usize,
    ) -> Self {
        let handover = if end == End::To { 0 } else { layout.paddings.len() - 1 };
        let strides = array_strides(
            &owner.stages.handovers[handover],
            layout.paddings[handover],
            owner.units,
        );
        let steps = |len: usize, own: [usize; 2]| match Part::of(
            &owner.pass,
            end.other(),
            len,
            own[end as usize],
            groups,
        ) {
            Some(Part::Unit(units)) => [units, 0],
            Some(Part::Dft(dft)) => [0, strides[dft]],
            None => [0, 0],
        };
        let [units, offsets] = [0, 1].map(|kind| {
            let step = |each: &Loop| (each.len, steps(each.len, each.strides)[kind]);
            Nest::new(inner_loops(visitor, groups).map(step).chain([(Nest::ENDLESS, 0)]))
        });
        let dft = &visitor.dfts[0];
        let stride = steps(dft.stored(end), dft.strides)[0];
        Self { units, stride, offsets, pitch: strides[strides.len() - 1] }
    }
}
