//! Notes each access to shared memory, in the copy of the process.
//!
//! The pages are closed. An access faults, and the handler opens its page and asks for a trap after
//! one instruction, which closes the page again. Other data may lie on those pages, the thread's
//! own variables among it, so the handlers touch nothing but the log and a stack of their own.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::slice;
use std::sync::atomic::{AtomicPtr, Ordering, compiler_fence};

use super::super::block::{Introduction, Observer};
use super::super::launch::{Program, Shape, volume};
use super::super::mapping::Mapping;
use super::super::shared::POISON;
use super::super::turns::Epoch;
use super::memory::Whereabouts;
use super::races::{Access, Kind};
use super::scope::{FAULTS_OF_TURN, MOST_FAULTS, Scope, TURNS_OF_LINE};
use super::stepping::{self, Fault};
use crate::error::Result;

const PAGE_BYTES: usize = 4 << 10;
const STACK_BYTES: usize = 256 << 10;
const MOST_RANGES: usize = 4096;
const MOST_THREADS: usize = 1024;
/// Lines that are this far apart count as one.
const LINES: usize = 251;

/// Null but in the copy.
static LOG: AtomicPtr<Log> = AtomicPtr::new(null_mut());

/// All zeros at first.
struct Log {
    faults_left: usize,
    faults_left_in_turn: usize,
    /// By thread, how often it has waited on each line, and whether its next turn is left out.
    waits: [([u8; LINES], bool); MOST_THREADS],
    poisons: bool,
    ranges: List<[usize; 2], MOST_RANGES>,
    is_closed: bool,
    thread: u32,
    epoch: Epoch,
    /// One instruction may touch several.
    open_pages: List<usize, 16>,
    /// Where that instruction writes, and what was there.
    overwritten: (usize, u128),
    accesses: List<Access, MOST_FAULTS>,
    stack: [u8; STACK_BYTES],
}

struct List<T, const ROOM: usize> {
    len: usize,
    items: [T; ROOM],
}

impl<T, const ROOM: usize> List<T, ROOM> {
    /// With no room left, the rehearsal is over.
    fn push(&mut self, item: T) {
        *self.items.get_mut(self.len).unwrap_or_else(|| end()) = item;
        // A timer may end the copy at any instruction.
        compiler_fence(Ordering::SeqCst);
        self.len += 1;
    }

    fn all(&self) -> &[T] {
        &self.items[..self.len.min(ROOM)]
    }
}

pub struct Watch {
    pages: Mapping,
    whereabouts: Whereabouts,
    scope: Scope,
    warp_lanes: usize,
    threads: usize,
}

impl Watch {
    pub fn new(
        program: &Program,
        shape: &Shape,
        whereabouts: Whereabouts,
        scope: Scope,
    ) -> Result<Self> {
        Ok(Self {
            pages: Mapping::inherited(size_of::<Log>())?,
            whereabouts,
            scope,
            warp_lanes: program.warp_lanes,
            threads: volume(shape.block),
        })
    }

    pub fn pages(&self) -> Range<usize> {
        self.pages.range()
    }

    pub fn accesses(&self) -> &[Access] {
        self.with_log(|log| log.accesses.all())
    }

    fn with_log<'a, T>(&'a self, action: impl FnOnce(&'a mut Log) -> T) -> T {
        // SAFETY: zeros are a log. A handler interrupts only accesses to other memory.
        action(unsafe { &mut *self.pages.start().cast() })
    }
}

impl Observer for Watch {
    fn introduce(&self, introduction: &Introduction) {
        let ranges = self.whereabouts.ranges(introduction);
        self.with_log(|log| {
            (log.faults_left, log.poisons) = (self.scope.faults, self.scope.poisons);
            LOG.store(log, Ordering::SeqCst);
            // SAFETY: this is the copy, and the log lasts as long as it does.
            if !unsafe { stepping::begin(on_fault, on_trap, &mut log.stack) } {
                end();
            }
            ranges.iter().for_each(|range| log.poison(range));
            ranges.into_iter().for_each(|range| log.add(range));
        });
    }

    fn begin_turn(&self, thread: usize, epoch: Epoch) {
        let is_watched = self.scope.has(thread, self.threads, self.warp_lanes);
        self.with_log(|log| {
            (log.thread, log.epoch) = (thread as u32, epoch);
            log.faults_left_in_turn = if self.scope.skims { FAULTS_OF_TURN } else { MOST_FAULTS };
            log.set_closed(is_watched && !log.waits[thread % MOST_THREADS].1);
        });
    }

    fn end_turn(&self, thread: usize, line: c_int) {
        self.with_log(|log| {
            let (counts, is_left_out) = &mut log.waits[thread % MOST_THREADS];
            let count = &mut counts[line as usize % LINES];
            *count = count.saturating_add(1);
            *is_left_out = self.scope.skims && *count > TURNS_OF_LINE;
        });
    }
}

/// Does nothing outside a rehearsal.
pub fn note_new_array(range: Range<usize>) {
    // SAFETY: as in `with_log`.
    if let Some(log) = unsafe { LOG.load(Ordering::SeqCst).as_mut() } {
        log.poison(&range);
        log.add(range);
    }
}

impl Log {
    fn poison(&self, range: &Range<usize>) {
        if self.poisons {
            // SAFETY: shared memory starts with any value.
            unsafe {
                with_exposed_provenance_mut::<u8>(range.start).write_bytes(POISON, range.len())
            };
        }
    }

    fn set_closed(&mut self, closes: bool) {
        if std::mem::replace(&mut self.is_closed, closes) != closes {
            self.ranges.all().iter().for_each(|&[start, end]| protect(start..end, closes));
        }
    }

    fn add(&mut self, range: Range<usize>) {
        self.ranges.push([range.start, range.end]);
        protect(range, self.is_closed);
    }

    fn open(&mut self, Fault { address, code, kind }: Fault) {
        let page = address - address % PAGE_BYTES;
        let overlaps = |part: Range<usize>| {
            self.ranges.all().iter().any(|&[start, end]| start < part.end && part.start < end)
        };
        let is_shared = overlaps(address..address.saturating_add(1));
        if !overlaps(page..page.saturating_add(PAGE_BYTES)) || self.faults_left == 0 {
            end();
        }
        self.faults_left -= 1;
        self.faults_left_in_turn = self.faults_left_in_turn.saturating_sub(is_shared.into());
        self.open_pages.push(page);
        protect(page..page + 1, false);
        if is_shared {
            let Self { thread, epoch, .. } = *self;
            self.accesses.push(Access { address, code, thread, epoch, kind, is_change: false });
            if kind == Kind::Write {
                self.overwritten = (address, bytes_at(address));
            }
        }
    }

    fn close(&mut self) {
        // Then the trap is a debugger's breakpoint.
        if self.open_pages.len == 0 {
            end();
        }
        let (address, before) = std::mem::take(&mut self.overwritten);
        if address != 0 {
            self.accesses.items[self.accesses.len - 1].is_change = bytes_at(address) != before;
        }
        self.open_pages.all().iter().for_each(|&page| protect(page..page + 1, true));
        self.open_pages.len = 0;
        self.set_closed(self.faults_left_in_turn > 0);
    }
}

unsafe extern "C" fn on_fault(_: c_int, fault: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: these are a handler's arguments, and the log is there before the handler.
    unsafe { (*LOG.load(Ordering::SeqCst)).open(stepping::step_over(fault, context)) };
}

unsafe extern "C" fn on_trap(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: as above.
    unsafe {
        stepping::run_on(context);
        (*LOG.load(Ordering::SeqCst)).close();
    }
}

/// As many as fit before the end of the page, which is open.
fn bytes_at(address: usize) -> u128 {
    let count = usize::min(PAGE_BYTES - address % PAGE_BYTES, size_of::<u128>());
    // SAFETY: they are on the page.
    let bytes = unsafe { slice::from_raw_parts(with_exposed_provenance_mut::<u8>(address), count) };
    bytes.iter().fold(0, |word, &byte| word << 8 | u128::from(byte))
}

fn protect(range: Range<usize>, closes: bool) {
    let start = range.start - range.start % PAGE_BYTES;
    let access = if closes { libc::PROT_NONE } else { libc::PROT_READ | libc::PROT_WRITE };
    // SAFETY: a handler opens a closed page for whoever touches it.
    unsafe { libc::mprotect(with_exposed_provenance_mut(start), range.end - start, access) };
}

fn end() -> ! {
    // SAFETY: only the copy gets here.
    unsafe { libc::_exit(0) }
}
