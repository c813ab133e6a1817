//! Handles are serial numbers, looked up and never dereferenced, so a stale one gets a status.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::RwLock;

use crate::error::{Error, Result};

/// Shared by all kinds, so that a handle of one is never valid as another. It counts in steps that
/// look like allocations, far from the small integers that C code passes by mistake.
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1 << 32);

pub struct Registry<T> {
    kind: &'static str,
    live: RwLock<BTreeMap<usize, Arc<T>>>,
}

impl<T> Registry<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, live: RwLock::new(BTreeMap::new()) }
    }

    pub fn insert<Opaque>(&self, value: T) -> *mut Opaque {
        let handle = NEXT_HANDLE.fetch_add(16, Ordering::Relaxed);
        self.live.write().insert(handle, Arc::new(value));
        std::ptr::without_provenance_mut(handle)
    }

    /// The object outlives a concurrent `remove` for as long as the caller holds it.
    #[inline]
    pub fn get<Opaque>(&self, handle: *mut Opaque) -> Result<Arc<T>> {
        self.live.read().get(&handle.addr()).cloned().ok_or(Error::Handle(self.kind))
    }

    /// Cheaper than `get`, for a `look` so brief that writers can wait for it.
    #[inline]
    pub fn read<Opaque, R>(&self, handle: *mut Opaque, look: impl FnOnce(&T) -> R) -> Result<R> {
        self.live
            .read()
            .get(&handle.addr())
            .map(|value| look(value))
            .ok_or(Error::Handle(self.kind))
    }

    /// Whoever holds the object from an earlier `get` keeps seeing it unchanged.
    pub fn update<Opaque>(&self, handle: *mut Opaque, change: impl FnOnce(&mut T)) -> Result<()>
    where
        T: Clone,
    {
        self.with_entry(handle, |entry| change(Arc::make_mut(entry)))
    }

    pub fn replace<Opaque>(&self, handle: *mut Opaque, value: T) -> Result<()> {
        self.with_entry(handle, |entry| std::mem::replace(entry, Arc::new(value))).map(drop)
    }

    fn with_entry<Opaque, R>(
        &self,
        handle: *mut Opaque,
        act: impl FnOnce(&mut Arc<T>) -> R,
    ) -> Result<R> {
        self.live.write().get_mut(&handle.addr()).map(act).ok_or(Error::Handle(self.kind))
    }

    /// Like C's `free`, this accepts null.
    pub fn remove_unless_null<Opaque>(&self, handle: *mut Opaque) -> Result<()> {
        if handle.is_null() { Ok(()) } else { self.remove(handle).map(drop) }
    }

    pub fn remove<Opaque>(&self, handle: *mut Opaque) -> Result<Arc<T>> {
        self.live.write().remove(&handle.addr()).ok_or(Error::Handle(self.kind))
    }
}
