//! Modules: code that a program loads as it runs.

use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;

use super::{Home, note_failure};
use crate::device::platform::{Handle, Image, Span};
use crate::error::{Refusal, Result};
use crate::heap;
use crate::registry::Registry;

static LOADED: Registry<Module> = Registry::new("module");
/// The module of each function that a program has asked for.
static FUNCTIONS: Registry<Handle> = Registry::new("function");

pub struct Module {
    home: Home,
    raw: Handle,
}

pub(super) fn has_function(function: Handle) -> bool {
    FUNCTIONS.contains(function)
}

impl Module {
    /// # Safety
    /// The image is whole, and its code may be run.
    pub unsafe fn load(image: Image) -> Result<Handle> {
        let home = Home::current()?;
        // SAFETY: the caller's contract.
        let raw = unsafe { home.device.load_module(image) }?;
        Ok(LOADED.add_as(raw, Self { home, raw }))
    }

    /// # Safety
    /// The file's code may be run.
    pub unsafe fn load_file(path: &Path) -> Result<Handle> {
        let unread = |error| Refusal::File.because(format!("{}: {error}", path.display()));
        let mut bytes = std::fs::read(path).map_err(unread)?;
        let room = bytes.len();
        // PTX is a string.
        heap::grow(&mut bytes, 1)?;
        bytes.push(0);
        // SAFETY: the caller's contract.
        unsafe { Self::load(Image { start: bytes.as_ptr(), room }) }
    }

    pub fn find(handle: impl Into<Handle>) -> Result<Arc<Self>> {
        LOADED.get(handle)
    }

    pub fn unload(handle: Handle) -> Result<()> {
        LOADED.remove(handle).map(drop)
    }

    pub(super) fn unload_all_on(ordinal: usize) {
        LOADED.remove_if(|module| module.home.ordinal == ordinal);
    }

    pub fn function(&self, name: &CStr) -> Result<Handle> {
        // SAFETY: the module lives as long as `self`.
        Ok(FUNCTIONS.add_as(unsafe { self.home.device.function(self.raw, name) }?, self.raw))
    }

    pub fn variable(&self, name: &CStr) -> Result<Span> {
        // SAFETY: the module lives as long as `self`.
        unsafe { self.home.device.variable(self.raw, name) }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        FUNCTIONS.remove_if(|&module| module == self.raw);
        // SAFETY: we loaded the module, and this was its last user.
        note_failure("a module", unsafe { self.home.device.unload_module(self.raw) });
    }
}
