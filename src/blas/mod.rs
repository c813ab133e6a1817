//! Plane rotations: constructing them (rotg, rotmg) and applying them to vectors (rot, rotm).

mod construction;
mod cpu;
mod givens;
mod gpu;
mod kept;
mod modified;
pub mod operand;
mod ranges;
mod rotation;
#[cfg(test)]
mod tests;
mod types;
mod workspace;

pub use construction::Construction;
pub use cpu::are_identities;
pub use rotation::{Rotation, Vectors};
pub use types::{Precision, Queue, Routine, Variant};
pub use workspace::{Loan, Owner, Workspace};

use std::sync::Arc;

use anyroc_simd::Simd;
use num_traits::Float;
use once_cell::sync::{Lazy, OnceCell};

use self::operand::Operand;
use crate::device::{self, Gpu, Kind, Stream};
use crate::error::Result;
use crate::{guest, settings};

/// Asked only once, since the CPU's calls are short enough for the asking to show.
static KIND: Lazy<Option<Kind>> = Lazy::new(|| device::current().ok().map(|device| device.kind()));
/// Set by the first rotation on the CPU, for the shortcut.
static CPU: OnceCell<Simd> = OnceCell::new();

/// # Safety
/// The stream is live, and the operands are valid where the rotation says that they are.
#[inline(always)]
pub unsafe fn rotate(mut rotation: Rotation, stream: Stream) -> Result<()> {
    match *KIND {
        Some(Kind::Emulated) => ranges::check_rotation(rotation)?,
        Some(Kind::Cpu) => _ = CPU.get_or_init(settings::simd),
        _ => {}
    }
    rotation.simplify();
    // SAFETY: the caller's contract, and a rotation is plain data.
    unsafe {
        device::submit(
            stream,
            &rotation,
            #[inline(always)]
            |rotation, stream| match current_gpu()? {
                Some(gpu) => gpu::rotate(&*gpu, rotation, stream),
                None => cpu::rotate(rotation),
            },
        )
    }
}

/// Rotates two short real vectors on the CPU, in less time than it takes to describe a `Rotation`.
/// For any other call, right or wrong, this does nothing and returns false. It neither locks,
/// logs nor panics, so it needs no boundary.
///
/// # Safety
/// Each pointer is null or valid. A vector is its first element and its increment.
#[inline(always)]
pub unsafe fn shortcut<T: Float>(
    length: i64,
    x: (*mut T, i64),
    y: (*mut T, i64),
    [c, s]: [*const T; 2],
) -> bool {
    /// Too little to share among threads, and to span more than memory.
    const SHORT: std::ops::Range<i64> = 1..1 << 16;
    let Some(&simd) = CPU.get() else { return false };
    let is_usual = [length, x.1, y.1].iter().all(|count| SHORT.contains(count))
        && !(x.0.is_null() || y.0.is_null() || c.is_null() || s.is_null())
        && device::runs_at_once()
        && guest::is_in_default_mode();
    if is_usual {
        // SAFETY: the caller's contract.
        unsafe { cpu::rotate_reals(simd, length as usize, x, y, [c, s]) };
    }
    is_usual
}

/// # Safety
/// The stream is live, and the operands are valid where `queue` says that they are.
pub unsafe fn construct(construction: &Construction, queue: Queue) -> Result<()> {
    if !queue.scalars_on_device {
        // SAFETY: the caller's contract.
        return unsafe { cpu::construct(construction) };
    }
    if *KIND == Some(Kind::Emulated) {
        ranges::check_construction(construction)?;
    }
    let construction = *construction;
    // SAFETY: the caller's contract, and a construction is plain data.
    unsafe {
        device::submit(queue.stream, &(), move |(), stream| match current_gpu()? {
            Some(gpu) => gpu::construct(&*gpu, &construction, stream),
            None => cpu::construct(&construction),
        })
    }
}

/// Opens the device and loads every kernel, so that no later call has to.
pub fn prepare() -> Result<()> {
    current_gpu()?.map_or(Ok(()), |gpu| gpu::load_all(&*gpu))
}

#[inline(always)]
fn current_gpu() -> Result<Option<Arc<dyn Gpu>>> {
    if *KIND == Some(Kind::Cpu) { Ok(None) } else { device::current()?.gpu() }
}
