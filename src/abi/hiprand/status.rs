//! hipRAND's status codes, and which error gives which.

use crate::abi::boundary::guard;
use crate::abi::random::Refusal;
use crate::error::Result;

/// What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub enum hiprandStatus {
    /// The call did what was asked.
    HIPRAND_STATUS_SUCCESS = 0,
    /// Never returned.
    HIPRAND_STATUS_VERSION_MISMATCH = 100,
    /// The generator is null or destroyed.
    HIPRAND_STATUS_NOT_INITIALIZED = 101,
    /// There is too little memory.
    HIPRAND_STATUS_ALLOCATION_FAILED = 102,
    /// The engine is unknown, or lacks what was asked of it.
    HIPRAND_STATUS_TYPE_ERROR = 103,
    /// A bad argument that no other status covers.
    HIPRAND_STATUS_OUT_OF_RANGE = 104,
    /// The count is no multiple of a Sobol generator's dimensions.
    HIPRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    /// Never returned.
    HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    /// A kernel did not compile, or the device refused work.
    HIPRAND_STATUS_LAUNCH_FAILURE = 201,
    /// Never returned.
    HIPRAND_STATUS_PREEXISTING_FAILURE = 202,
    /// Never returned.
    HIPRAND_STATUS_INITIALIZATION_FAILED = 203,
    /// Never returned.
    HIPRAND_STATUS_ARCH_MISMATCH = 204,
    /// The device cannot be used, or the library is at fault.
    HIPRAND_STATUS_INTERNAL_ERROR = 999,
    /// Never returned.
    HIPRAND_STATUS_NOT_IMPLEMENTED = 1000,
}
pub type hiprandStatus_t = hiprandStatus;

/// Runs the body of the entry point `call`.
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> hiprandStatus_t {
    use hiprandStatus::*;
    match guard(call, body).map_err(Refusal::from) {
        Ok(()) => HIPRAND_STATUS_SUCCESS,
        Err(Refusal::Generator) => HIPRAND_STATUS_NOT_INITIALIZED,
        Err(Refusal::Memory) => HIPRAND_STATUS_ALLOCATION_FAILED,
        Err(Refusal::Type) => HIPRAND_STATUS_TYPE_ERROR,
        Err(Refusal::Range) => HIPRAND_STATUS_OUT_OF_RANGE,
        Err(Refusal::Length) => HIPRAND_STATUS_LENGTH_NOT_MULTIPLE,
        Err(Refusal::Launch) => HIPRAND_STATUS_LAUNCH_FAILURE,
        Err(Refusal::Internal) => HIPRAND_STATUS_INTERNAL_ERROR,
    }
}
