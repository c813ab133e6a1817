//! cuFFT's ways to describe a transform. They are hipFFT's, as are the values of its enums, but for
//! the statuses and a few cases at the edges.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::slice;

use crate::abi::boundary::{decode, non_null};
use crate::abi::hipfft::hipDataType::*;
use crate::abi::hipfft::{Embedding, Kind, hipDataType, hipfftType};
use crate::error::{Error, Result};
use crate::fft::{Request, check_rank};

pub type Type = MaybeUninit<hipfftType>;
pub type DataType = MaybeUninit<hipDataType>;
/// An embedding, a stride and a distance.
pub type Side<T> = (*const T, T, T);

pub unsafe fn kind(raw: Type) -> Result<Kind> {
    decode(raw).map(Kind::from).map_err(|_| Error::Value("there is no such cufftType".into()))
}

/// The execution's type may also be the real one of its precision.
pub unsafe fn kind_between([input, output, execution]: [DataType; 3]) -> Result<Kind> {
    let execution = match decode(execution) {
        Ok(HIP_R_16F) => DataType::new(HIP_C_16F),
        Ok(HIP_R_16BF) => DataType::new(HIP_C_16BF),
        Ok(HIP_R_32F) => DataType::new(HIP_C_32F),
        Ok(HIP_R_64F) => DataType::new(HIP_C_64F),
        _ => execution,
    };
    Kind::between([input, output, execution]).map_err(|error| Error::Value(error.to_string()))
}

/// With null embeddings, both sides are packed.
pub unsafe fn many<T: Copy + Into<i64>>(
    kind: Kind,
    rank: c_int,
    sizes: *const T,
    sides: [Side<T>; 2],
    batch: T,
) -> Result<Request> {
    check_rank(rank.max(0) as usize)?;
    non_null(sizes, "n")?;
    let packed = kind.packed(slice::from_raw_parts(sizes, rank as usize), batch)?;
    if sides.iter().all(|side| side.0.is_null()) {
        return Ok(packed);
    }
    if sides.iter().any(|&(_, stride, distance)| stride.into() < 1 || distance.into() < 1) {
        return Err(Error::Strides("a stride or a distance is below 1".into()));
    }
    let embeddings = sides.map(|(sizes, stride, distance)| Embedding::new(sizes, stride, distance));
    kind.many(rank, sizes, embeddings, batch)
}
