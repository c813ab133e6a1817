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

/// No object is dropped under the lock, since dropping one may wait for a GPU or lead back here.
pub struct Registry<T> {
    kind: &'static str,
    live: RwLock<BTreeMap<Handle, Arc<T>>>,
}

impl<T> Registry<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, live: RwLock::new(BTreeMap::new()) }
    }

    pub fn add(&self, value: T) -> Handle {
        self.add_as(Handle::fresh(), value)
    }

    /// For an object that has a handle already, such as a driver's.
    pub fn add_as(&self, handle: Handle, value: T) -> Handle {
        let _replaced = self.live.write().insert(handle, Arc::new(value));
        handle
    }

    pub fn contains(&self, handle: Handle) -> bool {
        self.live.read().contains_key(&handle)
    }

    /// The object outlives a concurrent `remove` for as long as the caller holds it.
    #[inline]
    pub fn get(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        self.live.read().get(&handle.into()).cloned().ok_or(Error::Handle(self.kind))
    }

    /// Cheaper than `get`, for a `look` so brief that writers can wait for it.
    #[inline]
    pub fn read<R>(&self, handle: impl Into<Handle>, look: impl FnOnce(&T) -> R) -> Result<R> {
        let live = self.live.read();
        live.get(&handle.into()).map(|value| look(value)).ok_or(Error::Handle(self.kind))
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
        self.live.write().get_mut(&handle).map(act).ok_or(Error::Handle(self.kind))
    }

    pub fn remove(&self, handle: impl Into<Handle>) -> Result<Arc<T>> {
        self.live.write().remove(&handle.into()).ok_or(Error::Handle(self.kind))
    }

    /// Like C's `free`, this accepts null.
    pub fn remove_unless_null<Opaque>(&self, handle: *mut Opaque) -> Result<()> {
        if handle.is_null() { Ok(()) } else { self.remove(handle).map(drop) }
    }

    pub fn remove_if(&self, doomed: impl Fn(&T) -> bool) {
        let mut removed = Vec::new();
        self.live.write().retain(|_, value| {
            let goes = doomed(value);
            removed.extend(goes.then(|| value.clone()));
            !goes
        });
    }
}
