//! The kernels that our hipcc built into the program, by address.

use std::collections::BTreeMap;
use std::ptr::with_exposed_provenance;

use parking_lot::Mutex;

use super::kernel::{Export, Kernel};
use crate::device::scheduler::Checks;

/// The lanes of a warp, by a kernel's address and its entry's. Several libraries may each have an
/// entry for one instance of a template.
static ENTRIES: Mutex<BTreeMap<(usize, usize), usize>> = Mutex::new(BTreeMap::new());

/// # Safety
/// The entry and its kernel stay loaded until it is withdrawn.
pub unsafe fn set_program_kernel(export: &Export, warp_lanes: usize, is_loaded: bool) {
    let key = (export.address.addr(), (&raw const *export).expose_provenance());
    let mut entries = ENTRIES.lock();
    if is_loaded {
        entries.insert(key, warp_lanes);
    } else {
        entries.remove(&key);
    }
}

pub fn kernel_at(address: usize, checks: Checks) -> Option<Kernel> {
    let entries = ENTRIES.lock();
    let (&(_, export), &warp_lanes) = entries.range((address, 0)..=(address, usize::MAX)).next()?;
    // SAFETY: the contract of `set_program_kernel`.
    unsafe { Kernel::new(&*with_exposed_provenance(export), warp_lanes, checks, None) }
}
