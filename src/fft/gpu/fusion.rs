//! Shares a schedule's passes out among kernels, where each runs alone, in a relay or in a cluster.

use std::ops::RangeInclusive;
use std::rc::Rc;

use hashbrown::HashMap;

use super::cluster::{CLUSTER_THREADS, Cluster, cluster_capacity};
use super::cost::{BlockCost, Flow, Occupancy, least_life, moving_cycles, overlap};
use super::grouping::Grouping;
use super::pass::GpuPass;
use super::program::{Fusion, GpuKernel};
use super::rates::Machine;
use super::relay::{OCCUPANCIES, Relay};
use super::tiling::{Constraints, Tiler, Tiling};
use crate::fft::problem::Problem;
use crate::fft::schedule::{Buffer, End, Label, Loop};

const MAX_FUSED: usize = 3;
/// The fewest copies' worth of time in which one, two or three fused passes have been seen to run.
const LEAST_COPIES: [f64; MAX_FUSED] = [1.0, 1.15, 1.45];
/// No tiling is so close to the ideal that all the rest of its costs come to less.
const LEAST_EXCESS: f64 = 1.1;
/// What keeps a processor busy.
const FILLING_POINTS: usize = 4096;
/// A ratio of cycles that the model cannot tell from 1, and a difference that a launch hides.
const NOISE: f64 = 1.02;
const HIDDEN_CYCLES: f64 = 250.0;
/// Cluster shapes outside this range are not worth costing.
const POINTS_PER_THREAD: RangeInclusive<usize> = 2..=48;

/// Fewer cycles than the passes from one of them on can take.
#[derive(Clone, Copy)]
struct Bounds {
    /// The first one, two or three, in one launch.
    fused: [f64; MAX_FUSED],
    /// All of them, in any launches.
    onwards: f64,
}

/// What is known of the cheapest kernel for some passes.
#[derive(Clone)]
enum Known {
    Cheapest(GpuKernel, f64),
    /// There is none under these cycles.
    Beyond(f64),
}

/// The schedules of a problem have most of their passes in common, so this remembers its results.
/// Each search is told the cycles to beat, and stops as soon as a bound shows that it cannot.
pub struct Fuser<'a> {
    problem: &'a Problem,
    machine: &'a Machine,
    tilers: HashMap<GpuPass, Rc<Tiler<'a>>>,
    kernels: HashMap<Vec<GpuPass>, Known>,
}

impl<'a> Fuser<'a> {
    pub fn new(problem: &'a Problem, machine: &'a Machine) -> Self {
        Self { problem, machine, tilers: HashMap::new(), kernels: HashMap::new() }
    }

    /// The cheapest kernels for these passes, and their cycles, if those are under `to_beat`.
    pub fn cheapest(&mut self, passes: &[GpuPass], to_beat: f64) -> Option<(Vec<GpuKernel>, f64)> {
        self.cheapest_within(passes, &self.bounds(passes), to_beat)
    }

    fn cheapest_within(
        &mut self,
        passes: &[GpuPass],
        bounds: &[Bounds],
        mut to_beat: f64,
    ) -> Option<(Vec<GpuKernel>, f64)> {
        if passes.is_empty() {
            return (to_beat > 0.0).then(|| (Vec::new(), 0.0));
        }
        let mut best = None;
        // Passes alone are the quickest to price, and give the others something to beat.
        for count in 1..=passes.len().min(MAX_FUSED) {
            let (fused, rest) = passes.split_at(count);
            let allowed = to_beat - bounds[count].onwards;
            if bounds[0].fused[count - 1] >= allowed {
                continue;
            }
            let Some((first, own)) = self.kernel(fused, allowed) else { continue };
            if let Some((mut kernels, after)) =
                self.cheapest_within(rest, &bounds[count..], to_beat - own)
            {
                to_beat = own + after;
                kernels.insert(0, first);
                best = Some((kernels, to_beat));
            }
        }
        best
    }

    /// From each pass on, and from the end.
    fn bounds(&self, passes: &[GpuPass]) -> Vec<Bounds> {
        let machine @ Machine { limits, rates } = self.machine;
        let most = if limits.coherent_l2 || limits.cluster_blocks > 1 { MAX_FUSED } else { 1 };
        let ideals: Vec<_> = passes.iter().map(|pass| BlockCost::ideal(pass, rates)).collect();
        let mut bounds =
            vec![Bounds { fused: [f64::INFINITY; MAX_FUSED], onwards: 0.0 }; passes.len() + 1];
        for (first, pass) in passes.iter().enumerate().rev() {
            let mut work = BlockCost::default();
            bounds[first].onwards = f64::INFINITY;
            for (more, last) in (first..passes.len()).take(most).enumerate() {
                work = work.then(ideals[last]);
                let flow = Flow::through(&passes[first..=last], limits);
                let bytes = pass.bytes(End::From) + passes[last].bytes(End::To);
                let moving = moving_cycles(bytes, flow, machine) * LEAST_COPIES[more];
                let waiting = passes[first..=last].iter().map(least_life).sum::<f64>()
                    + more as f64 * rates.handover_cycles;
                let working = work.moving(bytes).least_spread(flow, machine);
                let running = overlap(moving.max(working), waiting + rates.latency_cycles);
                let least = running * LEAST_EXCESS + rates.launch_cycles;
                bounds[first].fused[more] = least;
                bounds[first].onwards = bounds[first].onwards.min(least + bounds[last + 1].onwards);
            }
        }
        bounds
    }

    /// The cheapest kernel that runs all of these passes, and its cycles.
    fn kernel(&mut self, passes: &[GpuPass], to_beat: f64) -> Option<(GpuKernel, f64)> {
        match self.kernels.get(passes) {
            Some(Known::Cheapest(kernel, cycles)) => {
                return (*cycles < to_beat).then(|| (kernel.clone(), *cycles));
            }
            Some(&Known::Beyond(cycles)) if to_beat <= cycles => return None,
            _ => {}
        }
        let mut cheapest = Cheapest { machine: self.machine, kernel: None, to_beat };
        match passes {
            [pass] => self.try_alone(pass, &mut cheapest),
            _ => self.try_fused(passes, &mut cheapest),
        }
        let Cheapest { kernel, to_beat: cycles, .. } = cheapest;
        let known = kernel.clone().map_or(Known::Beyond(cycles), |it| Known::Cheapest(it, cycles));
        self.kernels.insert(passes.to_vec(), known);
        Some((kernel?, cycles))
    }

    fn try_alone(&mut self, pass: &GpuPass, cheapest: &mut Cheapest) {
        let (machine, to_beat) = (self.machine, cheapest.running_cycles());
        let flow = Flow::through(&[pass], &machine.limits);
        let constraints = Constraints { to_beat, ..Constraints::none(1, flow) };
        if let Some((tiling, occupancy)) = self.tiler(pass).best(constraints) {
            cheapest.offer(vec![tiling], occupancy, Fusion::Alone);
        }
    }

    fn try_fused(&mut self, passes: &[GpuPass], cheapest: &mut Cheapest) {
        // One group's output could then land on another's unread input.
        let ends = [passes[0].operands[0].buffer, passes[passes.len() - 1].operands[1].buffer];
        let collides = self.problem.in_place
            && !self.problem.lines_coincide()
            && ends == [Buffer::Input, Buffer::Output];
        let groupings = || {
            let all = [128, 64].into_iter().filter_map(|bytes| Grouping::new(passes, bytes));
            all.filter(|grouping| !collides || grouping.groups() == 1)
        };
        let limits = &self.machine.limits;
        if Relay::may_pay(passes, limits)
            && let Some((relay, grouping)) =
                groupings().find_map(|it| Some((Relay::new(&it, limits)?, it)))
        {
            self.try_relays(&grouping, relay, cheapest);
        }
        let capacity = cluster_capacity(self.problem.precision, limits);
        if capacity > 0
            && let Some(held) = groupings().find(|grouping| grouping.points() <= capacity)
            && let Some(grouping) = held.clustered()
        {
            self.try_clusters(&grouping, cheapest);
        }
    }

    /// One for each block shape that fits.
    fn try_relays(&mut self, grouping: &Grouping, relay: Relay, cheapest: &mut Cheapest) {
        let (machine, passes) = (self.machine, &grouping.passes);
        let flow = relay.flow(passes.len(), &machine.rates);
        let least = |pass| BlockCost::ideal(pass, &machine.rates).least_spread(flow, machine);
        let least: Vec<f64> = passes.iter().map(least).collect();
        'shapes: for occupancy in OCCUPANCIES {
            let Occupancy { threads, resident } = occupancy;
            let mut spare = cheapest.running_cycles() - Relay::clearing_cycles(&machine.rates);
            let mut tilings = Vec::new();
            for (index, pass) in passes.iter().enumerate() {
                let constraints = Constraints {
                    threads: Some(threads),
                    resident: Some(resident),
                    to_beat: spare - least[index + 1..].iter().sum::<f64>(),
                    ..Constraints::none(relay.groups, flow)
                };
                let is_worth_it = least[index] < constraints.to_beat;
                let best = is_worth_it.then(|| self.tiler(pass).best(constraints)).flatten();
                let Some((tiling, _)) = best else { continue 'shapes };
                spare -= relay.pass_cycles(&tiling, resident, flow, machine);
                tilings.push(tiling);
            }
            let fusion = Fusion::Relay(relay.paced(&tilings, resident, &machine.limits));
            cheapest.offer(tilings, occupancy, fusion);
        }
    }

    /// One for each size of cluster and of block that fits.
    fn try_clusters(&mut self, grouping: &Grouping, cheapest: &mut Cheapest) {
        let (machine, passes, groups) = (self.machine, &grouping.passes, grouping.groups());
        let (free, points) =
            (Constraints::none(groups, Flow::through(passes, &machine.limits)), grouping.points());
        let ideals: Vec<_> =
            passes.iter().map(|pass| BlockCost::ideal(pass, &machine.rates)).collect();
        let mut tilers = vec![None; passes.len()];
        for blocks in grouping.cluster_sizes(&machine.limits) {
            let cluster = Cluster { groups, blocks };
            let may_win = |costs: &[BlockCost], cheapest: &Cheapest| {
                let cost = costs.iter().copied().fold(BlockCost::default(), BlockCost::then);
                cluster.may_beat(passes, cost, cheapest.running_cycles(), machine)
            };
            // Each pass's bound is made tighter in turn, for as long as the cluster may win.
            let share = 1.0 / (groups * blocks) as f64;
            let mut least: Vec<_> = ideals.iter().map(|ideal| ideal.times(share)).collect();
            let constraints = Constraints { tiles: Some(blocks), ..free };
            let tighten = |index: usize| {
                may_win(&least, cheapest).then_some(())?;
                let tiler = tilers[index].get_or_insert_with(|| self.tiler(&passes[index]));
                least[index] = tiler.least(constraints)?;
                Some(tiler.clone())
            };
            let Some(tilers) = (0..passes.len()).map(tighten).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let is_busy =
                |threads: &usize| POINTS_PER_THREAD.contains(&(points / (blocks * threads)));
            for threads in CLUSTER_THREADS.into_iter().filter(is_busy) {
                let mut costs = least.clone();
                let tile = |(index, tiler): (usize, &Rc<Tiler>)| {
                    may_win(&costs, cheapest).then_some(())?;
                    let best = tiler.best(Constraints { threads: Some(threads), ..constraints })?;
                    costs[index] = best.0.cost_among(groups * blocks);
                    Some(best)
                };
                let all = tilers.iter().enumerate().map(tile).collect::<Option<(_, Vec<_>)>>();
                if let Some((tilings, occupancies)) = all
                    && let Some(&occupancy) = occupancies.iter().min_by_key(|it| it.resident)
                {
                    cheapest.offer(tilings, occupancy, Fusion::Cluster(cluster));
                }
            }
        }
    }

    /// A kernel that other batch counts get too, if one is as good as this, to within the model's
    /// noise. It is the best for a lone transform, for a GPU that is just full, or for no end of them.
    pub fn shared_by_batches(&mut self, kernel: &GpuKernel) -> Option<GpuKernel> {
        let ([tiling], machine) = (&kernel.tilings[..], self.machine) else { return None };
        let (pass, limits) = (&tiling.pass, &machine.limits);
        let [Loop { label: Label::Batch, len: batch, .. }] = pass.loops[..] else { return None };
        let points: usize = pass.dfts.iter().map(|dft| dft.len).product();
        let filling = (limits.processors * FILLING_POINTS).div_ceil(points);
        let [lone, full, endless] = [(1, 0.0), (filling, 0.0), (filling << 12, 1.0)];
        let (tiler, to_beat) = (self.tiler(pass), kernel.cycles(machine) * NOISE + HIDDEN_CYCLES);
        let anchors = if batch <= filling { [lone, full] } else { [endless, full] };
        anchors.into_iter().find_map(|(units, memory_share)| {
            let free = Constraints::none(1, Flow { memory_share, start_cycles: 0.0 });
            let (tiling, occupancy) = tiler.best(Constraints { units: Some(units), ..free })?;
            let mut cheapest = Cheapest { machine, kernel: None, to_beat };
            cheapest.offer(vec![tiling], occupancy, Fusion::Alone);
            cheapest.kernel
        })
    }

    fn tiler(&mut self, pass: &GpuPass) -> Rc<Tiler<'a>> {
        if let Some(tiler) = self.tilers.get(pass) {
            return tiler.clone();
        }
        let tiler = Rc::new(Tiler::new(pass, self.machine));
        self.tilers.insert(pass.clone(), tiler.clone());
        tiler
    }
}

/// The best kernel that has been offered, if any beat the cycles that this began with.
struct Cheapest<'a> {
    machine: &'a Machine,
    kernel: Option<GpuKernel>,
    to_beat: f64,
}

impl Cheapest<'_> {
    /// What a better kernel may take, once it has been launched.
    fn running_cycles(&self) -> f64 {
        self.to_beat - self.machine.rates.launch_cycles
    }

    fn offer(&mut self, tilings: Vec<Tiling>, occupancy: Occupancy, fusion: Fusion) {
        let kernel = GpuKernel::new(tilings, occupancy, fusion, &self.machine.limits);
        let cycles = kernel.cycles(self.machine);
        if cycles < self.to_beat {
            (self.kernel, self.to_beat) = (Some(kernel), cycles);
        }
    }
}
