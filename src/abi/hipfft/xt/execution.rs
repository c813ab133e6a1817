//! Running a plan on descriptors.

use std::ffi::c_int;

use super::pieces::Pieces;
use super::pieces::hipfftXtSubFormat_t::HIPFFT_XT_FORMAT_INPLACE;
use crate::abi::hipfft::basic::handle::HANDLES;
use crate::abi::hipfft::basic::status::{execution_boundary, hipfftResult};
use crate::abi::hipfft::basic::types::{
    HIPFFT_BACKWARD, HIPFFT_FORWARD, hipfftHandle, hipfftType, hipfftType_t::*,
};
use crate::abi::hipfft::descriptor::hipLibXtDesc;
use crate::error::Error;
use crate::fft::distributed::End;

/// # Safety
/// As for `hipfftXtExecDescriptor`.
unsafe fn execute(
    call: &str,
    called: Option<hipfftType>,
    plan: hipfftHandle,
    [input, output]: [*mut hipLibXtDesc; 2],
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the caller's contract.
    execution_boundary(call, || unsafe {
        let handle = HANDLES.get(plan)?;
        let (slabs, in_place) = (handle.slabs()?, input == output);
        let inverse = handle.is_inverse(called, direction)?;
        let (input, output) = (Pieces::of(input, slabs)?, Pieces::of(output, slabs)?);
        input.must_hold(&slabs.sizes(End::Input, in_place))?;
        output.must_hold(&slabs.sizes(End::Output, in_place))?;
        let reals = if slabs.transform().is_inverse() { output.format } else { input.format };
        if slabs.transform().is_real() && matches!(reals, HIPFFT_XT_FORMAT_INPLACE) != in_place {
            return Err(Error::Argument(format!("reals in {reals:?} do not suit this placement")));
        }
        let plan = slabs.plan(in_place, inverse)?;
        plan.execute(input.data.as_ptr(), output.data.as_ptr(), Ok(handle.info.for_bricks()))
    })
}

/// Runs a plan of any type after the work on its stream, and waits for it. It runs in place if the
/// two descriptors are one. A real transform ignores `direction`.
///
/// # Safety
/// Each descriptor is null or describes live memory, which nothing else uses meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptor(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptor", None, plan, [input, output], direction) }
}

/// The same for complex floats.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorC2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftXtExecDescriptorC2C", Some(HIPFFT_C2C), plan, [input, output], direction)
    }
}

/// The same from real floats, forward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorR2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftXtExecDescriptorR2C",
            Some(HIPFFT_R2C),
            plan,
            [input, output],
            HIPFFT_FORWARD,
        )
    }
}

/// The same to real floats, backward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorC2R(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftXtExecDescriptorC2R",
            Some(HIPFFT_C2R),
            plan,
            [input, output],
            HIPFFT_BACKWARD,
        )
    }
}

/// The same for complex doubles.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorZ2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftXtExecDescriptorZ2Z", Some(HIPFFT_Z2Z), plan, [input, output], direction)
    }
}

/// The same from real doubles, forward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorD2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftXtExecDescriptorD2Z",
            Some(HIPFFT_D2Z),
            plan,
            [input, output],
            HIPFFT_FORWARD,
        )
    }
}

/// The same to real doubles, backward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorZ2D(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftXtExecDescriptorZ2D",
            Some(HIPFFT_Z2D),
            plan,
            [input, output],
            HIPFFT_BACKWARD,
        )
    }
}
