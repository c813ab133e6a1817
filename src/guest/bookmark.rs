//! A thread's way back to an object that it often uses, with no lock and no count of references.
//! Either would cost as much as a short transform, and far more when threads share the object.
//!
//! A thread notes that it is reading, and then checks that the bookmark still holds. Whoever changes
//! or frees the object first cancels its bookmarks, and then looks for readers. One of the two sees
//! the other. A reader that is found is left a reference, which it drops when it has finished.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, compiler_fence};

use parking_lot::Mutex;

use super::slot::{Slot, fence_every_core};

const PER_THREAD: usize = 32;

pub(super) type Bookmarks = [Bookmark; PER_THREAD];

#[derive(Default)]
pub(super) struct Bookmark {
    /// That of the key, or 0 once it is cancelled. It changes only under the lock.
    table: AtomicUsize,
    name: AtomicUsize,
    object: AtomicPtr<()>,
    is_read: AtomicBool,
    bequest: Mutex<Option<Arc<dyn Send + Sync>>>,
}

/// An object's name, in a table whose address tells it from all others.
#[derive(Clone, Copy)]
pub struct Key {
    pub table: usize,
    pub name: usize,
}

/// While this lasts, the object does. It stays on its thread.
pub struct Reading(&'static Bookmark, PhantomData<*const ()>);

impl Key {
    /// The golden ratio spreads names that count up in any step.
    #[inline(always)]
    fn bookmark(self, slot: &'static Slot) -> &'static Bookmark {
        let hash = (self.name as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &slot.bookmarks[(hash >> (u64::BITS - PER_THREAD.ilog2())) as usize]
    }

    #[inline(always)]
    fn is_on(self, bookmark: &Bookmark) -> bool {
        bookmark.table.load(SeqCst) == self.table && bookmark.name.load(Acquire) == self.name
    }

    /// The object, if this thread has a bookmark for it that no outer call is reading.
    #[inline(always)]
    pub fn follow(self) -> Option<(*const (), Reading)> {
        let bookmark = self.bookmark(Slot::own());
        if bookmark.is_read.load(Relaxed) {
            return None;
        }
        bookmark.is_read.store(true, Relaxed);
        let reading = Reading(bookmark, PhantomData);
        compiler_fence(SeqCst);
        self.is_on(bookmark).then(|| (bookmark.object.load(Relaxed).cast_const(), reading))
    }

    /// Gives this thread a bookmark. The caller keeps `cancel` from running meanwhile.
    pub fn mark<T>(self, object: &Arc<T>) {
        let bookmark = self.bookmark(Slot::own());
        let bequest = bookmark.bequest.lock();
        if !bookmark.is_read.load(Relaxed) && bequest.is_none() {
            bookmark.object.store(Arc::as_ptr(object).cast_mut().cast(), Relaxed);
            bookmark.name.store(self.name, Release);
            bookmark.table.store(self.table, Release);
        }
    }

    /// Afterwards, whoever still reads the object through a bookmark holds a reference to it.
    pub fn cancel(self, object: &Arc<impl Send + Sync + 'static>) {
        let own = Slot::own();
        for slot in Slot::all() {
            let bookmark = self.bookmark(slot);
            let mut bequest = bookmark.bequest.lock();
            if self.is_on(bookmark) {
                bookmark.table.store(0, SeqCst);
                let is_known = !slot.is_another_threads(own) || fence_every_core();
                if !is_known || bookmark.is_read.load(Acquire) {
                    *bequest = Some(object.clone());
                }
            }
        }
    }
}

impl Drop for Reading {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.is_read.store(false, Release);
        compiler_fence(SeqCst);
        if self.0.table.load(Relaxed) == 0 {
            self.0.drop_bequest();
        }
    }
}

impl Bookmark {
    #[cold]
    fn drop_bequest(&self) {
        // A shortcut reads from outside.
        super::inside(|| {
            // Not under the lock, since dropping an object may lead back here.
            let _bequest = self.bequest.lock().take();
        });
    }
}
