//! The streams or events that a program holds. Their handles are the device's own, which the math
//! libraries pass straight on, so this table is what tells a live one from a stale one.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Arc;

use parking_lot::RwLock;

use crate::error::{Error, Result};

pub struct Live<T> {
    kind: &'static str,
    by_handle: RwLock<BTreeMap<usize, Arc<T>>>,
}

impl<T> Live<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, by_handle: RwLock::new(BTreeMap::new()) }
    }

    pub fn insert(&self, handle: *mut c_void, value: T) {
        self.by_handle.write().insert(handle.addr(), Arc::new(value));
    }

    pub fn get(&self, handle: *mut c_void) -> Result<Arc<T>> {
        self.by_handle.read().get(&handle.addr()).cloned().ok_or(Error::Handle(self.kind))
    }

    /// The object is dropped by the last call that still uses it.
    pub fn remove(&self, handle: *mut c_void) -> Result<Arc<T>> {
        self.by_handle.write().remove(&handle.addr()).ok_or(Error::Handle(self.kind))
    }
}
