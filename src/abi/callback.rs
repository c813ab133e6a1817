//! Callbacks as both rocFFT and hipFFT take them: lists with one entry for each device.

use std::ffi::c_void;
use std::ptr::null_mut;

use crate::device::{self, Kind};
use crate::error::{Error, Result};
use crate::fft::Callback;

/// A null list or a null function means none.
///
/// # Safety
/// Each list is null or holds one pointer.
pub unsafe fn first_of(
    functions: *const *mut c_void,
    data: *const *mut c_void,
) -> Result<Option<Callback>> {
    // SAFETY: the caller's contract.
    let [function, data] = [functions, data].map(|list| unsafe { list.as_ref().copied() });
    let Some(function) = function.filter(|function| !function.is_null()) else { return Ok(None) };
    // A function of another module would run with our kernel's constants, registers and stack.
    if device::current()?.kind() == Kind::Nvidia {
        return Err(Error::Unsupported("a callback on an NVIDIA GPU"));
    }
    Ok(Some(Callback { function, data: data.unwrap_or(null_mut()) }))
}

pub fn check_shared_bytes(bytes: usize) -> Result<()> {
    match bytes {
        0 => Ok(()),
        _ => Err(Error::Argument(format!("callbacks get no shared memory, not {bytes} bytes"))),
    }
}
