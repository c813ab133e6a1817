//! What other threads can see of a thread that calls us.
//!
//! Calls are many, and those who look are few: a fork, or the end of an object. So a call writes its
//! slot with plain stores, and whoever looks pays for the memory barrier on every core.

use std::cell::Cell;
use std::iter::successors;
use std::ptr::{self, null_mut};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr};

use super::exit;

/// A list that only grows, and so needs no lock. A new thread takes the slot of one that has ended.
static SLOTS: AtomicPtr<Slot> = AtomicPtr::new(null_mut());

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Slot {
    pub is_inside: AtomicBool,
    pub is_forking: AtomicBool,
    is_vacant: AtomicBool,
    next: AtomicPtr<Slot>,
    pub bookmarks: super::bookmark::Bookmarks,
}

thread_local! {
    static OWN: Cell<Option<&'static Slot>> = const { Cell::new(None) };
    /// Apart from `OWN`, which exit handlers still need after this has been dropped.
    static TENANCY: Tenancy = const { Tenancy };
}

struct Tenancy;

impl Drop for Tenancy {
    fn drop(&mut self) {
        if let Some(slot) = OWN.take() {
            slot.vacate();
        }
        // The main thread's variables are dropped only by `exit`.
        // SAFETY: neither call has preconditions.
        if unsafe { libc::syscall(libc::SYS_gettid) == libc::getpid().into() } {
            exit::begin_exit();
        }
    }
}

impl Slot {
    #[inline(always)]
    pub fn own() -> &'static Self {
        OWN.get().unwrap_or_else(Self::claim)
    }

    #[cold]
    fn claim() -> &'static Self {
        let slot =
            Self::all().find(|slot| slot.is_vacant.swap(false, SeqCst)).unwrap_or_else(|| {
                let slot: &Self = Box::leak(Box::default());
                _ = SLOTS.fetch_update(SeqCst, SeqCst, |first| {
                    slot.next.store(first, Relaxed);
                    Some(ptr::from_ref(slot).cast_mut())
                });
                slot
            });
        OWN.set(Some(slot));
        _ = TENANCY.try_with(|_| ());
        slot
    }

    pub fn vacate(&self) {
        self.is_inside.store(false, Relaxed);
        self.is_forking.store(false, Relaxed);
        self.is_vacant.store(true, Release);
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        // SAFETY: slots are never freed.
        let follow = |link: &AtomicPtr<Self>| unsafe { link.load(SeqCst).as_ref() };
        successors(follow(&SLOTS), move |slot| follow(&slot.next))
    }

    pub fn others(&self) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |&slot| slot.is_another_threads(self))
    }

    pub fn is_another_threads(&self, own: &Self) -> bool {
        !ptr::eq(self, own) && !self.is_vacant.load(SeqCst)
    }
}

/// After this, every thread has either seen our earlier stores, or had its own seen. Returns whether
/// the kernel did it.
pub(super) fn fence_every_core() -> bool {
    [libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED]
        .into_iter()
        // SAFETY: neither command touches memory.
        .all(|command| unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) } == 0)
}
