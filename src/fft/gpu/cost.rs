//! Predicts how long a pass takes, in one processor's cycles, so that plans can be compared
//! without running them.
//!
//! A tile makes demands on four things that resident blocks share (memory, L2, the load-store unit
//! and the arithmetic units) and has a life of its own, much of it spent waiting. The pass runs at
//! the pace of the scarcest, and somewhat slower when two are close. The rates are an H100's, fitted
//! as `docs/performance.md` describes; other GPUs differ more in scale than in proportion.

use super::factors::butterfly_cost;
use super::stages::{Operation, Place, Program, Stage};
use super::sweep::{Edge, End, Pointwise, Sweep};
use super::traffic::Traffic;
use crate::device::Limits;
use crate::fft::problem::Precision;

/// A processor's share of each bandwidth when all pull at once, and the most that it can pull.
const MEMORY_BYTES_PER_CYCLE: f64 = 13.7;
const L2_BYTES_PER_CYCLE: f64 = 27.0;
const LONE_BYTES_PER_CYCLE: f64 = 40.0;
const ON_CHIP_BYTES_PER_CYCLE: f64 = 128.0;
const CYCLES_PER_CACHE_LINE: f64 = 0.9;
const LANES_PER_CYCLE: f64 = 128.0;
/// A thread's instructions depend on each other, so one warp cannot issue in every cycle.
const CYCLES_PER_OWN_INSTRUCTION: f64 = 1.9;
const BARRIER_CYCLES_PER_ROOT_OF_THREADS: f64 = 3.6;
/// Finding a butterfly's place.
const INDEX_INSTRUCTIONS: f64 = 20.0;
pub const LAUNCH_CYCLES: f64 = 4000.0;

/// Where a pass's data comes from.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The part of its traffic that goes beyond L2.
    pub memory_share: f64,
    /// What each tile waits before it can begin.
    pub start_cycles: f64,
}

/// How a pass is laid over the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub threads: usize,
    /// Blocks that a processor holds at once.
    pub resident: usize,
}

fn overlapped(cycles: &[f64]) -> f64 {
    cycles.iter().map(|each| each.powi(3)).sum::<f64>().cbrt()
}

/// The least in which any pass can move these bytes.
pub fn moving_cycles(bytes: usize, memory_share: f64, limits: &Limits) -> f64 {
    let cycles_per_byte = [memory_share / MEMORY_BYTES_PER_CYCLE, 1.0 / L2_BYTES_PER_CYCLE];
    overlapped(&cycles_per_byte) * bytes as f64 / limits.processors as f64
}

/// What one unit of a sweep asks for under one program.
pub struct Demand {
    stages: Vec<StageDemand>,
    traffic: [Traffic; 2],
    pub unit_bytes: usize,
}

struct StageDemand {
    butterflies: usize,
    step: usize,
    along: bool,
    point_registers: usize,
    other_registers: usize,
    /// For each butterfly.
    instructions: f64,
    on_chip_bytes: f64,
    barriers: usize,
}

impl Demand {
    pub fn new(sweep: &Sweep, program: &Program) -> Self {
        let stages = program.stages.iter().map(|stage| StageDemand::new(sweep, program, stage));
        Self {
            stages: stages.collect(),
            traffic: [End::From, End::To].map(|end| Traffic::new(sweep, program, end)),
            unit_bytes: program.unit_points() * sweep.point_bytes(),
        }
    }

    /// The butterflies of each stage, for one unit.
    pub fn butterflies(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().map(|stage| stage.butterflies)
    }

    pub fn is_coalesced(&self, end: End) -> bool {
        self.traffic[end as usize].is_coalesced()
    }

    /// What a thread needs. Too low an answer makes the compiler spill, which is dear.
    pub fn registers(&self, units: usize, threads: usize) -> usize {
        let needed = |stage: &StageDemand| {
            let rounds = (stage.butterflies * units).div_ceil(threads);
            // Rounds that do not line up with rows each have an address and a condition to keep.
            let lined_up = threads.is_multiple_of(stage.step) || stage.step.is_multiple_of(threads);
            let addresses = if lined_up || !stage.along { 0 } else { 2 * (rounds - 1) };
            rounds * stage.point_registers * 3 / 2 + addresses + stage.other_registers
        };
        self.stages.iter().map(needed).max().unwrap_or(0)
    }

    /// The time of `tiles` tiles of `units` units each.
    pub fn cycles(
        &self,
        units: usize,
        tiles: usize,
        occupancy: Occupancy,
        flow: Flow,
        limits: &Limits,
    ) -> f64 {
        let barrier = BARRIER_CYCLES_PER_ROOT_OF_THREADS * (occupancy.threads as f64).sqrt();
        let (mut arithmetic, mut on_chip, mut serial) = (0.0, 0.0, 0.0);
        for stage in &self.stages {
            let butterflies = stage.butterflies * units;
            let lanes = butterflies.next_multiple_of(limits.warp_lanes) as f64;
            arithmetic += lanes * stage.instructions / LANES_PER_CYCLE;
            on_chip += lanes * stage.on_chip_bytes / ON_CHIP_BYTES_PER_CYCLE;
            let rounds = butterflies.div_ceil(occupancy.threads) as f64;
            serial += rounds * stage.instructions * CYCLES_PER_OWN_INSTRUCTION
                + stage.barriers as f64 * barrier;
        }
        let [reads, writes] = self.traffic.each_ref().map(|end| end.load(units, limits));
        on_chip += (reads.cache_lines + writes.cache_lines) * CYCLES_PER_CACHE_LINE;
        let l2_bytes = reads.l2_bytes + writes.l2_bytes;
        let memory_bytes = (reads.memory_bytes + writes.memory_bytes) * flow.memory_share;

        let per_processor = tiles as f64 / limits.processors as f64;
        let busy = per_processor.min(1.0);
        let in_turn = tiles.div_ceil(limits.processors);
        let life = l2_bytes / LONE_BYTES_PER_CYCLE
            + serial.max(arithmetic).max(on_chip)
            + flow.start_cycles;
        let paces = [
            memory_bytes * busy / MEMORY_BYTES_PER_CYCLE,
            l2_bytes * busy / L2_BYTES_PER_CYCLE,
            on_chip,
            arithmetic,
            life / occupancy.resident.min(in_turn) as f64,
        ];
        // Past a few waves, blocks have drifted apart and the last wave is no longer felt.
        let turns = if in_turn < 8 * occupancy.resident { in_turn as f64 } else { per_processor };
        turns * overlapped(&paces)
    }
}

impl StageDemand {
    fn new(sweep: &Sweep, program: &Program, stage: &Stage) -> Self {
        let (radix, point_bytes) = (stage.radix as f64, sweep.point_bytes() as f64);
        // Double precision issues at about half the rate, and its series for a root are twice as long.
        let (flop, root) =
            if sweep.precision() == Precision::Double { (1.7, 42.0) } else { (1.0, 20.0) };
        let (product, doublings) = (4.0 * flop, radix.log2().ceil());
        let (mut instructions, mut accesses) = (INDEX_INSTRUCTIONS, 0.0);
        for operation in &stage.operations {
            let (arithmetic, on_chip) = match operation {
                Operation::Read(_, Edge::Tangled(_)) | Operation::Untangle { .. } => {
                    (root + radix * 3.5 * product, 2.0 * radix)
                }
                Operation::Read(Place::Tile(_), _)
                | Operation::Write { place: Place::Tile(_), .. } => (0.0, radix),
                Operation::Read(..) | Operation::Write { .. } => (radix, 0.0),
                Operation::Twiddle { sparse: true, .. } => {
                    ((2.0 * (radix - 1.0) - doublings) * product, doublings)
                }
                Operation::Twiddle { .. } => ((radix - 1.0) * (product + 0.5), (radix - 1.0) / 2.0),
                Operation::Butterfly => (radix * butterfly_cost(stage.radix) * flop, 0.0),
                Operation::Pointwise(Pointwise::Turn { .. }) => {
                    ((doublings + 1.0) * root + 2.0 * radix * product, 0.0)
                }
                Operation::Pointwise(Pointwise::Multiply(..)) => (radix * product, radix),
                Operation::Pointwise(Pointwise::Swap) | Operation::Barrier => (0.0, 0.0),
            };
            instructions += arithmetic + on_chip;
            accesses += on_chip;
        }
        // The compiler keeps a convolution's chirp from its entry to its exit.
        let keeps_chirp = sweep.legs[0].between.is_some();
        let tangled = matches!(stage.operations[0], Operation::Read(_, Edge::Tangled(_)));
        let loads_twice = tangled && sweep.mirror_width().is_none();
        Self {
            butterflies: program.lines_per_unit(stage) * stage.step(),
            step: stage.step(),
            along: stage.along,
            point_registers: stage.radix * sweep.point_bytes() / 4,
            other_registers: if keeps_chirp || loads_twice { 28 } else { 16 },
            instructions,
            on_chip_bytes: accesses * point_bytes,
            barriers: stage.operations.iter().filter(|each| **each == Operation::Barrier).count(),
        }
    }
}
