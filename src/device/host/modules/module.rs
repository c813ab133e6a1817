//! A loaded module.

use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::Arc;

use anyroc_rewriter::module::TABLE;
use libloading::Library;

use super::kernel::{Export, Kernel};
use crate::device::emulator::open_object;
use crate::device::platform::Span;
use crate::device::scheduler::{self, Checks};
use crate::error::{Refusal, Result};

const WARP_LANES: &str = "anyroc_warp_lanes";

pub struct Module {
    library: Library,
    table: usize,
    warp_lanes: usize,
    checks: Checks,
}

impl Module {
    /// # Safety
    /// `image` is a shared object that may be run.
    pub unsafe fn load(image: &[u8], checks: Checks) -> Result<Self> {
        // SAFETY: the caller's contract, and `compile` gives the symbols these types.
        let open = || unsafe {
            let library = open_object(image)?;
            let table = *library.get::<*const Export>(TABLE)? as usize;
            let warp_lanes = **library.get::<*const usize>(WARP_LANES)?;
            Ok(Self { library, table, warp_lanes, checks })
        };
        open().map_err(|error: Box<dyn std::error::Error>| {
            Refusal::Image.because(format!("the code is not from hiprtc: {error:?}"))
        })
    }

    fn exports(&self) -> impl Iterator<Item = &Export> {
        // SAFETY: the table lives as long as the library, and an entry with no name ends it.
        let entries = (0..).map(|index| unsafe { &*(self.table as *const Export).add(index) });
        entries.take_while(|export| !export.name.is_null())
    }

    /// By its name in the table, or by its symbol.
    fn export(&self, name: &CStr) -> Option<&Export> {
        let symbol = self.symbol(name).map(|symbol| symbol.start);
        // SAFETY: names in the table are C strings.
        self.exports()
            .find(|it| Some(it.address) == symbol || unsafe { CStr::from_ptr(it.name) } == name)
    }

    fn symbol(&self, name: &CStr) -> Option<Span> {
        // SAFETY: it is only taken as an address.
        let start = *unsafe { self.library.get::<*mut u8>(name) }.ok()?;
        let (object, bytes) = locate(start)?;
        // The search goes on into the C library.
        (object == locate(self.table as *const u8)?.0).then_some(Span { start, bytes })
    }

    pub fn variable(&self, name: &CStr) -> Option<Span> {
        match self.export(name) {
            Some(&Export { address, bytes, keep: None, .. }) => {
                Some(Span { start: address, bytes })
            }
            Some(_) => None,
            None => self.symbol(name),
        }
    }

    pub fn kernel(self: &Arc<Self>, name: &CStr) -> Option<Kernel> {
        // SAFETY: the kernel keeps the module loaded.
        unsafe { Kernel::new(self.export(name)?, self.warp_lanes, self.checks, Some(self.clone())) }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        let kernels: Vec<_> = self.exports().map(|export| export.address as usize).collect();
        scheduler::forget(&kernels);
    }
}

/// The base of the object that holds an exported symbol, and the symbol's size.
fn locate(symbol: *const u8) -> Option<(*mut c_void, usize)> {
    const RTLD_DL_SYMENT: c_int = 1;
    let (mut info, mut entry) = (MaybeUninit::uninit(), null::<libc::Elf64_Sym>());
    // SAFETY: `dladdr1` takes any address, and on success fills both results.
    unsafe {
        let extra = (&raw mut entry).cast();
        (libc::dladdr1(symbol.cast(), info.as_mut_ptr(), extra, RTLD_DL_SYMENT) != 0)
            .then_some(())?;
        Some((info.assume_init().dli_fbase, entry.as_ref()?.st_size as usize))
    }
}
