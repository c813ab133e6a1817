//! rocFFT's status codes, and which error gives which.

use crate::abi::boundary::guard;
use crate::error::{Error, Result};

/// What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocfft_status_e {
    /// The call did what was asked.
    rocfft_status_success,
    /// An unusable plan or device, too little memory, or a feature that is not implemented.
    rocfft_status_failure,
    /// A bad argument that no other status covers.
    rocfft_status_invalid_arg_value,
    /// The rank is not 1, 2 or 3.
    rocfft_status_invalid_dimensions,
    /// An array type does not suit the transform or its placement.
    rocfft_status_invalid_array_type,
    /// Strides are too few or too large, or make output elements share an address.
    rocfft_status_invalid_strides,
    /// A distance is too large, or makes the outputs of two transforms overlap.
    rocfft_status_invalid_distance,
    /// An offset is too large.
    rocfft_status_invalid_offset,
    /// The work buffer is null or too short.
    rocfft_status_invalid_work_buffer,
}
pub type rocfft_status = rocfft_status_e;

/// The one kind of handle whose absence upstream reports as a failure, not as a bad argument.
pub(super) const PLAN_HANDLE: &str = "plan";

/// Runs the body of the entry point `call`.
#[inline]
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> rocfft_status {
    use rocfft_status_e::*;
    match guard(call, body) {
        Ok(()) => rocfft_status_success,
        Err(Error::Handle(PLAN_HANDLE)) => rocfft_status_failure,
        Err(Error::Argument(_) | Error::Handle(_)) => rocfft_status_invalid_arg_value,
        Err(Error::Rank(_)) => rocfft_status_invalid_dimensions,
        Err(Error::ArrayType(_)) => rocfft_status_invalid_array_type,
        Err(Error::Strides(_)) => rocfft_status_invalid_strides,
        Err(Error::Distance(_)) => rocfft_status_invalid_distance,
        Err(Error::Offset(_)) => rocfft_status_invalid_offset,
        Err(Error::WorkBuffer(_)) => rocfft_status_invalid_work_buffer,
        Err(_) => rocfft_status_failure,
    }
}
