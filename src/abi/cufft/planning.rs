//! Making plans, and finding the sizes of their work areas. All sizes are exact.

use std::ffi::{c_int, c_longlong};

use super::plan::{PLANS, create, create_and_make, key, make};
use super::shape::{DataType, Type, kind, kind_between, many};
use super::status::{Status, boundary};
use crate::abi::boundary::out_param;
use crate::device;
use crate::error::Result;
use crate::fft::{Request, Variants};

/// Runs the body of an entry point that gives the size of a work area.
unsafe fn sized(call: &str, size: *mut usize, body: impl FnOnce() -> Result<usize>) -> Status {
    boundary(call, || {
        let size = out_param(size, "workSize")?;
        size.write(body()?);
        Ok(())
    })
}

fn estimate(request: Request) -> Result<usize> {
    Ok(Variants::new(&request, device::nvidia()?)?.work_bytes())
}

fn get_size(plan: c_int, request: impl FnOnce() -> Result<Request>) -> Result<usize> {
    estimate(PLANS.get(key(plan))?.callbacks.added_to(request()?)?)
}

fn make_sized(plan: c_int, request: impl FnOnce() -> Result<Request>) -> Result<usize> {
    Ok(make(plan, request)?.work_bytes())
}

/// Each way to describe a transform has up to four entry points, which differ only in what comes
/// before and after the description.
macro_rules! planners {
    (($($parameter:ident: $type:ty),+) => $request:expr;
     $make:ident, $get_size:ident $(, $plan:ident, $estimate:ident)?) => {
        #[unsafe(export_name = concat!("anyroc_", stringify!($make)))]
        unsafe extern "C" fn $make(plan: c_int, $($parameter: $type,)+ size: *mut usize) -> Status {
            sized(stringify!($make), size, || make_sized(plan, || $request))
        }

        #[unsafe(export_name = concat!("anyroc_", stringify!($get_size)))]
        unsafe extern "C" fn $get_size(plan: c_int, $($parameter: $type,)+ size: *mut usize) -> Status {
            sized(stringify!($get_size), size, || get_size(plan, || $request))
        }

        planners!(($($parameter: $type),+) => $request; without a handle: $($plan, $estimate)?);
    };
    ($parameters:tt => $request:expr; without a handle:) => {};
    (($($parameter:ident: $type:ty),+) => $request:expr; without a handle: $plan:ident, $estimate:ident) => {
        #[unsafe(export_name = concat!("anyroc_", stringify!($plan)))]
        unsafe extern "C" fn $plan(plan: *mut c_int, $($parameter: $type),+) -> Status {
            boundary(stringify!($plan), || create_and_make(plan, || $request))
        }

        #[unsafe(export_name = concat!("anyroc_", stringify!($estimate)))]
        unsafe extern "C" fn $estimate($($parameter: $type,)+ size: *mut usize) -> Status {
            sized(stringify!($estimate), size, || estimate($request?))
        }
    };
}

planners! {
    (nx: c_int, named: Type, batch: c_int) => kind(named)?.packed(&[nx], batch);
    cufftMakePlan1d, cufftGetSize1d, cufftPlan1d, cufftEstimate1d
}

planners! {
    (nx: c_int, ny: c_int, named: Type) => kind(named)?.packed(&[nx, ny], 1);
    cufftMakePlan2d, cufftGetSize2d, cufftPlan2d, cufftEstimate2d
}

planners! {
    (nx: c_int, ny: c_int, nz: c_int, named: Type) => kind(named)?.packed(&[nx, ny, nz], 1);
    cufftMakePlan3d, cufftGetSize3d, cufftPlan3d, cufftEstimate3d
}

planners! {
    (rank: c_int, n: *const c_int, inembed: *const c_int, istride: c_int, idist: c_int,
     onembed: *const c_int, ostride: c_int, odist: c_int, named: Type, batch: c_int)
        => many(kind(named)?, rank, n, [(inembed, istride, idist), (onembed, ostride, odist)], batch);
    cufftMakePlanMany, cufftGetSizeMany, cufftPlanMany, cufftEstimateMany
}

planners! {
    (rank: c_int, n: *const c_longlong,
     inembed: *const c_longlong, istride: c_longlong, idist: c_longlong,
     onembed: *const c_longlong, ostride: c_longlong, odist: c_longlong,
     named: Type, batch: c_longlong)
        => many(kind(named)?, rank, n, [(inembed, istride, idist), (onembed, ostride, odist)], batch);
    cufftMakePlanMany64, cufftGetSizeMany64
}

/// The two that take their types as `cudaDataType`s, the last of them after the size.
macro_rules! typed_planner {
    ($name:ident, $body:expr) => {
        #[unsafe(export_name = concat!("anyroc_", stringify!($name)))]
        unsafe extern "C" fn $name(
            plan: c_int,
            rank: c_int,
            n: *const c_longlong,
            inembed: *const c_longlong,
            istride: c_longlong,
            idist: c_longlong,
            input: DataType,
            onembed: *const c_longlong,
            ostride: c_longlong,
            odist: c_longlong,
            output: DataType,
            batch: c_longlong,
            size: *mut usize,
            execution: DataType,
        ) -> Status {
            let sides = [(inembed, istride, idist), (onembed, ostride, odist)];
            let request = || many(kind_between([input, output, execution])?, rank, n, sides, batch);
            sized(stringify!($name), size, || $body(plan, request))
        }
    };
}

typed_planner!(cufftXtMakePlanMany, make_sized);
typed_planner!(cufftXtGetSizeMany, get_size);

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftGetSize(plan: c_int, size: *mut usize) -> Status {
    sized("cufftGetSize", size, || Ok(PLANS.get(key(plan))?.made()?.work_bytes()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftCreate(plan: *mut c_int) -> Status {
    boundary("cufftCreate", || {
        let plan = out_param(plan, "handle")?;
        plan.write(create()?);
        Ok(())
    })
}

/// Work that was queued with the plan still finishes.
#[unsafe(no_mangle)]
extern "C" fn anyroc_cufftDestroy(plan: c_int) -> Status {
    const PLAN_NULL: c_int = -1;
    boundary("cufftDestroy", || match plan {
        PLAN_NULL => Ok(()),
        _ => PLANS.remove(key(plan)).map(drop),
    })
}
