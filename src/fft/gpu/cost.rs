//! Predicts how long a pass takes, in one processor's cycles, so that plans can be compared
//! without running them.
//!
//! A tile makes demands on four things that resident blocks share (memory, L2, the load-store unit
//! and the arithmetic units) and has a life of its own, much of it spent waiting. The pass runs at
//! the pace of the scarcest, and somewhat slower when two are close. The rates are an H100's, fitted
//! as `docs/performance.md` describes; other GPUs differ more in scale than in proportion.

use super::banks::BANK_ROW_BYTES;
use super::factors::butterfly_cost;
use super::operations::{Barrier, Operation, Place, Stage};
use super::stages::Program;
use super::sweep::{Edge, End, Pointwise, Route, Sweep};
use super::traffic::{SECTOR_BYTES, Traffic};
use crate::device::Limits;
use crate::fft::problem::Precision;

/// A processor's share of each bandwidth when all pull at once, and the most that it can pull.
const MEMORY_BYTES_PER_CYCLE: f64 = 13.7;
const L2_BYTES_PER_CYCLE: f64 = 27.0;
const LONE_BYTES_PER_CYCLE: f64 = 40.0;
const ON_CHIP_BYTES_PER_CYCLE: f64 = 128.0;
/// Each run of bytes to or from a neighbour costs as much as this many more.
const CLUSTER_RUN_BYTES: f64 = 16.0;
const CYCLES_PER_CACHE_LINE: f64 = 0.9;
const LANES_PER_CYCLE: f64 = 128.0;
/// A thread's instructions depend on each other, so one warp cannot issue in every cycle.
const CYCLES_PER_OWN_INSTRUCTION: f64 = 1.9;
const BARRIER_CYCLES_PER_ROOT_OF_THREADS: f64 = 3.6;
/// Finding a butterfly's place.
const INDEX_INSTRUCTIONS: f64 = 20.0;
const COLLISIONS_PER_HALVING: f64 = 0.3;
/// Code compiles in a time that grows with its length, so of two near equals the shorter wins.
const TOLL_PER_SERIAL_CYCLE: f64 = 1e-5;
pub const LAUNCH_CYCLES: f64 = 5000.0;
const MAX_REGISTERS: usize = 255;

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
    // The planner spends much of its time here, and single precision takes a fraction of it.
    (cycles.iter().map(|each| each.powi(3)).sum::<f64>() as f32).cbrt().into()
}

/// The least in which any pass can move these bytes.
pub fn moving_cycles(bytes: usize, memory_share: f64, limits: &Limits) -> f64 {
    let cycles_per_byte = [memory_share / MEMORY_BYTES_PER_CYCLE, 1.0 / L2_BYTES_PER_CYCLE];
    overlapped(&cycles_per_byte) * bytes as f64 / limits.processors as f64
}

/// What one unit of a sweep asks for under one program.
pub struct Demand {
    stages: Vec<StageDemand>,
    /// At the ends that are in memory.
    traffic: [Option<Traffic>; 2],
    point_bytes: usize,
    pub unit_bytes: usize,
}

struct StageDemand {
    butterflies: usize,
    step: usize,
    along: bool,
    is_prime: bool,
    point_registers: usize,
    other_registers: usize,
    /// For each butterfly.
    instructions: f64,
    on_chip_bytes: f64,
    /// Of those, the ones in Rader's order.
    scattered_bytes: f64,
    cluster_bytes: f64,
    barriers: usize,
}

impl Demand {
    pub fn new(sweep: &Sweep, program: &Program) -> Self {
        let stages = program.stages.iter().map(|stage| StageDemand::new(sweep, program, stage));
        Self {
            stages: stages.collect(),
            traffic: [End::From, End::To].map(|end| {
                (sweep.routes[end as usize] == Route::Memory)
                    .then(|| Traffic::new(sweep, program, end))
            }),
            point_bytes: sweep.point_bytes(),
            unit_bytes: (program.unit_points() + program.origins()) * sweep.point_bytes(),
        }
    }

    /// The butterflies of each stage, for one unit.
    pub fn butterflies(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().map(|stage| stage.butterflies)
    }

    pub fn is_coalesced(&self, end: End) -> bool {
        self.traffic[end as usize].as_ref().is_none_or(Traffic::is_coalesced)
    }

    /// What a thread needs, unless it cannot have so many. Too low an answer makes the compiler
    /// spill, which is dear.
    pub fn registers(&self, units: usize, threads: usize, limits: &Limits) -> Option<usize> {
        let most = MAX_REGISTERS * 100 / limits.register_allowance;
        let needed = |stage: &StageDemand| {
            let rounds = (stage.butterflies * units).div_ceil(threads);
            // Rounds that do not line up with rows each have an address and a condition to keep.
            let lined_up = threads.is_multiple_of(stage.step) || stage.step.is_multiple_of(threads);
            let addresses = if lined_up || !stage.along { 0 } else { 2 * (rounds - 1) };
            let wanted = rounds * stage.point_registers * 3 / 2 + addresses + stage.other_registers;
            // One prime butterfly cannot be split any further, so it must do with what there is.
            if rounds == 1 && stage.is_prime { wanted.min(most) } else { wanted }
        };
        self.stages.iter().map(needed).max().filter(|&registers| registers <= most)
    }

    /// The same work, with the time that it takes one of so many threads.
    pub fn shared_out(&self, work: Work, units: usize, threads: usize) -> Work {
        let barrier = BARRIER_CYCLES_PER_ROOT_OF_THREADS * (threads as f64).sqrt();
        let serial = |stage: &StageDemand| {
            let rounds = (stage.butterflies * units).div_ceil(threads) as f64;
            rounds * stage.instructions * CYCLES_PER_OWN_INSTRUCTION
                + stage.barriers as f64 * barrier
        };
        Work { serial: self.stages.iter().map(serial).sum(), ..work }
    }

    pub fn work(&self, units: usize, limits: &Limits) -> Work {
        let run_bytes = units * self.point_bytes;
        // Runs that fall at random in a row of banks collide the more, the shorter they are.
        let collisions =
            COLLISIONS_PER_HALVING * f64::from((BANK_ROW_BYTES / run_bytes).max(1).ilog2());
        let mut work = Work::default();
        for stage in &self.stages {
            let butterflies = stage.butterflies * units;
            let lanes = butterflies.next_multiple_of(limits.warp_lanes) as f64;
            work.arithmetic += lanes * stage.instructions / LANES_PER_CYCLE;
            let on_chip_bytes = stage.on_chip_bytes + stage.scattered_bytes * collisions;
            work.on_chip += lanes * on_chip_bytes / ON_CHIP_BYTES_PER_CYCLE;
            let run_bytes = if stage.along { self.point_bytes } else { run_bytes };
            let sectors = run_bytes.div_ceil(SECTOR_BYTES)
                + usize::from(!run_bytes.is_multiple_of(SECTOR_BYTES));
            work.cluster_bytes +=
                lanes * stage.cluster_bytes * (CLUSTER_RUN_BYTES + (sectors * SECTOR_BYTES) as f64)
                    / run_bytes as f64;
        }
        for load in self.traffic.iter().flatten().map(|end| end.load(units, limits)) {
            work.on_chip += load.cache_lines * CYCLES_PER_CACHE_LINE;
            work.l2_bytes += load.l2_bytes;
            work.memory_bytes += load.memory_bytes;
        }
        work
    }
}

/// What one block asks for. All but the bytes are cycles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    arithmetic: f64,
    on_chip: f64,
    /// Of one thread, from start to end.
    serial: f64,
    cluster_bytes: f64,
    l2_bytes: f64,
    memory_bytes: f64,
}

impl Work {
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            arithmetic: self.arithmetic + next.arithmetic,
            on_chip: self.on_chip + next.on_chip,
            serial: self.serial + next.serial,
            cluster_bytes: self.cluster_bytes + next.cluster_bytes,
            l2_bytes: self.l2_bytes + next.l2_bytes,
            memory_bytes: self.memory_bytes + next.memory_bytes,
        }
    }

    /// What a grid of such blocks takes if none of them ever waits.
    pub fn least_cycles(&self, blocks: usize, flow: Flow, limits: &Limits) -> f64 {
        let per_processor = blocks as f64 / limits.processors as f64;
        per_processor.max(1.0) * overlapped(&self.paces(per_processor, 0.0, flow))
    }

    fn paces(&self, per_processor: f64, life_share: f64, flow: Flow) -> [f64; 5] {
        let busy = per_processor.min(1.0);
        let life = (self.l2_bytes + self.cluster_bytes) / LONE_BYTES_PER_CYCLE
            + self.serial.max(self.arithmetic).max(self.on_chip)
            + flow.start_cycles;
        [
            self.memory_bytes * flow.memory_share * busy / MEMORY_BYTES_PER_CYCLE,
            self.l2_bytes * busy / L2_BYTES_PER_CYCLE,
            self.on_chip,
            self.arithmetic,
            life * life_share,
        ]
    }

    pub fn cycles(&self, blocks: usize, resident: usize, flow: Flow, limits: &Limits) -> f64 {
        let per_processor = blocks as f64 / limits.processors as f64;
        let in_turn = blocks.div_ceil(limits.processors);
        // Past a few waves, blocks have drifted apart and the last wave is no longer felt.
        let turns = if in_turn < 8 * resident { in_turn as f64 } else { per_processor };
        let paces = self.paces(per_processor, 1.0 / resident.min(in_turn) as f64, flow);
        turns * overlapped(&paces) * (1.0 + self.serial * TOLL_PER_SERIAL_CYCLE)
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
                Operation::Read(Place::Neighbours(_), _)
                | Operation::Write { place: Place::Neighbours(_), .. } => (radix, radix),
                Operation::Read(..) | Operation::Write { .. } => (radix, 0.0),
                Operation::Gather(_) | Operation::Scatter(_) => (2.0 * radix, 1.5 * radix),
                Operation::Twiddle { sparse: true, .. } => {
                    ((2.0 * (radix - 1.0) - doublings) * product, doublings)
                }
                Operation::Twiddle { .. } => ((radix - 1.0) * (product + 0.5), (radix - 1.0) / 2.0),
                Operation::Butterfly => (radix * butterfly_cost(stage.radix) * flop, 0.0),
                Operation::Pointwise(Pointwise::Turn { .. }) => {
                    ((doublings + 1.0) * root + 2.0 * radix * product, 0.0)
                }
                Operation::Pointwise(Pointwise::Multiply(_, points)) => {
                    let held =
                        radix * (points.count as f64 / (points.weight * stage.len) as f64).min(1.0);
                    (held * product, held)
                }
                Operation::Convolve(_) => (radix * product, radix),
                Operation::Pointwise(Pointwise::Swap) | Operation::Barrier(_) => (0.0, 0.0),
            };
            instructions += arithmetic + on_chip;
            accesses += on_chip;
        }
        // The compiler keeps a convolution's chirp from its entry to its exit.
        let keeps_chirp = sweep.legs[0].between.is_some();
        let count = |test: fn(&Operation) -> bool| {
            stage.operations.iter().filter(|each| test(each)).count()
        };
        let bytes_of = |test| count(test) as f64 * radix * point_bytes;
        let tangled = count(|each| matches!(each, Operation::Read(_, Edge::Tangled(_)))) > 0;
        let loads_twice = tangled && sweep.mirror_width().is_none();
        Self {
            butterflies: program.lines_per_unit(stage) * stage.step(),
            step: stage.step(),
            along: stage.along,
            is_prime: (2..stage.radix).all(|factor| !stage.radix.is_multiple_of(factor)),
            point_registers: stage.radix * sweep.point_bytes() / 4,
            other_registers: if loads_twice {
                stage.radix.max(12) + 16
            } else if keeps_chirp {
                28
            } else {
                16
            },
            instructions,
            on_chip_bytes: accesses * point_bytes,
            scattered_bytes: bytes_of(|each| {
                matches!(
                    each,
                    Operation::Gather(Place::Tile(_)) | Operation::Scatter(Place::Tile(_))
                )
            }),
            cluster_bytes: bytes_of(|each| {
                matches!(each.source().or(each.target()), Some(Place::Neighbours(_)))
            }),
            barriers: count(|each| *each == Operation::Barrier(Barrier::Block)),
        }
    }
}
