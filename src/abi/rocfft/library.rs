//! Calls about the library as a whole.

use std::ffi::{CStr, c_char};

use super::status::{boundary, rocfft_status};
use crate::device;
use crate::error::Error;

/// The rocFFT release that we match. Clients split this at its dots, so the last part has none.
const VERSION: &CStr = c"1.0.32.anyroc";

/// Opens the device, and fails if it cannot be used. Plans work without this call, and it may be
/// repeated.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_setup() -> rocfft_status {
    boundary("rocfft_setup", || device::current().map(drop))
}

/// Ends a program's use of the library. Plans own what they need, so they stay usable, and this
/// call may be repeated or left out.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_cleanup() -> rocfft_status {
    boundary("rocfft_cleanup", || Ok(()))
}

/// Writes the version, as `major.minor.patch.tag` and a NUL, to `buf`. 30 bytes are enough.
///
/// # Safety
/// `buf` is null or holds `len` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_get_version_string(buf: *mut c_char, len: usize) -> rocfft_status {
    boundary("rocfft_get_version_string", || {
        let needed = VERSION.count_bytes() + 1;
        if buf.is_null() {
            return Err(Error::Failure("buf is null"));
        }
        if len < needed {
            return Err(Error::Argument(format!("the version needs {needed} bytes, not {len}")));
        }
        // SAFETY: `buf` holds `len` bytes, which is enough.
        unsafe { buf.copy_from_nonoverlapping(VERSION.as_ptr(), needed) };
        Ok(())
    })
}
