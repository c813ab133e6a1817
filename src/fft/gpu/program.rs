//! What a GPU runs, as plain data: a list of kernels, each with the tilings of its passes.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::banks::SharedLayout;
use super::callees::Callee;
use super::cluster::Cluster;
use super::cost::{Flow, Occupancy};
use super::memory::padded_sum;
use super::pass::Location;
use super::rates::Machine;
use super::relay::Relay;
use super::tiling::{Tiling, shared_budget};
use super::traffic::Traffic;
use crate::device::Limits;
use crate::fft::problem::{Precision, Problem};
use crate::fft::schedule::{Buffer, End};

/// Near enough for every GPU.
const CYCLES_PER_MILLISECOND: f64 = 2e6;

/// How the passes of one kernel hand their data on.
#[derive(Clone, Copy, Debug)]
pub enum Fusion {
    /// There is only one.
    Alone,
    Relay(Relay),
    Cluster(Cluster),
}

/// One launch.
#[derive(Clone, Debug)]
pub struct GpuKernel {
    pub tilings: Vec<Tiling>,
    pub occupancy: Occupancy,
    pub fusion: Fusion,
    /// The callbacks that it calls.
    pub callees: Vec<Callee>,
    /// Whether it takes its tiles, or its groups, from the last to the first.
    pub descends: bool,
    /// The shared memory that a block can have.
    shared_budget: usize,
    is_beyond_l2: bool,
}

impl GpuKernel {
    pub fn new(
        tilings: Vec<Tiling>,
        occupancy: Occupancy,
        fusion: Fusion,
        limits: &Limits,
    ) -> Self {
        let shared_budget = shared_budget(occupancy.resident, limits);
        let is_beyond_l2 = Flow::through(&[&*tilings[0].pass], limits).is_beyond_l2();
        Self {
            tilings,
            occupancy,
            fusion,
            callees: Vec::new(),
            descends: true,
            shared_budget,
            is_beyond_l2,
        }
    }

    /// Whether its first pass reads memory in short runs, whose neighbours the next tiles read.
    pub fn reads_columns_from_memory(&self) -> bool {
        let Tiling { pass, stages, units, .. } = &self.tilings[0];
        self.is_beyond_l2 && Traffic::new(pass, stages, End::From).shares_fetches(*units)
    }

    /// What the cost model expects it to take.
    pub fn cycles(&self, machine: &Machine) -> f64 {
        let (tilings, resident) = (&self.tilings[..], self.occupancy.resident);
        let running = match self.fusion {
            Fusion::Alone => {
                let flow = Flow::through(&[&*tilings[0].pass], &machine.limits);
                tilings[0].cost_among(self.blocks()).cycles(self.blocks(), resident, flow, machine)
            }
            Fusion::Relay(relay) => relay.cycles(tilings, resident, machine),
            Fusion::Cluster(cluster) => cluster.cycles(tilings, resident, machine),
        };
        running + machine.rates.launch_cycles
    }

    pub fn relay(&self) -> Option<Relay> {
        if let Fusion::Relay(relay) = self.fusion { Some(relay) } else { None }
    }

    pub fn cluster_blocks(&self) -> usize {
        if let Fusion::Cluster(cluster) = self.fusion { cluster.blocks } else { 1 }
    }

    pub fn groups(&self) -> Option<usize> {
        match self.fusion {
            Fusion::Alone => None,
            Fusion::Relay(Relay { groups, .. }) | Fusion::Cluster(Cluster { groups, .. }) => {
                Some(groups)
            }
        }
    }

    pub fn blocks(&self) -> usize {
        match self.fusion {
            Fusion::Alone => self.tilings[0].tiles(1),
            Fusion::Relay(relay) => relay.blocks(&self.tilings),
            Fusion::Cluster(Cluster { groups, blocks }) => groups * blocks,
        }
    }

    /// Each pass's, and the bytes that a block needs. They have no bearing on the cost, and so are
    /// worked out only for a kernel that is used.
    pub fn shared_layouts(&self) -> (Vec<SharedLayout>, usize) {
        let layouts: Vec<_> = self
            .tilings
            .iter()
            .map(|tiling| SharedLayout::new(tiling, self.shared_budget))
            .collect();
        let mailbox = if self.relay().is_some() { size_of::<u32>() } else { 0 };
        let bytes = layouts.iter().map(|layout| layout.bytes).fold(mailbox, usize::max);
        (layouts, bytes)
    }

    fn uses(&self, buffer: Buffer) -> bool {
        self.tilings
            .iter()
            .flat_map(|tiling| tiling.pass.operands)
            .any(|operand| operand.buffer == buffer)
    }
}

#[derive(Clone, Debug)]
pub struct GpuProgram {
    pub kernels: Vec<GpuKernel>,
    /// The bytes of `Buffer::Work`, of `Buffer::Padded` and of the relays' counters.
    pub work_parts: [usize; 3],
    /// What the first two would be if no passes were fused.
    pub unfused_parts: [usize; 2],
}

impl GpuProgram {
    /// `reals` is what the schedule asks of `Buffer::Work` and `Buffer::Padded`. A cluster may need
    /// none of it, and a relay that has one of them to itself only a ring.
    pub fn new(mut kernels: Vec<GpuKernel>, reals: [usize; 2]) -> Self {
        // Each starts where the one before it ended, on what is still in L2. A caller's own kernels
        // nearly always ascend, so the first descends.
        kernels.iter_mut().skip(1).step_by(2).for_each(|kernel| kernel.descends = false);
        let real_bytes = kernels[0].tilings[0].pass.precision().bytes();
        let mut bytes_of = |buffer: Buffer, reals: usize| {
            let mut tilings = kernels.iter().flat_map(|kernel| &kernel.tilings);
            let is_written = tilings.any(|tiling| tiling.pass.writes_to(buffer));
            let users = kernels.iter_mut().filter(|kernel| kernel.uses(buffer));
            let ring = match users.exactly_one() {
                Ok(GpuKernel { fusion: Fusion::Relay(relay), tilings, .. }) => {
                    relay.use_ring(tilings, buffer, reals)
                }
                _ => None,
            };
            usize::from(is_written) * ring.unwrap_or(reals) * real_bytes
        };
        let [work, padded] = [bytes_of(Buffer::Work, reals[0]), bytes_of(Buffer::Padded, reals[1])];
        let counters =
            kernels.iter().filter_map(|kernel| Some(kernel.relay()?.counters() * size_of::<u32>()));
        let work_parts = [work, padded, counters.max().unwrap_or(0)];
        Self { kernels, work_parts, unfused_parts: reals.map(|reals| reals * real_bytes) }
    }

    /// Tells the first kernel of the problem's load callback, and the last of its store callback.
    pub fn calling(mut self, problem: &Problem) -> Self {
        for (index, end) in [(0, End::From), (self.kernels.len() - 1, End::To)] {
            self.kernels[index].callees.extend(Callee::of(problem, end));
        }
        self
    }

    pub fn work_bytes(&self) -> usize {
        padded_sum(self.work_parts)
    }

    /// One for each pass.
    pub fn tilings(&self) -> impl Iterator<Item = &Tiling> {
        self.kernels.iter().flat_map(|kernel| &kernel.tilings)
    }

    /// That of its arithmetic.
    pub fn precision(&self) -> Precision {
        self.kernels[0].tilings[0].pass.precision()
    }

    /// That of the caller's data.
    pub fn narrowest_precision(&self) -> Precision {
        let stored = self.tilings().flat_map(|tiling| tiling.pass.operands);
        let narrow = stored.map(|operand| operand.precision).find(|each| each.is_narrow());
        narrow.unwrap_or(self.precision())
    }

    /// Roughly what its specialised kernels take.
    pub fn milliseconds(&self, limits: &Limits) -> f64 {
        let machine = Machine::new(limits);
        self.kernels.iter().map(|kernel| kernel.cycles(&machine)).sum::<f64>()
            / CYCLES_PER_MILLISECOND
    }
}

impl Display for GpuProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, kernel) in self.kernels.iter().enumerate() {
            let Occupancy { threads, resident } = kernel.occupancy;
            let (blocks, (_, shared)) = (kernel.blocks(), kernel.shared_layouts());
            write!(
                f,
                "kernel {index}: {blocks} blocks of {threads} threads, {resident} resident, {shared} shared bytes"
            )?;
            match kernel.fusion {
                Fusion::Alone => writeln!(f)?,
                Fusion::Relay(Relay { groups, lag, .. }) => {
                    writeln!(f, ", {groups} groups relayed {lag} apart")?
                }
                Fusion::Cluster(Cluster { blocks, .. }) => {
                    writeln!(f, ", in clusters of {blocks}")?
                }
            }
            kernel.tilings.iter().try_for_each(|tiling| writeln!(f, "  {tiling}"))?;
        }
        Ok(())
    }
}

impl Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [from, to] = [0, 1].map(|end| match self.pass.locations[end] {
            Location::Global => format!("{:?}", self.pass.operands[end].buffer).to_lowercase(),
            Location::Local { .. } => "tile".into(),
            Location::Remote => "cluster".into(),
        });
        let lens: Vec<usize> = self.pass.dfts.iter().map(|dft| dft.len).collect();
        let radices: Vec<usize> = self.stages.iter().map(|stage| stage.radix).collect();
        write!(
            f,
            "{from} to {to}: lengths {lens:?}, radices {radices:?}, {} to a tile",
            self.units
        )?;
        if self.stages.is_split { write!(f, ", split") } else { Ok(()) }
    }
}
