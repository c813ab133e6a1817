//! The sizes of work areas. All are exact, and none compiles anything.

use std::ffi::{c_int, c_longlong};
use std::mem::MaybeUninit;

use super::handle::{HANDLES, Handle, estimate, estimate_for};
use super::shape::{Embedding, Kind};
use super::status::{boundary, hipfftResult};
use super::types::{hipfftHandle, hipfftType};
use crate::abi::boundary::out_param;

/// Stores the bytes of the plan's work area. That may be 0.
///
/// # Safety
/// `workSize` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftGetSize(plan: hipfftHandle, workSize: *mut usize) -> hipfftResult {
    boundary("hipfftGetSize", || {
        let bytes = HANDLES.read(plan, Handle::work_bytes)?;
        // SAFETY: the contract above.
        unsafe { out_param(workSize, "workSize")? }.write(bytes);
        Ok(())
    })
}

/// Stores the size that `hipfftMakePlan1d` would.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftEstimate1d(
    nx: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftEstimate1d", || unsafe {
        estimate(Kind::of(r#type)?.packed(&[nx], batch)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlan2d` would.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftEstimate2d(
    nx: c_int,
    ny: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftEstimate2d", || unsafe {
        estimate(Kind::of(r#type)?.packed(&[nx, ny], 1)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlan3d` would.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftEstimate3d(
    nx: c_int,
    ny: c_int,
    nz: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftEstimate3d", || unsafe {
        estimate(Kind::of(r#type)?.packed(&[nx, ny, nz], 1)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlanMany` would.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftEstimateMany(
    rank: c_int,
    n: *mut c_int,
    inembed: *mut c_int,
    istride: c_int,
    idist: c_int,
    onembed: *mut c_int,
    ostride: c_int,
    odist: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
    workSize: *mut usize,
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftEstimateMany", || unsafe {
        estimate(Kind::of(r#type)?.many(rank, n, sides, batch)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlan1d` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftGetSize1d(
    plan: hipfftHandle,
    nx: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftGetSize1d", || unsafe {
        estimate_for(plan, Kind::of(r#type)?.packed(&[nx], batch)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlan2d` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftGetSize2d(
    plan: hipfftHandle,
    nx: c_int,
    ny: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftGetSize2d", || unsafe {
        estimate_for(plan, Kind::of(r#type)?.packed(&[nx, ny], 1)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlan3d` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftGetSize3d(
    plan: hipfftHandle,
    nx: c_int,
    ny: c_int,
    nz: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftGetSize3d", || unsafe {
        estimate_for(plan, Kind::of(r#type)?.packed(&[nx, ny, nz], 1)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlanMany` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftGetSizeMany(
    plan: hipfftHandle,
    rank: c_int,
    n: *mut c_int,
    inembed: *mut c_int,
    istride: c_int,
    idist: c_int,
    onembed: *mut c_int,
    ostride: c_int,
    odist: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
    workSize: *mut usize,
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftGetSizeMany", || unsafe {
        estimate_for(plan, Kind::of(r#type)?.many(rank, n, sides, batch)?, workSize)
    })
}

/// Stores the size that `hipfftMakePlanMany64` would. `plan` is ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn hipfftGetSizeMany64(
    plan: hipfftHandle,
    rank: c_int,
    n: *mut c_longlong,
    inembed: *mut c_longlong,
    istride: c_longlong,
    idist: c_longlong,
    onembed: *mut c_longlong,
    ostride: c_longlong,
    odist: c_longlong,
    r#type: MaybeUninit<hipfftType>,
    batch: c_longlong,
    workSize: *mut usize,
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftGetSizeMany64", || unsafe {
        estimate_for(plan, Kind::of(r#type)?.many(rank, n, sides, batch)?, workSize)
    })
}
