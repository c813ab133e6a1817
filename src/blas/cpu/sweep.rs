//! Walks a rotation's vectors: on how many threads, and with which instructions.

use std::ops::Range;
use std::slice::from_raw_parts_mut;

use anyroc_simd::{CACHE_LINE, Simd};

use super::mix::Mix;
use crate::blas::{Rotation, Vectors};
use crate::device::threads::{self, Workers};
use crate::error::Result;
use crate::settings;

/// Threads divide a vector at multiples of this many elements, so they share few cache lines.
const PIECE: usize = 256;

/// By the bytes of cache that the vectors take, since moving those is most of the work.
#[inline(always)]
fn workers<E>(rotation: &Rotation) -> Workers {
    /// Less may well be in the caller's cache, and is rotated there sooner than it is fetched.
    const LEAST_SHARED: usize = 512 << 10;
    /// With less to do, a thread takes longer to wake than to finish.
    const PER_SLEEPING: usize = 1 << 20;
    /// This takes about as long as handing it to a thread that is awake.
    const PER_AWAKE: usize = 32 << 10;
    let room = |vectors: &Vectors| {
        let increment = (vectors.increment.unsigned_abs() as usize).max(1);
        increment.saturating_mul(size_of::<E>()).min(CACHE_LINE)
    };
    let pairs = rotation.length * rotation.members;
    match pairs.saturating_mul(room(&rotation.x) + room(&rotation.y)) {
        ..LEAST_SHARED => 1.into(),
        bytes => Workers { asleep: (bytes / PER_SLEEPING).max(1), awake: bytes / PER_AWAKE }
            .at_most(threads::limit()),
    }
}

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
    let (workers, simd) = (workers::<E>(rotation), settings::simd());
    // SAFETY: the caller's contract, and no two calls get the same elements.
    let run =
        |member, elements| unsafe { run(simd, rotation, || mix_of(member), member, elements) };
    if workers.awake == 1 {
        (0..members).for_each(|member| run(member, 0..length));
        return Ok(());
    }
    let piece = if rotation.is_serial() { length } else { PIECE };
    let pieces = length.div_ceil(piece);
    threads::share(workers, members * pieces, |_, tasks| {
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
unsafe fn run<E: Copy, M: Mix<E>>(
    simd: Simd,
    rotation: &Rotation,
    mix: impl FnOnce() -> Option<M>,
    member: usize,
    range: Range<usize>,
) {
    let Rotation { x: xs, y: ys, .. } = rotation;
    // SAFETY: the caller's contract.
    unsafe {
        let start = |v: &Vectors| {
            let first = v.first + range.start as i64 * v.increment;
            v.start.of::<E>(member).wrapping_offset(first as isize)
        };
        mix_all(simd, mix, range.len(), (start(xs), xs.increment), (start(ys), ys.increment));
    }
}

/// Each vector is its first element and its increment. The mix is made where it is used: passed through
/// memory, it would be loaded wider than it was stored, and that stalls.
///
/// # Safety
/// Each has `count` elements, which nothing else uses.
#[inline(always)]
pub unsafe fn mix_all<E: Copy, M: Mix<E>>(
    simd: Simd,
    mix: impl FnOnce() -> Option<M>,
    count: usize,
    x: (*mut E, i64),
    y: (*mut E, i64),
) {
    // SAFETY: the caller's contract, and the last body runs only with AVX-512.
    unsafe {
        simd.choose(
            (mix, count, x, y),
            #[inline(always)]
            |(mix, count, x, y)| with_masks_if::<E, false>(mix(), count, x, y),
            #[inline(always)]
            |(mix, count, x, y)| with_masks_if::<E, false>(mix(), count, x, y),
            #[inline(always)]
            |(mix, count, x, y)| with_masks_if::<E, true>(mix(), count, x, y),
        );
    }
}

/// The increment of both, if it is positive and their spans are apart.
#[inline(always)]
fn common_step<E>(count: usize, x: (*mut E, i64), y: (*mut E, i64)) -> Option<usize> {
    let step = usize::try_from(x.1).ok().filter(|&step| step > 0 && x.1 == y.1)?;
    (x.0.addr().abs_diff(y.0.addr()) >= (count * step).saturating_mul(size_of::<E>()))
        .then_some(step)
}

/// # Safety
/// As for `mix_all`. Masks take AVX-512.
#[inline(always)]
unsafe fn with_masks_if<E: Copy, const HAS_MASKS: bool>(
    mix: Option<impl Mix<E>>,
    count: usize,
    (mut x, x_step): (*mut E, i64),
    (mut y, y_step): (*mut E, i64),
) {
    let Some(mix) = mix else { return };
    // SAFETY: the caller's contract, and the spans are seen to be apart.
    unsafe {
        match common_step(count, (x, x_step), (y, y_step)) {
            Some(step) if HAS_MASKS && mix.masked(count, [x, y], step) => {}
            Some(1) => mix.slices(from_raw_parts_mut(x, count), from_raw_parts_mut(y, count)),
            _ => {
                for _ in 0..count {
                    (*x, *y) = mix.pair(*x, *y);
                    (x, y) =
                        (x.wrapping_offset(x_step as isize), y.wrapping_offset(y_step as isize));
                }
            }
        }
    }
}
