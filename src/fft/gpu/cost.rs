//! Predicts how long a pass takes, in one processor's cycles, so that plans can be compared
//! without running them.
//!
//! A tile makes demands on four things that resident blocks share (memory, L2, the load-store unit
//! and the arithmetic units) and has a life of its own, much of it spent waiting. The pass runs at
//! the pace of the scarcest, and somewhat slower when two are close. `rates` has the numbers.

use super::banks::BANK_ROW_BYTES;
use super::factors::{butterfly_cost, fewest_stages};
use super::operations::{Barrier, Operation, Place, Stage};
use super::pass::{Dft, GpuPass, Location, Pointwise, Storage};
use super::rates::{Machine, Rates};
use super::stages::Stages;
use super::traffic::{CACHE_LINE_BYTES, SECTOR_BYTES, Traffic};
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::End;

/// Code compiles in a time that grows with its length, so of two near equals the shorter wins.
const TOLL_PER_SERIAL_CYCLE: f64 = 1e-5;
/// The two series of `roots.hip`, and their argument.
const DOUBLE_ROOT_OPERATIONS: f64 = 20.0;
/// What each doubling of a line's length adds to a block's life, at the least.
const CYCLES_PER_DOUBLING: f64 = 200.0;
pub const MAX_REGISTERS: usize = 255;
pub const MAX_RESIDENT_BLOCKS: usize = 16;
/// Past so many waves, blocks have drifted apart and the last wave is no longer felt.
const DRIFTING_WAVES: usize = 8;

/// Where a pass's data comes from.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The part of its traffic that goes beyond L2.
    pub memory_share: f64,
    /// What each tile waits before it can begin.
    pub start_cycles: f64,
}

impl Flow {
    /// For a pass that no other feeds through L2.
    pub fn alone(pass: &GpuPass, limits: &Limits) -> Self {
        let is_cached = pass.bytes(End::From) + pass.bytes(End::To) <= limits.l2_bytes * 2 / 3;
        Self { memory_share: if is_cached { 0.0 } else { 1.0 }, start_cycles: 0.0 }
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
}

impl Overlapped {
    fn of(cycles: &[f64], factor: f64) -> Self {
        Self { factor, cubes: cycles.iter().map(|each| each.powi(3)).sum() }
    }

    pub fn cycles(self) -> f64 {
        self.factor * f64::from((self.cubes as f32).cbrt())
    }

    /// Errs towards yes, by more than `cycles` is rounded.
    pub fn may_beat(self, cycles: f64) -> bool {
        self.factor.powi(3) * self.cubes < cycles.powi(3) * 1.00001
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

/// What one unit of a pass asks for under one list of stages.
pub struct UnitCost {
    stages: Vec<StageCost>,
    /// At the ends that are in memory.
    traffic: [Option<Traffic>; 2],
    point_bytes: usize,
    pub unit_bytes: usize,
    /// With no lane idle and no run split.
    least: BlockCost,
}

struct StageCost {
    butterflies: usize,
    step: usize,
    along: bool,
    is_prime: bool,
    point_registers: usize,
    other_registers: usize,
    /// For each butterfly.
    instructions: f64,
    double_operations: f64,
    on_chip_bytes: f64,
    /// Of those, the ones in Rader's order.
    scattered_bytes: f64,
    cluster_bytes: f64,
    barriers: usize,
}

impl UnitCost {
    pub fn new(pass: &GpuPass, stages: &Stages, rates: &Rates) -> Self {
        let costs: Vec<_> =
            stages.iter().map(|stage| StageCost::new(pass, stages, stage, rates)).collect();
        let traffic = [End::From, End::To].map(|end| {
            (pass.locations[end as usize] == Location::Global)
                .then(|| Traffic::new(pass, stages, end))
        });
        let bytes = traffic.iter().flatten().map(Traffic::unit_bytes).sum::<usize>() as f64;
        let mut least = BlockCost { l2_bytes: bytes, memory_bytes: bytes, ..BlockCost::default() };
        least.on_chip = bytes / CACHE_LINE_BYTES as f64 * rates.cycles_per_cache_line;
        for stage in &costs {
            let lanes = stage.butterflies as f64;
            least.arithmetic += stage.arithmetic(lanes, rates);
            least.on_chip += lanes * stage.on_chip_bytes / rates.on_chip_bytes_per_cycle;
        }
        let point_bytes = pass.point_bytes();
        let unit_bytes = (stages.unit_points() + stages.origins()) * stages.entry_bytes(pass);
        Self { stages: costs, traffic, point_bytes, unit_bytes, least }
    }

    /// A bound on `of_block` that costs next to nothing.
    pub fn at_least(&self, units: usize) -> BlockCost {
        self.least.times(units as f64)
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
        let needed = |stage: &StageCost| {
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

    /// The same cost, with the time that it takes one of so many threads.
    pub fn shared_out(
        &self,
        cost: BlockCost,
        units: usize,
        threads: usize,
        rates: &Rates,
    ) -> BlockCost {
        let barrier = rates.barrier_cycles_per_root_of_threads * (threads as f64).sqrt();
        let serial = |stage: &StageCost| {
            let rounds = (stage.butterflies * units).div_ceil(threads) as f64;
            rounds * stage.instructions * rates.cycles_per_own_instruction
                + stage.barriers as f64 * barrier
        };
        BlockCost { serial: self.stages.iter().map(serial).sum(), ..cost }
    }

    /// For a tile of so many units, before it is shared out among threads.
    pub fn of_block(&self, units: usize, machine: &Machine) -> BlockCost {
        let Machine { limits, rates } = machine;
        let run_bytes = units * self.point_bytes;
        // Runs that fall at random in a row of banks collide the more, the shorter they are.
        let collisions =
            rates.collisions_per_halving * f64::from((BANK_ROW_BYTES / run_bytes).max(1).ilog2());
        let mut cost = BlockCost::default();
        for stage in &self.stages {
            let butterflies = stage.butterflies * units;
            let lanes = butterflies.next_multiple_of(limits.warp_lanes) as f64;
            cost.arithmetic += stage.arithmetic(lanes, rates);
            let on_chip_bytes = stage.on_chip_bytes + stage.scattered_bytes * collisions;
            cost.on_chip += lanes * on_chip_bytes / rates.on_chip_bytes_per_cycle;
            if stage.cluster_bytes == 0.0 {
                continue;
            }
            let run_bytes = if stage.along { self.point_bytes } else { run_bytes };
            let sectors = run_bytes.div_ceil(SECTOR_BYTES)
                + usize::from(!run_bytes.is_multiple_of(SECTOR_BYTES));
            cost.cluster_bytes += lanes
                * stage.cluster_bytes
                * (rates.cluster_run_bytes + (sectors * SECTOR_BYTES) as f64)
                / run_bytes as f64;
        }
        for load in self.traffic.iter().flatten().map(|end| end.load(units, machine)) {
            cost.on_chip += load.cache_lines * rates.cycles_per_cache_line;
            cost.l2_bytes += load.l2_bytes;
            cost.memory_bytes += load.memory_bytes;
        }
        cost
    }
}

/// What one block asks for. All but the bytes are cycles.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockCost {
    arithmetic: f64,
    on_chip: f64,
    /// Of one thread, from start to end.
    serial: f64,
    cluster_bytes: f64,
    l2_bytes: f64,
    memory_bytes: f64,
}

impl BlockCost {
    pub fn then(self, next: Self) -> Self {
        Self {
            arithmetic: self.arithmetic + next.arithmetic,
            on_chip: self.on_chip + next.on_chip,
            serial: self.serial + next.serial,
            cluster_bytes: self.cluster_bytes + next.cluster_bytes,
            l2_bytes: self.l2_bytes + next.l2_bytes,
            memory_bytes: self.memory_bytes + next.memory_bytes,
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
        let issuing = (flops * flop + accesses + 2.0) / rates.lanes_per_cycle;
        let in_double = if is_double { flops / rates.double_lanes_per_cycle } else { 0.0 };
        Self {
            arithmetic: points * issuing.max(in_double),
            on_chip: points * accesses * pass.point_bytes() as f64 / rates.on_chip_bytes_per_cycle
                + bytes / CACHE_LINE_BYTES as f64 * rates.cycles_per_cache_line,
            serial: 0.0,
            cluster_bytes,
            l2_bytes: bytes,
            memory_bytes: bytes,
        }
    }

    /// For that many times the units.
    pub fn times(self, factor: f64) -> Self {
        Self {
            arithmetic: self.arithmetic * factor,
            on_chip: self.on_chip * factor,
            serial: self.serial,
            cluster_bytes: self.cluster_bytes * factor,
            l2_bytes: self.l2_bytes * factor,
            memory_bytes: self.memory_bytes * factor,
        }
    }

    /// The same work, if only so many bytes leave the chip.
    pub fn moving(self, bytes: usize) -> Self {
        Self { l2_bytes: bytes as f64, memory_bytes: bytes as f64, ..self }
    }

    /// The lesser of each demand.
    pub fn min(self, other: Self) -> Self {
        Self {
            arithmetic: self.arithmetic.min(other.arithmetic),
            on_chip: self.on_chip.min(other.on_chip),
            serial: self.serial.min(other.serial),
            cluster_bytes: self.cluster_bytes.min(other.cluster_bytes),
            l2_bytes: self.l2_bytes.min(other.l2_bytes),
            memory_bytes: self.memory_bytes.min(other.memory_bytes),
        }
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
        let life_share = 1.0 / in_turn.min(MAX_RESIDENT_BLOCKS as f64);
        Overlapped::of(&self.paces(per_processor, life_share, flow, rates), turns)
    }

    fn paces(&self, per_processor: f64, life_share: f64, flow: Flow, rates: &Rates) -> [f64; 5] {
        let busy = per_processor.min(1.0);
        let life = (self.l2_bytes + self.cluster_bytes) / rates.lone_bytes_per_cycle
            + self.serial.max(self.arithmetic).max(self.on_chip)
            + flow.start_cycles;
        [
            self.memory_bytes * flow.memory_share * busy / rates.memory_bytes_per_cycle,
            self.l2_bytes * busy / rates.l2_bytes_per_cycle,
            self.on_chip,
            self.arithmetic,
            life * life_share,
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
        let paces = self.paces(per_processor, 1.0 / resident.min(in_turn) as f64, flow, rates);
        let toll = if resident == 1 { rates.lone_block_toll } else { 1.0 };
        Overlapped::of(&paces, turns * toll * (1.0 + self.serial * TOLL_PER_SERIAL_CYCLE))
    }
}

impl StageCost {
    fn arithmetic(&self, lanes: f64, rates: &Rates) -> f64 {
        let issuing = lanes * self.instructions / rates.lanes_per_cycle;
        issuing.max(lanes * self.double_operations / rates.double_lanes_per_cycle)
    }

    fn new(pass: &GpuPass, stages: &Stages, stage: &Stage, rates: &Rates) -> Self {
        let (radix, point_bytes) = (stage.radix as f64, pass.point_bytes() as f64);
        let total = |start: f64, [flop, root]: [f64; 2]| {
            let each = stage.operations.iter().map(|it| instructions(it, stage, flop, root));
            each.fold((start, 0.0), |sum, (arithmetic, on_chip)| {
                (sum.0 + (arithmetic + on_chip), sum.1 + on_chip)
            })
        };
        let (weights, double_operations) = match pass.precision() {
            Precision::Double => (
                [rates.double_instructions, rates.double_root_instructions],
                total(0.0, [1.0, DOUBLE_ROOT_OPERATIONS]).0 - total(0.0, [0.0; 2]).0,
            ),
            _ => ([1.0, rates.single_root_instructions], 0.0),
        };
        let (instructions, accesses) = total(rates.index_instructions, weights);
        // The compiler keeps a convolution's chirp from its entry to its exit.
        let keeps_chirp = pass.dfts[0].between.is_some();
        let count = |test: fn(&Operation) -> bool| {
            stage.operations.iter().filter(|each| test(each)).count()
        };
        let bytes_of = |test| count(test) as f64 * radix * point_bytes;
        // Each is made twice, with a barrier more.
        let split_accesses = usize::from(stages.is_split)
            * count(|each| matches!(each.source().or(each.target()), Some(Place::Tile(_))));
        let pre_processes =
            count(|each| matches!(each, Operation::Read(_, Storage::EvenReal(_)))) > 0;
        let loads_twice = pre_processes && pass.mirror_width().is_none();
        Self {
            butterflies: stages.lines_per_unit(stage) * stage.step(),
            step: stage.step(),
            along: stage.along,
            is_prime: (2..stage.radix).all(|factor| !stage.radix.is_multiple_of(factor)),
            point_registers: stage.radix * pass.point_bytes() / 4,
            other_registers: if loads_twice {
                stage.radix.max(12) + 16
            } else if keeps_chirp {
                28
            } else {
                16
            },
            instructions: instructions + split_accesses as f64 * radix,
            double_operations,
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
            barriers: count(|each| *each == Operation::Barrier(Barrier::Block)) + split_accesses,
        }
    }
}

/// An operation's arithmetic instructions and its accesses on the chip, for one butterfly, where a
/// floating-point operation counts for `flop` and a root of unity for `root`.
fn instructions(operation: &Operation, stage: &Stage, flop: f64, root: f64) -> (f64, f64) {
    let (radix, product) = (stage.radix as f64, 4.0 * flop);
    let doublings = f64::from(stage.radix.next_power_of_two().ilog2());
    match operation {
        Operation::Read(_, Storage::EvenReal(_)) | Operation::PostProcess { .. } => {
            (root + radix * 3.5 * product, 2.0 * radix)
        }
        Operation::ReadBins { .. } => (12.0 + radix * 2.5 * product, 2.0 * radix + 1.0),
        Operation::Read(Place::Tile(_), _) | Operation::Write { place: Place::Tile(_), .. } => {
            (0.0, radix)
        }
        Operation::Read(Place::Neighbours(_), _)
        | Operation::Write { place: Place::Neighbours(_), .. } => (radix, radix),
        Operation::Read(..) | Operation::Write { .. } => (radix, 0.0),
        Operation::Gather(_) | Operation::Scatter(_) => (2.0 * radix, 1.5 * radix),
        Operation::Twiddle { sparse: true, .. } => {
            ((2.0 * (radix - 1.0) - doublings) * product, doublings)
        }
        Operation::Twiddle { .. } => ((radix - 1.0) * (product + 0.5), (radix - 1.0) / 2.0),
        Operation::Butterfly => (radix * butterfly_cost(stage.radix) * flop, 0.0),
        Operation::Pointwise(Pointwise::OuterTwiddle { .. }) => {
            // The lines of a plane have the same factors, which a thread's rounds then share.
            let share = if stage.extents.len() > 1 && stage.step() == 1 {
                (radix / 16.0).min(1.0)
            } else {
                1.0
            };
            (((doublings + 1.0) * root + radix * product) * share + radix * product, 0.0)
        }
        Operation::Pointwise(Pointwise::Multiply(_, points)) => {
            let held = radix * points.share_of(stage.len);
            (held * product, held)
        }
        Operation::Convolve(_) => (radix * product, radix),
        Operation::Pointwise(Pointwise::Swap) | Operation::Barrier(_) => (0.0, 0.0),
    }
}
