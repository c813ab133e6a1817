//! The program's `__device__` and `__constant__` variables.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::codes::hipError_t;
use super::copy::{complete, hipMemcpyKind, queue, run_of_kind};
use super::status::answer;
use super::stream::hipStream_t;
use crate::error::{Error, Result};
use crate::runtime::registration::address_of;

fn at(symbol: *const c_void, offset: usize) -> Result<*mut c_void> {
    Ok(address_of(symbol.cast())?.wrapping_add(offset).cast())
}

/// Gives a variable's address on the device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetSymbolAddress(
    address: *mut *mut c_void,
    symbol: *const c_void,
) -> hipError_t {
    answer("hipGetSymbolAddress", address, || at(symbol, 0))
}

/// Fails, since an address does not tell a variable's size. The C++ form of `hip_runtime.h` works.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetSymbolSize(
    bytes: *mut usize,
    symbol: *const c_void,
) -> hipError_t {
    answer("hipGetSymbolSize", bytes, || {
        at(symbol, 0).and(Err(Error::Unsupported("a size by address")))
    })
}

/// Copies into a variable, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyToSymbol(
    symbol: *const c_void,
    from: *const c_void,
    bytes: usize,
    offset: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    complete("hipMemcpyToSymbol", || run_of_kind(at(symbol, offset)?, from, bytes, kind))
}

/// `hipMemcpyToSymbol` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyToSymbolAsync(
    symbol: *const c_void,
    from: *const c_void,
    bytes: usize,
    offset: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyToSymbolAsync", stream, || run_of_kind(at(symbol, offset)?, from, bytes, kind))
}

/// Copies out of a variable, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyFromSymbol(
    to: *mut c_void,
    symbol: *const c_void,
    bytes: usize,
    offset: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    complete("hipMemcpyFromSymbol", || run_of_kind(to, at(symbol, offset)?, bytes, kind))
}

/// `hipMemcpyFromSymbol` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyFromSymbolAsync(
    to: *mut c_void,
    symbol: *const c_void,
    bytes: usize,
    offset: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyFromSymbolAsync", stream, || run_of_kind(to, at(symbol, offset)?, bytes, kind))
}
