//! The routine behind each of BLAS's prefixes, and behind each combination of `_ex` types.

use std::mem::MaybeUninit;

use super::types::{rocblas_datatype, rocblas_datatype_::*};
use crate::abi::boundary::decode;
use crate::blas::Precision::{self, Bfloat16, Double, Half, Single};
use crate::blas::Routine;
use crate::blas::Variant::{self, ComplexSine, Modified, Real, RealSine};
use crate::error::{Error, Result};

const fn routine(variant: Variant, precision: Precision) -> Routine {
    Routine { variant, precision }
}

pub(super) const S: Routine = routine(Real, Single);
pub(super) const D: Routine = routine(Real, Double);
pub(super) const C: Routine = routine(ComplexSine, Single);
pub(super) const Z: Routine = routine(ComplexSine, Double);
pub(super) const CS: Routine = routine(RealSine, Single);
pub(super) const ZD: Routine = routine(RealSine, Double);
pub(super) const SM: Routine = routine(Modified, Single);
pub(super) const DM: Routine = routine(Modified, Double);

/// `types` are those of x, y, c and s, and the arithmetic.
pub(super) unsafe fn for_types(types: [MaybeUninit<rocblas_datatype>; 4]) -> Result<Routine> {
    let [x, y, cs, execution] = types.map(|raw| decode(raw).unwrap_or(rocblas_datatype_invalid));
    let unsupported = Error::Unsupported("this combination of types");
    match (x, cs, execution) {
        _ if x != y => Err(unsupported),
        (rocblas_datatype_f16_r, rocblas_datatype_f16_r, rocblas_datatype_f32_r) => {
            Ok(routine(Real, Half))
        }
        (rocblas_datatype_bf16_r, rocblas_datatype_bf16_r, rocblas_datatype_f32_r) => {
            Ok(routine(Real, Bfloat16))
        }
        _ if x != execution => Err(unsupported),
        (rocblas_datatype_f32_r, rocblas_datatype_f32_r, _) => Ok(S),
        (rocblas_datatype_f64_r, rocblas_datatype_f64_r, _) => Ok(D),
        (rocblas_datatype_f32_c, rocblas_datatype_f32_c, _) => Ok(C),
        (rocblas_datatype_f64_c, rocblas_datatype_f64_c, _) => Ok(Z),
        (rocblas_datatype_f32_c, rocblas_datatype_f32_r, _) => Ok(CS),
        (rocblas_datatype_f64_c, rocblas_datatype_f64_r, _) => Ok(ZD),
        _ => Err(unsupported),
    }
}
