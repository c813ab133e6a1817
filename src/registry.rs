//! Objects by handle. A handle is looked up and never dereferenced, so a stale one gets a status.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::RwLock;

use crate::error::{Error, Result};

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

/// With a lock and a cache line of its own, so that threads that use different objects seldom meet.
#[repr(align(64))]
struct Shard<T>(RwLock<BTreeMap<Handle, Arc<T>>>);

/// No object is dropped under a lock, since dropping one may wait for a GPU or lead back here.
pub struct Registry<T> {
    kind: &'static str,
    shards: [Shard<T>; SHARDS],
}

impl<T> Registry<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, shards: [const { Shard(RwLock::new(BTreeMap::new())) }; SHARDS] }
    }

    #[inline]
    fn shard(&self, handle: Handle) -> &RwLock<BTreeMap<Handle, Arc<T>>> {
        &self.shards[handle.0 % SHARDS].0
    }

    fn unknown(&self) -> Error {
        Error::Handle(self.kind)
    }

    pub fn add(&self, value: T) -> Handle {
        self.add_as(Handle::fresh(), value)
    }

    /// For an object that has a handle already, such as a driver's.
    pub fn add_as(&self, handle: Handle, value: T) -> Handle {
        let _replaced = self.shard(handle).write().insert(handle, Arc::new(value));
        handle
    }

    pub fn contains(&self, handle: Handle) -> bool {
        self.shard(handle).read().contains_key(&handle)
    }

    /// The object outlives a concurrent `remove` for as long as the caller holds it.
    #[inline]
    pub fn get(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        let handle = handle.into();
        self.shard(handle).read().get(&handle).cloned().ok_or_else(|| self.unknown())
    }

    /// Cheaper than `get`, for a `look` so brief that writers can wait for it.
    #[inline]
    pub fn read<R>(&self, handle: impl Into<Handle>, look: impl FnOnce(&T) -> R) -> Result<R> {
        let handle = handle.into();
        self.shard(handle)
            .read()
            .get(&handle)
            .map(|value| look(value))
            .ok_or_else(|| self.unknown())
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
        self.shard(handle).write().get_mut(&handle).map(act).ok_or_else(|| self.unknown())
    }

    pub fn remove(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        let handle = handle.into();
        self.shard(handle).write().remove(&handle).ok_or_else(|| self.unknown())
    }

    /// Like C's `free`, this accepts null.
    pub fn remove_unless_null<Opaque>(&self, handle: *mut Opaque) -> Result<()> {
        if handle.is_null() { Ok(()) } else { self.remove(handle).map(drop) }
    }

    pub fn remove_if(&self, doomed: impl Fn(&T) -> bool) {
        let mut removed = Vec::new();
        for Shard(shard) in &self.shards {
            shard.write().retain(|_, value| {
                let goes = doomed(value);
                removed.extend(goes.then(|| value.clone()));
                !goes
            });
        }
    }
}
