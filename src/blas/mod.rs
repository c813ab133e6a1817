//! Plane rotations: constructing them (rotg, rotmg) and applying them to vectors (rot, rotm).

mod construction;
mod cpu;
mod givens;
mod gpu;
mod kept;
mod modified;
pub mod operand;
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

use once_cell::sync::Lazy;

use self::operand::Operand;
use crate::device::{self, Gpu, Kind};
use crate::error::Result;

/// # Safety
/// The stream is live, and the operands are valid where `queue` says that they are.
#[inline(always)]
pub unsafe fn rotate(mut rotation: Rotation, queue: Queue) -> Result<()> {
    rotation.simplify();
    // SAFETY: the caller's contract.
    unsafe {
        if device::is_recording(queue.stream) {
            return record(rotation, queue);
        }
        match current_gpu()? {
            Some(gpu) => gpu::rotate(&*gpu, &rotation, queue),
            None => cpu::rotate(&rotation),
        }
    }
}

/// # Safety
/// As for `rotate`, at each launch of the graph.
#[cold]
unsafe fn record(mut rotation: Rotation, queue: Queue) -> Result<()> {
    // SAFETY: the caller's contract, and the rotation is plain data.
    unsafe {
        let kept =
            (!queue.scalars_on_device).then(|| kept::coefficients(&mut rotation)).transpose()?;
        device::queue(queue.stream, move || {
            let _kept = &kept;
            rotate(rotation, queue.replayed())
        })
    }
}

/// # Safety
/// As for `rotate`.
pub unsafe fn construct(construction: &Construction, queue: Queue) -> Result<()> {
    let gpu = if queue.scalars_on_device { current_gpu()? } else { None };
    // SAFETY: the caller's contract.
    unsafe {
        if queue.scalars_on_device && device::is_recording(queue.stream) {
            let construction = *construction;
            return device::queue(queue.stream, move || construct(&construction, queue.replayed()));
        }
        match gpu {
            Some(gpu) => gpu::construct(&*gpu, construction, queue.stream),
            None => cpu::construct(construction),
        }
    }
}

/// Opens the device and loads every kernel, so that no later call has to.
pub fn prepare() -> Result<()> {
    current_gpu()?.map_or(Ok(()), |gpu| gpu::load_all(&*gpu))
}

/// The CPU is asked only once, since its calls are short enough for the asking to show.
#[inline(always)]
fn current_gpu() -> Result<Option<Arc<dyn Gpu>>> {
    static IS_CPU: Lazy<bool> =
        Lazy::new(|| device::current().is_ok_and(|device| device.kind() == Kind::Cpu));
    if *IS_CPU { Ok(None) } else { device::current()?.gpu() }
}
