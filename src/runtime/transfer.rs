//! Copies and fills, checked against the record of allocations before anything is written.

use super::Stream;
use super::memory::Allocation;
use crate::device::platform;
use crate::device::platform::{CaptureStatus, Fill, Operation, Slices};
use crate::error::{Error, Refusal, Result};

pub struct Transfer {
    /// `None` if there are no bytes to move.
    operation: Option<Operation>,
    is_pageable: bool,
}

impl Transfer {
    pub const NOTHING: Self = Self { operation: None, is_pageable: false };

    pub fn copy(slices: impl Into<Slices>) -> Result<Self> {
        let slices @ Slices { rows, to_height, from_height, count } = slices.into();
        if rows.bytes == 0 || rows.count == 0 || count == 0 {
            return Ok(Self::NOTHING);
        }
        let is_known = |start, pitch, height: usize, name| {
            if height < rows.count {
                return Err(Error::Argument(format!("{name} has only {height} rows in a slice")));
            }
            let all_rows = height.saturating_mul(count - 1).saturating_add(rows.count);
            Ok(Allocation::around(start, span(rows.bytes, pitch, all_rows)?, name)?.is_some())
        };
        let both_known =
            is_known(rows.to.cast_const(), rows.to_pitch, to_height, "the destination")?
                & is_known(rows.from, rows.from_pitch, from_height, "the source")?;
        Ok(Self { operation: Some(Operation::Copy(slices)), is_pageable: !both_known })
    }

    pub fn fill(fill: Fill) -> Result<Self> {
        let Fill { to, pitch, element_bytes, width, height, .. } = fill;
        if width == 0 || height == 0 {
            return Ok(Self::NOTHING);
        }
        if !(to.addr() | if height > 1 { pitch } else { 0 }).is_multiple_of(element_bytes) {
            return Err(Error::Argument(format!("a row is not aligned to {element_bytes} bytes")));
        }
        let bytes = span(width.saturating_mul(element_bytes), pitch, height)?;
        // The libraries' own memory, such as a loan from rocBLAS, is not on record either.
        let is_off_record = || platform().map(|it| it.reaches(to) || it.holds_variable(to));
        if Allocation::around(to, bytes, "the destination")?.is_none() && !is_off_record()? {
            return Err(Error::Argument(format!("{to:p} is neither device nor pinned memory")));
        }
        Ok(Self { operation: Some(Operation::Fill(fill)), is_pageable: false })
    }

    /// For a node of a graph, which cannot be empty.
    pub fn operation(self) -> Result<Operation> {
        self.operation.ok_or_else(|| Error::Argument("the node has no bytes to move".into()))
    }

    /// One that involves pageable memory is complete on return, as HIP promises.
    ///
    /// # Safety
    /// Memory that is not on record is valid, and nothing else uses either side meanwhile.
    pub unsafe fn queue(self, stream: &Stream) -> Result<()> {
        let Some(operation) = self.operation else { return Ok(()) };
        // SAFETY: the caller's contract.
        unsafe { stream.queue(operation) }?;
        if self.is_pageable && stream.capture_status()? == CaptureStatus::None {
            stream.synchronize()?;
        }
        Ok(())
    }

    /// # Safety
    /// As for `queue`.
    pub unsafe fn complete(self, stream: &Stream) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { Self { is_pageable: false, ..self }.queue(stream) }?;
        stream.synchronize()
    }
}

/// The bytes from the start of the first row to the end of the last.
fn span(row_bytes: usize, pitch: usize, rows: usize) -> Result<usize> {
    if pitch < row_bytes {
        return Err(Refusal::Pitch.because(format!("rows of {row_bytes} bytes lie {pitch} apart")));
    }
    Ok(pitch.saturating_mul(rows - 1).saturating_add(row_bytes))
}
