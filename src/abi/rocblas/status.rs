//! rocBLAS's status codes, and which error gives which.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use self::rocblas_status_::*;
use crate::abi::boundary::guard;
use crate::error::{Error, Result};

/// What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "programs name the statuses that only other routines return")]
pub enum rocblas_status_ {
    /// The call did what was asked.
    rocblas_status_success,
    /// The handle is null or destroyed.
    rocblas_status_invalid_handle,
    /// There is no routine for this combination of types.
    rocblas_status_not_implemented,
    /// A pointer is null.
    rocblas_status_invalid_pointer,
    /// A size or an increment is out of range.
    rocblas_status_invalid_size,
    /// There is too little memory, or too little workspace.
    rocblas_status_memory_error,
    /// The device cannot be used, or refused the work.
    rocblas_status_internal_error,
    rocblas_status_perf_degraded,
    /// A size query is under way and should not be, or the reverse.
    rocblas_status_size_query_mismatch,
    /// During a size query: the call needs more workspace than any before it.
    rocblas_status_size_increased,
    /// During a size query: it does not. No work was done.
    rocblas_status_size_unchanged,
    /// An enum has none of its values.
    rocblas_status_invalid_value,
    rocblas_status_continue,
    rocblas_status_check_numerics_fail,
    rocblas_status_excluded_from_build,
    rocblas_status_arch_mismatch,
}
pub type rocblas_status = rocblas_status_;

const NAMES: [&CStr; rocblas_status_arch_mismatch as usize + 1] = [
    c"rocblas_status_success",
    c"rocblas_status_invalid_handle",
    c"rocblas_status_not_implemented",
    c"rocblas_status_invalid_pointer",
    c"rocblas_status_invalid_size",
    c"rocblas_status_memory_error",
    c"rocblas_status_internal_error",
    c"rocblas_status_perf_degraded",
    c"rocblas_status_size_query_mismatch",
    c"rocblas_status_size_increased",
    c"rocblas_status_size_unchanged",
    c"rocblas_status_invalid_value",
    c"rocblas_status_continue",
    c"rocblas_status_check_numerics_fail",
    c"rocblas_status_excluded_from_build",
    c"rocblas_status_arch_mismatch",
];

/// The name of a status, in memory that is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_status_to_string(
    status: MaybeUninit<rocblas_status>,
) -> *const c_char {
    let name = NAMES.get(status.as_ptr().cast::<u32>().read() as usize);
    name.unwrap_or(&c"<undefined rocblas_status value>").as_ptr()
}

/// Runs the body of the entry point `call`.
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> rocblas_status {
    boundary_with_status(call, || body().map(|()| rocblas_status_success))
}

/// The same, for a body that has more than one way to succeed.
#[inline]
pub(super) fn boundary_with_status(
    call: &str,
    body: impl FnOnce() -> Result<rocblas_status>,
) -> rocblas_status {
    guard(call, body).unwrap_or_else(|error| match error {
        Error::Handle(_) => rocblas_status_invalid_handle,
        Error::Unsupported(_) => rocblas_status_not_implemented,
        Error::Argument(_) => rocblas_status_invalid_pointer,
        Error::Size(_) => rocblas_status_invalid_size,
        Error::OutOfMemory(_) => rocblas_status_memory_error,
        Error::Query(_) => rocblas_status_size_query_mismatch,
        Error::Value(_) => rocblas_status_invalid_value,
        _ => rocblas_status_internal_error,
    })
}
