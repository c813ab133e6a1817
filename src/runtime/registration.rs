//! A program's own kernels and variables, by address. Those that hipcc registers exist only in
//! AMD's code objects, so all that we can do is name them when they are used.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Once;

use parking_lot::Mutex;

use crate::device::platform::Handle;
use crate::device::{Kind, platform};
use crate::error::{Refusal, Result};

struct Registered {
    binary: Handle,
    name: String,
}

/// By the address of its stand-in on the host.
static KNOWN: Mutex<BTreeMap<usize, Registered>> = Mutex::new(BTreeMap::new());

/// Asks one copy of CUDA's runtime for a kernel that nvcc built. Each library has its own copy.
type Finder = unsafe extern "C" fn(kernel: *const c_void) -> *mut c_void;

static FINDERS: Mutex<Vec<Finder>> = Mutex::new(Vec::new());

/// # Safety
/// The finder may be called, with any address, until it is withdrawn.
pub unsafe fn set_finder(finder: Finder, is_loaded: bool) {
    let mut finders = FINDERS.lock();
    finders.retain(|&other| !std::ptr::fn_addr_eq(other, finder));
    finders.extend(is_loaded.then_some(finder));
}

pub fn register(binary: Handle, stand_in: usize, name: String) {
    KNOWN.lock().insert(stand_in, Registered { binary, name });
}

pub fn unregister(binary: Handle) {
    KNOWN.lock().retain(|_, registered| registered.binary != binary);
}

/// Says so once whatever the log's level, since few programs check a launch.
fn refuse_if_registered(stand_in: usize) -> Result<()> {
    static SAID: Once = Once::new();
    let Some(name) = KNOWN.lock().get(&stand_in).map(|it| it.name.clone()) else { return Ok(()) };
    let reason = format!(
        "{name} exists only as code for AMD's GPUs and cannot be used here: \
         build the program with anyroc's hipcc"
    );
    SAID.call_once(|| log::error!("{reason}"));
    Err(Refusal::ForeignCode.because(reason))
}

/// Compiled for the host, a kernel or a variable is its own symbol.
fn is_on_host(symbol: *const u8) -> Result<bool> {
    refuse_if_registered(symbol.addr())?;
    let device = platform()?;
    Ok(matches!(device.kind(), Kind::Cpu | Kind::Emulated) && device.holds_variable(symbol))
}

/// The device's address for a variable.
pub fn address_of(symbol: *const u8) -> Result<*mut u8> {
    let unknown = || Refusal::Symbol.because(format!("{symbol:p} is no variable of the device"));
    is_on_host(symbol)?.then_some(symbol.cast_mut()).ok_or_else(unknown)
}

pub(super) fn kernel_at(kernel: *const c_void) -> Result<Handle> {
    if is_on_host(kernel.cast())? {
        return Ok(kernel.cast_mut().into());
    }
    let finders = FINDERS.lock();
    // SAFETY: the contract of `set_finder`.
    let found = finders.iter().map(|find| unsafe { find(kernel) }).find(|found| !found.is_null());
    let unknown = || Refusal::Function.because(format!("{kernel:p} is no kernel of the device"));
    found.map(Handle::from).ok_or_else(unknown)
}
