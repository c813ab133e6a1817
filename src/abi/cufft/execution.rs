//! Running plans, in the thread's context and on the plan's stream.

use std::ffi::{c_int, c_void};

use super::plan::{PLANS, key};
use super::status::{Status, execution_boundary};
use crate::abi::hipfft::{hipfftType, hipfftType_t::*};
use crate::error::Error;

type Data = *mut c_void;

/// The body of `call`, which is named for the type `called`, if for any.
unsafe fn execute(
    call: &str,
    called: Option<hipfftType>,
    plan: c_int,
    sides: [Data; 2],
    direction: c_int,
) -> Status {
    execution_boundary(call, || {
        let plan = PLANS.borrow(key(plan))?;
        let is_inverse = plan.made()?.kind.runs_inverse(called, direction)?;
        if direction != if is_inverse { 1 } else { -1 } {
            return Err(Error::Direction(format!("the plan has no direction {direction}")));
        }
        plan.execute(sides, is_inverse)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecC2C(plan: c_int, from: Data, to: Data, sign: c_int) -> Status {
    execute("cufftExecC2C", Some(HIPFFT_C2C), plan, [from, to], sign)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecZ2Z(plan: c_int, from: Data, to: Data, sign: c_int) -> Status {
    execute("cufftExecZ2Z", Some(HIPFFT_Z2Z), plan, [from, to], sign)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecR2C(plan: c_int, from: Data, to: Data) -> Status {
    execute("cufftExecR2C", Some(HIPFFT_R2C), plan, [from, to], -1)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecD2Z(plan: c_int, from: Data, to: Data) -> Status {
    execute("cufftExecD2Z", Some(HIPFFT_D2Z), plan, [from, to], -1)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecC2R(plan: c_int, from: Data, to: Data) -> Status {
    execute("cufftExecC2R", Some(HIPFFT_C2R), plan, [from, to], 1)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftExecZ2D(plan: c_int, from: Data, to: Data) -> Status {
    execute("cufftExecZ2D", Some(HIPFFT_Z2D), plan, [from, to], 1)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftXtExec(plan: c_int, from: Data, to: Data, sign: c_int) -> Status {
    execute("cufftXtExec", None, plan, [from, to], sign)
}
