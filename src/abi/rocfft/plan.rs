//! Making, inspecting and freeing plans.

use std::mem::MaybeUninit;
use std::slice;

use super::description::{DESCRIPTIONS, Described};
use super::status::{PLAN_HANDLE, boundary, rocfft_status};
use super::trace::{list, trace, word};
use super::types::{
    rocfft_plan, rocfft_plan_description, rocfft_precision, rocfft_result_placement,
    rocfft_transform_type,
};
use crate::abi::boundary::{decode, non_null, out_param, print};
use crate::device;
use crate::error::{Error, Result};
use crate::fft::{Plan, Request, check_rank, distributed};
use crate::registry::Registry;

pub(super) enum AnyPlan {
    Single(Plan),
    Distributed(distributed::DistributedPlan),
}

/// `None` stands for a plan that could not be made: callers destroy those too.
pub(super) static PLANS: Registry<Option<AnyPlan>> = Registry::new(PLAN_HANDLE);

#[inline(always)]
pub(super) fn with_plan<T>(
    plan: rocfft_plan,
    act: impl FnOnce(&AnyPlan) -> Result<T>,
) -> Result<T> {
    match &*PLANS.borrow(plan)? {
        Some(plan) => act(plan),
        None => Err(Error::Failure("the plan's creation failed")),
    }
}

/// Plans `number_of_transforms` transforms of rank `dimensions`, 1 to 3, on the current device.
///
/// `lengths` starts with the fastest dimension, and gives the real side's lengths for both real
/// transforms. Any lengths will do, up to 2^34 each and 2^38 points in the whole batch. A null
/// `description` means packed, unscaled data.
///
/// A handle is stored even when the call fails. That one can only be destroyed.
///
/// # Safety
/// `plan` is null or writable, `lengths` is null or holds `dimensions` values, and the enums are
/// initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_create(
    plan: *mut rocfft_plan,
    placement: MaybeUninit<rocfft_result_placement>,
    transform_type: MaybeUninit<rocfft_transform_type>,
    precision: MaybeUninit<rocfft_precision>,
    dimensions: usize,
    lengths: *const usize,
    number_of_transforms: usize,
    description: rocfft_plan_description,
) -> rocfft_status {
    boundary("rocfft_plan_create", || {
        // SAFETY: the contract above.
        let handle =
            unsafe { out_param(plan, "plan") }.map(|plan| *plan.write(PLANS.add(None).pointer()));
        let Described { data, fields } = if description.is_null() {
            Described::default()
        } else {
            DESCRIPTIONS.read(description, Described::clone)?
        };
        // Bad arguments are not returned yet, since other ranks may be waiting to hear of them.
        let request = handle.clone().and_then(|handle| {
            check_rank(dimensions)?;
            non_null(lengths, "lengths")?;
            // SAFETY: the contract above.
            let (placement, transform, precision) =
                unsafe { (decode(placement)?, decode(transform_type)?, decode(precision)?) };
            trace!(
                "rocfft_plan_create,plan,{handle:p},placement,{},transform_type,{},precision,{},\
                 dimensions,{dimensions},lengths,{},number_of_transforms,{number_of_transforms},\
                 description,{description:p}",
                word(placement),
                word(transform),
                word(precision),
                // SAFETY: the contract above.
                unsafe { list(lengths, dimensions) },
            );
            Ok(Request {
                transform: transform.into(),
                precision: precision.into(),
                in_place: placement == rocfft_result_placement::rocfft_placement_inplace,
                // SAFETY: the contract above.
                lengths: unsafe { slice::from_raw_parts(lengths, dimensions) }.into(),
                batch: number_of_transforms,
                description: data,
            })
        });
        let plan = if fields.are_used() {
            AnyPlan::Distributed(distributed::DistributedPlan::new(request, &fields)?)
        } else {
            let plan = Plan::new(request?.check()?, device::current()?)?;
            plan.log_creation();
            AnyPlan::Single(plan)
        };
        PLANS.replace(handle?, Some(plan))
    })
}

/// Frees a plan. Work that was queued with it still finishes. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_destroy(plan: rocfft_plan) -> rocfft_status {
    boundary("rocfft_plan_destroy", || {
        trace!("rocfft_plan_destroy,plan,{plan:p}");
        PLANS.remove_unless_null(plan)
    })
}

/// Stores how many bytes of work memory one execution of the plan needs. That may be 0. It is
/// for a plan with fields, which owns its memory on each device.
///
/// # Safety
/// `size_in_bytes` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_get_work_buffer_size(
    plan: rocfft_plan,
    size_in_bytes: *mut usize,
) -> rocfft_status {
    boundary("rocfft_plan_get_work_buffer_size", || {
        let bytes = with_plan(plan, |plan| match plan {
            AnyPlan::Single(plan) => Ok(plan.work_bytes()),
            AnyPlan::Distributed(_) => Ok(0),
        })?;
        trace!(
            "rocfft_plan_get_work_buffer_size,plan,{plan:p},\
             size_in_bytes ptr,{size_in_bytes:p},val,{bytes}"
        );
        // SAFETY: the contract above.
        unsafe { out_param(size_in_bytes, "size_in_bytes")? }.write(bytes);
        Ok(())
    })
}

/// Prints the plan's transform, its layout and how it is computed to standard output, for people
/// to read.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_get_print(plan: rocfft_plan) -> rocfft_status {
    boundary("rocfft_plan_get_print", || {
        trace!("rocfft_plan_get_print,plan,{plan:p}");
        let text = with_plan(plan, |plan| match plan {
            AnyPlan::Single(plan) => Ok(plan.to_string()),
            AnyPlan::Distributed(plan) => Ok(plan.to_string()),
        })?;
        print(&text)
    })
}
