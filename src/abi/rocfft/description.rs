//! Plan descriptions: the layout and scale that a later plan copies.

use std::mem::MaybeUninit;
use std::slice;

use super::status::{boundary, rocfft_status};
use super::trace::{list, trace, word};
use super::types::{rocfft_array_type, rocfft_plan_description};
use crate::abi::boundary::{decode, out_param};
use crate::error::Error;
use crate::fft::distributed::Fields;
use crate::fft::{ArrayType, Description, Layout, MAX_RANK};
use crate::registry::Registry;

#[derive(Clone, Default)]
pub(super) struct Described {
    pub(super) data: Description,
    pub(super) fields: Fields,
}

pub(super) static DESCRIPTIONS: Registry<Described> = Registry::new("plan description");

/// Makes a description of packed, unscaled data.
///
/// # Safety
/// `description` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_create(
    description: *mut rocfft_plan_description,
) -> rocfft_status {
    boundary("rocfft_plan_description_create", || {
        // SAFETY: the contract above.
        let description = unsafe { out_param(description, "description")? };
        let description = *description.write(DESCRIPTIONS.add(Described::default()).pointer());
        trace!("rocfft_plan_description_create,description,{description:p}");
        Ok(())
    })
}

/// Frees a description. Plans made from it keep their own copy. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_destroy(
    description: rocfft_plan_description,
) -> rocfft_status {
    boundary("rocfft_plan_description_destroy", || {
        trace!("rocfft_plan_description_destroy,description,{description:p}");
        DESCRIPTIONS.remove_unless_null(description)
    })
}

/// Multiplies the result by `scale_factor`, which may be any finite number.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_plan_description_set_scale_factor(
    description: rocfft_plan_description,
    scale_factor: f64,
) -> rocfft_status {
    boundary("rocfft_plan_description_set_scale_factor", || {
        trace!(
            "rocfft_plan_description_set_scale_factor,description,{description:p},scale,{scale_factor}"
        );
        if !scale_factor.is_finite() {
            return Err(Error::Argument(format!("the scale {scale_factor} is not finite")));
        }
        DESCRIPTIONS.update(description, |description| description.data.scale = scale_factor)
    })
}

/// Says where the elements of the input and the output lie. `rocfft_plan_create` checks that the
/// layout suits the transform.
///
/// Offsets, strides and distances count each side's own elements: reals on a real side, complex
/// values elsewhere. Strides go with `lengths`, one each; any further ones are ignored. A distance
/// is the step from one transform of a batch to the next. Inputs may overlap; outputs may not.
///
/// The array types are always replaced. Null offsets, null strides and a distance of 0 keep what
/// was set before, or else the default: no offset, packed strides, and the last length times the
/// last stride. In place, the rows of a real side are padded to `2 * (lengths[0] / 2 + 1)`.
///
/// # Safety
/// Offsets are null or hold one value, or two for a planar side. Strides are null or hold as many
/// values as their size says. The array types are initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_set_data_layout(
    description: rocfft_plan_description,
    in_array_type: MaybeUninit<rocfft_array_type>,
    out_array_type: MaybeUninit<rocfft_array_type>,
    in_offsets: *const usize,
    out_offsets: *const usize,
    in_strides_size: usize,
    in_strides: *const usize,
    in_distance: usize,
    out_strides_size: usize,
    out_strides: *const usize,
    out_distance: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_plan_description_set_data_layout", || unsafe {
        let (in_array_type, out_array_type) = (decode(in_array_type)?, decode(out_array_type)?);
        let (in_type, out_type) = (in_array_type.into(), out_array_type.into());
        trace!(
            "rocfft_plan_description_set_data_layout,description,{description:p},\
             in_array_type,{},out_array_type,{},in_offsets,{},out_offsets,{},\
             in_strides,{},in_distance,{in_distance},out_strides,{},out_distance,{out_distance}",
            word(in_array_type),
            word(out_array_type),
            list(in_offsets, planes(in_type)),
            list(out_offsets, planes(out_type)),
            list(in_strides, in_strides_size.min(MAX_RANK)),
            list(out_strides, out_strides_size.min(MAX_RANK)),
        );
        DESCRIPTIONS.update(
            description,
            |Described { data: Description { input, output, .. }, .. }| {
                amend(input, in_type, in_offsets, in_strides, in_strides_size, in_distance);
                amend(output, out_type, out_offsets, out_strides, out_strides_size, out_distance);
            },
        )
    })
}

fn planes(array_type: Option<ArrayType>) -> usize {
    array_type.map_or(1, |array_type| array_type.format().planes())
}

/// # Safety
/// As for `rocfft_plan_description_set_data_layout`.
unsafe fn amend(
    layout: &mut Layout,
    array_type: Option<ArrayType>,
    offsets: *const usize,
    strides: *const usize,
    stride_count: usize,
    distance: usize,
) {
    layout.array_type = array_type;
    if !offsets.is_null() {
        let planes = planes(array_type);
        // SAFETY: the caller's contract.
        layout.offsets[..planes].copy_from_slice(unsafe { slice::from_raw_parts(offsets, planes) });
    }
    if !strides.is_null() {
        // SAFETY: the caller's contract.
        layout.strides =
            unsafe { slice::from_raw_parts(strides, stride_count.min(MAX_RANK)) }.into();
    }
    if distance != 0 {
        layout.distance = Some(distance);
    }
}
