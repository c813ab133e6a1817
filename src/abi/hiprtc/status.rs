//! From our errors to hiprtc's codes.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use hiprtcResult::*;

use crate::abi::boundary::guard;
use crate::error::{Error, Refusal, Result};

#[repr(C)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "programs name codes that we never return")]
pub enum hiprtcResult {
    HIPRTC_SUCCESS = 0,
    HIPRTC_ERROR_OUT_OF_MEMORY = 1,
    HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
    HIPRTC_ERROR_INVALID_INPUT = 3,
    HIPRTC_ERROR_INVALID_PROGRAM = 4,
    HIPRTC_ERROR_INVALID_OPTION = 5,
    HIPRTC_ERROR_COMPILATION = 6,
    HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
    HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
    HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
    HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
    HIPRTC_ERROR_INTERNAL_ERROR = 11,
    HIPRTC_ERROR_LINKING = 100,
}

const NAMES: [&CStr; HIPRTC_ERROR_INTERNAL_ERROR as usize + 1] = [
    c"HIPRTC_SUCCESS",
    c"HIPRTC_ERROR_OUT_OF_MEMORY",
    c"HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
    c"HIPRTC_ERROR_INVALID_INPUT",
    c"HIPRTC_ERROR_INVALID_PROGRAM",
    c"HIPRTC_ERROR_INVALID_OPTION",
    c"HIPRTC_ERROR_COMPILATION",
    c"HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
    c"HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
    c"HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
    c"HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
    c"HIPRTC_ERROR_INTERNAL_ERROR",
];

/// Runs the body of the entry point `call`.
pub(super) fn boundary(call: &str, body: impl FnOnce() -> Result<()>) -> hiprtcResult {
    match guard(call, body) {
        Ok(()) => HIPRTC_SUCCESS,
        Err(Error::Argument(_)) => HIPRTC_ERROR_INVALID_INPUT,
        Err(Error::Handle(_)) => HIPRTC_ERROR_INVALID_PROGRAM,
        Err(Error::Value(_)) => HIPRTC_ERROR_INVALID_OPTION,
        Err(Error::OutOfMemory(_)) => HIPRTC_ERROR_OUT_OF_MEMORY,
        Err(Error::Compile(_)) => HIPRTC_ERROR_COMPILATION,
        Err(Error::Link(_)) => HIPRTC_ERROR_LINKING,
        Err(Error::Runtime(Refusal::File, _)) => HIPRTC_ERROR_PROGRAM_CREATION_FAILURE,
        Err(Error::Runtime(Refusal::Compiled, _)) => {
            HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
        }
        Err(Error::Runtime(Refusal::Uncompiled, _)) => {
            HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION
        }
        Err(Error::Runtime(Refusal::NotFound, _)) => HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
        Err(_) => HIPRTC_ERROR_INTERNAL_ERROR,
    }
}

/// The name of a result. The text is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetErrorString(
    result: MaybeUninit<hiprtcResult>,
) -> *const c_char {
    match result.as_ptr().cast::<u32>().read() as usize {
        code if code == HIPRTC_ERROR_LINKING as usize => c"HIPRTC_ERROR_LINKING".as_ptr(),
        code => NAMES.get(code).unwrap_or(&c"unknown result").as_ptr(),
    }
}
