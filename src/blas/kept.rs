//! Coefficients that are not in device memory belong to the call, so a graph keeps their values.

use super::Rotation;
use super::operand::{Operand, strided};
use crate::error::Result;
use crate::heap;

/// Room for the largest coefficients, rotm's five doubles.
type Slot = [f64; 5];

/// Points the rotation at copies of its coefficients, which last as long as the result.
///
/// # Safety
/// The host can read the coefficients.
pub unsafe fn coefficients(rotation: &mut Rotation) -> Result<[Vec<Slot>; 2]> {
    let mut kept: [Vec<Slot>; 2] = Default::default();
    let sizes = rotation.routine.coefficient_bytes();
    for (operand, bytes, slots) in itertools::izip!(&mut rotation.coefficients, sizes, &mut kept) {
        // SAFETY: the caller's contract.
        *operand = unsafe { keep(*operand, bytes, rotation.members, slots) }?;
    }
    Ok(kept)
}

unsafe fn keep(
    operand: Operand,
    bytes: usize,
    members: usize,
    slots: &mut Vec<Slot>,
) -> Result<Operand> {
    *slots = heap::table(if operand.is_shared() { 1 } else { members }, |_| Slot::default())?;
    for (member, slot) in slots.iter_mut().enumerate() {
        // SAFETY: the caller vouches for each member's `bytes`, which a slot can hold.
        unsafe { slot.as_mut_ptr().cast::<u8>().copy_from(operand.of(member), bytes) };
    }
    Ok(strided(slots.as_ptr(), (!operand.is_shared()).into()))
}
