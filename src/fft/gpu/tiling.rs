//! Chooses a sweep's radices, tile and block: the combination that the cost model likes best.

use std::iter::once;
use std::rc::Rc;

use itertools::{Either, Itertools};

use super::cost::{Demand, Flow, Occupancy, Work};
use super::factors::radix_lists;
use super::stages::Program;
use super::sweep::{End, Sweep};
use crate::device::Limits;
use crate::fft::problem::Precision;

const MAX_THREADS: usize = 1024;
const MAX_RESIDENT_THREADS: usize = 2048;
const MAX_RESIDENT_BLOCKS: usize = 16;
/// What the driver keeps of a processor's shared memory for each block.
const RESERVED_SHARED_BYTES: usize = 1024;
/// Each round is unrolled, and lengthens the compile.
const MAX_ROUNDS: usize = 32;
const UNIT_COUNTS: [usize; 20] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 128, 256, 512, 1024, 2048];

/// The most points that a tile can hold: all of them are in registers at once, and in shared memory.
pub fn capacity(precision: Precision, limits: &Limits) -> usize {
    let bytes = limits.block_shared_bytes.min(limits.processor_register_bytes * 9 / 16);
    bytes / (2 * precision.computed_in().bytes())
}

/// The shared memory that each of `resident` blocks can have.
pub fn shared_budget(resident: usize, limits: &Limits) -> usize {
    match resident {
        1 => limits.block_shared_bytes,
        _ => limits
            .block_shared_bytes
            .min(limits.processor_shared_bytes / resident - RESERVED_SHARED_BYTES),
    }
}

#[derive(Clone, Debug)]
pub struct Tiling {
    pub program: Rc<Program>,
    pub units: usize,
    pub occupancy: Occupancy,
    pub work: Work,
    pub cycles: f64,
}

/// The circumstances in which a sweep is tiled.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// No tile spans two groups.
    pub groups: usize,
    pub flow: Flow,
    /// What is settled already, where passes share a kernel.
    pub threads: Option<usize>,
    pub resident: Option<usize>,
    /// Of each group.
    pub tiles: Option<usize>,
}

impl Setting {
    pub fn free(groups: usize, flow: Flow) -> Self {
        Self { groups, flow, threads: None, resident: None, tiles: None }
    }
}

/// A sweep's candidate programs, ready to be tiled in any setting.
pub struct Tiler<'a> {
    candidates: Vec<(Rc<Program>, Demand)>,
    units: usize,
    limits: &'a Limits,
}

impl<'a> Tiler<'a> {
    pub fn new(sweep: &Sweep, limits: &'a Limits) -> Self {
        let each = if sweep.legs.len() == 1 { 3 } else { 1 };
        let lists: Vec<_> =
            sweep.legs.iter().map(|leg| radix_lists(leg.butterfly_len(), each)).collect();
        let combinations =
            lists.iter().map(|of_leg| of_leg.iter().map(Vec::as_slice)).multi_cartesian_product();
        let mut candidates = Vec::new();
        for radices in combinations {
            let candidate = |staged| {
                let program = Program::new(sweep, &radices, staged);
                let demand = Demand::new(sweep, &program);
                (Rc::new(program), demand)
            };
            let direct = candidate([false; 2]);
            let worth = [End::From, End::To]
                .map(|end| may_be_staged(sweep, end) && !direct.1.is_coalesced(end));
            let stagings = [[true, false], [false, true], [true, true]].into_iter();
            let allowed = stagings.filter(|staged| (0..2).all(|end| worth[end] || !staged[end]));
            candidates.extend(once(direct).chain(allowed.map(candidate)));
        }
        Self { candidates, units: sweep.units(), limits }
    }

    /// The best tiling, if any fits the device.
    pub fn best(&self, setting: Setting) -> Option<Tiling> {
        let group_units = self.units / setting.groups;
        // Rounded up, a cluster's tiles leave the last one short, but can start on sectors.
        let settled = setting
            .tiles
            .map(|tiles| [1, 4, 8].map(|run| group_units.div_ceil(tiles).next_multiple_of(run)));
        let unit_counts = settled.as_ref().map_or(&UNIT_COUNTS[..], |units| units);
        let mut best: Option<Tiling> = None;
        for (program, demand) in &self.candidates {
            let fits = |&units: &usize| {
                units < 2 * group_units
                    && units * demand.unit_bytes <= self.limits.block_shared_bytes
            };
            for units in unit_counts.iter().copied().dedup().take_while(fits) {
                let blocks = setting.groups * group_units.div_ceil(units);
                let mut occupancies = self.occupancies(demand, units, setting).peekable();
                let Some(work) = occupancies.peek().map(|_| demand.work(units, self.limits)) else {
                    continue;
                };
                let least = work.least_cycles(blocks, setting.flow, self.limits);
                if best.as_ref().is_some_and(|best| best.cycles <= least) {
                    continue;
                }
                for occupancy in occupancies {
                    let work = demand.shared_out(work, units, occupancy.threads);
                    let cycles = work.cycles(blocks, occupancy.resident, setting.flow, self.limits);
                    if best.as_ref().is_none_or(|best| cycles < best.cycles) {
                        best = Some(Tiling {
                            program: program.clone(),
                            units,
                            occupancy,
                            work,
                            cycles,
                        });
                    }
                }
            }
        }
        best
    }

    /// Block sizes that share the widest or the narrowest stage out evenly, and that fit.
    fn occupancies(
        &self,
        demand: &Demand,
        units: usize,
        setting: Setting,
    ) -> impl Iterator<Item = Occupancy> {
        let widest = units * demand.butterflies().max().unwrap_or(1);
        let narrowest = units * demand.butterflies().min().unwrap_or(1);
        let even = |butterflies: usize, rounds: usize| {
            butterflies.div_ceil(rounds).next_multiple_of(self.limits.warp_lanes)
        };
        let free = || [1, 2, 3, 4, 8].map(|rounds| [even(widest, rounds), even(narrowest, rounds)]);
        let sizes = match setting.threads {
            Some(threads) => Either::Left(once(threads)),
            None => Either::Right(free().into_iter().flatten().dedup()),
        };
        let usable =
            move |&threads: &usize| threads <= MAX_THREADS && widest <= threads * MAX_ROUNDS;
        sizes.filter(usable).filter_map(move |threads| {
            let most = self.most_resident(demand, units, threads);
            let resident = setting.resident.unwrap_or(most);
            (1..=most).contains(&resident).then_some(Occupancy { threads, resident })
        })
    }

    fn most_resident(&self, demand: &Demand, units: usize, threads: usize) -> usize {
        let limits = self.limits;
        // Registers come in eights, from the four quarters of a processor that its warps live in.
        let by_registers = |registers: usize| {
            let warp_bytes = registers.max(40).next_multiple_of(8) * 4 * limits.warp_lanes;
            limits.processor_register_bytes / 4 / warp_bytes * 4 * limits.warp_lanes / threads
        };
        let has_allowance =
            |needed: &usize| by_registers(needed * limits.register_allowance / 100) > 0;
        let Some(registers) = demand.registers(units, threads, limits).filter(has_allowance) else {
            return 0;
        };
        let padded_bytes = units * demand.unit_bytes * 17 / 16;
        let by_shared = limits.processor_shared_bytes / (padded_bytes + RESERVED_SHARED_BYTES);
        by_registers(registers)
            .min(by_shared.max(1))
            .min(MAX_RESIDENT_THREADS / threads)
            .min(MAX_RESIDENT_BLOCKS)
    }
}

/// A plain copy can stand in only for an edge that is the same on every line.
fn may_be_staged(sweep: &Sweep, end: End) -> bool {
    let leg = &sweep.legs[0];
    let uniform =
        leg.edges.iter().all(|edge| edge.extent().is_none_or(|extent| extent.weight == 1));
    // A longer line has runs long enough under any radices.
    let short = leg.stored(end) <= 2048;
    uniform && short && leg.rader.is_none() && (sweep.legs.len() > 1 || sweep.runs_along(end))
}
