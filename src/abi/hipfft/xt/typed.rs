//! Plans whose elements are given as `hipDataType`s, which is the way to half precision.

use std::ffi::{c_int, c_longlong, c_void};
use std::mem::MaybeUninit;

use crate::abi::hipfft::basic::execution::execute;
use crate::abi::hipfft::basic::handle::{estimate_for, make};
use crate::abi::hipfft::basic::shape::{Embedding, Kind};
use crate::abi::hipfft::basic::status::{boundary, hipfftResult};
use crate::abi::hipfft::basic::types::hipfftHandle;
use crate::abi::hipfft::data_type::hipDataType;

/// `hipfftMakePlanMany64` in half, bfloat16, single or double. The three types share one precision,
/// `executionType` is complex, and so is at least one side.
///
/// # Safety
/// `workSize` is null or writable, and the types are initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtMakePlanMany(
    plan: hipfftHandle,
    rank: c_int,
    n: *mut c_longlong,
    inembed: *mut c_longlong,
    istride: c_longlong,
    idist: c_longlong,
    inputType: MaybeUninit<hipDataType>,
    onembed: *mut c_longlong,
    ostride: c_longlong,
    odist: c_longlong,
    outputType: MaybeUninit<hipDataType>,
    batch: c_longlong,
    workSize: *mut usize,
    executionType: MaybeUninit<hipDataType>,
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftXtMakePlanMany", || unsafe {
        let kind = Kind::between([inputType, outputType, executionType])?;
        make(plan, kind.many(rank, n, sides, batch)?, workSize)
    })
}

/// Stores the size that `hipfftXtMakePlanMany` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and the types are initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftXtGetSizeMany(
    plan: hipfftHandle,
    rank: c_int,
    n: *mut c_longlong,
    inembed: *mut c_longlong,
    istride: c_longlong,
    idist: c_longlong,
    inputType: MaybeUninit<hipDataType>,
    onembed: *mut c_longlong,
    ostride: c_longlong,
    odist: c_longlong,
    outputType: MaybeUninit<hipDataType>,
    batch: c_longlong,
    workSize: *mut usize,
    executionType: MaybeUninit<hipDataType>,
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftXtGetSizeMany", || unsafe {
        let kind = Kind::between([inputType, outputType, executionType])?;
        estimate_for(plan, kind.many(rank, n, sides, batch)?, workSize)
    })
}

/// `hipfftExecC2C` for a plan of any type. A real transform ignores `direction`.
///
/// # Safety
/// As for `hipfftExecC2C`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExec(
    plan: hipfftHandle,
    input: *mut c_void,
    output: *mut c_void,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExec", None, plan, [input, output], direction) }
}
