//! What an `fftw_plan` stands for, in either precision.

use std::ffi::{c_int, c_uint, c_void};
use std::ptr::null_mut;

use super::boundary;
use super::layout::Layout;
use crate::abi::boundary::print;
use crate::error::{Error, Result};
use crate::fft::fftw::{FftwPlan, Located, Shape};
use crate::fft::{Precision, Transform};
use crate::registry::Registry;
use crate::{device, settings};

const PRESERVE_INPUT: c_uint = 1 << 4;
const ESTIMATE: c_uint = 1 << 6;
/// The highest of FFTW's flags.
const WISDOM_ONLY: c_uint = 1 << 21;

/// The input, then the output.
pub type Arrays = [*mut c_void; 2];
pub type Handle = *mut c_void;

/// What the name of a call says of its transform. A complex one is planned with a sign.
#[derive(Clone, Copy)]
pub enum Named {
    Complex(c_int),
    Real(Transform),
}

struct Planned {
    plan: FftwPlan,
    /// Those that it was planned with, unless one was null.
    arrays: Option<Located>,
}

/// `None` is a plan for no transforms at all.
static PLANS: Registry<Option<Planned>> = Registry::new("plan");

pub unsafe fn create(
    call: &str,
    precision: Precision,
    named: Named,
    layout: Layout,
    arrays: Arrays,
    flags: c_uint,
) -> Handle {
    let create = || {
        let transform = match named {
            Named::Complex(-1) => Transform::ComplexForward,
            Named::Complex(1) => Transform::ComplexInverse,
            Named::Complex(sign) => {
                return Err(Error::Direction(format!("the sign is {sign}, not -1 or 1")));
            }
            Named::Real(transform) => transform,
        };
        let (in_place, has_arrays) = (arrays[0] == arrays[1], !arrays.contains(&null_mut()));
        let [axes, loops] = layout.read(transform, in_place)?;
        check_flags(flags, has_arrays)?;
        // We could, but FFTW cannot, and programs take their cue from that.
        if flags & PRESERVE_INPUT != 0 && transform == Transform::RealInverse && axes.len() > 1 {
            return Err(Error::Unsupported("FFTW_PRESERVE_INPUT for c2r above rank 1"));
        }
        let planned = Shape::new(transform, precision, &axes, &loops)?.map(|shape| {
            let plan = FftwPlan::new(shape, in_place, device::current()?)?;
            let arrays = has_arrays.then(|| plan.locate(arrays.map(<*mut _>::cast))).transpose()?;
            Ok(Planned { plan, arrays })
        });
        Ok(PLANS.add(planned.transpose()?).pointer())
    };
    boundary(call, settings::hipfftw_is_loud, create).unwrap_or(null_mut())
}

fn check_flags(flags: c_uint, has_arrays: bool) -> Result<()> {
    if flags >= 2 * WISDOM_ONLY {
        Err(Error::Argument(format!("{flags:#x} has flags that FFTW lacks")))
    } else if flags & WISDOM_ONLY != 0 {
        Err(Error::Failure("there is no wisdom"))
    } else if flags & ESTIMATE == 0 && !has_arrays {
        Err(Error::Argument("an array is null, which only FFTW_ESTIMATE allows".into()))
    } else {
        Ok(())
    }
}

/// Runs the body of an entry point on a plan that has work to do. A refusal leaves the program with
/// no result and no sign of it, so it is always logged.
fn with_plan(call: &str, plan: Handle, body: impl FnOnce(&Planned) -> Result<()>) {
    boundary(call, || true, || (*PLANS.borrow(plan)?).as_ref().map_or(Ok(()), body));
}

pub unsafe fn execute(call: &str, plan: Handle) {
    with_plan(call, plan, |Planned { plan, arrays }| {
        plan.execute(arrays.ok_or(Error::Failure("the plan was made with a null array"))?)
    });
}

/// `real` is the transform that the call is named for, if that is a real one.
pub unsafe fn execute_on(
    call: &str,
    precision: Precision,
    real: Option<Transform>,
    plan: Handle,
    arrays: Arrays,
) {
    with_plan(call, plan, |Planned { plan, .. }| {
        let Shape { transform, precision: planned, .. } = plan.shape;
        if (Some(transform).filter(|it| it.is_real()), planned) != (real, precision) {
            return Err(Error::Argument(format!("the plan is {transform:?} in {planned:?}")));
        }
        plan.execute(plan.locate(arrays.map(<*mut _>::cast))?)
    });
}

pub fn destroy(call: &str, plan: Handle) {
    boundary(call, || true, || PLANS.remove_unless_null(plan));
}

pub fn describe(call: &str, plan: Handle) {
    with_plan(call, plan, |planned| print(&planned.plan.to_string()));
}

/// Additions, multiplications and fused ones, as radix 2 would need them. Each place may be null.
pub unsafe fn count_operations(call: &str, plan: Handle, places: [*mut f64; 3]) {
    let mut butterfly_points = 0.0;
    with_plan(call, plan, |Planned { plan: FftwPlan { shape, .. }, .. }| {
        let (points, share) =
            (shape.points() as f64, if shape.transform.is_real() { 0.5 } else { 1.0 });
        butterfly_points = share * shape.transforms() as f64 * points * points.log2();
        Ok(())
    });
    for (place, each) in places.into_iter().zip([3.0, 2.0, 0.0]).filter(|it| !it.0.is_null()) {
        place.write(each * butterfly_points);
    }
}
