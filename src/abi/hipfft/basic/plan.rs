//! Making and freeing plans.

use std::ffi::{c_int, c_longlong};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::handle::{HANDLES, create, make};
use super::shape::{Embedding, Kind};
use super::status::{boundary, hipfftResult};
use super::types::{hipfftHandle, hipfftType};
use crate::error::Error;

/// Makes a handle, for settings and then a `hipfftMakePlan` call.
///
/// # Safety
/// `plan` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftCreate(plan: *mut hipfftHandle) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftCreate", || unsafe { create(plan).map(drop) })
}

/// Frees a plan. Work that was queued with it still finishes. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftDestroy(plan: hipfftHandle) -> hipfftResult {
    boundary("hipfftDestroy", || HANDLES.remove_unless_null(plan))
}

/// Multiplies the result by any finite number. Call it before the plan is made.
#[unsafe(no_mangle)]
pub extern "C" fn hipfftExtPlanScaleFactor(plan: hipfftHandle, scalefactor: f64) -> hipfftResult {
    boundary("hipfftExtPlanScaleFactor", || {
        if !scalefactor.is_finite() {
            return Err(Error::Argument(format!("the scale {scalefactor} is not finite")));
        }
        HANDLES.update(plan, |handle| handle.scale = scalefactor)
    })
}

/// Plans `batch` packed transforms of `nx` points on the current device, and stores the size of
/// their work area unless `workSize` is null. In place, each row of a real side is padded to
/// `2 * (nx / 2 + 1)`. The first execution of each direction and placement compiles its kernels.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftMakePlan1d(
    plan: hipfftHandle,
    nx: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftMakePlan1d", || unsafe {
        make(plan, Kind::of(r#type)?.packed(&[nx], batch)?, workSize)
    })
}

/// The same for one transform of `nx` rows of `ny` points.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftMakePlan2d(
    plan: hipfftHandle,
    nx: c_int,
    ny: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftMakePlan2d", || unsafe {
        make(plan, Kind::of(r#type)?.packed(&[nx, ny], 1)?, workSize)
    })
}

/// The same for one transform of `nx` planes of `ny` rows of `nz` points.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftMakePlan3d(
    plan: hipfftHandle,
    nx: c_int,
    ny: c_int,
    nz: c_int,
    r#type: MaybeUninit<hipfftType>,
    workSize: *mut usize,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftMakePlan3d", || unsafe {
        make(plan, Kind::of(r#type)?.packed(&[nx, ny, nz], 1)?, workSize)
    })
}

/// The same for `batch` transforms of the sizes `n`, slowest first, in any layout. Element (x, y, z)
/// of transform b is at `b * dist + ((x * embed[1] + y) * embed[2] + z) * stride`. If both
/// embeddings are null, the data is packed and the strides and distances are ignored.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftMakePlanMany(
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
    boundary("hipfftMakePlanMany", || unsafe {
        make(plan, Kind::of(r#type)?.many(rank, n, sides, batch)?, workSize)
    })
}

/// `hipfftMakePlanMany` with 64-bit sizes.
///
/// # Safety
/// `workSize` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftMakePlanMany64(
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
    boundary("hipfftMakePlanMany64", || unsafe {
        make(plan, Kind::of(r#type)?.many(rank, n, sides, batch)?, workSize)
    })
}

/// `hipfftCreate`, then `hipfftMakePlan1d`. The handle is stored even if that fails.
///
/// # Safety
/// `plan` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftPlan1d(
    plan: *mut hipfftHandle,
    nx: c_int,
    r#type: MaybeUninit<hipfftType>,
    batch: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftPlan1d", || unsafe {
        make(create(plan)?, Kind::of(r#type)?.packed(&[nx], batch)?, null_mut())
    })
}

/// `hipfftCreate`, then `hipfftMakePlan2d`. The handle is stored even if that fails.
///
/// # Safety
/// `plan` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftPlan2d(
    plan: *mut hipfftHandle,
    nx: c_int,
    ny: c_int,
    r#type: MaybeUninit<hipfftType>,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftPlan2d", || unsafe {
        make(create(plan)?, Kind::of(r#type)?.packed(&[nx, ny], 1)?, null_mut())
    })
}

/// `hipfftCreate`, then `hipfftMakePlan3d`. The handle is stored even if that fails.
///
/// # Safety
/// `plan` is null or writable, and `type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftPlan3d(
    plan: *mut hipfftHandle,
    nx: c_int,
    ny: c_int,
    nz: c_int,
    r#type: MaybeUninit<hipfftType>,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftPlan3d", || unsafe {
        make(create(plan)?, Kind::of(r#type)?.packed(&[nx, ny, nz], 1)?, null_mut())
    })
}

/// `hipfftCreate`, then `hipfftMakePlanMany`. The handle is stored even if that fails.
///
/// # Safety
/// `plan` is null or writable, and `type` is initialised, to any value.
/// Each array is null or holds `rank` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftPlanMany(
    plan: *mut hipfftHandle,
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
) -> hipfftResult {
    let sides = [Embedding::new(inembed, istride, idist), Embedding::new(onembed, ostride, odist)];
    // SAFETY: the contract above.
    boundary("hipfftPlanMany", || unsafe {
        make(create(plan)?, Kind::of(r#type)?.many(rank, n, sides, batch)?, null_mut())
    })
}
