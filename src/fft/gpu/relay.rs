//! Runs consecutive passes in one launch, a group of the data at a time, so that each finds the
//! last one's results in L2. `kernels/fft/relay.hip` has the protocol.

use super::cost::{Flow, Occupancy};
use super::grouping::Grouping;
use super::pass::GpuPass;
use super::rates::{Machine, Rates};
use super::tiling::Tiling;
use crate::device::Limits;
use crate::fft::schedule::{Buffer, End, Label, Loop};

/// Keeps the counters well under 1 MiB.
const MAX_GROUPS: usize = 1 << 17;

/// The block shapes that passes can agree on.
pub const OCCUPANCIES: [Occupancy; 9] = {
    const fn of(threads: usize, resident: usize) -> Occupancy {
        Occupancy { threads, resident }
    }
    [
        of(128, 8),
        of(128, 6),
        of(128, 4),
        of(384, 2),
        of(256, 4),
        of(256, 3),
        of(256, 2),
        of(512, 2),
        of(512, 1),
    ]
};

#[derive(Clone, Copy, Debug)]
pub struct Relay {
    pub groups: usize,
    /// How many of each pass's last loops count the groups.
    outer_loops: usize,
    /// The part of L2 that one group's intermediates take.
    l2_share: f64,
    /// Whether the results overwrite the intermediates.
    overwrites: bool,
    /// How many groups a pass stays behind the one before it.
    pub lag: usize,
    pub ring: Option<Ring>,
}

/// A buffer of ours that only these passes use shrinks to a few groups, reused in turn. Its lines
/// are then overwritten in L2 before they are ever written to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    pub buffer: Buffer,
    pub groups: usize,
    pub group_reals: usize,
}

impl Relay {
    /// Only if the data is too large for L2.
    pub fn may_pay(passes: &[GpuPass], limits: &Limits) -> bool {
        limits.coherent_l2 && Flow::through(passes, limits).is_beyond_l2()
    }

    /// If the groups are neither too large for L2 nor so small that they are a nuisance.
    pub fn new(grouping: &Grouping, limits: &Limits) -> Option<Self> {
        let (groups, (last, between)) = (grouping.groups(), grouping.passes.split_last()?);
        let bytes: usize = between.iter().map(|pass| pass.bytes(End::To)).sum();
        let l2_share = bytes as f64 / (groups * limits.l2_bytes) as f64;
        let overwrites = between[0].operands[1].buffer == last.operands[1].buffer;
        let suits = (2..=MAX_GROUPS).contains(&groups) && (0.0005..=0.2).contains(&l2_share);
        let outer_loops = grouping.outer;
        suits.then_some(Self { groups, outer_loops, l2_share, overwrites, lag: 1, ring: None })
    }

    /// A tile should find its inputs finished, so the lag spans all the blocks that are running.
    pub fn paced(self, tilings: &[Tiling], resident: usize, limits: &Limits) -> Self {
        let (running, step_tiles) = (limits.processors * resident, self.step_tiles(tilings));
        Self { lag: ((running * 5 / 4 + step_tiles / 2) / step_tiles).max(1), ..self }
    }

    /// Makes a ring of a buffer that no other kernel uses, if it can. Returns the ring's reals.
    pub fn use_ring(&mut self, tilings: &[Tiling], buffer: Buffer, reals: usize) -> Option<usize> {
        let (groups, group_reals) = (self.lag * tilings.len() + 1, reals / self.groups);
        let loops = &tilings[0].pass.loops;
        let contiguous = loops[loops.len() - self.outer_loops].strides[1] == group_reals;
        (contiguous && tilings[0].pass.writes_to(buffer) && groups < self.groups).then(|| {
            self.ring = Some(Ring { buffer, groups, group_reals });
            groups * group_reals
        })
    }

    /// Together the passes cost one trip to memory, and a little more.
    pub fn flow(&self, passes: usize, rates: &Rates) -> Flow {
        let write_back = if self.overwrites { 0.0 } else { rates.write_back_trips };
        let trips = 1.0 + rates.eviction_trips * self.l2_share + write_back;
        Flow { memory_share: trips / passes as f64, start_cycles: rates.handshake_cycles }
    }

    pub fn cycles(&self, tilings: &[Tiling], resident: usize, machine: &Machine) -> f64 {
        let flow = self.flow(tilings.len(), &machine.rates);
        let of_pass = |tiling| self.pass_cycles(tiling, resident, flow, machine);
        tilings.iter().map(of_pass).sum::<f64>() + Self::clearing_cycles(&machine.rates)
    }

    pub fn pass_cycles(
        &self,
        tiling: &Tiling,
        resident: usize,
        flow: Flow,
        machine: &Machine,
    ) -> f64 {
        let blocks = self.groups * tiling.tiles(self.groups);
        tiling.cost_among(blocks).cycles(blocks, resident, flow, machine)
    }

    /// Clearing the counters is a launch too.
    pub fn clearing_cycles(rates: &Rates) -> f64 {
        rates.launch_cycles
    }

    pub fn blocks(&self, tilings: &[Tiling]) -> usize {
        (self.groups + self.lag * (tilings.len() - 1)) * self.step_tiles(tilings)
    }

    fn step_tiles(&self, tilings: &[Tiling]) -> usize {
        tilings.iter().map(|tiling| tiling.tiles(self.groups)).sum()
    }

    /// The tickets' counter has a cache line to itself, and each group a counter after it.
    pub fn counters(&self) -> usize {
        32 + self.groups
    }

    /// The pass as it addresses the ring, if that is what this end of it is.
    pub fn ringed(&self, pass: &GpuPass, end: End) -> Option<GpuPass> {
        let ring = self.ring.filter(|ring| ring.buffer == pass.operands[end as usize].buffer)?;
        let mut ringed = pass.clone();
        ringed.loops.truncate(pass.loops.len() - self.outer_loops);
        let wrapping = [(ring.groups, ring.group_reals), (self.groups, 0)];
        ringed.loops.extend(wrapping.map(|(len, stride)| Loop {
            label: Label::Batch,
            len,
            strides: [stride; 2],
            position: 0,
        }));
        Some(ringed)
    }
}
