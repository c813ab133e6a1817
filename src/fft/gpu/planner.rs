//! Searches the ways to cut each axis, and to gather sweeps into launches, for the cheapest plan.

use std::collections::HashMap;
use std::ops::Range;

use super::cost::{Flow, LAUNCH_CYCLES, Occupancy, moving_cycles};
use super::factors::{convolution_len, digit_lists, is_smooth, tile_len};
use super::plan::{KernelPlan, Pass, Plan};
use super::relay::{Grouping, OCCUPANCIES};
use super::schedule::{Cut, Recipe, Schedule, complex_len, ordered_axes, schedule};
use super::sweep::{Buffer, End, Sweep};
use super::tiling::{Setting, Tiler, Tiling, capacity};
use crate::device::Limits;
use crate::error::{Error, Result};
use crate::fft::primes::prime_factors;
use crate::fft::problem::Problem;

/// Four digits reach 2^44 points within the smallest tile.
const MAX_DIGITS: u32 = 4;
const MAX_RELAYED_SWEEPS: usize = 3;

pub fn plan(problem: &Problem, limits: &Limits) -> Result<Plan> {
    let mut planner = Planner { problem, limits, tilers: HashMap::new(), best: None };
    let axes = ordered_axes(problem);
    let lens: Vec<usize> =
        axes.iter().enumerate().map(|(index, axis)| complex_len(problem, index, axis)).collect();
    for together in (1..=planner.most_together(&lens)).rev() {
        planner.try_cuts(&lens, together, false);
    }
    if problem.transform.is_real() && lens.len() > 1 {
        planner.try_cuts(&lens, 1, true);
    }
    let draft =
        planner.best.ok_or(Error::Unsupported("a transform of this size on this device"))?;
    Ok(draft.finish(problem, limits))
}

/// A plan that still lacks the details which have no bearing on its cost.
struct Draft {
    schedule: Schedule,
    launches: Vec<Launch>,
    cycles: f64,
}

#[derive(Clone)]
struct Launch {
    sweeps: Range<usize>,
    grouping: Option<Grouping>,
    tilings: Vec<Tiling>,
    cycles: f64,
}

struct Planner<'a> {
    problem: &'a Problem,
    limits: &'a Limits,
    /// Candidate recipes have most of their sweeps in common.
    tilers: HashMap<Sweep, Tiler<'a>>,
    best: Option<Draft>,
}

impl Planner<'_> {
    fn capacity(&self) -> usize {
        capacity(self.problem.precision, self.limits)
    }

    /// How many leading axes could share a tile.
    fn most_together(&self, lens: &[usize]) -> usize {
        let fits = |count: &usize| {
            let smooth = lens[..*count].iter().all(|&len| is_smooth(len, self.problem.precision));
            smooth && lens[..*count].iter().product::<usize>() <= self.capacity()
        };
        (2..=lens.len()).take_while(fits).last().unwrap_or(1)
    }

    /// The cuts worth trying, from the boldest to one that is sure to fit.
    fn cuts(&self, len: usize) -> Vec<Cut> {
        let precision = self.problem.precision;
        // With sixteen lines to a tile, one sweep is as good as a copy in any direction.
        if len <= self.capacity() / 16 {
            return vec![Cut::Digits(vec![len])];
        }
        let fits = |digit: usize| tile_len(digit, precision) <= self.capacity();
        let lists = |len: usize, least: u32| {
            let by_count = (least..=MAX_DIGITS).map(|count| digit_lists(len, count, &fits));
            by_count.filter(|lists| !lists.is_empty()).take(2).flatten().collect::<Vec<_>>()
        };
        let mut cuts = Vec::new();
        if prime_factors(len).into_iter().all(fits) {
            cuts.extend(lists(len, 1).into_iter().map(Cut::Digits));
        }
        if !is_smooth(len, precision) || cuts.is_empty() {
            cuts.extend(lists(convolution_len(len), 2).into_iter().map(Cut::Convolved));
        }
        cuts
    }

    /// Settles the axes one at a time, since the cut of one hardly affects the cost of another.
    fn try_cuts(&mut self, lens: &[usize], together: usize, transposed: bool) -> Option<()> {
        let cuts_of = |(axis, &len): (usize, &usize)| match together > 1 && axis < together {
            true => vec![Cut::Digits(vec![len])],
            false => self.cuts(len),
        };
        let choices: Vec<Vec<Cut>> = lens.iter().enumerate().map(cuts_of).collect();
        let recipe_of = |pick: fn(&[Cut]) -> Option<&Cut>| {
            let cuts = choices.iter().map(|cuts| pick(cuts).cloned()).collect::<Option<_>>()?;
            Some(Recipe { cuts, together, transposed })
        };
        let (boldest, safest) = (recipe_of(<[_]>::first)?, recipe_of(<[_]>::last)?);
        let (mut recipe, mut cycles) = [boldest, safest]
            .into_iter()
            .find_map(|recipe| self.try_recipe(&recipe).map(|cycles| (recipe, cycles)))?;
        for (axis, cuts) in choices.into_iter().enumerate() {
            let tried = recipe.cuts[axis].clone();
            for cut in cuts.into_iter().filter(|cut| *cut != tried) {
                let mut other = recipe.clone();
                other.cuts[axis] = cut;
                if let Some(fewer) = self.try_recipe(&other).filter(|&other| other < cycles) {
                    (recipe, cycles) = (other, fewer);
                }
            }
        }
        Some(())
    }

    /// Keeps the recipe's plan if it is the best yet. Returns its cycles, or a bound that shows
    /// that it is not; or `None` if it does not fit the device.
    fn try_recipe(&mut self, recipe: &Recipe) -> Option<f64> {
        let schedule = schedule(self.problem, recipe);
        let to_beat = self.best.as_ref().map_or(f64::INFINITY, |best| best.cycles);
        let least = self.least_cycles(&schedule.sweeps);
        if least >= to_beat {
            return Some(least);
        }
        let draft = self.draft(schedule)?;
        let cycles = draft.cycles;
        if cycles < to_beat {
            self.best = Some(draft);
        }
        Some(cycles)
    }

    /// What the sweeps would take if they did nothing but move their bytes, all in one relay.
    fn least_cycles(&self, sweeps: &[Sweep]) -> f64 {
        let launches = if self.is_cached(&sweeps[0]) { sweeps.len() } else { 1 };
        let moving = |sweep: &Sweep| {
            let memory_share = if self.is_cached(sweep) {
                0.0
            } else {
                1.0 / sweeps.len().min(MAX_RELAYED_SWEEPS) as f64
            };
            moving_cycles(sweep.bytes(End::From) + sweep.bytes(End::To), memory_share, self.limits)
        };
        sweeps.iter().map(moving).sum::<f64>() + launches as f64 * LAUNCH_CYCLES
    }

    fn is_cached(&self, sweep: &Sweep) -> bool {
        sweep.bytes(End::From) + sweep.bytes(End::To) <= self.limits.l2_bytes * 2 / 3
    }

    /// Finds the cheapest way to run each prefix of the sweeps, from those of the shorter ones.
    fn draft(&mut self, schedule: Schedule) -> Option<Draft> {
        let total = |launches: &Vec<Launch>| {
            launches.iter().map(|launch| launch.cycles + LAUNCH_CYCLES).sum::<f64>()
        };
        let mut prefixes = vec![Vec::new()];
        for end in 1..=schedule.sweeps.len() {
            let ending_with = |start: usize| {
                let launch = self.launch(&schedule.sweeps, start..end)?;
                Some([&prefixes[start][..], &[launch]].concat())
            };
            let ways = (end.saturating_sub(MAX_RELAYED_SWEEPS)..end).filter_map(ending_with);
            let best = ways.min_by(|a, b| total(a).total_cmp(&total(b)))?;
            prefixes.push(best);
        }
        let launches = prefixes.pop()?;
        Some(Draft { schedule, cycles: total(&launches), launches })
    }

    fn launch(&mut self, all: &[Sweep], sweeps: Range<usize>) -> Option<Launch> {
        let first = &all[sweeps.start];
        let cached = self.is_cached(first);
        if sweeps.len() == 1 {
            let flow = Flow { memory_share: if cached { 0.0 } else { 1.0 }, start_cycles: 0.0 };
            let (tiling, cycles) =
                self.tile(first, Setting { groups: 1, flow, occupancy: None })?;
            return Some(Launch { sweeps, grouping: None, tilings: vec![tiling], cycles });
        }
        // One group's output could then land on another's unread input.
        let collides =
            self.problem.in_place && !self.problem.lines_coincide() && sweeps.len() == all.len();
        if cached || collides || !self.limits.coherent_l2 {
            return None;
        }
        let mut groupings = [128, 64]
            .into_iter()
            .filter_map(|run_bytes| Grouping::new(&all[sweeps.clone()], run_bytes));
        let grouping = groupings.find(|grouping| grouping.suits(self.limits))?;
        let flow = grouping.flow(self.limits);
        let under = |occupancy: Occupancy| {
            let setting = Setting { groups: grouping.groups(), flow, occupancy: Some(occupancy) };
            let tiled: Option<(Vec<Tiling>, Vec<f64>)> =
                grouping.sweeps.iter().map(|sweep| self.tile(sweep, setting)).collect();
            tiled.map(|(tilings, cycles)| (tilings, cycles.iter().sum::<f64>()))
        };
        let (tilings, cycles) =
            OCCUPANCIES.into_iter().filter_map(under).min_by(|a, b| a.1.total_cmp(&b.1))?;
        // Clearing the counters is a launch too.
        Some(Launch { sweeps, grouping: Some(grouping), tilings, cycles: cycles + LAUNCH_CYCLES })
    }

    fn tile(&mut self, sweep: &Sweep, setting: Setting) -> Option<(Tiling, f64)> {
        let tiler =
            self.tilers.entry(sweep.clone()).or_insert_with(|| Tiler::new(sweep, self.limits));
        tiler.best(setting)
    }
}

impl Draft {
    fn finish(self, problem: &Problem, limits: &Limits) -> Plan {
        let Schedule { sweeps: all, work_reals, padded_reals } = self.schedule;
        let mut sizes = [(Buffer::Work, work_reals), (Buffer::Padded, padded_reals)];
        let mut kernels = Vec::new();
        for Launch { sweeps, grouping, tilings, .. } in self.launches {
            let occupancy = tilings[0].occupancy;
            let relay = grouping.as_ref().map(|grouping| {
                let mut others = all[..sweeps.start].iter().chain(&all[sweeps.end..]);
                let between = all[sweeps.start].ports[1].buffer;
                let is_private =
                    !others.any(|sweep| sweep.ports.iter().any(|port| port.buffer == between));
                let private = sizes.iter_mut().find(|size| is_private && size.0 == between);
                let relay = grouping.relay(&tilings, private.as_deref().copied(), limits);
                if let (Some(size), Some(ring)) = (private, relay.ring) {
                    size.1 = ring.groups * ring.group_reals;
                }
                relay
            });
            let sweeps = grouping.map_or_else(|| all[sweeps].to_vec(), |grouping| grouping.sweeps);
            let passes = sweeps
                .into_iter()
                .zip(tilings)
                .map(|(sweep, tiling)| Pass::new(sweep, tiling, limits));
            kernels.push(KernelPlan { passes: passes.collect(), occupancy, relay });
        }
        let counters =
            kernels.iter().filter_map(|kernel| Some(kernel.relay?.counter_bytes())).max();
        let [work, padded] = sizes.map(|size| size.1 * problem.precision.computed_in().bytes());
        Plan { kernels, work_parts: [work, padded, counters.unwrap_or(0)] }
    }
}
