//! The checks that every form of rotg and rotmg makes, in rocBLAS's order.

use std::iter::zip;

use super::apply::{require_entries, require_span};
use super::handle::on_queue;
use super::status::rocblas_status;
use super::types::rocblas_handle;
use crate::abi::boundary::non_null;
use crate::blas::operand::Operand;
use crate::blas::{self, Construction, Routine, Variant};

pub(super) unsafe fn construct<const N: usize>(
    call: &str,
    handle: rocblas_handle,
    routine: Routine,
    given: [Operand; N],
    count: impl Into<i64>,
) -> rocblas_status {
    on_queue(call, handle, |queue| {
        let Ok(members @ 1..) = usize::try_from(count.into()) else { return Ok(()) };
        let names: &[_] = match routine.variant {
            Variant::Modified => &["d1", "d2", "x1", "y1", "param"],
            _ => &["a", "b", "c", "s"],
        };
        for (operand, name) in zip(given, names) {
            non_null(operand.address(), name)?;
            require_span(members as i64, operand.stride_bytes())?;
            if !queue.scalars_on_device {
                require_entries(operand, members, name)?;
            }
        }
        let operands = std::array::from_fn(|i| given.get(i).copied().unwrap_or_default());
        blas::construct(&Construction { routine, operands, members }, queue)
    })
}
