//! Launches kernels/blas/rotate.hip. Coefficients on the host travel among a kernel's arguments, so
//! nothing is allocated or copied, and nothing waits.

use std::iter::zip;

use super::kernels::{Job, ONE_SET_BYTES, PACK_BYTES, TABLE_BYTES, THREADS};
use crate::blas::{Operand, Rotation, Vectors};
use crate::device::{Gpu, Stream, same_layout};
use crate::error::Result;

/// How early a member's pointers are fetched: about as many tasks as a large GPU runs at once.
const LOOKAHEAD_TASKS: usize = 1 << 18;
/// Packs in a cache line.
const LINE_PACKS: usize = 128 / PACK_BYTES;

#[repr(C)]
struct Arguments<const VALUE_BYTES: usize> {
    x: Vectors,
    y: Vectors,
    length: usize,
    members: usize,
    tasks_per_member: usize,
    lookahead: usize,
    coefficients: [Operand; 2],
    values_per_member: usize,
    values: [u8; VALUE_BYTES],
}

/// Asserts that the kernel's `Argument` is laid out as ours.
pub fn layout<const VALUE_BYTES: usize>() -> String {
    same_layout!("Vectors", Vectors, [start, first, increment])
        + &same_layout!(
            "Argument",
            Arguments<VALUE_BYTES>,
            [
                x,
                y,
                length,
                members,
                tasks_per_member,
                lookahead,
                coefficients,
                values_per_member,
                values
            ]
        )
}

/// # Safety
/// The stream is live, and the operands are valid where the rotation says that they are.
pub unsafe fn rotate(gpu: &dyn Gpu, rotation: &Rotation, stream: Stream) -> Result<()> {
    let on_device = rotation.coefficients_on_device;
    if on_device || rotation.members == 1 || rotation.coefficients[0].is_shared() {
        let sets = usize::from(!on_device);
        // SAFETY: the caller's contract.
        return unsafe { launch::<ONE_SET_BYTES>(gpu, rotation, sets, stream) };
    }
    let capacity = TABLE_BYTES / rotation.routine.coefficient_bytes()[0];
    for done in (0..rotation.members).step_by(capacity) {
        let mut part = Rotation { members: capacity.min(rotation.members - done), ..*rotation };
        for operand in [&mut part.x.start, &mut part.y.start, &mut part.coefficients[0]] {
            *operand = operand.skip(done);
        }
        // SAFETY: the caller's contract.
        unsafe { launch::<TABLE_BYTES>(gpu, &part, part.members, stream) }?;
    }
    Ok(())
}

/// Reads the coefficients of the first `sets` members from the host. With none, the kernel reads.
unsafe fn launch<const VALUE_BYTES: usize>(
    gpu: &dyn Gpu,
    rotation: &Rotation,
    sets: usize,
    stream: Stream,
) -> Result<()> {
    let &Rotation { routine, length, members, x, y, coefficients, .. } = rotation;
    let sizes = routine.coefficient_bytes();
    let mut values = [0; VALUE_BYTES];
    let mut filled = 0;
    for (member, (operand, bytes)) in itertools::iproduct!(0..sets, zip(coefficients, sizes)) {
        // SAFETY: the caller's contract.
        unsafe { values[filled..][..bytes].as_mut_ptr().copy_from(operand.of(member), bytes) };
        filled += bytes;
    }

    let packs = length.div_ceil(PACK_BYTES / routine.element_bytes());
    let tasks_per_member = if rotation.is_serial() { 1 } else { tasks_for(packs) };
    let lookahead = if x.start.indirect { LOOKAHEAD_TASKS.div_ceil(tasks_per_member) } else { 0 };
    let arguments = Arguments {
        x,
        y,
        length,
        members,
        tasks_per_member,
        lookahead,
        coefficients: if sets == 0 { coefficients } else { Default::default() },
        values_per_member: (sizes[0] + sizes[1]) / routine.precision.bytes(),
        values,
    };
    let job = Job::Rotate(routine, VALUE_BYTES);
    // SAFETY: the caller's contract.
    unsafe { job.launch(gpu, arguments, members * tasks_per_member, stream) }
}

/// A member is padded with idle tasks: to whole blocks, which any alignment suits, if that adds no
/// more than a third. Or else so that the next member's warps start on whole lines.
fn tasks_for(packs: usize) -> usize {
    match packs.next_multiple_of(THREADS) {
        tasks if tasks - packs <= packs / 3 => tasks,
        _ if packs >= 4 * LINE_PACKS => packs.next_multiple_of(LINE_PACKS),
        _ => packs,
    }
}
