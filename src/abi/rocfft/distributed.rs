//! Transforms over several devices or processes: fields, bricks and communicators.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::description::DESCRIPTIONS;
use super::status::{boundary, rocfft_status};
use super::types::{rocfft_brick, rocfft_comm_type, rocfft_field, rocfft_plan_description};
use crate::abi::boundary::{decode, non_null, out_param};
use crate::error::{Error, Result};

const UNSUPPORTED: Error = Error::Unsupported("a transform over fields and bricks");

/// Would make an empty field. Not implemented: stores null and fails.
///
/// # Safety
/// `field` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_field_create(field: *mut rocfft_field) -> rocfft_status {
    boundary("rocfft_field_create", || {
        // SAFETY: the contract above.
        unsafe { out_param(field, "field")? }.write(null_mut());
        Err(UNSUPPORTED)
    })
}

/// Frees a field. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_field_destroy(field: rocfft_field) -> rocfft_status {
    boundary("rocfft_field_destroy", || field.is_null().then_some(()).ok_or(Error::Handle("field")))
}

/// Would make a brick on device `deviceID`, from `field_lower` up to but not including
/// `field_upper`. Not implemented: stores null and fails.
///
/// # Safety
/// `brick` is null or writable.
#[unsafe(no_mangle)]
#[allow(non_snake_case, unused_variables)]
pub unsafe extern "C" fn rocfft_brick_create(
    brick: *mut rocfft_brick,
    field_lower: *const usize,
    field_upper: *const usize,
    brick_stride: *const usize,
    dim: usize,
    deviceID: c_int,
) -> rocfft_status {
    boundary("rocfft_brick_create", || {
        // SAFETY: the contract above.
        unsafe { out_param(brick, "brick")? }.write(null_mut());
        non_null(field_lower, "field_lower")?;
        non_null(field_upper, "field_upper")?;
        non_null(brick_stride, "brick_stride")?;
        Err(UNSUPPORTED)
    })
}

/// Frees a brick. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_brick_destroy(brick: rocfft_brick) -> rocfft_status {
    boundary("rocfft_brick_destroy", || brick.is_null().then_some(()).ok_or(Error::Handle("brick")))
}

/// Would append a brick to a field. Not implemented: fails.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_field_add_brick(
    field: rocfft_field,
    brick: rocfft_brick,
) -> rocfft_status {
    boundary("rocfft_field_add_brick", || {
        non_null(field, "field")?;
        non_null(brick, "brick")?;
        Err(UNSUPPORTED)
    })
}

/// Would take a plan's input from a field. Not implemented: fails.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_add_infield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> rocfft_status {
    boundary("rocfft_plan_description_add_infield", || add_field(description, field))
}

/// Would send a plan's output to a field. Not implemented: fails.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_add_outfield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> rocfft_status {
    boundary("rocfft_plan_description_add_outfield", || add_field(description, field))
}

fn add_field(description: rocfft_plan_description, field: rocfft_field) -> Result<()> {
    DESCRIPTIONS.get(description)?;
    non_null(field, "field")?;
    Err(UNSUPPORTED)
}

/// Says which processes share a plan. `rocfft_comm_none`, the default, succeeds. MPI, for which
/// `comm_handle` points to an `MPI_Comm`, is not implemented and fails.
///
/// # Safety
/// `comm_type` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_set_comm(
    description: rocfft_plan_description,
    comm_type: MaybeUninit<rocfft_comm_type>,
    comm_handle: *mut c_void,
) -> rocfft_status {
    boundary("rocfft_plan_description_set_comm", || {
        DESCRIPTIONS.get(description)?;
        // SAFETY: the contract above.
        match unsafe { decode(comm_type)? } {
            rocfft_comm_type::rocfft_comm_none => Ok(()),
            rocfft_comm_type::rocfft_comm_mpi => {
                non_null(comm_handle, "comm_handle")?;
                Err(Error::Unsupported("MPI"))
            }
        }
    })
}
