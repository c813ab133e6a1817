//! Moving compiled kernels between processes.

use std::ffi::c_void;

use super::status::{boundary, rocfft_status};
use crate::abi::boundary::non_null;
use crate::error::Error;

const UNSUPPORTED: Error = Error::Unsupported("serialising the kernel cache");

/// Would copy the compiled kernels to a new buffer. Not implemented: fails and writes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_cache_serialize(
    buffer: *mut *mut c_void,
    buffer_len_bytes: *mut usize,
) -> rocfft_status {
    boundary("rocfft_cache_serialize", || {
        non_null(buffer, "buffer")?;
        non_null(buffer_len_bytes, "buffer_len_bytes")?;
        Err(UNSUPPORTED)
    })
}

/// Would free a buffer from `rocfft_cache_serialize`. Not implemented: fails.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub extern "C" fn rocfft_cache_buffer_free(buffer: *mut c_void) -> rocfft_status {
    boundary("rocfft_cache_buffer_free", || Err(UNSUPPORTED))
}

/// Would add the kernels in a buffer from `rocfft_cache_serialize`. Not implemented: fails.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_cache_deserialize(
    buffer: *const c_void,
    buffer_len_bytes: usize,
) -> rocfft_status {
    boundary("rocfft_cache_deserialize", || {
        non_null(buffer, "buffer")?;
        if buffer_len_bytes == 0 {
            return Err(Error::Argument("buffer_len_bytes is 0".into()));
        }
        Err(UNSUPPORTED)
    })
}
