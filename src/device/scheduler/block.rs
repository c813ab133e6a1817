//! Runs blocks on the calling thread, one after another.
//!
//! The first thread of a block that has to wait is its leader. It stays on the host's stack, and
//! from inside its wait it resumes the fibers of the others until its own turn comes again.

use std::cell::{Cell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::ptr::null;

use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::stack::{self, Stack};
use super::turns::{Meeting, Offer, Turns};
use super::{Checks, Program, Shape, coordinates, volume};
use crate::error::{Error, Result};

type Index = [u32; 3];

/// Runs one thread of the `anyroc::Block` at `block`.
pub type RunThread =
    unsafe extern "C" fn(arguments: *const c_void, block: *const c_void, thread: *const u32);
/// Runs the threads of a block in order, and stops after one that has waited.
pub type RunBlock = unsafe extern "C" fn(arguments: *const c_void, block: *const c_void);

/// Up to `values`, this is `anyroc::Block` of `hip/detail/cpu/threads.h`. Programs are compiled
/// against that layout, so it can only grow.
#[repr(C)]
struct Block {
    index: Cell<Index>,
    size: Index,
    grid_size: Index,
    /// Not zero once a thread has waited.
    has_fibers: Cell<u32>,
    shared: *mut u8,
    barrier: extern "C" fn(&Block, &Index, line: c_int, vote: c_int) -> u32,
    exchange: extern "C" fn(&Block, &Index, line: c_int, mask: u64, value: u64) -> Meeting,
    values: Cell<*const u64>,

    program: Program,
    arguments: *const c_void,
    checks: Checks,
    /// The running fiber's, or null while the leader runs.
    yielder: Cell<*const Yielder<(), Stop>>,
    leader: Cell<Option<usize>>,
    failure: Cell<Option<Error>>,
    turns: UnsafeCell<Turns>,
    fibers: UnsafeCell<Fibers>,
}

/// The source line of a barrier or an exchange, or `RETURNED`.
type Stop = c_int;
const RETURNED: Stop = -1;

#[derive(Default)]
struct Fibers {
    /// Each plays the same thread of one block after another.
    by_thread: Vec<Coroutine<(), Stop, (), Stack>>,
    spare_stacks: Option<Vec<Stack>>,
}

pub struct Worker(Box<Block>);

impl Worker {
    pub fn new(
        program: &Program,
        shape: &Shape,
        shared: *mut u8,
        arguments: *const c_void,
        checks: Checks,
    ) -> Self {
        Self(Box::new(Block {
            index: Cell::default(),
            size: shape.block,
            grid_size: shape.grid,
            has_fibers: Cell::new(0),
            shared,
            barrier,
            exchange,
            values: Cell::new(null()),
            program: *program,
            arguments,
            checks,
            yielder: Cell::new(null()),
            leader: Cell::new(None),
            failure: Cell::new(None),
            turns: Turns::new(program.warp_lanes).into(),
            fibers: UnsafeCell::default(),
        }))
    }

    /// # Safety
    /// The program is loaded and its arguments are valid. No earlier block has failed.
    pub unsafe fn run(&mut self, index: usize) -> Result<()> {
        let block = &*self.0;
        block.index.set(coordinates(index, block.grid_size));
        block.has_fibers.set(0);
        match block.program.run_block.filter(|_| block.checks == Checks::None) {
            Some(run_block) => {
                // SAFETY: the caller's contract.
                unsafe { run_block(block.arguments, (&raw const *block).cast()) };
                if block.leader.take().is_none() {
                    return Ok(());
                }
                block.turns(Turns::retire);
                block.failure.take().map_or(Ok(()), Err)?;
            }
            // A missing barrier goes unseen if the writer always happens to run before the reader.
            None => block.start_fibers(0, block.checks != Checks::None && index % 2 == 1)?,
        }
        if block.checks == Checks::Barriers {
            return block
                .drive_in_step()
                .map_err(|at| Error::Kernel(format!("block {index}: {at}")));
        }
        block.drive();
        Ok(())
    }
}

impl Block {
    #[inline]
    fn turns<T>(&self, action: impl FnOnce(&mut Turns) -> T) -> T {
        // SAFETY: the block keeps to one host thread, and no action switches to another fiber.
        action(unsafe { &mut *self.turns.get() })
    }

    /// From here on, the threads from `first` take turns.
    fn start_fibers(&self, first: usize, backwards: bool) -> Result<()> {
        let threads = volume(self.size);
        self.has_fibers.set(1);
        // SAFETY: no fiber is running.
        let Fibers { by_thread, spare_stacks } = unsafe { &mut *self.fibers.get() };
        let stacks = spare_stacks.get_or_insert_with(stack::take_set);
        for thread in by_thread.len()..threads {
            let stack = stacks.pop().map_or_else(Stack::new, Ok)?;
            let (block, index) = (&raw const *self, coordinates(thread, self.size));
            // SAFETY: the block is boxed and owns the fiber, and `Worker::run` has the contract.
            let body = move |yielder: &_, ()| unsafe { (*block).play(&index, yielder) };
            by_thread.push(Coroutine::with_stack(stack, body));
        }
        self.turns(|turns| turns.start(first, threads, backwards));
        Ok(())
    }

    unsafe fn play(&self, thread: &Index, yielder: &Yielder<(), Stop>) {
        let block = (&raw const *self).cast();
        loop {
            self.yielder.set(yielder);
            // SAFETY: the contract of `Worker::run`.
            unsafe { (self.program.run_thread)(self.arguments, block, thread.as_ptr()) };
            self.turns(Turns::retire);
            yielder.suspend(RETURNED);
        }
    }

    #[inline]
    fn resume(&self, thread: usize) -> Stop {
        // SAFETY: only the host's stack touches the fibers.
        let fibers = unsafe { &mut *self.fibers.get() };
        match fibers.by_thread[thread].resume(()) {
            CoroutineResult::Yield(stop) => stop,
            CoroutineResult::Return(()) => RETURNED,
        }
    }

    /// Runs fibers until the leader's turn, or the end of the block.
    fn drive(&self) {
        let leader = self.leader.get();
        while let Some(thread) = self.turns(Turns::next).filter(|&next| Some(next) != leader) {
            self.resume(thread);
        }
        self.yielder.set(null());
    }

    /// Runs a block that has no leader and no exchanges, in rounds that must all stop alike.
    fn drive_in_step(&self) -> std::result::Result<(), String> {
        let describe = |(thread, stop)| match stop {
            RETURNED => format!("thread {thread} has returned"),
            line => format!("thread {thread} is at the barrier on line {line}"),
        };
        let mut stops = std::iter::from_fn(|| self.turns(Turns::next)).map(|t| (t, self.resume(t)));
        while let Some(first) = stops.next() {
            let mut round = stops.by_ref().take(volume(self.size) - 1);
            if let Some(other) = round.find(|&(_, stop)| stop != first.1) {
                return Err(format!("{}, but {}", describe(first), describe(other)));
            }
        }
        Ok(())
    }

    /// Notes what the running thread waits for, and returns at its next turn.
    #[inline]
    fn wait(&self, thread: &Index, line: c_int, note: impl FnOnce(&mut Turns)) {
        if self.has_fibers.get() == 0 {
            self.lead(thread);
        }
        self.turns(note);
        let yielder = self.yielder.get();
        // SAFETY: one that is not null belongs to the running fiber.
        match unsafe { yielder.as_ref() } {
            Some(fiber) => {
                fiber.suspend(line);
                self.yielder.set(yielder);
            }
            None => self.drive(),
        }
    }

    #[cold]
    fn lead(&self, &[x, y, z]: &Index) {
        let leader = (x + self.size[0] * (y + self.size[1] * z)) as usize;
        self.leader.set(Some(leader));
        if let Err(error) = self.start_fibers(leader, false) {
            // The kernel cannot be unwound, so the leader finishes alone.
            self.failure.set(Some(error));
            self.turns(|turns| turns.start(leader, leader + 1, false));
        }
        self.turns(Turns::next);
    }
}

extern "C" fn barrier(block: &Block, thread: &Index, line: c_int, vote: c_int) -> u32 {
    block.wait(thread, line, |turns| turns.vote(vote != 0));
    block.turns(|turns| turns.tally)
}

extern "C" fn exchange(
    block: &Block,
    thread: &Index,
    line: c_int,
    mask: u64,
    value: u64,
) -> Meeting {
    block.wait(thread, line, |turns| turns.offer(Offer { value, mask, line }));
    block.turns(|turns| {
        block.values.set(turns.values.as_ptr());
        turns.meeting
    })
}

impl Drop for Fibers {
    fn drop(&mut self) {
        let Some(mut stacks) = self.spare_stacks.take() else { return };
        stacks.extend(self.by_thread.drain(..).rev().map(|mut fiber| {
            // SAFETY: `play` has nothing to drop, and only a faulty kernel is left halfway.
            unsafe { fiber.force_reset() };
            fiber.into_stack()
        }));
        stack::give_back(stacks);
    }
}
