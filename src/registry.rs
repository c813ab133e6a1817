//! Objects by handle. A handle is looked up and never dereferenced, so a stale one gets a status.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::RwLock;

use crate::error::{Error, Result};
use crate::guest::{Key, Reading};

/// A serial number of ours, or a driver's pointer. It is only ever passed back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Handle(pub usize);

impl Handle {
    /// Above all earlier ones of any kind, so that none is ever valid as another. They count in
    /// steps that look like allocations, far from the small integers that C code passes by mistake.
    pub fn fresh() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(1 << 32);
        Self(NEXT.fetch_add(16, Ordering::Relaxed))
    }

    pub fn pointer<Opaque>(self) -> *mut Opaque {
        self.0 as *mut Opaque
    }
}

impl<Opaque> From<*mut Opaque> for Handle {
    fn from(pointer: *mut Opaque) -> Self {
        Self(pointer as usize)
    }
}

/// Prime, since a program makes its objects of several kinds in a repeating pattern.
const SHARDS: usize = 31;

/// Threads bookmark an object that has been borrowed this often since it last changed. Cancelling
/// another thread's bookmark takes a system call, which is no way to serve one that keeps changing.
const BORROWS_BEFORE_BOOKMARK: usize = 32;

struct Entry<T> {
    object: Arc<T>,
    borrows: AtomicUsize,
}

/// With a lock and a cache line of its own, so that threads that use different objects seldom meet.
#[repr(align(64))]
struct Shard<T>(RwLock<BTreeMap<Handle, Entry<T>>>);

/// An object that stays as it is until this is dropped, whatever happens to its handle.
pub struct Borrowed<T> {
    object: *const T,
    /// If there is none, the pointer is that of an `Arc`, and counts as a reference.
    reading: Option<Reading>,
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the reading or the reference keeps it.
        unsafe { &*self.object }
    }
}

impl<T> Drop for Borrowed<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.reading.is_none() {
            // SAFETY: the reference is ours.
            unsafe { Arc::decrement_strong_count(self.object) };
        }
    }
}

/// No object is dropped under a lock, since dropping one may wait for a GPU or lead back here.
pub struct Registry<T> {
    kind: &'static str,
    shards: [Shard<T>; SHARDS],
}

impl<T: Send + Sync + 'static> Registry<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, shards: [const { Shard(RwLock::new(BTreeMap::new())) }; SHARDS] }
    }

    fn shard(&self, handle: Handle) -> &RwLock<BTreeMap<Handle, Entry<T>>> {
        &self.shards[handle.0 % SHARDS].0
    }

    #[inline(always)]
    fn key(&self, handle: Handle) -> Key {
        Key { table: ptr::from_ref(self).addr(), name: handle.0 }
    }

    /// Comes before any change to an entry, under the same lock.
    fn cancel_bookmarks(&self, handle: Handle, entry: &mut Entry<T>) {
        if std::mem::take(entry.borrows.get_mut()) > BORROWS_BEFORE_BOOKMARK {
            self.key(handle).cancel(&entry.object);
        }
    }

    fn unknown(&self) -> Error {
        Error::Handle(self.kind)
    }

    pub fn add(&self, value: T) -> Handle {
        self.add_as(Handle::fresh(), value)
    }

    /// For an object that has a handle already, such as a driver's.
    pub fn add_as(&self, handle: Handle, value: T) -> Handle {
        let entry = Entry { object: Arc::new(value), borrows: AtomicUsize::new(0) };
        let mut shard = self.shard(handle).write();
        let mut replaced = shard.insert(handle, entry);
        replaced.iter_mut().for_each(|entry| self.cancel_bookmarks(handle, entry));
        drop(shard);
        handle
    }

    pub fn contains(&self, handle: Handle) -> bool {
        self.shard(handle).read().contains_key(&handle)
    }

    /// The object outlives a concurrent `remove` for as long as the caller holds it.
    pub fn get(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        let handle = handle.into();
        let shard = self.shard(handle).read();
        shard.get(&handle).map(|entry| entry.object.clone()).ok_or_else(|| self.unknown())
    }

    /// As `get`, for the length of a call. An object that is often borrowed costs a few plain loads.
    #[inline(always)]
    pub fn borrow(&'static self, handle: impl Into<Handle>) -> Result<Borrowed<T>> {
        let handle = handle.into();
        if let Some(borrowed) = self.bookmarked(handle) {
            return Ok(borrowed);
        }
        let object = self.look_up(handle).ok_or_else(|| self.unknown())?;
        Ok(Borrowed { object: Arc::into_raw(object), reading: None })
    }

    /// Only if this thread has a bookmark for it, which `borrow` gives in time.
    #[inline(always)]
    pub fn bookmarked(&'static self, handle: impl Into<Handle>) -> Option<Borrowed<T>> {
        let (object, reading) = self.key(handle.into()).follow()?;
        Some(Borrowed { object: object.cast(), reading: Some(reading) })
    }

    #[cold]
    fn look_up(&self, handle: Handle) -> Option<Arc<T>> {
        let shard = self.shard(handle).read();
        let Entry { object, borrows } = shard.get(&handle)?;
        if borrows.fetch_add(1, Ordering::Relaxed) >= BORROWS_BEFORE_BOOKMARK {
            self.key(handle).mark(object);
        }
        Some(object.clone())
    }

    #[inline(always)]
    pub fn read<R>(
        &'static self,
        handle: impl Into<Handle>,
        look: impl FnOnce(&T) -> R,
    ) -> Result<R> {
        Ok(look(&*self.borrow(handle)?))
    }

    /// Whoever holds the object from an earlier `get` keeps seeing it unchanged.
    pub fn update<R>(
        &self,
        handle: impl Into<Handle>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R>
    where
        T: Clone,
    {
        self.with_entry(handle.into(), |entry| change(Arc::make_mut(entry)))
    }

    pub fn replace(&self, handle: impl Into<Handle>, value: T) -> Result<()> {
        let mut value = Arc::new(value);
        self.with_entry(handle.into(), |entry| std::mem::swap(entry, &mut value))
    }

    fn with_entry<R>(&self, handle: Handle, act: impl FnOnce(&mut Arc<T>) -> R) -> Result<R> {
        let mut shard = self.shard(handle).write();
        let entry = shard.get_mut(&handle).ok_or_else(|| self.unknown())?;
        self.cancel_bookmarks(handle, entry);
        Ok(act(&mut entry.object))
    }

    pub fn remove(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        let handle = handle.into();
        let mut shard = self.shard(handle).write();
        let mut entry = shard.remove(&handle).ok_or_else(|| self.unknown())?;
        self.cancel_bookmarks(handle, &mut entry);
        Ok(entry.object)
    }

    /// Like C's `free`, this accepts null.
    pub fn remove_unless_null<Opaque>(&self, handle: *mut Opaque) -> Result<()> {
        if handle.is_null() { Ok(()) } else { self.remove(handle).map(drop) }
    }

    pub fn remove_if(&self, doomed: impl Fn(&T) -> bool) {
        let mut removed = Vec::new();
        for Shard(shard) in &self.shards {
            shard.write().retain(|&handle, entry| {
                let goes = doomed(&entry.object);
                if goes {
                    self.cancel_bookmarks(handle, entry);
                    removed.push(entry.object.clone());
                }
                !goes
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::thread;

    use super::*;

    /// The count of the `Arc` inside tells whether the object lives.
    type Probe = (usize, Arc<()>);

    static PROBES: Registry<Probe> = Registry::new("probe");

    fn bookmark(handle: Handle) {
        (0..=BORROWS_BEFORE_BOOKMARK).for_each(|_| drop(PROBES.borrow(handle)));
        assert!(PROBES.bookmarked(handle).is_some());
    }

    #[test]
    fn a_bookmark_serves_only_its_own_registry_and_ends_with_its_object() {
        static OTHERS: Registry<Probe> = Registry::new("other");
        let life = Arc::new(());
        let handle = PROBES.add((1, life.clone()));
        bookmark(handle);
        assert_eq!(OTHERS.read(handle, |_| ()), Err(Error::Handle("other")));
        PROBES.add_as(handle, (2, life.clone()));
        assert_eq!((PROBES.read(handle, |it| it.0), Arc::strong_count(&life)), (Ok(2), 2));
        bookmark(handle);
        PROBES.remove_if(|it| Arc::ptr_eq(&it.1, &life));
        assert_eq!(Arc::strong_count(&life), 1);
        assert_eq!(PROBES.read(handle, |_| ()), Err(Error::Handle("probe")));
    }

    #[test]
    fn a_borrowed_object_outlasts_a_change_on_any_thread_and_is_then_freed() {
        for is_elsewhere in [false, true] {
            let life = Arc::new(());
            let handle = PROBES.add((1, life.clone()));
            bookmark(handle);
            let borrowed = PROBES.borrow(handle).unwrap();
            let change = move || PROBES.update(handle, |it| it.0 = 2).unwrap();
            if is_elsewhere {
                thread::spawn(change).join().unwrap()
            } else {
                change()
            }
            assert_eq!((borrowed.0, PROBES.read(handle, |it| it.0)), (1, Ok(2)));
            PROBES.remove(handle).unwrap();
            assert_eq!(Arc::strong_count(&life), 2);
            drop(borrowed);
            assert_eq!(Arc::strong_count(&life), 1);
        }
    }

    #[test]
    fn readers_never_see_a_freed_or_an_older_object() {
        let (life, is_over, newest) = (Arc::new(()), AtomicBool::new(false), AtomicUsize::new(0));
        let handle = PROBES.add((0, life.clone()));
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    while !is_over.load(Ordering::Relaxed) {
                        let least = newest.load(Ordering::Acquire);
                        let probe = PROBES.borrow(handle).unwrap();
                        let version = probe.0;
                        thread::yield_now();
                        assert!(version >= least && std::hint::black_box(&probe).0 == version);
                    }
                });
            }
            for version in 1..100 {
                bookmark(handle);
                thread::yield_now();
                PROBES.replace(handle, (version, life.clone())).unwrap();
                newest.store(version, Ordering::Release);
            }
            is_over.store(true, Ordering::Relaxed);
        });
        PROBES.remove(handle).unwrap();
        assert_eq!(Arc::strong_count(&life), 1);
    }
}
