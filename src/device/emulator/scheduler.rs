//! Runs a grid on the calling thread: block after block, and in a block each thread in turn as far
//! as its next barrier. The order is fixed, so a fault repeats.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use parking_lot::{Mutex, MutexGuard};

use super::fenced::Fenced;
use crate::device::Table;
use crate::error::{Error, Result};

/// Repeated, this is a NaN in every precision.
pub const POISON: u8 = 0xff;
/// Also a NaN, but one that differs from the poison, so that a stray copy of that shows too.
const FENCE: [u8; 2] = [0xfe, 0xff];
/// On each side of dynamic shared memory.
const FENCE_BYTES: usize = 64 << 10;
const STACK_BYTES: usize = 256 << 10;
/// Each stack takes two of the 65530 mappings that Linux allows a process.
const CONCURRENT_LAUNCHES: usize = 16;

pub type Entry = unsafe extern "C" fn(*const Fiber, argument: *const c_void);

pub struct Program {
    pub name: &'static str,
    pub entry: Entry,
    pub threads: usize,
    pub shared_bytes: usize,
}

/// Up to `yielder`, this is `anyroc::Fiber` of `hip/hip_runtime.h`.
#[repr(C)]
pub struct Fiber {
    thread: [u32; 3],
    block: [u32; 3],
    block_size: [u32; 3],
    grid_size: [u32; 3],
    shared: *mut u8,
    wait: unsafe extern "C" fn(*const Fiber, line: c_int),
    yielder: *const Yielder<(), Stop>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
enum Stop {
    #[error("is at the barrier on line {0}")]
    Barrier(c_int),
    #[error("has returned")]
    End,
}

/// Plays the same thread of each block in turn.
type Thread = Coroutine<(), Stop, (), DefaultStack>;

unsafe extern "C" fn wait(fiber: *const Fiber, line: c_int) {
    // SAFETY: a kernel passes back the fiber that it was given, from that fiber's own stack.
    unsafe { (*(*fiber).yielder).suspend(Stop::Barrier(line)) };
}

/// # Safety
/// The program is loaded, and `argument` is valid for it.
pub unsafe fn run(program: &Program, blocks: u32, argument: *const c_void) -> Result<()> {
    let &Program { name, entry, threads, shared_bytes } = program;
    let mut memory = SharedMemory::new(shared_bytes)?;
    let shared = memory.start();
    let block = Cell::new(0);
    let current_block = block.as_ptr();

    let mut stacks = borrow_stacks(threads)?;
    let spawn = |(thread, stack)| {
        Thread::with_stack(stack, move |yielder, ()| {
            loop {
                let fiber = Fiber {
                    thread: [thread as u32, 0, 0],
                    // SAFETY: `block` outlives every thread.
                    block: [unsafe { *current_block }, 0, 0],
                    block_size: [threads as u32, 1, 1],
                    grid_size: [blocks, 1, 1],
                    shared,
                    wait,
                    yielder,
                };
                // SAFETY: the caller's contract.
                unsafe { entry(&fiber, argument) };
                yielder.suspend(Stop::End);
            }
        })
    };
    let mut threads: Vec<_> = stacks.drain(..threads).enumerate().map(spawn).collect();

    let outcome = (0..blocks).try_for_each(|index| {
        block.set(index);
        memory.poison();
        // A missing barrier goes unseen if the writer always happens to run before the reader.
        run_block(&mut threads, index % 2 == 1).map_err(|fault| format!("block {index}: {fault}"))
    });

    stacks.extend(threads.into_iter().map(|mut thread| {
        // SAFETY: neither the loop above nor a kernel has anything to drop.
        unsafe { thread.force_reset() };
        thread.into_stack()
    }));
    outcome
        .and_then(|()| memory.check_fences())
        .map_err(|fault| Error::Internal(format!("kernel {name}: {fault}")))
}

fn run_block(threads: &mut [Thread], backwards: bool) -> std::result::Result<(), String> {
    let count = threads.len();
    let nth = |turn: usize| if backwards { count - 1 - turn } else { turn };
    let mut advance = |thread: usize| match threads[thread].resume(()) {
        CoroutineResult::Yield(stop) => stop,
        CoroutineResult::Return(()) => Stop::End,
    };
    loop {
        let (leader, expected) = (nth(0), advance(nth(0)));
        for thread in (1..count).map(nth) {
            let stop = advance(thread);
            if stop != expected {
                return Err(format!("thread {leader} {expected}, but thread {thread} {stop}"));
            }
        }
        if expected == Stop::End {
            return Ok(());
        }
    }
}

/// At least `count` stacks, kept between launches because mapping them is slow.
fn borrow_stacks(count: usize) -> Result<MutexGuard<'static, Vec<DefaultStack>>> {
    static SETS: [Mutex<Vec<DefaultStack>>; CONCURRENT_LAUNCHES] =
        [const { Mutex::new(Vec::new()) }; _];
    static QUEUE: AtomicUsize = AtomicUsize::new(0);
    let wait_for_one = || SETS[QUEUE.fetch_add(1, Ordering::Relaxed) % SETS.len()].lock();
    let mut stacks = SETS.iter().find_map(Mutex::try_lock).unwrap_or_else(wait_for_one);
    while stacks.len() < count {
        stacks.push(DefaultStack::new(STACK_BYTES).map_err(|_| Error::OutOfMemory(STACK_BYTES))?);
    }
    Ok(stacks)
}

/// A block's dynamic shared memory, between two fences.
struct SharedMemory {
    storage: Fenced,
    pristine: Vec<u8>,
    bytes: usize,
}

impl SharedMemory {
    fn new(bytes: usize) -> Result<Self> {
        let pristine = FENCE.repeat(FENCE_BYTES + bytes.div_ceil(FENCE.len()));
        Ok(Self { storage: Fenced::copy_of(&pristine)?, pristine, bytes })
    }

    fn start(&mut self) -> *mut u8 {
        self.storage.address().cast_mut().wrapping_add(FENCE_BYTES)
    }

    fn poison(&mut self) {
        // SAFETY: the storage holds this many bytes after the first fence.
        unsafe { self.start().write_bytes(POISON, self.bytes) };
    }

    fn check_fences(&self) -> std::result::Result<(), String> {
        // SAFETY: the storage began as a copy of `pristine`.
        let now: &[u8] =
            unsafe { std::slice::from_raw_parts(self.storage.address(), self.pristine.len()) };
        for fence in [0..FENCE_BYTES, FENCE_BYTES + self.bytes..now.len()] {
            if now[fence.clone()] != self.pristine[fence] {
                return Err(format!("wrote outside its {} bytes of shared memory", self.bytes));
            }
        }
        Ok(())
    }
}
