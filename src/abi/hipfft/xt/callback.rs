//! Load and store callbacks.

#![allow(dead_code, reason = "only the header has the functions' types")]

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use crate::abi::boundary::{c_enum, decode};
use crate::abi::callback;
use crate::abi::hipfft::basic::handle::{HANDLES, change};
use crate::abi::hipfft::basic::status::{boundary, hipfftResult};
use crate::abi::hipfft::basic::types::{
    hipfftComplex, hipfftDoubleComplex, hipfftDoubleReal, hipfftHandle, hipfftReal,
};
use crate::error::{Error, Result};
use crate::fft::{Format, Precision};

/// Whether a callback loads (LD) or stores (ST), and its element.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum hipfftXtCallbackType_t {
    HIPFFT_CB_LD_COMPLEX = 0,
    HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
    HIPFFT_CB_LD_REAL = 2,
    HIPFFT_CB_LD_REAL_DOUBLE = 3,
    HIPFFT_CB_ST_COMPLEX = 4,
    HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
    HIPFFT_CB_ST_REAL = 6,
    HIPFFT_CB_ST_REAL_DOUBLE = 7,
    /// Always refused.
    HIPFFT_CB_UNDEFINED = 8,
}
pub type hipfftXtCallbackType = hipfftXtCallbackType_t;

c_enum!(hipfftXtCallbackType:
    HIPFFT_CB_LD_COMPLEX, HIPFFT_CB_LD_COMPLEX_DOUBLE, HIPFFT_CB_LD_REAL, HIPFFT_CB_LD_REAL_DOUBLE,
    HIPFFT_CB_ST_COMPLEX, HIPFFT_CB_ST_COMPLEX_DOUBLE, HIPFFT_CB_ST_REAL, HIPFFT_CB_ST_REAL_DOUBLE);

/// Returns the input element at `offset`, which counts elements.
pub type hipfftCallbackLoadC = unsafe extern "C" fn(
    dataIn: *mut c_void,
    offset: usize,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
) -> hipfftComplex;
pub type hipfftCallbackLoadZ = unsafe extern "C" fn(
    dataIn: *mut c_void,
    offset: usize,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
) -> hipfftDoubleComplex;
pub type hipfftCallbackLoadR = unsafe extern "C" fn(
    dataIn: *mut c_void,
    offset: usize,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
) -> hipfftReal;
pub type hipfftCallbackLoadD = unsafe extern "C" fn(
    dataIn: *mut c_void,
    offset: usize,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
) -> hipfftDoubleReal;

/// Takes the output element at `offset`, already scaled.
pub type hipfftCallbackStoreC = unsafe extern "C" fn(
    dataOut: *mut c_void,
    offset: usize,
    element: hipfftComplex,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
);
pub type hipfftCallbackStoreZ = unsafe extern "C" fn(
    dataOut: *mut c_void,
    offset: usize,
    element: hipfftDoubleComplex,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
);
pub type hipfftCallbackStoreR = unsafe extern "C" fn(
    dataOut: *mut c_void,
    offset: usize,
    element: hipfftReal,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
);
pub type hipfftCallbackStoreD = unsafe extern "C" fn(
    dataOut: *mut c_void,
    offset: usize,
    element: hipfftDoubleReal,
    callerInfo: *mut c_void,
    sharedPointer: *mut c_void,
);

/// Sends each element of one side through the device function `callbacks[0]`, exactly once, with
/// `callbackData[0]` as its `callerInfo`. Call it once the plan is made. Null clears the callback.
///
/// # Safety
/// Each list is null or holds one pointer, and the function has the type that `cbtype` names.
/// `cbtype` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtSetCallback(
    plan: hipfftHandle,
    callbacks: *mut *mut c_void,
    cbtype: MaybeUninit<hipfftXtCallbackType>,
    callbackData: *mut *mut c_void,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftXtSetCallback", || unsafe { set(plan, cbtype, callbacks, callbackData) })
}

/// Removes the callback of one side.
///
/// # Safety
/// `cbtype` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtClearCallback(
    plan: hipfftHandle,
    cbtype: MaybeUninit<hipfftXtCallbackType>,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftXtClearCallback", || unsafe { set(plan, cbtype, null_mut(), null_mut()) })
}

/// Callbacks get no shared memory, so only a `sharedSize` of 0 succeeds.
///
/// # Safety
/// `cbtype` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtSetCallbackSharedSize(
    plan: hipfftHandle,
    cbtype: MaybeUninit<hipfftXtCallbackType>,
    sharedSize: usize,
) -> hipfftResult {
    boundary("hipfftXtSetCallbackSharedSize", || {
        HANDLES.get(plan)?;
        // SAFETY: the contract above.
        unsafe { decode(cbtype)? };
        callback::check_shared_bytes(sharedSize)
    })
}

/// # Safety
/// As for `hipfftXtSetCallback`.
unsafe fn set(
    plan: hipfftHandle,
    kind: MaybeUninit<hipfftXtCallbackType>,
    functions: *mut *mut c_void,
    data: *mut *mut c_void,
) -> Result<()> {
    change(plan, |handle| {
        // SAFETY: the caller's contract.
        let kind = unsafe { decode(kind)? };
        let [double, real, store] = [1, 2, 4].map(|bit| kind as u8 & bit != 0);
        // Until a plan is made, upstream counts it as complex floats.
        let elements = handle.variants().map_or((Precision::Single, false), |variants| {
            let problem = variants.problem(false);
            let side = if store { problem.output } else { problem.input };
            (problem.precision, side.format == Format::Real)
        });
        let precision = if double { Precision::Double } else { Precision::Single };
        if (precision, real) != elements {
            return Err(Error::Argument(format!("{kind:?} does not suit the plan's elements")));
        }
        let callbacks = &mut handle.execution.callbacks;
        let side = if store { &mut callbacks.store } else { &mut callbacks.load };
        // SAFETY: the caller's contract.
        *side = unsafe { callback::first_of(functions, data)? };
        Ok(())
    })
}
