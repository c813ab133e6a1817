//! Fibers' stacks, kept between launches because mapping them is slow.

use std::num::NonZeroUsize;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use crate::error::{Error, Result};

const USABLE_BYTES: usize = 256 << 10;
/// A multiple of every page size.
const GUARD_BYTES: usize = 64 << 10;
/// A guard costs two of the 65530 mappings that Linux allows a process, so later stacks go without.
const GUARDED_STACKS: usize = 16 << 10;
/// Stacks start at different offsets, or the frames of all fibers would compete for one cache set.
const STAGGER_BYTES: usize = 5 * 64;
const STAGGER_SPAN: usize = 4 << 10;

static IDLE: Mutex<Vec<Vec<Stack>>> = Mutex::new(Vec::new());

/// Never unmapped.
pub struct Stack {
    top: NonZeroUsize,
    bottom: NonZeroUsize,
}

impl Stack {
    pub fn new() -> Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let serial = COUNT.fetch_add(1, Ordering::Relaxed);
        let bytes = GUARD_BYTES + USABLE_BYTES + STAGGER_SPAN;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
        // SAFETY: the mapping is new, and the other calls keep within it.
        let mapping = unsafe {
            let access = libc::PROT_READ | libc::PROT_WRITE;
            let mapping = libc::mmap(null_mut(), bytes, access, flags, -1, 0);
            if mapping == libc::MAP_FAILED {
                return Err(Error::OutOfMemory(bytes));
            }
            libc::madvise(mapping, bytes, libc::MADV_NOHUGEPAGE);
            if serial < GUARDED_STACKS {
                libc::mprotect(mapping, GUARD_BYTES, libc::PROT_NONE);
            }
            mapping
        };
        let bottom = NonZeroUsize::new(mapping.expose_provenance()).expect("a mapping is not null");
        let height = GUARD_BYTES + USABLE_BYTES + serial * STAGGER_BYTES % STAGGER_SPAN;
        Ok(Self { top: bottom.saturating_add(height), bottom })
    }
}

// SAFETY: the range is writable above its guard, and its top is aligned to a cache line.
unsafe impl corosensei::stack::Stack for Stack {
    fn base(&self) -> NonZeroUsize {
        self.top
    }

    fn limit(&self) -> NonZeroUsize {
        self.bottom
    }
}

/// The stacks that some earlier worker gave back, if any.
pub fn take_set() -> Vec<Stack> {
    IDLE.lock().pop().unwrap_or_default()
}

pub fn give_back(set: Vec<Stack>) {
    IDLE.lock().push(set);
}
