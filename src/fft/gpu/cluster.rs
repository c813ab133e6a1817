//! Runs consecutive sweeps on a cluster of blocks that holds a whole group of the data in shared
//! memory. `kernels/fft/cluster.hip` has the other half.

use super::banks::array_strides;
use super::cost::{Flow, Work};
use super::grouping::Grouping;
use super::pass::Pass;
use super::sweep::{Edge, End, Loop, Nest, Route, Sweep};
use super::tiling::{Tiling, capacity};
use crate::device::Limits;
use crate::fft::problem::Precision;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub groups: usize,
    pub blocks: usize,
}

/// The sizes worth trying.
pub const CLUSTER_BLOCKS: [usize; 4] = [2, 4, 8, 16];
pub const CLUSTER_THREADS: [usize; 9] = [64, 128, 192, 256, 320, 384, 512, 768, 1024];
/// What a block waits at a handover on an idle device. On a full one the blocks of a cluster drift
/// apart, and all wait for the last; a reader that is away then waits for its loads too.
const IDLE_HANDOVER_CYCLES: f64 = 1000.0;
const DRIFT_CYCLES: f64 = 6400.0;
const PULL_CYCLES: f64 = 3000.0;
/// A cluster lives in one group of processors. An H100's have about these sizes.
const PROCESSOR_GROUPS: [usize; 3] = [14, 16, 18];

/// The most points that a cluster holds, or 0 where there are none.
pub fn cluster_capacity(precision: Precision, limits: &Limits) -> usize {
    let blocks = limits.cluster_blocks;
    if blocks > 1 { blocks * capacity(precision, limits) } else { 0 }
}

impl Cluster {
    /// The time of all its passes, each tiled as if it had the kernel to itself.
    pub fn cycles(self, sweeps: &[Sweep], tilings: &[Tiling], flow: Flow, limits: &Limits) -> f64 {
        let (blocks, resident) = (self.groups * self.blocks, tilings[0].occupancy.resident);
        let fullness = (blocks as f64 / (limits.processors * resident) as f64).min(1.0);
        let handover = |reader: &Sweep| {
            let pull = if reader.routes[0] == Route::Away { PULL_CYCLES } else { 0.0 };
            IDLE_HANDOVER_CYCLES + fullness * (DRIFT_CYCLES + pull)
        };
        // Mirrored lines never share out evenly, and the blocks that start on them drift further.
        let uneven = if sweeps[0].mirror_width().is_some() { fullness * DRIFT_CYCLES } else { 0.0 };
        let flow =
            Flow { start_cycles: uneven + sweeps[1..].iter().map(handover).sum::<f64>(), ..flow };
        let work = tilings.iter().map(|each| each.work).fold(Work::default(), Work::followed_by);
        let places = PROCESSOR_GROUPS.map(|processors| processors * resident);
        let filled: usize = places.iter().map(|places| places / self.blocks * self.blocks).sum();
        work.cycles(blocks, resident, flow, limits) * places.iter().sum::<usize>() as f64
            / filled as f64
    }
}

impl Grouping {
    /// The same sweeps with no memory between them, if each handover has a possible home. The
    /// reader's is tried first, since a store to a neighbour is not waited for and a load is.
    pub fn clustered(mut self) -> Option<Self> {
        let groups = self.groups();
        for index in 1..self.sweeps.len() {
            let [writer, reader] = self.sweeps.get_disjoint_mut([index - 1, index]).ok()?;
            let pushed = home(reader, writer, End::To, groups).map(|home| [Route::Away, home]);
            let pulled = || home(writer, reader, End::From, groups).map(|home| [home, Route::Away]);
            [writer.routes[1], reader.routes[0]] = pushed.or_else(pulled)?;
        }
        Some(self)
    }
}

/// How `host` must keep the data, for the neighbouring threads of `guest` to find neighbouring
/// points at its `end`.
fn home(host: &Sweep, guest: &Sweep, end: End, groups: usize) -> Option<Route> {
    let (leg, here) = (&guest.legs[0], end as usize);
    // The block would have to read its own tile while others overwrite it.
    let untangles = end == End::To && matches!(leg.edges[here], Edge::Tangled(_));
    if untangles || guest.legs.len() > 1 || host.mirror_width().is_some() {
        return None;
    }
    let find = |len, strides: [usize; 2]| Part::of(host, end.other(), len, strides[here], groups);
    let Part::Unit(_) = find(leg.stored(end), leg.strides)? else { return None };
    let parts: Vec<Part> = inner_loops(guest, groups)
        .map(|each| find(each.len, each.strides))
        .collect::<Option<_>>()?;
    match parts.first()? {
        Part::Leg(0) => Some(Route::Home { across: false }),
        Part::Unit(1) if host.legs.len() == 1 => Some(Route::Home { across: true }),
        _ => None,
    }
}

/// The loops within one group.
fn inner_loops(sweep: &Sweep, groups: usize) -> impl Iterator<Item = &Loop> {
    let mut left: usize = sweep.loops.iter().map(|each| each.len).product();
    sweep.loops.iter().take_while(move |each| {
        left /= each.len;
        left >= groups
    })
}

/// What an index of the data is to the sweep that is at home.
enum Part {
    Leg(usize),
    /// A loop, whose step passes this many units.
    Unit(usize),
}

impl Part {
    /// Two sweeps that meet in a buffer know the same index by its stride there.
    fn of(host: &Sweep, end: End, len: usize, stride: usize, groups: usize) -> Option<Self> {
        let is_it =
            |other: usize, strides: [usize; 2]| (other, strides[end as usize]) == (len, stride);
        let mut units = 1;
        for each in inner_loops(host, groups) {
            if is_it(each.len, each.strides) {
                return Some(Self::Unit(units));
            }
            units *= each.len;
        }
        host.legs.iter().position(|leg| is_it(leg.stored(end), leg.strides)).map(Self::Leg)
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
    pub fn new(guest: &Sweep, end: End, host: &Pass, groups: usize) -> Self {
        let handover = if end == End::To { 0 } else { host.paddings.len() - 1 };
        let strides =
            array_strides(&host.program.handovers[handover], host.paddings[handover], host.units);
        let steps = |len: usize, own: [usize; 2]| match Part::of(
            &host.sweep,
            end.other(),
            len,
            own[end as usize],
            groups,
        ) {
            Some(Part::Unit(units)) => [units, 0],
            Some(Part::Leg(leg)) => [0, strides[leg]],
            None => [0, 0],
        };
        let [units, offsets] = [0, 1].map(|kind| {
            let step = |each: &Loop| (each.len, steps(each.len, each.strides)[kind]);
            Nest::new(inner_loops(guest, groups).map(step).chain([(Nest::ENDLESS, 0)]))
        });
        let leg = &guest.legs[0];
        let stride = steps(leg.stored(end), leg.strides)[0];
        Self { units, stride, offsets, pitch: strides[strides.len() - 1] }
    }
}
