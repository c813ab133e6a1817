//! Counts what a pass's stages ask of a processor: instructions, registers, and bytes on the chip.

use super::banks::BANK_ROW_BYTES;
use super::cost::BlockCost;
use super::factors::{butterfly_cost, largest_prime};
use super::operations::{Barrier, Operation, Place, Stage};
use super::pass::{GpuPass, Location, Pointwise, Storage};
use super::rates::{Machine, Rates};
use super::stages::Stages;
use super::traffic::{CACHE_LINE_BYTES, SECTOR_BYTES, Traffic};
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::End;

/// The two series of `roots.hip`, and their argument.
const DOUBLE_ROOT_OPERATIONS: f64 = 20.0;
pub const MAX_REGISTERS: usize = 255;
/// The butterflies of larger primes hold many partial sums beside their points.
const MAX_LEAN_PRIME: usize = 13;
/// About as many points as a thread holds in all its rounds.
const USUAL_POINTS: f64 = 16.0;
/// About as many as a processor keeps in its nearer caches.
const CACHED_INSTRUCTIONS: f64 = 2500.0;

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
    /// For each round, and once.
    point_registers: usize,
    address_registers: usize,
    other_registers: usize,
    /// For each butterfly.
    instructions: f64,
    double_operations: f64,
    on_chip_bytes: f64,
    /// Of the points that go to or from the tile in Rader's order, and the cluster's other tiles.
    scattered_points: f64,
    cluster_bytes: f64,
    barriers: usize,
    waits_in_each_round: bool,
}

impl UnitCost {
    pub fn new(pass: &GpuPass, stages: &Stages, machine: &Machine) -> Self {
        let rates = &machine.rates;
        let costs: Vec<_> =
            stages.iter().map(|stage| StageCost::new(pass, stages, stage, machine)).collect();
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
            let held = rounds * stage.point_registers;
            let temporary = if limits.family.is_amd() { held / 2 } else { held / 6 };
            let others = rounds * stage.address_registers + stage.other_registers;
            let wanted = held + temporary + addresses + others;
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
        let (mut serial, mut code) = (0.0, 0.0);
        for stage in &self.stages {
            let rounds = (stage.butterflies * units).div_ceil(threads) as f64;
            let own = stage.instructions * rates.cycles_per_own_instruction
                + stage.scattered_points * rates.cycles_per_scattered_point;
            let waits = f64::from(stage.waits_in_each_round) * (rounds - 1.0);
            serial +=
                rounds * own + stage.barriers as f64 * barrier + waits * rates.round_wait_cycles;
            code += rounds * stage.instructions;
        }
        // A block's warps keep in step, and so fetch its code only once.
        let fetching = (code - CACHED_INSTRUCTIONS).max(0.0) * rates.fetch_cycles;
        BlockCost { serial, arithmetic: cost.arithmetic + fetching, ..cost }
    }

    /// For a tile of so many units, before it is shared out among threads.
    pub fn of_block(&self, units: usize, machine: &Machine) -> BlockCost {
        let Machine { limits, rates } = machine;
        let run_bytes = units * self.point_bytes;
        // Runs that fall at random in a row of banks collide the more, the shorter they are.
        let collisions =
            rates.collisions_per_halving * f64::from((BANK_ROW_BYTES / run_bytes).max(1).ilog2());
        let tile_bytes = (units * self.unit_bytes) as f64;
        let mut cost = BlockCost { tile_bytes, ..BlockCost::default() };
        for stage in &self.stages {
            let butterflies = stage.butterflies * units;
            let lanes = butterflies.next_multiple_of(limits.warp_lanes) as f64;
            cost.arithmetic += stage.arithmetic(lanes, rates);
            let colliding = stage.scattered_points * self.point_bytes as f64 * collisions;
            let on_chip_bytes = stage.on_chip_bytes + colliding;
            cost.on_chip += lanes * on_chip_bytes / rates.on_chip_bytes_per_cycle;
            if stage.cluster_bytes == 0.0 {
                continue;
            }
            let run_bytes = if stage.along { self.point_bytes } else { run_bytes };
            let sectors = run_bytes.div_ceil(SECTOR_BYTES)
                + usize::from(!run_bytes.is_multiple_of(SECTOR_BYTES));
            let sent =
                lanes * stage.cluster_bytes * (sectors * SECTOR_BYTES) as f64 / run_bytes as f64;
            cost.l2_bytes += sent * rates.cluster_l2_share;
        }
        for load in self.traffic.iter().flatten().map(|end| end.load(units, machine)) {
            cost.on_chip += load.cache_lines * rates.cycles_per_cache_line;
            cost.l2_bytes += load.l2_bytes;
            cost.gathered_bytes += load.gathered_bytes;
            cost.memory_bytes += load.memory_bytes;
        }
        cost
    }
}

impl StageCost {
    fn arithmetic(&self, lanes: f64, rates: &Rates) -> f64 {
        let issuing = lanes * self.instructions / rates.lanes_per_cycle;
        issuing.max(lanes * self.double_operations / rates.double_lanes_per_cycle)
    }

    fn new(
        pass: &GpuPass,
        stages: &Stages,
        stage: &Stage,
        Machine { limits, rates }: &Machine,
    ) -> Self {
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
        let is_flat = |end| stage.reaches_memory(end) && stage.copies_end_to_end(pass, end);
        let placing = match is_flat(End::From) || is_flat(End::To) {
            true => rates.copy_instructions,
            false => rates.index_instructions,
        };
        let spilling = lacking_registers(pass, stage) as f64 * rates.spill_instructions;
        let (instructions, accesses) = total(placing + spilling, weights);
        let count = |test: fn(&Operation) -> bool| {
            stage.operations.iter().filter(|each| test(each)).count()
        };
        let remote =
            count(|each| matches!(each.source().or(each.target()), Some(Place::Neighbours(_))));
        let scattered = count(|each| {
            matches!(each, Operation::Gather(Place::Tile(_)) | Operation::Scatter(Place::Tile(_)))
        });
        let cluster_bytes = remote as f64 * radix * point_bytes;
        // Each is made twice, with a barrier more.
        let split_accesses = usize::from(stages.is_split)
            * count(|each| matches!(each.source().or(each.target()), Some(Place::Tile(_))));
        Self {
            butterflies: stages.lines_per_unit(stage) * stage.step(),
            step: stage.step(),
            along: stage.along,
            is_prime: largest_prime(stage.radix) == stage.radix,
            point_registers: stage.radix * pass.point_bytes() / 4,
            address_registers: remote.min(1) * stage.radix / 2,
            other_registers: other_registers(pass, stage, limits),
            instructions: instructions + split_accesses as f64 * radix,
            double_operations,
            on_chip_bytes: accesses * point_bytes + cluster_bytes * rates.remote_accesses,
            scattered_points: scattered as f64 * radix,
            cluster_bytes,
            barriers: count(|each| *each == Operation::Barrier(Barrier::Block)) + split_accesses,
            waits_in_each_round: stage.reads_images_from_memory(),
        }
    }
}

/// A prime's butterfly holds its points twice over, beside its roots and its addresses.
fn lacking_registers(pass: &GpuPass, stage: &Stage) -> usize {
    const OTHERS: usize = 55;
    let wanted = 2 * stage.radix * pass.point_bytes() / 4 + OTHERS;
    usize::from(largest_prime(stage.radix) == stage.radix) * wanted.saturating_sub(MAX_REGISTERS)
}

/// What a thread needs besides its points, by what the compilers have been seen to spill.
fn other_registers(pass: &GpuPass, stage: &Stage, limits: &Limits) -> usize {
    let pre_processes = |each: &Operation| matches!(each, Operation::Read(_, Storage::EvenReal(_)));
    let loads_twice = stage.operations.iter().any(pre_processes) && pass.mirror_width().is_none();
    // The compiler keeps a convolution's chirp from its entry to its exit.
    let keeps_chirp = pass.dfts[0].between.is_some();
    if limits.family.is_amd() {
        return 16 + if loads_twice { stage.radix.max(12) } else { 12 * usize::from(keeps_chirp) };
    }
    let words = pass.point_bytes() / 4;
    let large_prime = Some(largest_prime(stage.radix)).filter(|&prime| prime > MAX_LEAN_PRIME);
    let has_raders_order = pass.dfts[0].rader.is_some();
    8 * words - 6
        + large_prime.map_or(0, |prime| prime * words * 2 / 3)
        + usize::from(has_raders_order) * 16
        + usize::from(loads_twice) * stage.radix * words / 4
        + usize::from(keeps_chirp) * 28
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
        Operation::Twiddle { .. } => ((radix - 1.0) * product, radix - 1.0),
        Operation::Butterfly => (radix * butterfly_cost(stage.radix) * flop, 0.0),
        Operation::Pointwise(Pointwise::OuterTwiddle { .. }) => {
            // The lines of a plane have the same factors, which a thread's rounds then share.
            let is_shared = stage.extents.len() > 1 && stage.step() == 1;
            let share = if is_shared { (radix / USUAL_POINTS).min(1.0) } else { 1.0 };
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
