//! rocFFT's handles and enums, and what each value means to `fft`.

use crate::abi::boundary::c_enum;
use crate::fft::{ArrayType, Precision, Transform};

pub struct rocfft_plan_t;
/// A transform that is ready to run. Many threads may execute one plan at once.
pub type rocfft_plan = *mut rocfft_plan_t;

pub struct rocfft_plan_description_t;
/// The optional parts of a plan: its data layout and its scale.
pub type rocfft_plan_description = *mut rocfft_plan_description_t;

pub struct rocfft_execution_info_t;
/// The optional parts of an execution: its stream, its work buffer and its callbacks.
pub type rocfft_execution_info = *mut rocfft_execution_info_t;

pub struct rocfft_field_t;
/// An array that is spread over several devices, as a list of bricks.
pub type rocfft_field = *mut rocfft_field_t;

pub struct rocfft_brick_t;
/// The box of a field that one device holds.
pub type rocfft_brick = *mut rocfft_brick_t;

/// Forward transforms use exp(-i...), inverse ones exp(+i...). Neither is normalised.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum rocfft_transform_type_e {
    rocfft_transform_type_complex_forward,
    rocfft_transform_type_complex_inverse,
    /// Real to Hermitian.
    rocfft_transform_type_real_forward,
    /// Hermitian to real.
    rocfft_transform_type_real_inverse,
}
pub type rocfft_transform_type = rocfft_transform_type_e;

/// How numbers are stored. Half is computed in single and rounded once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum rocfft_precision_e {
    rocfft_precision_single,
    rocfft_precision_double,
    rocfft_precision_half,
}
pub type rocfft_precision = rocfft_precision_e;

/// Where the result goes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum rocfft_result_placement_e {
    /// Over the input.
    rocfft_placement_inplace,
    /// To other buffers. The input is left as it was.
    rocfft_placement_notinplace,
}
pub type rocfft_result_placement = rocfft_result_placement_e;

/// What one side of a transform holds. Planar data is two buffers: real parts, then imaginary.
/// Hermitian data is the first `lengths[0] / 2 + 1` bins of each row of a real array's spectrum.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum rocfft_array_type_e {
    rocfft_array_type_complex_interleaved,
    rocfft_array_type_complex_planar,
    rocfft_array_type_real,
    rocfft_array_type_hermitian_interleaved,
    rocfft_array_type_hermitian_planar,
    /// Real or interleaved, whichever the transform needs.
    rocfft_array_type_unset,
}
pub type rocfft_array_type = rocfft_array_type_e;

/// How the processes that share a transform talk to each other.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum rocfft_comm_type_e {
    rocfft_comm_none,
    rocfft_comm_mpi,
}
pub type rocfft_comm_type = rocfft_comm_type_e;

c_enum!(rocfft_transform_type:
    rocfft_transform_type_complex_forward, rocfft_transform_type_complex_inverse,
    rocfft_transform_type_real_forward, rocfft_transform_type_real_inverse);
c_enum!(rocfft_precision: rocfft_precision_single, rocfft_precision_double, rocfft_precision_half);
c_enum!(rocfft_result_placement: rocfft_placement_inplace, rocfft_placement_notinplace);
c_enum!(rocfft_array_type:
    rocfft_array_type_complex_interleaved, rocfft_array_type_complex_planar, rocfft_array_type_real,
    rocfft_array_type_hermitian_interleaved, rocfft_array_type_hermitian_planar,
    rocfft_array_type_unset);
c_enum!(rocfft_comm_type: rocfft_comm_none, rocfft_comm_mpi);

impl From<rocfft_transform_type> for Transform {
    fn from(transform: rocfft_transform_type) -> Self {
        use rocfft_transform_type_e::*;
        match transform {
            rocfft_transform_type_complex_forward => Self::ComplexForward,
            rocfft_transform_type_complex_inverse => Self::ComplexInverse,
            rocfft_transform_type_real_forward => Self::RealForward,
            rocfft_transform_type_real_inverse => Self::RealInverse,
        }
    }
}

impl From<rocfft_precision> for Precision {
    fn from(precision: rocfft_precision) -> Self {
        use rocfft_precision_e::*;
        match precision {
            rocfft_precision_single => Self::Single,
            rocfft_precision_double => Self::Double,
            rocfft_precision_half => Self::Half,
        }
    }
}

impl From<rocfft_array_type> for Option<ArrayType> {
    fn from(array_type: rocfft_array_type) -> Self {
        use rocfft_array_type_e::*;
        match array_type {
            rocfft_array_type_complex_interleaved => Some(ArrayType::ComplexInterleaved),
            rocfft_array_type_complex_planar => Some(ArrayType::ComplexPlanar),
            rocfft_array_type_real => Some(ArrayType::Real),
            rocfft_array_type_hermitian_interleaved => Some(ArrayType::HermitianInterleaved),
            rocfft_array_type_hermitian_planar => Some(ArrayType::HermitianPlanar),
            rocfft_array_type_unset => None,
        }
    }
}
