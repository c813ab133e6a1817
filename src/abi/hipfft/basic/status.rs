//! hipFFT's status codes, and which error gives which.

use crate::abi::boundary::guard;
use crate::error::{Error, Result};

/// What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub enum hipfftResult_t {
    /// The call did what was asked.
    HIPFFT_SUCCESS = 0,
    /// The handle is null or destroyed, or its plan has been made and the call comes too late.
    HIPFFT_INVALID_PLAN = 1,
    /// There is too little memory to make the plan.
    HIPFFT_ALLOC_FAILED = 2,
    /// Never returned.
    HIPFFT_INVALID_TYPE = 3,
    /// A bad argument that no other status covers.
    HIPFFT_INVALID_VALUE = 4,
    /// The device refused a call, or the library is at fault.
    HIPFFT_INTERNAL_ERROR = 5,
    /// The transform did not run.
    HIPFFT_EXEC_FAILED = 6,
    /// The device cannot be used.
    HIPFFT_SETUP_FAILED = 7,
    /// A size or the batch is too small or too large.
    HIPFFT_INVALID_SIZE = 8,
    /// Never returned.
    HIPFFT_UNALIGNED_DATA = 9,
    /// Never returned.
    HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
    /// There is no GPU with that number.
    HIPFFT_INVALID_DEVICE = 11,
    /// The layout reaches too far, or makes output elements share an address.
    HIPFFT_PARSE_ERROR = 12,
    /// Never returned.
    HIPFFT_NO_WORKSPACE = 13,
    /// An unknown type of transform, or a feature that is not implemented.
    HIPFFT_NOT_IMPLEMENTED = 14,
    /// Never returned.
    HIPFFT_NOT_SUPPORTED = 16,
}
pub type hipfftResult = hipfftResult_t;

use hipfftResult_t::*;

/// Runs the body of the entry point `call`.
pub(crate) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> hipfftResult {
    match guard(call, body) {
        Ok(()) => HIPFFT_SUCCESS,
        Err(Error::Handle(_)) => HIPFFT_INVALID_PLAN,
        Err(Error::OutOfMemory(_)) => HIPFFT_ALLOC_FAILED,
        Err(Error::Argument(_) | Error::Rank(_) | Error::Link(_)) => HIPFFT_INVALID_VALUE,
        Err(Error::NoDevice(_)) => HIPFFT_SETUP_FAILED,
        Err(Error::Size(_)) => HIPFFT_INVALID_SIZE,
        Err(Error::Ordinal { .. }) => HIPFFT_INVALID_DEVICE,
        Err(Error::Strides(_) | Error::Distance(_)) => HIPFFT_PARSE_ERROR,
        Err(Error::Unsupported(_)) => HIPFFT_NOT_IMPLEMENTED,
        Err(_) => HIPFFT_INTERNAL_ERROR,
    }
}

/// The same for a call that runs a transform, where upstream has one status for all that can fail.
pub(crate) fn execution_boundary(call: &str, body: impl FnOnce() -> Result<()>) -> hipfftResult {
    match guard(call, body) {
        Ok(()) => HIPFFT_SUCCESS,
        Err(Error::Handle(_)) => HIPFFT_INVALID_PLAN,
        Err(_) => HIPFFT_EXEC_FAILED,
    }
}
