//! Predicts how long a pass takes, in one processor's cycles, so that plans can be compared
//! without running them.
//!
//! A tile makes demands on four things that resident blocks share (memory, L2, the load-store unit
//! and the arithmetic units) and has a life of its own, much of it spent waiting. The pass runs at
//! the pace of the scarcest, and somewhat slower when two are close. `rates` has the numbers.

use std::borrow::Borrow;

use super::factors::{butterfly_cost, fewest_stages};
use super::pass::{Dft, GpuPass, Location, Pointwise};
use super::rates::{Machine, Rates};
use super::traffic::CACHE_LINE_BYTES;
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::End;

/// What each doubling of a line's length adds to a block's life, at the least.
const CYCLES_PER_DOUBLING: f64 = 200.0;
pub const MAX_RESIDENT_BLOCKS: usize = 16;
/// Past so many waves, blocks have drifted apart and the last wave is no longer felt.
const DRIFTING_WAVES: usize = 8;
/// Tiles that take more of a processor's shared memory leave L1 too small for the loads in flight.
const CROWDING_SHARE: f64 = 2.0 / 3.0;

/// Where a pass's data comes from.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The part of its traffic that goes beyond L2.
    pub memory_share: f64,
    /// What each tile waits before it can begin.
    pub start_cycles: f64,
}

impl Flow {
    /// For a kernel of these passes. Each half of L2 keeps its own copy of what its processors read,
    /// so it is only data of up to half its size that surely stays.
    pub fn through(passes: &[impl Borrow<GpuPass>], limits: &Limits) -> Self {
        let (first, last) = (passes[0].borrow(), passes[passes.len() - 1].borrow());
        let (read, written) = (first.bytes(End::From), last.bytes(End::To));
        let bytes = if last.overwrites(first) { read.max(written) } else { read + written };
        let memory_share = (2.0 * bytes as f64 / limits.l2_bytes as f64 - 1.0).clamp(0.0, 1.0);
        Self { memory_share, start_cycles: 0.0 }
    }

    pub fn is_beyond_l2(self) -> bool {
        self.memory_share > 0.5
    }
}

/// How a pass is laid over the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub threads: usize,
    /// Blocks that a processor holds at once.
    pub resident: usize,
}

/// The time of demands that overlap, which is the cube root of the sum of their cubes. The planner
/// compares far more times than it keeps, so the root is taken only when asked for.
#[derive(Clone, Copy, Debug)]
pub struct Overlapped {
    factor: f64,
    cubes: f64,
    /// Cycles that overlap nothing.
    apart: f64,
}

impl Overlapped {
    fn of(cycles: &[f64], factor: f64) -> Self {
        Self { factor, cubes: cycles.iter().map(|each| each.powi(3)).sum(), apart: 0.0 }
    }

    pub fn cycles(self) -> f64 {
        self.factor * f64::from((self.cubes as f32).cbrt()) + self.apart
    }

    /// Errs towards yes, by more than `cycles` is rounded.
    pub fn may_beat(self, cycles: f64) -> bool {
        self.factor.powi(3) * self.cubes < (cycles - self.apart).powi(3) * 1.00001
    }
}

/// The least in which any pass can move these bytes.
pub fn moving_cycles(bytes: usize, flow: Flow, Machine { limits, rates }: &Machine) -> f64 {
    let cycles_per_byte =
        [flow.memory_share / rates.memory_bytes_per_cycle, 1.0 / rates.l2_bytes_per_cycle];
    Overlapped::of(&cycles_per_byte, bytes as f64 / limits.processors as f64).cycles()
}

/// About the least in which a block gets through a pass, however small its tile and idle its GPU.
pub fn least_life(pass: &GpuPass) -> f64 {
    let doublings = |dft: &Dft| dft.transforms() * dft.len.ilog2();
    f64::from(pass.dfts.iter().map(doublings).sum::<u32>()) * CYCLES_PER_DOUBLING
}

pub fn overlap(one: f64, other: f64) -> f64 {
    Overlapped::of(&[one, other], 1.0).cycles()
}

/// What one block asks for. All but the bytes are cycles.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockCost {
    pub arithmetic: f64,
    pub on_chip: f64,
    /// Of one thread, from start to end.
    pub serial: f64,
    /// With those that go to other blocks of a cluster, since they take the same wires.
    pub l2_bytes: f64,
    pub memory_bytes: f64,
    pub tile_bytes: f64,
    /// Those that it reads again, from L1 if that has kept them.
    pub gathered_bytes: f64,
}

impl BlockCost {
    pub fn then(self, next: Self) -> Self {
        Self { tile_bytes: self.tile_bytes.max(next.tile_bytes), ..self.with(next, |a, b| a + b) }
    }

    /// The lesser of each demand.
    pub fn min(self, other: Self) -> Self {
        self.with(other, f64::min)
    }

    fn with(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            arithmetic: combine(self.arithmetic, other.arithmetic),
            on_chip: combine(self.on_chip, other.on_chip),
            serial: combine(self.serial, other.serial),
            l2_bytes: combine(self.l2_bytes, other.l2_bytes),
            memory_bytes: combine(self.memory_bytes, other.memory_bytes),
            gathered_bytes: combine(self.gathered_bytes, other.gathered_bytes),
            tile_bytes: combine(self.tile_bytes, other.tile_bytes),
        }
    }

    /// Less than all of a pass asks for, under any radices and any tiling.
    pub fn ideal(pass: &GpuPass, rates: &Rates) -> Self {
        let is_double = pass.precision() == Precision::Double;
        let flop = if is_double { rates.double_instructions } else { 1.0 };
        let lines: usize = pass.loops.iter().map(|each| each.len).product();
        let points = pass.dfts.iter().fold(lines as f64, |points, dft| points * dft.len as f64);
        // For each point.
        let (mut flops, mut accesses) = (0.0, 0.0);
        for dft in &pass.dfts {
            let len = dft.butterfly_len();
            let share = f64::from(dft.transforms()) * len as f64 / dft.len as f64;
            let handovers = f64::from(fewest_stages(len) - 1);
            // At least half of the points after a handover have a twiddle.
            flops += share * (butterfly_cost(len) + 2.0 * handovers);
            accesses += share * 2.0 * handovers;
            for work in [&dft.before, &dft.after].into_iter().chain(&dft.between).flatten() {
                let products = match work {
                    Pointwise::Swap => 0.0,
                    Pointwise::OuterTwiddle { .. } => 2.0,
                    Pointwise::Multiply(_, points) => points.share_of(dft.len),
                };
                flops += 4.0 * products;
            }
        }
        let (mut bytes, mut cluster_bytes) = (0.0, 0.0);
        for end in [End::From, End::To] {
            match pass.locations[end as usize] {
                Location::Global => bytes += pass.bytes(end) as f64,
                Location::Local { .. } => {}
                Location::Remote => cluster_bytes += points * pass.point_bytes() as f64,
            }
        }
        let on_chip_bytes =
            points * accesses * pass.point_bytes() as f64 + cluster_bytes * rates.remote_accesses;
        let issuing = (flops * flop + accesses + 2.0) / rates.lanes_per_cycle;
        let in_double = if is_double { flops / rates.double_lanes_per_cycle } else { 0.0 };
        Self {
            arithmetic: points * issuing.max(in_double),
            on_chip: on_chip_bytes / rates.on_chip_bytes_per_cycle
                + bytes / CACHE_LINE_BYTES as f64 * rates.cycles_per_cache_line,
            l2_bytes: bytes + cluster_bytes * rates.cluster_l2_share,
            memory_bytes: bytes,
            ..Self::default()
        }
    }

    /// For that many times the units.
    pub fn times(self, factor: f64) -> Self {
        Self { serial: self.serial, ..self.with(self, |own, _| own * factor) }
    }

    /// On average, where only that share of the tiles' units exist. Spare ones are not moved.
    pub fn filled(self, share: f64) -> Self {
        Self { l2_bytes: self.l2_bytes * share, memory_bytes: self.memory_bytes * share, ..self }
    }

    /// The same work, if only so many bytes leave the chip.
    pub fn moving(self, bytes: usize) -> Self {
        Self { l2_bytes: bytes as f64, memory_bytes: bytes as f64, ..self }
    }

    /// What this takes if it is spread evenly over all processors, and nothing ever waits.
    pub fn least_spread(&self, flow: Flow, Machine { limits, rates }: &Machine) -> f64 {
        Overlapped::of(&self.paces(1.0, 0.0, flow, rates), 1.0 / limits.processors as f64).cycles()
    }

    /// What a grid of such blocks takes at best, however many are resident.
    pub fn least(&self, blocks: usize, flow: Flow, machine: &Machine) -> Overlapped {
        let Machine { limits, rates } = machine;
        let per_processor = blocks as f64 / limits.processors as f64;
        let in_turn = per_processor.ceil();
        let turns = if in_turn < DRIFTING_WAVES as f64 { in_turn } else { per_processor };
        let life = self.life(1.0, flow, rates) / in_turn.min(MAX_RESIDENT_BLOCKS as f64);
        Overlapped::of(&self.paces(per_processor, life, flow, rates), turns)
    }

    /// Of a block that has its processor to itself, and works `slowdown` times slower than it might.
    fn life(&self, slowdown: f64, flow: Flow, rates: &Rates) -> f64 {
        let working = self.serial.max(self.arithmetic).max(self.on_chip);
        (self.l2_bytes / rates.lone_bytes_per_cycle + working) * slowdown
            + rates.latency_cycles
            + flow.start_cycles
    }

    /// The cycles between blocks that each limit allows. The last, `living`, is given.
    fn paces(&self, per_processor: f64, living: f64, flow: Flow, rates: &Rates) -> [f64; 5] {
        let busy = per_processor.min(1.0);
        [
            self.memory_bytes * flow.memory_share * busy / rates.memory_bytes_per_cycle,
            self.l2_bytes * busy / rates.l2_bytes_per_cycle,
            self.on_chip,
            self.arithmetic,
            living,
        ]
    }

    pub fn cycles(&self, blocks: usize, resident: usize, flow: Flow, machine: &Machine) -> f64 {
        self.time(blocks, resident, flow, machine).cycles()
    }

    pub fn time(
        &self,
        blocks: usize,
        resident: usize,
        flow: Flow,
        machine: &Machine,
    ) -> Overlapped {
        let Machine { limits, rates } = machine;
        let per_processor = blocks as f64 / limits.processors as f64;
        let in_turn = blocks.div_ceil(limits.processors);
        let turns =
            if in_turn < DRIFTING_WAVES * resident { in_turn as f64 } else { per_processor };
        let crowding = self.tile_bytes * resident as f64 / limits.processor_shared_bytes as f64;
        let is_crowded = crowding > CROWDING_SHARE;
        let missed = self.gathered_bytes * rates.crowded_miss_share * crowding * crowding;
        let missing = Self { l2_bytes: self.l2_bytes + missed, ..*self };
        let life = self.life(1.0 + f64::from(is_crowded) * rates.crowded_l1_toll, flow, rates);
        let at_once = resident.min(in_turn);
        let unfilled = (in_turn.next_multiple_of(at_once) - in_turn) as f64 / in_turn as f64;
        let living = life / at_once as f64 * (1.0 + unfilled * rates.last_wave_share);
        let toll = (1.0 + self.serial * rates.toll_per_serial_cycle)
            * if resident == 1 { rates.lone_block_toll } else { 1.0 };
        Overlapped {
            apart: life * rates.first_wave_share * (1.0 - 1.0 / at_once as f64),
            ..Overlapped::of(&missing.paces(per_processor, living, flow, rates), turns * toll)
        }
    }
}
