//! The checks and the copy behind every form of set and get.

use std::ffi::c_void;

use super::status::{boundary, rocblas_status};
use super::types::hipStream_t;
use crate::abi::boundary::non_null;
use crate::device::{self, ADDRESS_SPACE_BYTES, Rows, Stream};
use crate::error::Error;

pub(super) struct Matrix<I> {
    pub(super) rows: I,
    pub(super) cols: I,
    pub(super) elem_size: I,
}

impl<I: From<i32>> Matrix<I> {
    /// A vector is a single row, whose leading dimension is its increment.
    pub(super) fn row(n: I, elem_size: I) -> Self {
        Self { rows: 1.into(), cols: n, elem_size }
    }
}

/// Each side is an address and a leading dimension. Without a stream, the copy is waited for.
pub(super) unsafe fn copy<I: Into<i64>>(
    call: &str,
    matrix: Matrix<I>,
    (from, from_step): (*const c_void, I),
    (to, to_step): (*mut c_void, I),
    stream: Option<hipStream_t>,
) -> rocblas_status {
    let [rows, cols, size, from_step, to_step] =
        [matrix.rows, matrix.cols, matrix.elem_size, from_step, to_step].map(Into::into);
    boundary(call, || {
        if rows == 0 || cols == 0 {
            return Ok(());
        }
        let span =
            from_step.max(to_step).checked_mul(size).and_then(|pitch| pitch.checked_mul(cols));
        // A lone column may come with any step.
        let is_real =
            |span| (if cols == 1 { rows * size } else { span }) <= ADDRESS_SPACE_BYTES as i64;
        if rows.min(cols).min(size) <= 0
            || from_step.min(to_step) < rows
            || !span.is_some_and(is_real)
        {
            return Err(Error::Size(format!(
                "cannot copy {rows} by {cols} elements of {size} bytes from steps of {from_step} \
                 to steps of {to_step}"
            )));
        }
        non_null(from, "the source")?;
        non_null(to, "the destination")?;

        let (device, order) = (device::current()?, stream.map_or(Stream::NULL, Stream));
        let [bytes, from_pitch, to_pitch] = [rows, from_step, to_step].map(|n| (n * size) as usize);
        let (to, from, count) = (to.cast(), from.cast(), cols as usize);
        if from_pitch.max(to_pitch) == bytes {
            device.copy(to, from, bytes * count, order)?;
        } else {
            device.copy_rows(Rows { to, to_pitch, from, from_pitch, bytes, count }, order)?;
        }
        if stream.is_none() { device.synchronize_stream(order) } else { Ok(()) }
    })
}
