//! A program bound to devices and to MPI. Ranks make it together, and fail together.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::sync::Arc;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::array::RankBuffer;
use super::exchange::{Traffic, total_bytes};
use super::field::Fields;
use super::job::{Job, Share};
use super::mover::Mover;
use super::mpi::{self, Communicator};
use super::program::{Local, Phase, Pointer, RankProgram, Step};
use crate::device::{self, Device, Memory, Table, Tour, reserve};
use crate::error::Result;
use crate::fft::problem::Problem;
use crate::fft::{self, Request};
use crate::layers::{self, Layer};

pub struct DistributedPlan {
    pub(super) device: &'static dyn Device,
    pub(super) communicator: Option<Communicator>,
    bound: Bound,
    job: Job,
    /// For each value of `Execution::pointers` but 0, made when it is first run.
    with_pointers: Box<[OnceCell<Bound>; 3]>,
    /// Held by each execution, since they all use the same memory.
    pub(super) running: Mutex<()>,
    /// Its strides mean nothing on a side that has bricks.
    pub(super) problem: Problem,
}

pub(super) enum Action {
    Transform(Local, Box<fft::Plan>),
    Move(Mover),
    Trade(Traffic),
}

pub(super) struct Bound {
    pub actions: Vec<Action>,
    pub pointers: BTreeMap<RankBuffer, Pointer>,
    /// For each side, the entries of the caller's list that are behind its callback.
    pub called: [BTreeSet<RankBuffer>; 2],
    pub devices: BTreeSet<usize>,
    pub memory: BTreeMap<RankBuffer, Arc<dyn Table>>,
    /// Where messages wait, if MPI cannot reach the devices.
    pub pinned: Option<Arc<dyn Table>>,
    outline: Vec<Phase>,
    device_bytes: usize,
    pinned_bytes: usize,
}

impl DistributedPlan {
    /// A rank whose request is bad must call this too, so that the others learn of it.
    pub fn new(request: Result<Request>, fields: &Fields) -> Result<Self> {
        // With its own copy, a plan's messages cannot meet those of another.
        let communicator =
            fields.communicator.as_deref().map(Communicator::duplicate).transpose()?;
        let ranks = communicator.as_ref();
        let share = request.and_then(|request| {
            let device = device::current()?;
            Ok((Share::new(request, fields, device.count()?, device.selected()?)?, device))
        });
        let (share, device) = agree(ranks, share)?;
        share.compare(|terms| gather(ranks, terms))?;
        let job = share.join(|bricks| gather(ranks, bricks))?;

        let (problem, (with_pointers, running)) = (share.problem, Default::default());
        let bound = agree(ranks, Bound::new(job.clone(), &problem, ranks, device))?;
        let plan = Self { device, communicator, bound, job, with_pointers, running, problem };
        layers::write(Layer::Plan, || plan.to_string());
        Ok(plan)
    }

    /// For an execution with a callback by pointer on each of those sides. Ranks ask together.
    pub(super) fn bound(&self, sides: usize) -> Result<&Bound> {
        let Some(index) = sides.checked_sub(1) else { return Ok(&self.bound) };
        let ranks = self.communicator.as_ref();
        let bind = |problem| Bound::new(self.job.clone(), &problem, ranks, self.device);
        self.with_pointers[index]
            .get_or_try_init(|| agree(ranks, self.problem.with_pointers(sides).and_then(bind)))
    }
}

pub(super) fn agree<T>(ranks: Option<&Communicator>, outcome: Result<T>) -> Result<T> {
    match ranks {
        Some(ranks) => ranks.agree(outcome),
        None => outcome,
    }
}

fn gather<T: bytemuck::Pod>(ranks: Option<&Communicator>, ours: &[T]) -> Result<Vec<Vec<T>>> {
    ranks.map_or_else(|| Ok(vec![ours.into()]), |ranks| ranks.gather(ours))
}

impl Bound {
    fn new(
        job: Job,
        problem: &Problem,
        ranks: Option<&Communicator>,
        device: &'static dyn Device,
    ) -> Result<Self> {
        let job = job.with_callbacks(problem.callbacks.each_ref().map(Option::is_some));
        let rank = ranks.map_or(0, |ranks| ranks.rank);
        let called = [&job.input, &job.output].map(|arrays| {
            let ours = arrays.iter().filter(|array| array.is_called && array.place.rank == rank);
            ours.map(|array| array.start.buffer).collect()
        });
        let mut program = RankProgram::new(job, rank)?;
        let tour = Tour::new(device)?;
        let (mut actions, mut round_bytes) = (Vec::new(), 0);
        for step in std::mem::take(&mut program.steps) {
            actions.push(match step {
                Step::Transform(local) => {
                    let problem = local.problem_with(&problem.callbacks)?;
                    let plan = fft::Plan::new(problem, tour.visit(local.device)?)?;
                    program.reserve(local.work, plan.work_bytes());
                    Action::Transform(local, plan.into())
                }
                Step::Move(motion) => {
                    Action::Move(Mover::calling(motion, problem, tour.visit(motion.device)?)?)
                }
                Step::Trade(traffic) => {
                    let bytes = total_bytes(&traffic.sends) + total_bytes(&traffic.receives);
                    round_bytes = round_bytes.max(bytes);
                    Action::Trade(traffic)
                }
            });
        }

        let mut memory = BTreeMap::new();
        for (&buffer, &bytes) in &program.memory {
            if let (RankBuffer::Work { device, .. } | RankBuffer::Messages { device }, 1..) =
                (buffer, bytes)
            {
                memory.insert(buffer, reserve(tour.visit(device)?, Memory::Device, bytes)?);
            }
        }
        let is_staged = round_bytes > 0 && !mpi::reaches(device.kind())?;
        let pinned = is_staged.then(|| reserve(device, Memory::Pinned, round_bytes)).transpose()?;
        Ok(Self {
            actions,
            called,
            devices: program.pointers.values().map(|pointer| pointer.device).collect(),
            pointers: program.pointers,
            memory,
            pinned,
            outline: program.outline,
            device_bytes: program.memory.values().sum(),
            pinned_bytes: if is_staged { round_bytes } else { 0 },
        })
    }
}

impl Display for DistributedPlan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Bound { outline, device_bytes, pinned_bytes, .. } = &self.bound;
        self.problem.write_shape(f)?;
        writeln!(f, "scale factor: {}", self.problem.scale)?;
        if let Some(Communicator { rank, size, .. }) = &self.communicator {
            writeln!(f, "rank: {rank} of {size}")?;
        }
        writeln!(f, "own memory: {device_bytes} bytes on devices, {pinned_bytes} pinned")?;
        outline.iter().try_for_each(|phase| writeln!(f, "{phase}"))
    }
}
