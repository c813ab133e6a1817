//! rocRAND's status codes, and which error gives which.

use crate::abi::boundary::guard;
use crate::abi::random::Refusal;
use crate::error::Result;

/// What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub enum rocrand_status {
    /// The call did what was asked.
    ROCRAND_STATUS_SUCCESS = 0,
    /// Never returned.
    ROCRAND_STATUS_VERSION_MISMATCH = 100,
    /// The generator is null or destroyed.
    ROCRAND_STATUS_NOT_CREATED = 101,
    /// There is too little memory.
    ROCRAND_STATUS_ALLOCATION_FAILED = 102,
    /// The engine is unknown, or lacks what was asked of it.
    ROCRAND_STATUS_TYPE_ERROR = 103,
    /// A bad argument that no other status covers.
    ROCRAND_STATUS_OUT_OF_RANGE = 104,
    /// The count is no multiple of a Sobol generator's dimensions.
    ROCRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    /// Never returned.
    ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    /// A kernel did not compile, or the device refused work.
    ROCRAND_STATUS_LAUNCH_FAILURE = 107,
    /// The device cannot be used, or the library is at fault.
    ROCRAND_STATUS_INTERNAL_ERROR = 108,
}

/// Runs the body of the entry point `call`.
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> rocrand_status {
    use rocrand_status::*;
    match guard(call, body).map_err(Refusal::from) {
        Ok(()) => ROCRAND_STATUS_SUCCESS,
        Err(Refusal::Generator) => ROCRAND_STATUS_NOT_CREATED,
        Err(Refusal::Memory) => ROCRAND_STATUS_ALLOCATION_FAILED,
        Err(Refusal::Type) => ROCRAND_STATUS_TYPE_ERROR,
        Err(Refusal::Range) => ROCRAND_STATUS_OUT_OF_RANGE,
        Err(Refusal::Length) => ROCRAND_STATUS_LENGTH_NOT_MULTIPLE,
        Err(Refusal::Launch) => ROCRAND_STATUS_LAUNCH_FAILURE,
        Err(Refusal::Internal) => ROCRAND_STATUS_INTERNAL_ERROR,
    }
}
