//! The checks that every form of rot and rotm makes, in rocBLAS's order.
//!
//! Steps are inlined by force: passing a request from one to the next costs more than a short
//! rotation does on the CPU.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use num_traits::Float;

use super::handle::{is_remembered, on_queue};
use super::routines::for_types;
use super::status::rocblas_status;
use super::types::{rocblas_datatype, rocblas_handle};
use crate::abi::boundary::non_null;
use crate::aside::aside;
use crate::blas::operand::{Operand, shared};
use crate::blas::{self, Queue, Rotation, Routine, Vectors};
use crate::device::ADDRESS_SPACE_BYTES;
use crate::error::{Error, Result};

/// The vectors of a call, as it gave them.
#[derive(Clone, Copy)]
pub(super) struct Pairs {
    length: i64,
    members: i64,
    x: (Operand, i64),
    y: (Operand, i64),
}

impl Pairs {
    pub(super) fn new<I: Into<i64>>(
        n: I,
        x: Operand,
        incx: I,
        y: Operand,
        incy: I,
        count: I,
    ) -> Self {
        Self { length: n.into(), members: count.into(), x: (x, incx.into()), y: (y, incy.into()) }
    }

    fn is_empty(&self) -> bool {
        self.length <= 0 || self.members <= 0
    }

    #[inline(always)]
    fn require_pointers(&self) -> Result<()> {
        non_null(self.x.0.address(), "x")?;
        non_null(self.y.0.address(), "y")
    }

    #[inline(always)]
    unsafe fn check_and_rotate(
        &self,
        routine: Routine,
        cs: [Operand; 2],
        queue: Queue,
    ) -> Result<()> {
        if check_rot(self, cs)? { self.rotate(routine, cs, queue) } else { Ok(()) }
    }

    #[inline(always)]
    unsafe fn rotate(
        &self,
        routine: Routine,
        coefficients: [Operand; 2],
        queue: Queue,
    ) -> Result<()> {
        let (length, members) = (self.length as usize, self.members as usize);
        let bytes = routine.element_bytes() as i64;
        let vectors = |(start, increment): (Operand, i64)| Vectors::new(start, increment, length);
        for (start, increment) in [self.x, self.y] {
            require_span(self.length, increment.saturating_mul(bytes))?;
            require_span(self.members, start.stride_bytes())?;
        }
        require_span(self.members.saturating_mul(self.length), bytes)?;
        let (x, y) = (vectors(self.x), vectors(self.y));
        let Queue { stream, scalars_on_device: coefficients_on_device } = queue;
        blas::rotate(
            Rotation { routine, length, members, x, y, coefficients, coefficients_on_device },
            stream,
        )
    }
}

/// Whether there is anything to do.
#[inline(always)]
fn check_rot(pairs: &Pairs, [c, s]: [Operand; 2]) -> Result<bool> {
    if !pairs.is_empty() {
        pairs.require_pointers()?;
        non_null(c.address(), "c")?;
        non_null(s.address(), "s")?;
    }
    Ok(!pairs.is_empty())
}

pub(super) unsafe fn rot(
    call: &str,
    handle: rocblas_handle,
    routine: Routine,
    pairs: Pairs,
    cs: [Operand; 2],
) -> rocblas_status {
    on_queue(call, handle, |queue| pairs.check_and_rotate(routine, cs, queue))
}

/// For one pair of real vectors, each with its increment.
#[inline(always)]
pub(super) unsafe fn real_rot<T: Float>(
    call: &str,
    handle: rocblas_handle,
    routine: Routine,
    n: i64,
    [x, y]: [(*mut T, i64); 2],
    cs: [*const T; 2],
) -> rocblas_status {
    if is_remembered(handle) && blas::shortcut(n, x, y, cs) {
        return rocblas_status::rocblas_status_success;
    }
    aside(move || {
        let pairs = Pairs::new(n, shared(x.0), x.1, shared(y.0), y.1, 1);
        rot(call, handle, routine, pairs, cs.map(shared))
    })
}

/// The strides of `pairs` have been counted in `c_void`, which is one byte.
pub(super) unsafe fn rot_ex(
    call: &str,
    handle: rocblas_handle,
    types: [MaybeUninit<rocblas_datatype>; 4],
    mut pairs: Pairs,
    cs: [*const c_void; 2],
) -> rocblas_status {
    let cs = cs.map(shared);
    on_queue(call, handle, |queue| {
        if !check_rot(&pairs, cs)? {
            return Ok(());
        }
        let routine = for_types(types)?;
        for start in [&mut pairs.x.0, &mut pairs.y.0] {
            *start = start.with_element_bytes(routine.element_bytes());
        }
        pairs.rotate(routine, cs, queue)
    })
}

pub(super) unsafe fn rotm(
    call: &str,
    handle: rocblas_handle,
    routine: Routine,
    pairs: Pairs,
    param: Operand,
) -> rocblas_status {
    on_queue(call, handle, |queue| {
        if pairs.is_empty() {
            return Ok(());
        }
        non_null(param.address(), "param")?;
        require_span(pairs.members, param.stride_bytes())?;
        let members = pairs.members as usize;
        if !queue.scalars_on_device {
            require_entries(param, members, "param")?;
            if blas::are_identities(param, members, routine.precision) {
                return Ok(());
            }
        }
        pairs.require_pointers()?;
        pairs.rotate(routine, [param; 2], queue)
    })
}

/// Refuses `count` things, of which there is at least one, if no memory holds them so far apart.
#[inline(always)]
pub(super) fn require_span(count: i64, step_bytes: i64) -> Result<()> {
    #[cold]
    fn refuse(count: i64, step_bytes: i64) -> Error {
        Error::Size(format!("{count} steps of {step_bytes} bytes span more than any memory"))
    }
    if (count as u64 - 1).saturating_mul(step_bytes.unsigned_abs()) < ADDRESS_SPACE_BYTES as u64 {
        return Ok(());
    }
    Err(refuse(count, step_bytes))
}

/// For an operand on the host, where a null entry of a list can be seen before any work is done.
pub(super) unsafe fn require_entries(operand: Operand, members: usize, name: &str) -> Result<()> {
    match operand.first_null_entry(members) {
        Some(member) => Err(Error::Argument(format!("{name}[{member}] is null"))),
        None => Ok(()),
    }
}
