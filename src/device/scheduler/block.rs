//! Runs blocks on the calling thread, one after another.
//!
//! The first thread of a block that has to wait stays on the host's stack, and each thread after it
//! gets a stack of its own. A thread that stops switches to the one whose turn is next.

use std::cell::{Cell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::ptr::null;

use super::arrays::Owner;
use super::context::{Context, switch};
use super::launch::{Checks, Program, Shape, coordinates, volume};
use super::offer::{Meeting, Offer};
use super::shared::SharedMemory;
use super::stack::Stacks;
use super::turns::{Epoch, Turns};
use crate::error::{Error, Result};

type Index = [u32; 3];

/// `anyroc::Introduction` of `hip/detail/cpu/threads.h`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Introduction {
    /// The start and the size of each of the header's own thread-local variables.
    pub variables: [[usize; 2]; 6],
    pub is_rewritten: bool,
}

pub trait Observer {
    /// Comes once, before the kernel starts, and never from version 1 of the header.
    fn introduce(&self, introduction: &Introduction);
    /// A fiber is about to run.
    fn begin_turn(&self, thread: usize, epoch: Epoch);
    /// The thread waits on this line.
    fn end_turn(&self, _thread: usize, _line: c_int) {}
}

/// Up to `introduce`, this is `anyroc::Block` of `hip/detail/cpu/threads.h`. Programs are compiled
/// against that layout, so it can only grow.
#[repr(C)]
pub struct Block<'a> {
    index: Cell<Index>,
    size: Index,
    grid_size: Index,
    /// Not zero once a thread has waited.
    has_fibers: Cell<u32>,
    shared: *mut u8,
    barrier: extern "C" fn(&Block, &Index, line: c_int, vote: c_int) -> u32,
    exchange_of_version_1: extern "C" fn(&Block, &Index, c_int, u64, u64) -> Meeting,
    values: Cell<*const u64>,
    exchange: extern "C" fn(&Block, &Index) -> Meeting,
    offer: Cell<Offer>,
    shared_array: extern "C" fn(&Block, bytes: usize) -> *mut u8,
    introduce: Cell<Option<extern "C" fn(&Block, &Introduction)>>,

    program: Program,
    arguments: *const c_void,
    checks: Checks,
    observer: Cell<Option<&'a dyn Observer>>,
    fibers: UnsafeCell<Fibers>,
}

struct Fibers {
    turns: Turns,
    /// By thread.
    indices: Vec<Index>,
    contexts: Vec<Context>,
    stacks: Stacks,
    /// Where `Block::run` waits for the block's end.
    home: Context,
    round: Round,
    failure: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
enum Stop {
    #[error("is at the barrier on line {0}")]
    Waiting(c_int),
    #[error("has returned")]
    End,
}

/// Under `Checks::Barriers` each thread runs once in a round, and all must stop as the first did.
#[derive(Default)]
struct Round {
    first: Option<(usize, Stop)>,
    stopped: usize,
}

impl<'a> Block<'a> {
    pub fn new(
        program: &Program,
        shape: &Shape,
        shared: &'a SharedMemory,
        arguments: *const c_void,
        checks: Checks,
    ) -> Self {
        let fibers = Fibers {
            turns: Turns::new(program.warp_lanes),
            indices: Vec::new(),
            contexts: Vec::new(),
            stacks: Stacks::default(),
            home: Context::default(),
            round: Round::default(),
            failure: None,
        };
        Self {
            index: Cell::default(),
            size: shape.block,
            grid_size: shape.grid,
            has_fibers: Cell::new(0),
            shared: shared.start,
            barrier,
            exchange_of_version_1,
            values: Cell::new(null()),
            exchange,
            offer: Cell::new(Offer::NONE),
            shared_array,
            introduce: Cell::new(None),
            program: *program,
            arguments,
            checks,
            observer: Cell::new(None),
            fibers: fibers.into(),
        }
    }

    pub fn observe(&self, observer: Option<&'a dyn Observer>) {
        self.observer.set(observer);
        self.introduce.set(observer.map(|_| introduce as _));
    }

    /// Gets now what `run` would take locks for.
    pub fn prepare(&self) -> Result<()> {
        self.start_fibers(0, false)
    }

    /// Runs as the `index`th block of the grid.
    ///
    /// # Safety
    /// The program is loaded and its arguments are valid.
    pub unsafe fn run(&self, index: usize) -> Result<()> {
        self.index.set(coordinates(index, self.grid_size));
        self.has_fibers.set(0);
        match self.program.run_block.filter(|_| self.checks == Checks::None) {
            Some(run_block) => {
                // SAFETY: the caller's contract.
                unsafe { run_block(self.arguments, self.opaque()) };
                if self.has_fibers.get() == 0 {
                    return Ok(());
                }
                self.fibers(|fibers| fibers.turns.retire());
            }
            // A missing barrier goes unseen if the writer always happens to run before the reader.
            None => self.start_fibers(0, self.checks != Checks::None && index % 2 == 1)?,
        }
        self.pass(self.fibers(|fibers| &raw mut fibers.home));
        let failure = self.fibers(|Fibers { failure, turns, .. }| {
            failure.take().or_else(|| turns.doubtful_line.map(doubt))
        });
        failure.map_or(Ok(()), Err)
    }

    fn opaque(&self) -> *const c_void {
        (&raw const *self).cast()
    }

    #[inline(always)]
    fn fibers<T>(&self, action: impl FnOnce(&mut Fibers) -> T) -> T {
        // SAFETY: the block keeps to one host thread, and no action switches to another fiber.
        action(unsafe { &mut *self.fibers.get() })
    }

    /// From here on, the threads from `first` take turns.
    fn start_fibers(&self, first: usize, backwards: bool) -> Result<()> {
        let threads = volume(self.size);
        self.has_fibers.set(1);
        self.fibers(|Fibers { turns, indices, contexts, stacks, .. }| {
            indices.extend((indices.len()..threads).map(|thread| coordinates(thread, self.size)));
            contexts.resize(threads, Context::default());
            for (context, stack) in contexts.iter_mut().zip(stacks.at_least(threads)?) {
                *context = Context::starting(stack, play);
            }
            turns.start(first, threads, backwards);
            Ok(())
        })
    }

    /// The running thread is the first of its block to wait.
    #[cold]
    fn lead(&self, &[x, y, z]: &Index) {
        let leader = (x + self.size[0] * (y + self.size[1] * z)) as usize;
        let failure = self.start_fibers(leader, false).err();
        self.fibers(|fibers| {
            if failure.is_some() {
                // The kernel cannot be unwound, so this thread finishes alone.
                fibers.turns.start(leader, leader + 1, false);
            }
            (fibers.failure, fibers.turns.leader) = (failure, Some(leader));
            fibers.turns.next();
        });
    }

    /// Notes why the running thread stops, and returns at its next turn.
    #[inline(always)]
    fn stop(&self, stop: Stop, note: impl FnOnce(&mut Turns)) {
        if self.checks == Checks::Barriers {
            self.check(stop);
        }
        self.pass(self.fibers(|fibers| {
            note(&mut fibers.turns);
            fibers.contexts.as_mut_ptr().wrapping_add(fibers.turns.running())
        }));
    }

    /// Switches to the thread whose turn is next, or home if there is none.
    #[inline(always)]
    fn pass(&self, from: *mut Context) {
        let to = self.fibers(|fibers| match fibers.turns.next() {
            Some(thread) => {
                if self.observer.get().is_some() {
                    self.tell_observer(&fibers.turns);
                }
                fibers.contexts.as_ptr().wrapping_add(thread)
            }
            None => &raw const fibers.home,
        });
        // SAFETY: a thread that has a turn is starting or has stopped, and the last one to return
        // finds `run` waiting at home.
        unsafe { switch(from, to, self.opaque()) };
    }

    #[cold]
    #[inline(never)]
    fn tell_observer(&self, turns: &Turns) {
        self.observer.get().inspect(|observer| observer.begin_turn(turns.running(), turns.epoch()));
    }

    /// A fault abandons the block's threads where they are.
    #[inline(never)]
    fn check(&self, stop: Stop) {
        self.fibers(|Fibers { turns, round, failure, .. }| {
            let thread = turns.running();
            let (leader, expected) = *round.first.get_or_insert((thread, stop));
            round.stopped += 1;
            if stop != expected {
                let block = self.index.get()[0];
                let fault = format!("thread {leader} {expected}, but thread {thread} {stop}");
                *failure = Some(Error::Kernel(format!("block {block}: {fault}")));
                turns.abandon();
            } else if round.stopped == volume(self.size) {
                *round = Round::default();
            }
        });
    }

    #[inline(always)]
    fn wait(&self, thread: &Index, line: c_int, note: impl FnOnce(&mut Turns)) {
        if self.has_fibers.get() == 0 {
            self.lead(thread);
        }
        if let Some(observer) = self.observer.get() {
            observer.end_turn(self.fibers(|fibers| fibers.turns.running()), line);
        }
        self.stop(Stop::Waiting(line), note);
    }
}

fn doubt(line: c_int) -> Error {
    Error::Kernel(format!(
        "lanes of a warp parted, and a GPU may bring other lanes together at the warp function on \
         line {line}. Build it with hipcc, or give the masks of the _sync functions"
    ))
}

/// The whole life of a fiber.
unsafe extern "C" fn play(opaque: *const c_void) -> ! {
    // SAFETY: `Block::pass` passes the block, which is running.
    let block = unsafe { &*opaque.cast::<Block>() };
    let thread = block.fibers(|fibers| fibers.indices[fibers.turns.running()].as_ptr());
    // SAFETY: the contract of `Block::run`.
    unsafe { (block.program.run_thread)(block.arguments, opaque, thread) };
    block.stop(Stop::End, Turns::retire);
    unreachable!("a thread that has returned gets no turn")
}

extern "C" fn barrier(block: &Block, thread: &Index, line: c_int, vote: c_int) -> u32 {
    block.wait(thread, line, |turns| turns.vote(vote != 0));
    block.fibers(|fibers| fibers.turns.tally)
}

extern "C" fn exchange(block: &Block, thread: &Index) -> Meeting {
    block.wait(thread, block.offer.get().line, |turns| turns.offer(&block.offer.get()));
    block.fibers(|Fibers { turns, .. }| {
        block.values.set(turns.values.as_ptr());
        turns.meeting
    })
}

extern "C" fn exchange_of_version_1(
    block: &Block,
    thread: &Index,
    line: c_int,
    mask: u64,
    value: u64,
) -> Meeting {
    block.offer.set(Offer { value, mask, line, ..Offer::NONE });
    exchange(block, thread)
}

extern "C" fn shared_array(block: &Block, bytes: usize) -> *mut u8 {
    super::owned_array(bytes, Owner::Module(block.program.kernel))
}

extern "C" fn introduce(block: &Block, introduction: &Introduction) {
    block.introduce.set(None);
    block.observer.get().inspect(|observer| observer.introduce(introduction));
}
