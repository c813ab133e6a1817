//! Moving compiled kernels between processes.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::slice;

use parking_lot::Mutex;

use super::status::{boundary, rocfft_status};
use crate::abi::boundary::{non_null, out_param};
use crate::device::KernelStore;
use crate::error::Error;

/// By address, so that freeing any other gets a status.
static BUFFERS: Mutex<BTreeMap<usize, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// Copies the kernels in the user's cache to a new buffer, for `rocfft_cache_deserialize` in any
/// process. Free it with `rocfft_cache_buffer_free`.
///
/// # Safety
/// Both pointers are null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_cache_serialize(
    buffer: *mut *mut c_void,
    buffer_len_bytes: *mut usize,
) -> rocfft_status {
    boundary("rocfft_cache_serialize", || {
        // SAFETY: the contract above.
        let (buffer, len) = unsafe {
            (out_param(buffer, "buffer")?, out_param(buffer_len_bytes, "buffer_len_bytes")?)
        };
        let mut archive = KernelStore::current().export()?;
        len.write(archive.len());
        let start = *buffer.write(archive.as_mut_ptr().cast());
        BUFFERS.lock().insert(start.addr(), archive);
        Ok(())
    })
}

/// Frees a buffer from `rocfft_cache_serialize`. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_cache_buffer_free(buffer: *mut c_void) -> rocfft_status {
    boundary("rocfft_cache_buffer_free", || {
        let freed = buffer.is_null() || BUFFERS.lock().remove(&buffer.addr()).is_some();
        freed.then_some(()).ok_or(Error::Handle("buffer"))
    })
}

/// Adds the kernels in a buffer from `rocfft_cache_serialize` to the user's cache. A damaged buffer
/// fails and adds none. Kernels are machine code: trust the buffer as you would a library.
///
/// # Safety
/// `buffer` is null or holds `buffer_len_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_cache_deserialize(
    buffer: *const c_void,
    buffer_len_bytes: usize,
) -> rocfft_status {
    boundary("rocfft_cache_deserialize", || {
        non_null(buffer, "buffer")?;
        if !(1..=crate::device::ADDRESS_SPACE_BYTES).contains(&buffer_len_bytes) {
            return Err(Error::Argument(format!("buffer_len_bytes is {buffer_len_bytes}")));
        }
        // SAFETY: the contract above.
        let archive = unsafe { slice::from_raw_parts(buffer.cast(), buffer_len_bytes) };
        KernelStore::current().import(archive)
    })
}
