//! Predicts how long a pass takes, in one processor's cycles, so that plans can be compared
//! without running them.
//!
//! A tile makes demands on three things that resident blocks share (the memory system, the
//! load-store unit and the arithmetic units) and has a life of its own, spent waiting. The pass runs
//! at the pace of the scarcest, and a little slower when two are close.

use super::factors::butterfly_cost;
use super::stages::{Operation, Place, Program, Stage};
use super::sweep::{Edge, Element, End, Nest, Pointwise, Sweep};
use crate::device::Limits;
use crate::fft::problem::Precision;

/// A processor's share of the memory's bandwidth when all pull at once, and the most it can pull.
const SHARED_BYTES_PER_CYCLE: f64 = 12.9;
const LONE_BYTES_PER_CYCLE: f64 = 44.0;
/// What a pass's traffic costs when it meets its neighbour's in L2.
const CACHED_SHARE: f64 = 0.67;
const MEMORY_LATENCY: f64 = 1100.0;
const BARRIER_LATENCY: f64 = 45.0;
/// A thread's instructions depend on each other, so one warp cannot issue in every cycle.
const CYCLES_PER_OWN_INSTRUCTION: f64 = 1.6;
const LANES_PER_CYCLE: f64 = 128.0;
const SECTOR_BYTES: f64 = 32.0;
const CACHE_LINE_BYTES: f64 = 128.0;
/// Each run of contiguous bytes costs as much as this many more.
const RUN_OVERHEAD_BYTES: f64 = 6.0;
/// The same for a run that shares its end sectors with another block's, indexed by `End`.
const RAGGED_RUN_OVERHEAD_BYTES: [f64; 2] = [16.0, 28.0];
/// How sharply the scarcest resource alone sets the pace.
const OVERLAP: i32 = 4;
pub const LAUNCH_CYCLES: f64 = 4000.0;

/// How a pass is laid over the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub threads: usize,
    /// Blocks that a processor holds at once.
    pub resident: usize,
}

/// What one unit of a sweep asks for under one program.
pub struct Demand {
    stages: Vec<StageDemand>,
    traffic: [Traffic; 2],
    pub unit_bytes: usize,
}

struct StageDemand {
    butterflies: usize,
    point_registers: usize,
    /// For each butterfly.
    instructions: f64,
    on_chip_bytes: f64,
    barriers: usize,
}

/// One end's accesses to device memory. Lengths are in elements.
struct Traffic {
    end: End,
    element_bytes: f64,
    unit_elements: usize,
    lines_per_unit: usize,
    /// A line's points, and a warp's share of them, if they touch; otherwise 1.
    line_run: usize,
    warp_run: Option<usize>,
    /// How many neighbouring lines touch, be it side by side or end to end.
    touching_lines: usize,
    /// Whether every run starts at a sector's edge, if its length allows.
    aligned: bool,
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

    /// What a thread needs: its points, and half as much again to work in.
    pub fn registers(&self, units: usize, threads: usize) -> usize {
        let held = |stage: &StageDemand| {
            (stage.butterflies * units).div_ceil(threads) * stage.point_registers
        };
        self.stages.iter().map(held).max().unwrap_or(0) * 3 / 2 + 16
    }

    /// The time of `tiles` tiles of `units` units each. `cached` says that L2 absorbs the traffic.
    pub fn cycles(
        &self,
        units: usize,
        tiles: usize,
        occupancy: Occupancy,
        cached: bool,
        limits: &Limits,
    ) -> f64 {
        let (mut arithmetic, mut on_chip, mut own) = (0.0, 0.0, 0.0);
        for stage in &self.stages {
            let butterflies = stage.butterflies * units;
            let lanes = butterflies.next_multiple_of(limits.warp_lanes) as f64;
            arithmetic += lanes * stage.instructions / LANES_PER_CYCLE;
            on_chip += lanes * stage.on_chip_bytes / CACHE_LINE_BYTES;
            let rounds = butterflies.div_ceil(occupancy.threads) as f64;
            own += rounds * stage.instructions * CYCLES_PER_OWN_INSTRUCTION
                + stage.barriers as f64 * BARRIER_LATENCY;
        }
        let bytes: f64 = self.traffic.iter().map(|end| end.effective_bytes(units)).sum();
        on_chip += self.traffic.iter().map(|end| end.cache_lines(units, limits)).sum::<f64>();

        let busy = (tiles as f64 / limits.processors as f64).min(1.0);
        let memory =
            bytes * busy * if cached { CACHED_SHARE } else { 1.0 } / SHARED_BYTES_PER_CYCLE;
        let life = MEMORY_LATENCY + bytes / LONE_BYTES_PER_CYCLE + own.max(arithmetic).max(on_chip);
        let in_turn = tiles.div_ceil(limits.processors);
        let waiting = life / occupancy.resident.min(in_turn) as f64;
        let pace: f64 =
            [memory, on_chip, arithmetic, waiting].iter().map(|each| each.powi(OVERLAP)).sum();
        // Past a few waves, blocks have drifted apart and the last wave is no longer felt.
        let turns = if in_turn < 8 * occupancy.resident {
            in_turn as f64
        } else {
            tiles as f64 / limits.processors as f64
        };
        turns * pace.powf(1.0 / f64::from(OVERLAP))
    }
}

impl StageDemand {
    fn new(sweep: &Sweep, program: &Program, stage: &Stage) -> Self {
        let (radix, point_bytes) = (stage.radix as f64, sweep.point_bytes() as f64);
        // Double precision issues at half the rate, and its series for a root are twice as long.
        let (flop, root) =
            if sweep.precision() == Precision::Double { (2.0, 50.0) } else { (1.0, 20.0) };
        let (product, doublings) = (4.0 * flop, radix.log2().ceil());
        let (mut instructions, mut accesses) = (12.0, 0.0);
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
        Self {
            butterflies: program.lines_per_unit(stage) * stage.step(),
            point_registers: stage.radix * sweep.point_bytes() / 4,
            instructions,
            on_chip_bytes: accesses * point_bytes,
            barriers: stage.operations.iter().filter(|each| **each == Operation::Barrier).count(),
        }
    }
}

impl Traffic {
    fn new(sweep: &Sweep, program: &Program, end: End) -> Self {
        let stage = &program.stages[if end == End::From { 0 } else { program.stages.len() - 1 }];
        let (port, leg) = (sweep.ports[end as usize], &sweep.legs[stage.leg]);
        let (unit, stride, stored) =
            (port.unit_stride(), leg.strides[end as usize], leg.stored(end));
        let Nest(lines) = stage.lines(sweep, end);
        let line_run = if stride == unit { stored } else { 1 };
        let touching_lines = if lines[0].1 == line_run * unit { lines[0].0 } else { 1 };
        let on_edge = |stride: usize| {
            stride <= unit
                || (stride * port.precision.bytes()).is_multiple_of(SECTOR_BYTES as usize)
        };
        let planes = if port.element == Element::Planar { 2 } else { 1 };
        let whole_lines = stage.radix == 1 || stored == 1;
        Self {
            end,
            element_bytes: (unit * port.precision.bytes()) as f64,
            unit_elements: planes * stored * program.lines_per_unit(stage),
            lines_per_unit: stage.other_legs().map(|leg| stage.extents[leg]).product(),
            line_run,
            warp_run: match (stage.along && stage.step() > 1, line_run > 1) {
                (true, true) if whole_lines => None,
                (true, true) => Some(stage.step()),
                (false, false) => None,
                _ => Some(1),
            },
            touching_lines,
            aligned: on_edge(stride) && lines.iter().all(|&(_, stride)| on_edge(stride)),
        }
    }

    /// The contiguous bytes that a tile covers.
    fn tile_run(&self, units: usize) -> f64 {
        (self.line_run * self.touching_lines.min(units * self.lines_per_unit)) as f64
            * self.element_bytes
    }

    /// The contiguous bytes that one instruction could cover.
    fn instruction_run(&self, units: usize) -> f64 {
        self.warp_run.map_or(self.tile_run(units), |run| run as f64 * self.element_bytes)
    }

    fn bytes(&self, units: usize) -> f64 {
        (units * self.unit_elements) as f64 * self.element_bytes
    }

    /// L1 gathers a tile's loads, but each store instruction goes to L2 as it is.
    fn effective_bytes(&self, units: usize) -> f64 {
        let run =
            if self.end == End::From { self.tile_run(units) } else { self.instruction_run(units) };
        let ragged = !self.aligned || run % SECTOR_BYTES != 0.0;
        let overhead =
            if ragged { RAGGED_RUN_OVERHEAD_BYTES[self.end as usize] } else { RUN_OVERHEAD_BYTES };
        self.bytes(units) * (1.0 + overhead / run)
    }

    /// The load-store unit takes a cycle for each cache line that an instruction touches.
    fn cache_lines(&self, units: usize, limits: &Limits) -> f64 {
        let run = self.instruction_run(units).min(limits.warp_lanes as f64 * self.element_bytes);
        let aligned = self.aligned && run % SECTOR_BYTES == 0.0;
        let lines = if aligned {
            (run / CACHE_LINE_BYTES).ceil()
        } else {
            1.0 + (run - self.element_bytes) / CACHE_LINE_BYTES
        };
        self.bytes(units) / run * lines
    }
}
