//! From our errors to HIP's codes, their names, and each thread's last one.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;

use once_cell::sync::Lazy;

use super::codes::hipError_t::*;
use super::codes::{DESCRIPTIONS, hipError_t};
use crate::abi::boundary::{guard, out_param};
use crate::error::{Error, Result};

thread_local! {
    static LAST: Cell<hipError_t> = const { Cell::new(hipSuccess) };
}

/// Runs the body of the entry point `call`.
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> hipError_t {
    poll(call, || body().map(|()| true))
}

/// Runs the body of an entry point whose one result goes to `out`, which is checked first.
///
/// # Safety
/// `out` is null or valid for one write.
pub(super) unsafe fn answer<T>(
    call: &str,
    out: *mut T,
    body: impl FnOnce() -> Result<T>,
) -> hipError_t {
    boundary(call, || {
        // SAFETY: the caller's contract.
        let out = unsafe { out_param(out, "the pointer for the result") }?;
        out.write(body()?);
        Ok(())
    })
}

/// Runs the body of an entry point that may find work unfinished, which is no fault to log.
pub(super) fn poll(call: &str, is_done: impl FnOnce() -> Result<bool>) -> hipError_t {
    let code = match guard(call, is_done) {
        Ok(true) => hipSuccess,
        Ok(false) => hipErrorNotReady,
        Err(error) => code_of(&error),
    };
    // In HIP 6 every call replaces the last code, even with success.
    LAST.set(code);
    code
}

fn code_of(error: &Error) -> hipError_t {
    match *error {
        Error::Argument(_) => hipErrorInvalidValue,
        Error::Configuration(_) => hipErrorInvalidConfiguration,
        Error::HostKernel(_) => hipErrorInvalidDeviceFunction,
        Error::Kernel(_) => hipErrorLaunchFailure,
        Error::Direction(_) => hipErrorInvalidMemcpyDirection,
        Error::Handle(_) | Error::Untimed => hipErrorInvalidHandle,
        Error::Ordinal { .. } => hipErrorInvalidDevice,
        Error::OutOfMemory(_) => hipErrorOutOfMemory,
        Error::Unsupported(_) => hipErrorNotSupported,
        Error::NoDevice(_) => hipErrorNoDevice,
        Error::Driver { code, .. } => DESCRIPTIONS[row_of(code)].0,
        _ => hipErrorUnknown,
    }
}

/// A code that HIP lacks takes the row of `hipErrorUnknown`.
fn row_of(code: c_int) -> usize {
    let row = DESCRIPTIONS.iter().position(|&(known, _)| known as c_int == code);
    row.unwrap_or_else(|| row_of(hipErrorUnknown as c_int))
}

/// # Safety
/// `code` is initialised, to any value.
unsafe fn row_of_argument(code: MaybeUninit<hipError_t>) -> usize {
    // SAFETY: the caller's contract; a C enum is an `int`.
    row_of(unsafe { code.as_ptr().cast::<c_int>().read() })
}

/// Returns the status of this thread's latest runtime call, and resets it to `hipSuccess`.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGetLastError() -> hipError_t {
    LAST.replace(hipSuccess)
}

/// Returns the status of this thread's latest runtime call.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipPeekAtLastError() -> hipError_t {
    LAST.get()
}

/// The name of a status, such as "hipErrorOutOfMemory". The text is never freed.
///
/// # Safety
/// `error` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetErrorName(error: MaybeUninit<hipError_t>) -> *const c_char {
    static NAMES: Lazy<Vec<CString>> = Lazy::new(|| {
        let names = DESCRIPTIONS.iter().map(|(code, _)| CString::new(format!("{code:?}")));
        names.map(|name| name.expect("an identifier holds no zero byte")).collect()
    });
    // SAFETY: the caller's contract.
    NAMES[unsafe { row_of_argument(error) }].as_ptr()
}

/// What a status means, such as "out of memory". The text is never freed.
///
/// # Safety
/// `error` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetErrorString(error: MaybeUninit<hipError_t>) -> *const c_char {
    // SAFETY: the caller's contract.
    DESCRIPTIONS[unsafe { row_of_argument(error) }].1.as_ptr()
}
