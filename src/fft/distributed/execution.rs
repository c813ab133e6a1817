//! One run of a distributed plan.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;
use std::ptr::null_mut;

use super::array::{Address, RankBuffer, Run};
use super::exchange::{Message, Traffic};
use super::hooks::HookLists;
use super::mpi::Payload;
use super::plan::{Action, Bound, DistributedPlan, agree};
use super::program::{Local, Pointer};
use crate::device::{Kind, Stream, Tour};
use crate::error::{Error, Result};
use crate::fft::{self, Buffers, Execution, Hook, WorkBuffer};

impl DistributedPlan {
    /// Runs the transform after the work on the execution's stream, and waits for it. A rank whose
    /// `execution` is bad must call this too, so that the others learn of it.
    ///
    /// # Safety
    /// Each list is null or has a pointer for each of this rank's bricks. Those that are not null
    /// hold their bricks, and nothing else uses them meanwhile. Borrowed hooks are still there.
    pub unsafe fn execute(
        &self,
        input: *const *mut u8,
        output: *const *mut u8,
        execution: Result<(Execution, [HookLists; 2])>,
    ) -> Result<()> {
        let _running = self.running.lock();
        let ranks = self.communicator.as_ref();
        // A rank that has no bricks need not give a pointer.
        let own = execution.as_ref().map_or(0, |(execution, _)| execution.pointers());
        let pointers =
            ranks.map_or(Ok(own), |it| it.least(-(own as i32)).map(|it| -it as usize))?;
        let bound = self.bound(pointers)?;
        // SAFETY: the caller's contract.
        let runner = execution.and_then(|(execution, lists)| unsafe {
            if own & !pointers != 0 {
                return Err(Error::Argument("the ranks have callbacks on different sides".into()));
            }
            let hooks = [0, 1].map(|side| {
                let is_pointer = pointers >> side & 1 != 0;
                hooks(&bound.called[side], execution.hooks[side], &lists[side], is_pointer)
            });
            let [loads, stores] = hooks;
            let (hooks, bases) = ([loads?, stores?], self.bases(bound, input, output)?);
            self.device.synchronize_stream(execution.stream)?;
            let is_host = matches!(self.device.kind(), Kind::Cpu | Kind::Emulated);
            let stream = if is_host { Stream::AT_ONCE } else { Stream::NULL };
            let runner =
                Runner { plan: self, bound, bases, hooks, stream, tour: Tour::new(self.device)? };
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
        bound: &Bound,
        input: *const *mut u8,
        output: *const *mut u8,
    ) -> Result<BTreeMap<RankBuffer, *mut u8>> {
        let own = bound.memory.iter();
        let mut bases: BTreeMap<_, _> =
            own.map(|(&buffer, memory)| (buffer, memory.address().cast_mut())).collect();
        let mut inputs = BTreeSet::new();
        for (&buffer, &Pointer { alignment, .. }) in &bound.pointers {
            let (list, index) = match buffer {
                RankBuffer::Input(index) => (input, index),
                RankBuffer::Output(index) => (output, index),
                _ => continue,
            };
            // SAFETY: the caller's contract.
            let base = if list.is_null() { null_mut() } else { unsafe { *list.add(index) } };
            // In place, one side may have a callback and the other not.
            let sides = match buffer {
                _ if self.problem.in_place => 0..2,
                RankBuffer::Input(_) => 0..1,
                _ => 1..2,
            };
            if bound.called[sides].iter().all(|called| called.contains(&buffer)) {
                bases.insert(buffer, base);
                continue;
            }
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

/// For each brick of one side.
///
/// # Safety
/// As for `DistributedPlan::execute`.
unsafe fn hooks(
    bricks: &BTreeSet<RankBuffer>,
    first: Hook,
    lists: &HookLists,
    is_pointer: bool,
) -> Result<BTreeMap<RankBuffer, Hook>> {
    let of_brick = |&buffer: &RankBuffer| {
        let (RankBuffer::Input(brick) | RankBuffer::Output(brick)) = buffer else {
            return Err(Error::Internal(format!("{buffer} has a callback")));
        };
        // SAFETY: the caller's contract.
        let hook = unsafe { lists.of_brick(brick, first)? };
        match is_pointer && hook.function.is_null() {
            true => Err(Error::Argument(format!("the callback for {buffer} is null"))),
            false => Ok((buffer, hook)),
        }
    };
    bricks.iter().map(of_brick).collect()
}

struct Runner<'a> {
    plan: &'a DistributedPlan,
    bound: &'a Bound,
    /// The loads', and the stores'.
    hooks: [BTreeMap<RankBuffer, Hook>; 2],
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
        for action in &self.bound.actions {
            outcome = match action {
                // A rank that has failed still trades, since others are waiting for it to.
                Action::Trade(traffic) => outcome.and(unsafe { self.trade(traffic) }),
                _ if outcome.is_err() => outcome,
                Action::Transform(local, plan) => unsafe { self.transform(local, plan) },
                Action::Move(mover) => self.tour.visit(mover.motion.device).and_then(|_| unsafe {
                    let ends = [mover.motion.from, mover.motion.to];
                    let hooks = self.hooks(ends.map(|end| Some(end.buffer)));
                    let [from, to] = ends.map(|end| self.at(end));
                    mover.run_calling(
                        from,
                        to,
                        ends.map(|end| self.bases[&end.buffer]),
                        hooks,
                        self.stream,
                    )
                }),
            };
        }
        outcome.and(self.wait())
    }

    fn at(&self, Address { buffer, offset }: Address) -> *mut u8 {
        self.bases[&buffer].wrapping_add(offset)
    }

    fn hooks(&self, ends: [Option<RankBuffer>; 2]) -> [Hook; 2] {
        [0, 1].map(|end| *ends[end].and_then(|it| self.hooks[end].get(&it)).unwrap_or(&Hook::NONE))
    }

    fn wait(&self) -> Result<()> {
        let mut devices = self.bound.devices.iter();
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
        let hooks = self.hooks([local.input[0], local.output[0]]);
        let execution = Execution { stream: self.stream, work, hooks };
        let sides = |from, to| Buffers {
            input: planes(local.input, from),
            output: planes(local.output, to),
        };
        (0..Run::iterations(&local.repeats)).try_for_each(|iteration| {
            let (from, to) = Run::offsets(&local.repeats, iteration);
            if local.is_called == [false; 2] {
                return unsafe { plan.execute(sides(from, to), execution) };
            }
            let [last_from, last_to] = local.last_repeat();
            let earlier = [last_from - from as usize, last_to - to as usize];
            unsafe { plan.submit_with_callbacks(sides(0, 0), earlier, execution) }
        })
    }

    unsafe fn trade(&self, Traffic { sends, receives, peer_copies }: &Traffic) -> Result<()> {
        let copy = |device, to, from: *mut u8, bytes| unsafe {
            self.tour.visit(device)?.copy(to, from, bytes, self.stream)
        };
        let mut pinned = self.bound.pinned.as_ref().map(|memory| memory.address().cast_mut());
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
