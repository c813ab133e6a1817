//! The kernels and variables that a program from hipcc registers as it loads. They exist only in
//! AMD's code objects, so all that we can do is name them when they are used.

use std::collections::BTreeMap;
use std::sync::Once;

use parking_lot::Mutex;

use crate::device::platform::Handle;
use crate::device::{Kind, platform};
use crate::error::{Error, Refusal, Result};

struct Registered {
    binary: Handle,
    name: String,
}

/// By the address of its stand-in on the host.
static KNOWN: Mutex<BTreeMap<usize, Registered>> = Mutex::new(BTreeMap::new());

pub fn register(binary: Handle, stand_in: usize, name: String) {
    KNOWN.lock().insert(stand_in, Registered { binary, name });
}

pub fn unregister(binary: Handle) {
    KNOWN.lock().retain(|_, registered| registered.binary != binary);
}

/// Says so once whatever the log's level, since few programs check a launch.
pub fn refuse_if_registered(stand_in: usize) -> Result<()> {
    static SAID: Once = Once::new();
    let Some(name) = KNOWN.lock().get(&stand_in).map(|it| it.name.clone()) else { return Ok(()) };
    let reason = format!(
        "{name} exists only as code for AMD's GPUs and cannot be used here: \
         build the program with g++, clang++ or nvcc and anyroc's HIP headers"
    );
    SAID.call_once(|| log::error!("{reason}"));
    Err(Refusal::ForeignCode.because(reason))
}

/// The device's address for a variable. Compiled for the host, a variable is its own symbol.
pub fn address_of(symbol: *const u8) -> Result<*mut u8> {
    refuse_if_registered(symbol.addr())?;
    let device = platform()?;
    if matches!(device.kind(), Kind::Cpu | Kind::Emulated) && device.holds_variable(symbol) {
        return Ok(symbol.cast_mut());
    }
    Err(Refusal::Symbol.because(format!("{symbol:p} is no variable of the device")))
}

pub fn unknown_kernel(function: usize) -> Error {
    let reason = || format!("{function:#x} is no kernel that the runtime knows");
    refuse_if_registered(function).err().unwrap_or_else(|| Refusal::Function.because(reason()))
}
