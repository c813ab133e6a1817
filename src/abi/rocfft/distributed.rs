//! Transforms over several devices or processes: fields, bricks and communicators.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::slice;
use std::sync::Arc;

use super::description::DESCRIPTIONS;
use super::status::{boundary, rocfft_status};
use super::trace::{list, trace};
use super::types::{rocfft_brick, rocfft_comm_type, rocfft_field, rocfft_plan_description};
use crate::abi::boundary::{decode, non_null, out_param};
use crate::error::{Error, Result};
use crate::fft::MAX_RANK;
use crate::fft::distributed::{Brick, Communicator, Fields};
use crate::registry::Registry;

static FIELDS: Registry<Vec<Brick>> = Registry::new("field");
static BRICKS: Registry<Brick> = Registry::new("brick");

/// Makes a field with no bricks. A field is a transform's input or output, cut into bricks.
///
/// # Safety
/// `field` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_field_create(field: *mut rocfft_field) -> rocfft_status {
    boundary("rocfft_field_create", || {
        // SAFETY: the contract above.
        let field = *unsafe { out_param(field, "field")? }.write(FIELDS.add(Vec::new()).pointer());
        trace!("rocfft_field_create,field,{field:p}");
        Ok(())
    })
}

/// Frees a field. Descriptions keep their own copy. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_field_destroy(field: rocfft_field) -> rocfft_status {
    boundary("rocfft_field_destroy", || {
        trace!("rocfft_field_destroy,field,{field:p}");
        FIELDS.remove_unless_null(field)
    })
}

/// Makes a brick on device `deviceID`, from `field_lower` up to but not including `field_upper`.
///
/// Each list has `dim` values: one for each of the transform's lengths, in their order, and then one
/// for the batch. Coordinates and strides count the side's own elements. `rocfft_plan_create`
/// checks the values.
///
/// # Safety
/// `brick` is null or writable, and each list is null or holds `dim` values.
#[unsafe(no_mangle)]
#[allow(non_snake_case)]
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
        let brick = unsafe { out_param(brick, "brick")? }.write(null_mut());
        if !(1..=MAX_RANK + 1).contains(&dim) {
            return Err(Error::Rank(format!("dim is {dim}, not 1 to {}", MAX_RANK + 1)));
        }
        // SAFETY: the contract above.
        let read =
            |list, name| non_null(list, name).map(|()| unsafe { slice::from_raw_parts(list, dim) });
        let (lower, upper) = (read(field_lower, "field_lower")?, read(field_upper, "field_upper")?);
        let strides = read(brick_stride, "brick_stride")?;
        let (lower, upper, strides) = (lower.into(), upper.into(), strides.into());
        *brick = BRICKS.add(Brick { lower, upper, strides, device: deviceID }).pointer();
        // SAFETY: the contract above.
        let list = |numbers| unsafe { list(numbers, dim) };
        trace!(
            "rocfft_brick_create,brick,{:p},field_lower,{},field_upper,{},brick_stride,{},\
             dim,{dim},deviceID,{deviceID}",
            *brick,
            list(field_lower),
            list(field_upper),
            list(brick_stride),
        );
        Ok(())
    })
}

/// Frees a brick. Fields keep their own copy. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_brick_destroy(brick: rocfft_brick) -> rocfft_status {
    boundary("rocfft_brick_destroy", || {
        trace!("rocfft_brick_destroy,brick,{brick:p}");
        BRICKS.remove_unless_null(brick)
    })
}

/// Appends a brick to a field. `rocfft_execute` takes a pointer for each brick, in this order.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_field_add_brick(
    field: rocfft_field,
    brick: rocfft_brick,
) -> rocfft_status {
    boundary("rocfft_field_add_brick", || {
        trace!("rocfft_field_add_brick,field,{field:p},brick,{brick:p}");
        let brick = BRICKS.read(brick, Brick::clone)?;
        FIELDS.update(field, |bricks| bricks.push(brick))
    })
}

/// Takes a plan's input from a field, in place of the layout's offsets, strides and distance. The
/// bricks must hold every element once, and may not be planar. A description has one such field.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_add_infield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> rocfft_status {
    boundary("rocfft_plan_description_add_infield", || {
        trace!("rocfft_plan_description_add_infield,description,{description:p},field,{field:p}");
        add_field(description, field, |fields| &mut fields.input)
    })
}

/// Sends a plan's output to a field, likewise. In place, each brick has the pointer of the input
/// brick in the same position.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_add_outfield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> rocfft_status {
    boundary("rocfft_plan_description_add_outfield", || {
        trace!("rocfft_plan_description_add_outfield,description,{description:p},field,{field:p}");
        add_field(description, field, |fields| &mut fields.output)
    })
}

fn add_field(
    description: rocfft_plan_description,
    field: rocfft_field,
    side: fn(&mut Fields) -> &mut Vec<Brick>,
) -> Result<()> {
    let bricks = FIELDS.read(field, Vec::clone)?;
    if bricks.is_empty() {
        return Err(Error::Argument("the field has no bricks".into()));
    }
    DESCRIPTIONS.update(description, |description| match side(&mut description.fields) {
        side if side.is_empty() => {
            *side = bricks;
            Ok(())
        }
        _ => Err(Error::Argument("that side already has a field".into())),
    })?
}

/// Says which processes share a plan. The default is `rocfft_comm_none`. For MPI, `comm_handle`
/// points to an `MPI_Comm`, which is copied, and anyroc must have been installed with `MPI=1`.
///
/// Every rank then makes this call, `rocfft_plan_create` and `rocfft_execute` together. Each
/// describes only its own bricks, and adds no field for a side of which it has none.
///
/// # Safety
/// `comm_type` is initialised, to any value. For MPI, `comm_handle` is null or as described.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_set_comm(
    description: rocfft_plan_description,
    comm_type: MaybeUninit<rocfft_comm_type>,
    comm_handle: *mut c_void,
) -> rocfft_status {
    boundary("rocfft_plan_description_set_comm", || {
        // SAFETY: the contract above.
        let comm_type = unsafe { decode(comm_type)? };
        trace!(
            "rocfft_plan_description_set_comm,description,{description:p},comm_type,{},\
             comm_handle,{comm_handle:p}",
            comm_type as c_int,
        );
        let mut communicator = match comm_type {
            rocfft_comm_type::rocfft_comm_none => None,
            rocfft_comm_type::rocfft_comm_mpi => {
                non_null(comm_handle, "comm_handle")?;
                // SAFETY: the contract above.
                Some(Arc::new(unsafe { Communicator::new(comm_handle)? }))
            }
        };
        // The old one is freed after the registry's lock, since freeing is collective.
        DESCRIPTIONS.update(description, |description| {
            std::mem::swap(&mut description.fields.communicator, &mut communicator)
        })
    })
}
