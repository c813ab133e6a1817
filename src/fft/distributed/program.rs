//! The steps that one rank takes, and the memory that they need.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::iter::zip;

use super::array::{Address, Array, RankBuffer, Run};
use super::exchange::{Exchange, Round, Traffic, total_bytes};
use super::job::Job;
use super::motion::Motion;
use super::region::DIMS;
use super::route::route;
use super::storage::{StoredStop, stored};
use crate::error::{Error, Result};
use crate::fft::problem::{
    ArrayType, Callback, Description, Element, Layout, Precision, Problem, Request, Transform,
};

/// A transform on one device.
#[derive(Clone, Debug)]
pub struct Local {
    pub device: usize,
    pub problem: Problem,
    /// The buffer of each plane. The problem has the offsets.
    pub input: [Option<RankBuffer>; 2],
    pub output: [Option<RankBuffer>; 2],
    /// A problem has one batch, so any dimensions that do not merge with it are looped over.
    pub repeats: Vec<Run>,
    /// Whether each end is behind a callback.
    pub is_called: [bool; 2],
    /// Holds nothing while this runs.
    pub work: RankBuffer,
}

impl Local {
    /// How many bytes on from the first repeat the last one is, at each end.
    pub fn last_repeat(&self) -> [usize; 2] {
        let (from, to) = Run::offsets(&self.repeats, Run::iterations(&self.repeats) - 1);
        [from as usize, to as usize]
    }

    /// With the callbacks of the ends that have one. Their pointers cannot move from repeat to repeat,
    /// so the offsets do, and the problem has those of the last.
    pub fn problem_with(&self, callbacks: &[Option<Callback>; 2]) -> Result<Problem> {
        let mut problem = self.problem.clone();
        if self.is_called == [false; 2] {
            return Ok(problem);
        }
        for (side, bytes) in zip([&mut problem.input, &mut problem.output], self.last_repeat()) {
            let element = Element { precision: problem.precision, format: side.format };
            side.offsets[0] += bytes / element.bytes();
        }
        problem.with_callbacks(
            [0, 1].map(|end| callbacks[end].clone().filter(|_| self.is_called[end])),
        )
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    Transform(Local),
    Move(Motion),
    Trade(Traffic),
}

#[derive(Debug, Default)]
pub struct RankProgram {
    pub steps: Vec<Step>,
    /// The bytes of each of the plan's own buffers, before local transforms have asked for work.
    pub memory: BTreeMap<RankBuffer, usize>,
    /// The caller's pointers that this rank uses.
    pub pointers: BTreeMap<RankBuffer, Pointer>,
    pub outline: Vec<Phase>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub device: usize,
    pub alignment: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Transform { axes: Vec<usize>, parts: usize },
    Exchange { rounds: usize, to_ranks: usize, between_devices: usize },
}

impl RankProgram {
    pub fn new(job: Job, rank: usize) -> Result<Self> {
        let mut program = Self::default();
        for array in job.input.iter().chain(&job.output).filter(|array| array.place.rank == rank) {
            program.expect_pointers(array)?;
        }
        let (job, stops) = route(job);
        let stops = stored(&job, &stops);
        for (index, (stop, scale)) in zip(&stops, scales(&job, &stops)).enumerate() {
            if index > 0 {
                program.exchange(Exchange::new(&stops[index - 1].to, &stop.from, rank));
            }
            if stop.axes.is_empty() {
                continue;
            }
            for (from, to) in zip(&stop.from, &stop.to).filter(|(_, to)| to.place.rank == rank) {
                let work = RankBuffer::Work { device: to.place.device, turn: (index + 1) % 2 };
                program.transform(local(&job, &stop.axes, from, to, scale, work)?, [from, to]);
                if job.is_factored && index == 1 {
                    let (order, inverse) =
                        (job.shape[0] * job.shape[1], job.transform.is_inverse());
                    program.steps.push(Step::Move(Motion::twiddle(to, order, inverse)));
                }
            }
            let (axes, parts) = (stop.axes.clone(), stop.to.len());
            program.outline.push(Phase::Transform { axes, parts });
        }
        Ok(program)
    }

    fn expect_pointers(&mut self, array: &Array) -> Result<()> {
        let (device, alignment) = (array.place.device, array.element.bytes());
        for buffer in buffers(array).into_iter().flatten() {
            let pointer = self.pointers.entry(buffer).or_insert(Pointer { device, alignment });
            pointer.alignment = pointer.alignment.max(alignment);
            if pointer.device != device {
                let other = pointer.device;
                return Err(Error::Argument(format!(
                    "in place, {buffer} cannot be on both device {other} and device {device}"
                )));
            }
        }
        Ok(())
    }

    fn transform(&mut self, local: Local, arrays: [&Array; 2]) {
        for array in arrays {
            if let Address { buffer: buffer @ RankBuffer::Work { .. }, offset } = array.start {
                self.reserve(buffer, offset + array.bytes());
            }
        }
        self.steps.push(Step::Transform(local));
    }

    fn exchange(&mut self, Exchange { local, rounds }: Exchange) {
        let traffic = || rounds.iter().map(|round| &round.traffic);
        let peer_copies = traffic().flat_map(|traffic| &traffic.peer_copies);
        self.outline.push(Phase::Exchange {
            rounds: rounds.len(),
            to_ranks: traffic().map(|traffic| total_bytes(&traffic.sends)).sum(),
            between_devices: peer_copies.map(|[from, _]| from.bytes).sum(),
        });
        self.steps.extend(local.into_iter().map(Step::Move));
        for Round { packs, traffic, unpacks, used } in rounds {
            self.steps.extend(packs.into_iter().map(Step::Move));
            self.steps.push(Step::Trade(traffic));
            self.steps.extend(unpacks.into_iter().map(Step::Move));
            for (device, bytes) in used {
                self.reserve(RankBuffer::Messages { device }, bytes);
            }
        }
    }

    pub fn reserve(&mut self, buffer: RankBuffer, bytes: usize) {
        let size = self.memory.entry(buffer).or_default();
        *size = bytes.max(*size);
    }
}

/// The last transform scales. In half, the earlier ones each take a power of two that suits their
/// length, so that what lies between an input and an output that fit does not overflow.
fn scales(job: &Job, stops: &[StoredStop]) -> Vec<f64> {
    let digits = |stop: &StoredStop| {
        stop.axes.iter().map(|&axis| (job.shape[axis] as f64).log2()).sum::<f64>()
    };
    let exponent_per_digit = job.scale.abs().log2() / stops.iter().map(digits).sum::<f64>();
    let mut scales = vec![1.0; stops.len()];
    let last = stops.iter().rposition(|stop| !stop.axes.is_empty()).unwrap_or(0);
    if job.precision == Precision::Half && exponent_per_digit.is_finite() {
        for (scale, stop) in zip(&mut scales[..last], stops) {
            *scale = (exponent_per_digit * digits(stop)).round().exp2();
        }
    }
    scales[last] = job.scale / scales.iter().product::<f64>();
    scales
}

fn local(
    job: &Job,
    axes: &[usize],
    from: &Array,
    to: &Array,
    scale: f64,
    work: RankBuffer,
) -> Result<Local> {
    let mut repeats = Run::merged((0..DIMS).filter(|dim| !axes.contains(dim)), from, to);
    let longest = (0..repeats.len()).max_by_key(|&run| repeats[run].len);
    let batch = longest.map_or(Run::ONCE, |run| repeats.remove(run));

    let is_real = job.has_real(axes);
    let layout = |array: &Array, distance: isize| {
        let elements = |bytes: usize| bytes / array.element.bytes();
        Layout {
            array_type: Some(ArrayType::of(array.element.format, is_real)),
            offsets: [Some(array.start), array.imaginary]
                .map(|plane| plane.map_or(0, |plane| elements(plane.offset))),
            strides: axes.iter().map(|&axis| elements(array.strides[axis] as usize)).collect(),
            distance: Some(elements(distance as usize)),
        }
    };
    let (input, output) = (layout(from, batch.from), layout(to, batch.to));
    let request = Request {
        transform: match job.transform {
            Transform::RealForward if !is_real => Transform::ComplexForward,
            Transform::RealInverse if !is_real => Transform::ComplexInverse,
            same => same,
        },
        precision: job.precision,
        in_place: from.start.buffer == to.start.buffer,
        lengths: axes.iter().map(|&axis| job.shape[axis]).collect(),
        batch: batch.len,
        description: Description { input, output, scale, ..Description::default() },
    };
    let (device, problem) = (to.place.device, request.check()?);
    let (input, output, is_called) = (buffers(from), buffers(to), [from.is_called, to.is_called]);
    Ok(Local { device, problem, input, output, repeats, is_called, work })
}

fn buffers(array: &Array) -> [Option<RankBuffer>; 2] {
    [Some(array.start.buffer), array.imaginary.map(|plane| plane.buffer)]
}

impl Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Transform { axes, parts } => {
                write!(f, "transform axes {axes:?} of {parts} parts")
            }
            Self::Exchange { rounds, to_ranks, between_devices } => write!(
                f,
                "exchange in {rounds} rounds: {to_ranks} bytes to other ranks, \
                 {between_devices} between this rank's devices"
            ),
        }
    }
}
