//! A rotation in a graph on the host. Coefficients that are not in device memory belong to the
//! call, so the graph keeps their values.

use super::operand::{Operand, strided};
use super::{Queue, Rotation, rotate};
use crate::device::{self, Stream};
use crate::error::Result;

/// Room for the largest coefficients, rotm's five doubles.
type Slot = [f64; 5];

/// # Safety
/// As for `rotate`, at each launch of the graph.
#[cold]
pub unsafe fn record(mut rotation: Rotation, queue: Queue) -> Result<()> {
    let mut kept: [Vec<Slot>; 2] = Default::default();
    if !queue.scalars_on_device {
        let sizes = rotation.routine.coefficient_bytes();
        for (operand, bytes, slots) in
            itertools::izip!(&mut rotation.coefficients, sizes, &mut kept)
        {
            // SAFETY: the caller's contract.
            *operand = unsafe { keep(*operand, bytes, rotation.members, slots) };
        }
    }
    let replay = move || {
        let _kept = &kept;
        // SAFETY: the caller's contract.
        unsafe { rotate(rotation, Queue { stream: Stream::NULL, ..queue }) }
    };
    // SAFETY: the rotation is plain data.
    unsafe { device::queue(queue.stream, replay) }
}

unsafe fn keep(operand: Operand, bytes: usize, members: usize, slots: &mut Vec<Slot>) -> Operand {
    slots.resize(if operand.is_shared() { 1 } else { members }, Slot::default());
    for (member, slot) in slots.iter_mut().enumerate() {
        // SAFETY: the caller vouches for each member's `bytes`, which a slot can hold.
        unsafe { slot.as_mut_ptr().cast::<u8>().copy_from(operand.of(member), bytes) };
    }
    strided(slots.as_ptr(), (!operand.is_shared()).into())
}
