//! One run of a distributed plan.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;
use std::ptr::null_mut;

use super::array::{Address, RankBuffer, Run};
use super::exchange::{Message, Traffic};
use super::mpi::Payload;
use super::plan::{Action, DistributedPlan, agree};
use super::program::{Local, Pointer};
use crate::device::{Kind, Stream, Tour};
use crate::error::{Error, Result};
use crate::fft::{self, Buffers, Execution, WorkBuffer};

impl DistributedPlan {
    /// Runs the transform after the work on the execution's stream, and waits for it. A rank whose
    /// `execution` is bad must call this too, so that the others learn of it.
    ///
    /// # Safety
    /// Each list is null or has a pointer for each of this rank's bricks. Those that are not null
    /// hold their bricks, and nothing else uses them meanwhile.
    pub unsafe fn execute(
        &self,
        input: *const *mut u8,
        output: *const *mut u8,
        execution: Result<Execution>,
    ) -> Result<()> {
        let _running = self.running.lock();
        let ranks = self.communicator.as_ref();
        // SAFETY: the caller's contract.
        let runner = execution.and_then(|execution| unsafe {
            if execution.pointers() != 0 {
                return Err(Error::Unsupported("a callback on a transform over bricks"));
            }
            let bases = self.bases(input, output)?;
            self.device.synchronize_stream(execution.stream)?;
            let is_host = matches!(self.device.kind(), Kind::Cpu | Kind::Emulated);
            let stream = if is_host { Stream::AT_ONCE } else { Stream::NULL };
            let runner = Runner { plan: self, bases, stream, tour: Tour::new(self.device)? };
            runner.wait().map(|()| runner)
        });
        let runner = agree(ranks, runner)?;
        // SAFETY: the caller's contract.
        agree(ranks, unsafe { runner.run() })
    }

    /// # Safety
    /// As for `execute`.
    unsafe fn bases(
        &self,
        input: *const *mut u8,
        output: *const *mut u8,
    ) -> Result<BTreeMap<RankBuffer, *mut u8>> {
        let own = self.bound.memory.iter();
        let mut bases: BTreeMap<_, _> =
            own.map(|(&buffer, memory)| (buffer, memory.address().cast_mut())).collect();
        let mut inputs = BTreeSet::new();
        for (&buffer, &Pointer { alignment, .. }) in &self.bound.pointers {
            let (list, index) = match buffer {
                RankBuffer::Input(index) => (input, index),
                RankBuffer::Output(index) => (output, index),
                _ => continue,
            };
            // SAFETY: the caller's contract.
            let base = if list.is_null() { null_mut() } else { unsafe { *list.add(index) } };
            let fault = match buffer {
                _ if base.is_null() => "is null",
                _ if self.device.kind() != Kind::Cpu && base.addr() % alignment != 0 => {
                    "is not aligned to one element"
                }
                RankBuffer::Output(_) if inputs.contains(&base) => {
                    "is an input's, but not in place"
                }
                _ => {
                    inputs.extend(matches!(buffer, RankBuffer::Input(_)).then_some(base));
                    bases.insert(buffer, base);
                    continue;
                }
            };
            return Err(Error::Argument(format!("{buffer} {fault}")));
        }
        Ok(bases)
    }
}

struct Runner<'a> {
    plan: &'a DistributedPlan,
    bases: BTreeMap<RankBuffer, *mut u8>,
    /// Each device's own. What the program has queued on blocking streams has been waited for.
    stream: Stream,
    tour: Tour,
}

#[expect(
    clippy::undocumented_unsafe_blocks,
    reason = "all of it rests on the contract of `DistributedPlan::execute`, and on the program"
)]
impl Runner<'_> {
    unsafe fn run(&self) -> Result<()> {
        let mut outcome = Ok(());
        for action in &self.plan.bound.actions {
            outcome = match action {
                // A rank that has failed still trades, since others are waiting for it to.
                Action::Trade(traffic) => outcome.and(unsafe { self.trade(traffic) }),
                _ if outcome.is_err() => outcome,
                Action::Transform(local, plan) => unsafe { self.transform(local, plan) },
                Action::Move(mover) => self.tour.visit(mover.motion.device).and_then(|_| unsafe {
                    mover.run(self.at(mover.motion.from), self.at(mover.motion.to), self.stream)
                }),
            };
        }
        outcome.and(self.wait())
    }

    fn at(&self, Address { buffer, offset }: Address) -> *mut u8 {
        self.bases[&buffer].wrapping_add(offset)
    }

    fn wait(&self) -> Result<()> {
        let mut devices = self.plan.bound.devices.iter();
        devices.try_for_each(|&ordinal| unsafe {
            self.tour.visit(ordinal)?.synchronize_stream(Stream::NULL)
        })
    }

    unsafe fn transform(&self, local: &Local, plan: &fft::Plan) -> Result<()> {
        self.tour.visit(local.device)?;
        let work = self.bases.get(&local.work);
        let work = work.map(|&start| WorkBuffer { start, bytes: plan.work_bytes() });
        let planes = |buffers: [Option<RankBuffer>; 2], offset| {
            buffers
                .map(|plane| plane.map_or(null_mut(), |it| self.bases[&it].wrapping_offset(offset)))
        };
        (0..Run::iterations(&local.repeats)).try_for_each(|iteration| {
            let (from, to) = Run::offsets(&local.repeats, iteration);
            let bases =
                Buffers { input: planes(local.input, from), output: planes(local.output, to) };
            unsafe {
                plan.execute(bases, Execution { stream: self.stream, work, ..Execution::DEFAULT })
            }
        })
    }

    unsafe fn trade(&self, Traffic { sends, receives, peer_copies }: &Traffic) -> Result<()> {
        let copy = |device, to, from: *mut u8, bytes| unsafe {
            self.tour.visit(device)?.copy(to, from, bytes, self.stream)
        };
        let mut pinned = self.plan.bound.pinned.as_ref().map(|memory| memory.address().cast_mut());
        let is_staged = pinned.is_some();
        let mut payload = |&Message { peer, span }: &Message| {
            let data = pinned.unwrap_or(self.at(span.start));
            pinned = pinned.map(|next| next.wrapping_add(span.bytes));
            Payload { peer, data, bytes: span.bytes }
        };
        let outgoing: Vec<_> = sends.iter().map(&mut payload).collect();
        let incoming: Vec<_> = receives.iter().map(&mut payload).collect();

        let depart = || {
            for (Message { span, .. }, payload) in zip(sends, &outgoing).filter(|_| is_staged) {
                copy(span.device, payload.data, self.at(span.start), span.bytes)?;
            }
            self.wait()?;
            peer_copies.iter().try_for_each(|[from, to]| {
                copy(to.device, self.at(to.start), self.at(from.start), to.bytes)
            })
        };
        let departed = depart();
        if let Some(ranks) = &self.plan.communicator {
            unsafe { ranks.trade(&incoming, &outgoing)? };
        }
        departed?;
        for (Message { span, .. }, payload) in zip(receives, &incoming).filter(|_| is_staged) {
            copy(span.device, self.at(span.start), payload.data, span.bytes)?;
        }
        self.wait()
    }
}
