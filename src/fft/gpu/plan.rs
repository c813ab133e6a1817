//! A GPU plan is plain data, and a function of the problem and the device's limits alone.

use std::fmt::{self, Display};

use super::banks::{Padding, lay_out};
use super::cost::Occupancy;
use super::relay::Relay;
use super::stages::Program;
use super::sweep::{Buffer, Sweep};
use super::tiling::{Tiling, shared_budget};
use crate::device::Limits;

/// Enough for any vector load, and for runs to start where cache lines do.
pub const WORK_ALIGNMENT: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub sweep: Sweep,
    pub program: Program,
    /// In each tile.
    pub units: usize,
    pub paddings: Vec<Padding>,
    pub shared_bytes: usize,
}

impl Pass {
    pub fn new(sweep: Sweep, tiling: Tiling, limits: &Limits) -> Self {
        let Tiling { program, units, occupancy } = tiling;
        let budget = shared_budget(occupancy.resident, limits);
        let (paddings, shared_bytes) = lay_out(&program, units, sweep.point_bytes(), budget);
        Self { sweep, program, units, paddings, shared_bytes }
    }
}

/// One launch: a single pass, or several in a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelPlan {
    pub passes: Vec<Pass>,
    pub occupancy: Occupancy,
    pub relay: Option<Relay>,
}

impl KernelPlan {
    pub fn groups(&self) -> usize {
        self.relay.map_or(1, |relay| relay.groups)
    }

    pub fn blocks(&self) -> usize {
        let tiles = |pass: &Pass| (pass.sweep.units() / self.groups()).div_ceil(pass.units);
        let steps =
            self.relay.map_or(1, |relay| relay.groups + relay.lag * (self.passes.len() - 1));
        steps * self.passes.iter().map(tiles).sum::<usize>()
    }

    pub fn shared_bytes(&self) -> usize {
        let mailbox = if self.relay.is_some() { size_of::<u32>() } else { 0 };
        self.passes.iter().map(|pass| pass.shared_bytes).fold(mailbox, usize::max)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub kernels: Vec<KernelPlan>,
    /// The bytes of `Buffer::Work`, of `Buffer::Padded` and of the relays' counters.
    pub work_parts: [usize; 3],
}

impl Plan {
    /// With room to align each part, wherever the caller's buffer starts.
    pub fn work_bytes(&self) -> usize {
        self.work_parts.iter().filter(|&&bytes| bytes > 0).map(|bytes| bytes + WORK_ALIGNMENT).sum()
    }
}

impl Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, kernel) in self.kernels.iter().enumerate() {
            let Occupancy { threads, resident } = kernel.occupancy;
            let (blocks, shared) = (kernel.blocks(), kernel.shared_bytes());
            write!(
                f,
                "kernel {index}: {blocks} blocks of {threads} threads, {resident} resident, {shared} shared bytes"
            )?;
            match kernel.relay {
                Some(Relay { groups, lag, .. }) => {
                    writeln!(f, ", {groups} groups relayed {lag} apart")?
                }
                None => writeln!(f)?,
            }
            kernel.passes.iter().try_for_each(|pass| writeln!(f, "  {pass}"))?;
        }
        Ok(())
    }
}

impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |buffer: Buffer| format!("{buffer:?}").to_lowercase();
        let [from, to] = self.sweep.ports.map(|port| name(port.buffer));
        let lens: Vec<usize> = self.sweep.legs.iter().map(|leg| leg.len).collect();
        let radices: Vec<usize> = self.program.stages.iter().map(|stage| stage.radix).collect();
        write!(f, "{from} to {to}: lengths {lens:?}, radices {radices:?}, {} to a tile", self.units)
    }
}
