//! Load and store callbacks.

#![allow(dead_code, reason = "only the header has the functions' types")]

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use crate::abi::boundary::{c_enum, decode};
use crate::abi::callback::{self, Role};
use crate::abi::hipfft::basic::handle::{HANDLES, change};
use crate::abi::hipfft::basic::shape::Kind;
use crate::abi::hipfft::basic::status::{boundary, hipfftResult};
use crate::abi::hipfft::basic::types::{
    hipfftComplex, hipfftDoubleComplex, hipfftDoubleReal, hipfftHandle, hipfftReal,
};
use crate::error::{Error, Result};
use crate::fft::Linkage;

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

/// Sends each element of one side through a device function, exactly once, with `cbdata[0]` as its
/// `callerInfo`. The function is linked into the plan's kernels, so call this before the plan is made.
///
/// The code is what `hiprtcGetBitcode` gives: LLVM bitcode or SPIR-V on AMD, and LTO-IR on NVIDIA. It
/// is copied, and making the plan fails if it does not link. A null name with no code clears the
/// callback. On several GPUs, `cbdata` has an entry for each, and is read when the plan runs.
///
/// # Safety
/// `symbol_name` is null or a C string, `bitcode_data` is null or holds its bytes, and `cbdata` is
/// null or holds its pointers. `cbtype` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtSetJITCallback(
    plan: hipfftHandle,
    symbol_name: *const c_char,
    bitcode_data: *const c_void,
    bitcode_len_bytes: usize,
    cbtype: MaybeUninit<hipfftXtCallbackType>,
    cbdata: *mut *mut c_void,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftXtSetJITCallback", || unsafe {
        change(plan, |handle| {
            let (callbacks, role) = (handle.callbacks_to_set()?, Role::of(decode(cbtype)? as u8));
            let linked =
                callback::linked(symbol_name, bitcode_data, bitcode_len_bytes, Linkage::C)?;
            let clears = symbol_name.is_null() && bitcode_data.is_null() && bitcode_len_bytes == 0;
            if linked.is_none() && !clears {
                return Err(Error::Argument("a callback needs both a name and code".into()));
            }
            callbacks.set(role, linked);
            handle.info.borrow_data(role.side, cbdata);
            Ok(())
        })
    })
}

/// The same with the address of a device function, `callbacks[0]`, once the plan is made. That cannot
/// be inlined, and NVIDIA's GPUs refuse it. Null clears the callback.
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

/// Removes what `hipfftXtSetCallback` gave one side.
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
        let role = Role::of(unsafe { decode(kind)? } as u8);
        let Kind(transform, precision) = handle.kind();
        role.check(transform, precision)?;
        // SAFETY: the caller's contract.
        unsafe { handle.info.set_pointers(role.side, functions, data) }
    })
}
