//! Objects by handle. A handle is looked up and never dereferenced, so a stale one gets a status.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::RwLock;

use super::platform::Handle;
use crate::error::{Error, Result};

pub struct Live<T> {
    kind: &'static str,
    by_handle: RwLock<BTreeMap<Handle, Arc<T>>>,
}

impl<T> Live<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, by_handle: RwLock::new(BTreeMap::new()) }
    }

    pub fn insert(&self, handle: Handle, value: T) -> Handle {
        self.by_handle.write().insert(handle, Arc::new(value));
        handle
    }

    pub fn get(&self, handle: Handle) -> Result<Arc<T>> {
        self.by_handle.read().get(&handle).cloned().ok_or(Error::Handle(self.kind))
    }

    pub fn contains(&self, handle: Handle) -> bool {
        self.by_handle.read().contains_key(&handle)
    }

    /// The object is dropped by the last call that still uses it.
    pub fn remove(&self, handle: Handle) -> Result<Arc<T>> {
        self.by_handle.write().remove(&handle).ok_or(Error::Handle(self.kind))
    }

    pub fn remove_if(&self, doomed: impl Fn(&T) -> bool) {
        let mut by_handle = self.by_handle.write();
        let removed: BTreeMap<_, _>;
        (removed, *by_handle) =
            std::mem::take(&mut *by_handle).into_iter().partition(|(_, value)| doomed(value));
        // What they do when dropped may lead back here.
        drop(by_handle);
        drop(removed);
    }
}
