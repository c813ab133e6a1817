//! Chooses a pass's radices, tile and block: the combination that the cost model likes best.

use std::cell::OnceCell;
use std::iter::{once, zip};
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::cost::{BlockCost, Flow, MAX_RESIDENT_BLOCKS, Occupancy};
use super::counts::{MAX_REGISTERS, UnitCost};
use super::factors::{largest_prime, radix_lists};
use super::pass::GpuPass;
use super::rates::Machine;
use super::stages::Stages;
use crate::device::Limits;
use crate::fft::problem::Precision;
use crate::fft::schedule::End;

const MAX_THREADS: usize = 1024;
const MAX_RESIDENT_THREADS: usize = 2048;
/// What NVIDIA's driver keeps of a processor's shared memory for each block.
const RESERVED_SHARED_BYTES: usize = 1024;
/// Each round is unrolled, and lengthens the compile.
const MAX_ROUNDS: usize = 32;
const UNIT_COUNTS: [usize; 20] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 128, 256, 512, 1024, 2048];

/// The most points that a tile can hold: all of them are in registers at once, and in shared memory,
/// if only a part of each at a time.
pub fn capacity(precision: Precision, limits: &Limits) -> usize {
    let in_registers = limits.processor_register_bytes * 9 / 16 * 100 / limits.register_allowance;
    let bytes = in_registers.min(limits.block_shared_bytes << u32::from(splits(limits)));
    bytes / (2 * precision.computed_in().bytes())
}

/// Whether handovers may be split. That pays where registers far outnumber shared memory.
fn splits(limits: &Limits) -> bool {
    limits.family.is_amd()
}

/// The shared memory that each of `resident` blocks can have.
pub fn shared_budget(resident: usize, limits: &Limits) -> usize {
    let share = limits.processor_shared_bytes / resident;
    limits.block_shared_bytes.min(match resident {
        1 => share,
        _ if limits.family.is_amd() => share,
        _ => share - RESERVED_SHARED_BYTES,
    })
}

/// How blocks do a pass: the stages that each runs, on a tile of so many units.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub pass: Arc<GpuPass>,
    pub stages: Arc<Stages>,
    pub units: usize,
    pub cost: BlockCost,
}

impl Tiling {
    /// A prime's butterfly holds its points twice over.
    pub fn fills_the_registers(&self) -> bool {
        let is_prime = |radix| largest_prime(radix) == radix;
        let registers = |radix| 2 * radix * self.pass.point_bytes() / 4;
        self.stages.iter().any(|it| is_prime(it.radix) && registers(it.radix) > MAX_REGISTERS)
    }

    /// Of the average block, if the pass has so many.
    pub fn cost_among(&self, blocks: usize) -> BlockCost {
        self.cost.filled(self.pass.units() as f64 / (blocks * self.units) as f64)
    }

    /// How many each of `groups` has.
    pub fn tiles(&self, groups: usize) -> usize {
        (self.pass.units() / groups).div_ceil(self.units)
    }
}

/// What a pass's kernel asks of its tiling.
#[derive(Clone, Copy, Debug)]
pub struct Constraints {
    /// No tile spans two groups.
    pub groups: usize,
    pub flow: Flow,
    /// What is settled already, where passes share a kernel.
    pub threads: Option<usize>,
    pub resident: Option<usize>,
    /// Of each group.
    pub tiles: Option<usize>,
    /// In place of the pass's own count.
    pub units: Option<usize>,
    /// The cycles beyond which a tiling is of no interest.
    pub to_beat: f64,
}

impl Constraints {
    pub fn none(groups: usize, flow: Flow) -> Self {
        Self {
            groups,
            flow,
            threads: None,
            resident: None,
            tiles: None,
            units: None,
            to_beat: f64::INFINITY,
        }
    }
}

/// One way to spell a pass out in stages.
struct Candidate {
    /// For each DFT, the index of its list of radices.
    choice: Vec<usize>,
    staged: [bool; 2],
    is_split: bool,
    unit: UnitCost,
    /// Few candidates ever win, and the allocator is far quicker if the others' are not kept.
    stages: OnceCell<Arc<Stages>>,
}

/// A pass's candidates, ready to be tiled under any constraints.
pub struct Tiler<'a> {
    /// For each DFT.
    radix_lists: Vec<Vec<Vec<usize>>>,
    candidates: Vec<Candidate>,
    pass: Arc<GpuPass>,
    units: usize,
    machine: &'a Machine,
}

impl<'a> Tiler<'a> {
    pub fn new(pass: &GpuPass, machine: &'a Machine) -> Self {
        // Small radices win only where registers are short.
        let choices = if machine.limits.family.is_amd() { 3 } else { 2 };
        let each = if pass.dfts.len() == 1 { choices } else { 1 };
        let radix_lists: Vec<_> =
            pass.dfts.iter().map(|dft| radix_lists(dft.butterfly_len(), choices, each)).collect();
        let choices = radix_lists.iter().map(|lists| 0..lists.len()).multi_cartesian_product();
        let (candidates, units) = (Vec::new(), pass.units());
        let mut tiler =
            Self { radix_lists, candidates, pass: Arc::new(pass.clone()), units, machine };
        for choice in choices {
            let direct = tiler.add(&choice, [false; 2]);
            let worth = [End::From, End::To]
                .map(|end| may_be_staged(pass, end) && !direct.is_coalesced(end));
            for staged in [[true, false], [false, true], [true, true]] {
                if (0..2).all(|end| worth[end] || !staged[end]) {
                    tiler.add(&choice, staged);
                }
            }
        }
        tiler
    }

    fn add(&mut self, choice: &[usize], staged: [bool; 2]) -> &UnitCost {
        let mut stages = self.stages(choice, staged, false);
        let may_split = splits(&self.machine.limits) && stages.may_be_split();
        for is_split in once(false).chain(may_split.then_some(true)) {
            stages.is_split = is_split;
            let (choice, unit) =
                (choice.to_vec(), UnitCost::new(&self.pass, &stages, self.machine));
            self.candidates.push(Candidate {
                choice,
                staged,
                is_split,
                unit,
                stages: OnceCell::new(),
            });
        }
        &self.candidates[self.candidates.len() - 1].unit
    }

    fn stages(&self, choice: &[usize], staged: [bool; 2], is_split: bool) -> Stages {
        let radices = zip(&self.radix_lists, choice).map(|(lists, &index)| &lists[index][..]);
        let multiplies = self.machine.rates.multiplies_readily(self.pass.precision());
        let mut stages = Stages::new(&self.pass, &radices.collect_vec(), staged, multiplies);
        stages.is_split = is_split;
        stages
    }

    /// The best tiling, if any fits the device.
    pub fn best(&self, constraints: Constraints) -> Option<(Tiling, Occupancy)> {
        let (machine, flow) = (self.machine, constraints.flow);
        let group_units = constraints.units.unwrap_or(self.units) / constraints.groups;
        let (mut best, mut to_beat) = (None, constraints.to_beat);
        for candidate @ Candidate { unit, .. } in &self.candidates {
            for units in self.unit_counts(unit, constraints) {
                let tiles = group_units.div_ceil(units);
                let (blocks, fill) =
                    (constraints.groups * tiles, group_units as f64 / (tiles * units) as f64);
                let may_win = |cost: BlockCost| {
                    cost.filled(fill).least(blocks, flow, machine).may_beat(to_beat)
                };
                if !may_win(unit.at_least(units)) {
                    continue;
                }
                let mut occupancies = self.occupancies(unit, units, constraints).peekable();
                let cost = occupancies.peek().map(|_| unit.of_block(units, machine));
                let Some(cost) = cost.filter(|&cost| may_win(cost)) else { continue };
                for occupancy in occupancies {
                    let cost = unit.shared_out(cost, units, occupancy.threads, &machine.rates);
                    let time = cost.filled(fill).time(blocks, occupancy.resident, flow, machine);
                    if time.may_beat(to_beat) && time.cycles() < to_beat {
                        (best, to_beat) =
                            (Some((candidate, units, cost, occupancy)), time.cycles());
                    }
                }
            }
        }
        let (Candidate { choice, staged, is_split, stages, .. }, units, cost, occupancy) = best?;
        let stages = stages.get_or_init(|| Arc::new(self.stages(choice, *staged, *is_split)));
        Some((Tiling { pass: self.pass.clone(), stages: stages.clone(), units, cost }, occupancy))
    }

    /// No tiling under these constraints asks a block for less of anything.
    pub fn least(&self, constraints: Constraints) -> Option<BlockCost> {
        let costs = self.candidates.iter().flat_map(|Candidate { unit, .. }| {
            self.unit_counts(unit, constraints).map(|units| unit.of_block(units, self.machine))
        });
        costs.reduce(BlockCost::min)
    }

    /// The sizes of tile that are worth trying, and that fit.
    fn unit_counts(
        &self,
        unit: &UnitCost,
        constraints: Constraints,
    ) -> impl Iterator<Item = usize> {
        let group_units = constraints.units.unwrap_or(self.units) / constraints.groups;
        // Rounded up, a cluster's tiles leave the last one short, but can start on sectors.
        let settled =
            |tiles| [1, 4, 8].map(|run| group_units.div_ceil(tiles).next_multiple_of(run));
        let counts = match constraints.tiles {
            Some(tiles) => Either::Left(settled(tiles).into_iter().dedup()),
            None => Either::Right(UNIT_COUNTS.into_iter()),
        };
        let shared_bytes = self.machine.limits.block_shared_bytes;
        counts.take_while(move |units| {
            *units < 2 * group_units && units * unit.unit_bytes <= shared_bytes
        })
    }

    /// Block sizes that share the widest or the narrowest stage out evenly, and that fit.
    fn occupancies(
        &self,
        unit: &UnitCost,
        units: usize,
        constraints: Constraints,
    ) -> impl Iterator<Item = Occupancy> {
        let widest = units * unit.butterflies().max().unwrap_or(1);
        let narrowest = units * unit.butterflies().min().unwrap_or(1);
        let even = |butterflies: usize, rounds: usize| {
            butterflies.div_ceil(rounds).next_multiple_of(self.machine.limits.warp_lanes)
        };
        let free = || [1, 2, 3, 4, 8].map(|rounds| [even(widest, rounds), even(narrowest, rounds)]);
        let sizes = match constraints.threads {
            Some(threads) => Either::Left(once(threads)),
            None => Either::Right(free().into_iter().flatten().dedup()),
        };
        let most_threads = self.pass.most_threads(&self.machine.limits).unwrap_or(MAX_THREADS);
        let usable =
            move |&threads: &usize| threads <= most_threads && widest <= threads * MAX_ROUNDS;
        sizes.filter(usable).filter_map(move |threads| {
            let most = self.most_resident(unit, units, threads);
            let resident = constraints.resident.unwrap_or(most);
            (1..=most).contains(&resident).then_some(Occupancy { threads, resident })
        })
    }

    fn most_resident(&self, unit: &UnitCost, units: usize, threads: usize) -> usize {
        let limits = &self.machine.limits;
        // Registers come in eights, from the four quarters of a processor that its warps live in.
        let by_registers = |registers: usize| {
            let warp_bytes = registers.max(40).next_multiple_of(8) * 4 * limits.warp_lanes;
            limits.processor_register_bytes / 4 / warp_bytes * 4 * limits.warp_lanes / threads
        };
        let Some(registers) = unit.registers(units, threads, limits) else { return 0 };
        // AMD's LDS is too small to spare room for padding, and a tile that has none is swizzled.
        let bytes = match limits.family.is_amd() {
            true => (units * unit.unit_bytes).max(1),
            false => units * unit.unit_bytes * 17 / 16 + RESERVED_SHARED_BYTES,
        };
        let by_shared = limits.processor_shared_bytes / bytes;
        by_registers(registers * limits.register_allowance / 100)
            .min(by_shared.max(1))
            .min(MAX_RESIDENT_THREADS / threads)
            .min(MAX_RESIDENT_BLOCKS)
    }
}

/// A plain copy can stand in only if the storage is the same on every line.
fn may_be_staged(pass: &GpuPass, end: End) -> bool {
    let dft = &pass.dfts[0];
    let uniform =
        dft.storage.iter().all(|storage| storage.extent().is_none_or(|extent| extent.weight == 1));
    // A longer line has runs long enough under any radices.
    let short = dft.stored(end) <= 2048;
    let has_rows = pass.runs_along(end) || (pass.dfts.len() > 1 && !pass.is_side_by_side());
    uniform && short && dft.rader.is_none() && has_rows
}
