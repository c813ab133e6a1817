//! Walks a rotation's vectors: on how many threads, and with which instructions.

use std::ops::Range;
use std::slice::from_raw_parts_mut;

use super::mix::Mix;
use crate::blas::{Rotation, Vectors};
use crate::device::threads;
use crate::error::Result;
use crate::settings;

/// Of x and y together. With less to do, a thread takes longer to wake than to finish.
const BYTES_PER_WORKER: usize = 1 << 20;
/// Threads divide a vector at multiples of this many elements, so they share few cache lines.
const PIECE: usize = 4096;

/// `mix_of` gives a member's mix, or `None` to leave it alone.
///
/// # Safety
/// The host can reach the vectors, which hold elements of type `E`.
#[inline]
pub unsafe fn sweep<E: Copy, M: Mix<E>>(
    rotation: &Rotation,
    mix_of: impl Fn(usize) -> Option<M> + Sync,
) -> Result<()> {
    let &Rotation { length, members, .. } = rotation;
    let workers = length * members / (BYTES_PER_WORKER / 2 / size_of::<E>());
    let simd = settings::simd();
    let run = |member, elements| {
        simd.run(
            #[inline(always)]
            // SAFETY: the caller's contract, and no two calls get the same elements.
            || unsafe { run(rotation, mix_of(member), member, elements) },
        )
    };
    if workers < 2 {
        (0..members).for_each(|member| run(member, 0..length));
        return Ok(());
    }
    let piece = if rotation.is_serial() { length } else { PIECE };
    let pieces = length.div_ceil(piece);
    threads::share(workers.min(threads::limit()), members * pieces, |_, tasks| {
        for member in tasks.start / pieces..tasks.end.div_ceil(pieces) {
            let element = |task: usize| length.min(task.saturating_sub(member * pieces) * piece);
            run(member, element(tasks.start)..element(tasks.end));
        }
        Ok(())
    })
}

/// # Safety
/// As for `sweep`, and nothing else uses these elements.
#[inline(always)]
unsafe fn run<E: Copy>(
    rotation: &Rotation,
    mix: Option<impl Mix<E>>,
    member: usize,
    range: Range<usize>,
) {
    let Some(mix) = mix else { return };
    let Rotation { x: xs, y: ys, .. } = rotation;
    // SAFETY: the caller's contract.
    unsafe {
        let start = |v: &Vectors| {
            v.start.of::<E>(member).offset((v.first + range.start as i64 * v.increment) as isize)
        };
        mix_all(mix, range.len(), (start(xs), xs.increment), (start(ys), ys.increment));
    }
}

/// Each vector is its first element and its increment.
///
/// # Safety
/// Each has `count` elements, which nothing else uses.
#[inline(always)]
pub unsafe fn mix_all<E: Copy>(
    mix: impl Mix<E>,
    count: usize,
    (mut x, x_step): (*mut E, i64),
    (mut y, y_step): (*mut E, i64),
) {
    // SAFETY: the caller's contract, and the slices are seen not to overlap.
    unsafe {
        if (x_step, y_step) == (1, 1) && x.addr().abs_diff(y.addr()) >= count * size_of::<E>() {
            return mix.slices(from_raw_parts_mut(x, count), from_raw_parts_mut(y, count));
        }
        for _ in 0..count {
            (*x, *y) = mix.pair(*x, *y);
            (x, y) = (x.wrapping_offset(x_step as isize), y.wrapping_offset(y_step as isize));
        }
    }
}
