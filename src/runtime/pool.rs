//! Pools, from which memory is allocated in stream order.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Home, Stream, memory, note_failure};
use crate::device::platform;
use crate::device::platform::Handle;
use crate::error::{Error, Result};
use crate::registry::Registry;

static CREATED: Registry<Pool> = Registry::new("pool");
static BY_ORDINAL: Mutex<BTreeMap<usize, Choice>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy)]
pub struct Choice {
    pub default: Handle,
    pub current: Handle,
}

pub struct Pool {
    home: Home,
    raw: Handle,
}

/// A device's default pool is made when it is first wanted.
pub fn of_device(ordinal: usize) -> Result<Choice> {
    let mut choices = BY_ORDINAL.lock();
    if let Some(&choice) = choices.get(&ordinal) {
        return Ok(choice);
    }
    let default = Pool::create(ordinal)?;
    Ok(*choices.entry(ordinal).or_insert(Choice { default, current: default }))
}

pub fn choose(ordinal: usize, pool: &Pool) -> Result<()> {
    if pool.home.ordinal != ordinal {
        return Err(Error::Argument(format!("the pool is on device {}", pool.home.ordinal)));
    }
    let choice = Choice { current: pool.raw, ..of_device(ordinal)? };
    BY_ORDINAL.lock().insert(ordinal, choice);
    Ok(())
}

pub(super) fn destroy_all_on(ordinal: usize) {
    BY_ORDINAL.lock().remove(&ordinal);
    CREATED.remove_if(|pool| pool.home.ordinal == ordinal);
}

impl Pool {
    pub fn create(ordinal: usize) -> Result<Handle> {
        let device = platform()?;
        let raw = device.create_pool(ordinal)?;
        Ok(CREATED.add_as(raw, Self { home: Home { device, ordinal }, raw }))
    }

    pub fn find(handle: impl Into<Handle>) -> Result<Arc<Self>> {
        CREATED.get(handle).map_err(|error| Error::Argument(error.to_string()))
    }

    /// A device whose current pool this was goes back to its default one.
    pub fn destroy(handle: Handle) -> Result<()> {
        let ordinal = Self::find(handle)?.home.ordinal;
        if let Some(choice) = BY_ORDINAL.lock().get_mut(&ordinal) {
            if choice.default == handle {
                return Err(Error::Argument("a default pool cannot be destroyed".into()));
            }
            if choice.current == handle {
                choice.current = choice.default;
            }
        }
        CREATED.remove(handle).map(drop)
    }

    pub fn allocate(&self, bytes: usize, stream: &Stream) -> Result<*mut u8> {
        // SAFETY: the pool lives as long as `self`.
        unsafe { memory::allocate_from(self.raw, self.home.ordinal, bytes, stream) }
    }

    pub fn attribute(&self, attribute: i32) -> Result<u64> {
        // SAFETY: the pool lives as long as `self`.
        unsafe { self.home.device.pool_attribute(self.raw, attribute) }
    }

    pub fn set_attribute(&self, attribute: i32, value: u64) -> Result<()> {
        // Of the counts, only the two peaks can be set, and only back to zero.
        if !matches!((attribute, value), (1..=4, _) | (6 | 8, 0)) {
            return Err(Error::Argument(format!("attribute {attribute} cannot be {value}")));
        }
        // SAFETY: the pool lives as long as `self`.
        unsafe { self.home.device.set_pool_attribute(self.raw, attribute, value) }
    }

    pub fn trim(&self, kept_bytes: usize) -> Result<()> {
        // SAFETY: the pool lives as long as `self`.
        unsafe { self.home.device.trim_pool(self.raw, kept_bytes) }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // SAFETY: we created the pool, and this was its last user.
        note_failure("a pool", unsafe { self.home.device.destroy_pool(self.raw) });
    }
}
