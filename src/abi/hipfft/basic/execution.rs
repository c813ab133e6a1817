//! Running plans, and choosing where and with what memory.

use std::ffi::{c_int, c_void};

use super::handle::{HANDLES, change};
use super::status::{boundary, execution_boundary, hipfftResult};
use super::types::{
    HIPFFT_BACKWARD, HIPFFT_FORWARD, hipfftComplex, hipfftDoubleComplex, hipfftDoubleReal,
    hipfftHandle, hipfftReal, hipfftType, hipfftType_t::*,
};
use crate::abi::hipfft::runtime::hipStream_t;
use crate::device::Stream;

/// Later executions are queued on `stream`.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftSetStream(plan: hipfftHandle, stream: hipStream_t) -> hipfftResult {
    boundary("hipfftSetStream", || {
        HANDLES.update(plan, |handle| handle.info.execution.stream = Stream(stream))
    })
}

/// Says whether a later `hipfftMakePlan` call allocates the work area, as by default it does.
/// A null plan succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftSetAutoAllocation(plan: hipfftHandle, autoAllocate: c_int) -> hipfftResult {
    boundary("hipfftSetAutoAllocation", || {
        if plan.is_null() {
            return Ok(());
        }
        HANDLES.update(plan, |handle| handle.auto_allocate = autoAllocate != 0)
    })
}

/// Frees the plan's own work area, and lends it one of the size that `hipfftGetSize` gives, at any
/// alignment. With none, or with null, each execution allocates what it needs in stream order.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftSetWorkArea(plan: hipfftHandle, workArea: *mut c_void) -> hipfftResult {
    boundary("hipfftSetWorkArea", || {
        change(plan, |handle| {
            handle.lend_work(workArea.cast());
            Ok(())
        })
    })
}

/// Queues the plan's transforms on its stream. On the CPU they are done on return. They run in place
/// if the two pointers are equal; otherwise the input is left as it was. A plan of another type is
/// refused. Threads and streams may share a plan, unless it has been lent a work area.
///
/// # Safety
/// The pointers are null or reach all the memory that the plan describes, as does a lent work area,
/// and nothing else writes to it until the transform is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecC2C(
    plan: hipfftHandle,
    idata: *mut hipfftComplex,
    odata: *mut hipfftComplex,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftExecC2C", Some(HIPFFT_C2C), plan, [idata.cast(), odata.cast()], direction)
    }
}

/// The same from real floats, forward.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecR2C(
    plan: hipfftHandle,
    idata: *mut hipfftReal,
    odata: *mut hipfftComplex,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftExecR2C",
            Some(HIPFFT_R2C),
            plan,
            [idata.cast(), odata.cast()],
            HIPFFT_FORWARD,
        )
    }
}

/// The same to real floats, backward.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecC2R(
    plan: hipfftHandle,
    idata: *mut hipfftComplex,
    odata: *mut hipfftReal,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftExecC2R",
            Some(HIPFFT_C2R),
            plan,
            [idata.cast(), odata.cast()],
            HIPFFT_BACKWARD,
        )
    }
}

/// The same for complex doubles.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecZ2Z(
    plan: hipfftHandle,
    idata: *mut hipfftDoubleComplex,
    odata: *mut hipfftDoubleComplex,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftExecZ2Z", Some(HIPFFT_Z2Z), plan, [idata.cast(), odata.cast()], direction)
    }
}

/// The same from real doubles, forward.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecD2Z(
    plan: hipfftHandle,
    idata: *mut hipfftDoubleReal,
    odata: *mut hipfftDoubleComplex,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftExecD2Z",
            Some(HIPFFT_D2Z),
            plan,
            [idata.cast(), odata.cast()],
            HIPFFT_FORWARD,
        )
    }
}

/// The same to real doubles, backward.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftExecZ2D(
    plan: hipfftHandle,
    idata: *mut hipfftDoubleComplex,
    odata: *mut hipfftDoubleReal,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute(
            "hipfftExecZ2D",
            Some(HIPFFT_Z2D),
            plan,
            [idata.cast(), odata.cast()],
            HIPFFT_BACKWARD,
        )
    }
}

/// The body of `call`, which is named for the type `called`, if for any.
///
/// # Safety
/// As for `hipfftExecC2C`.
pub(crate) unsafe fn execute(
    call: &str,
    called: Option<hipfftType>,
    plan: hipfftHandle,
    [input, output]: [*mut c_void; 2],
    direction: c_int,
) -> hipfftResult {
    execution_boundary(call, || {
        let handle = HANDLES.borrow(plan)?;
        // SAFETY: the caller's contract.
        unsafe { handle.execute(input, output, handle.is_inverse(called, direction)?) }
    })
}
