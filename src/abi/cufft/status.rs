//! cuFFT's status codes, and which error gives which.

use crate::abi::boundary::guard;
use crate::error::{Error, Result};

/// The values of `cufftResult` that we return.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    InvalidPlan = 1,
    AllocFailed = 2,
    InvalidType = 3,
    InvalidValue = 4,
    InternalError = 5,
    ExecFailed = 6,
    SetupFailed = 7,
    InvalidSize = 8,
    NotSupported = 16,
}

/// Runs the body of the entry point `call`.
pub fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> Status {
    guard(call, body).map_or_else(|error| status_of(&error), |()| Status::Success)
}

/// The same for a call that runs a transform.
pub fn execution_boundary(call: &str, body: impl FnOnce() -> Result<()>) -> Status {
    match boundary(call, body) {
        Status::AllocFailed | Status::InternalError => Status::ExecFailed,
        other => other,
    }
}

fn status_of(error: &Error) -> Status {
    match error {
        Error::Handle(_) => Status::InvalidPlan,
        Error::OutOfMemory(_) => Status::AllocFailed,
        Error::Value(_) => Status::InvalidType,
        Error::Argument(_)
        | Error::Link(_)
        | Error::Direction(_)
        | Error::Rank(_)
        | Error::Strides(_)
        | Error::Distance(_) => Status::InvalidValue,
        Error::NoDevice(_) => Status::SetupFailed,
        Error::Size(_) => Status::InvalidSize,
        Error::Unsupported(_) => Status::NotSupported,
        _ => Status::InternalError,
    }
}
