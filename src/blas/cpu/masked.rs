//! Real rotations with AVX-512's masks, by which an instruction leaves some places of a vector alone:
//! those beyond either end, and those between elements.

use std::arch::x86_64::*;
use std::iter::zip;
use std::mem::{replace, transmute_copy};
use std::ops::Range;

use anyroc_simd::{CACHE_LINE, prefetch};
use num_traits::Float;

/// With fewer elements in a vector, scalar instructions do as well.
const LEAST_ELEMENTS: usize = 3;
/// A longer vector comes from beyond the second-level cache.
const FAR_BYTES: usize = 256 << 10;
/// The processor's own prefetching stops at each page, and AMD's does not follow masked loads.
const PREFETCH_BYTES: usize = 8192;
/// Loads run this many vectors ahead of stores. One that follows a store to the same place in another
/// page is taken to depend on it, and waits.
const AHEAD: usize = 2;

/// Returns false, having done nothing, if the elements are too far apart.
///
/// # Safety
/// The processor has AVX-512. Each vector has `count` elements, `step` apart, and their spans are
/// apart.
#[inline(always)]
pub unsafe fn rotate<T: Float>(
    matrix: [[T; 2]; 2],
    count: usize,
    starts: [*mut T; 2],
    step: usize,
) -> bool {
    let places = CACHE_LINE / size_of::<T>();
    if (LEAST_ELEMENTS - 1) * step >= places || count < places {
        return false;
    }
    let (span, below) = ((count - 1) * step + 1, |place: usize| (1 << place) - 1);
    let (elements, pitch) = const { patterns(CACHE_LINE / size_of::<T>()) }[step];
    // SAFETY: the caller's contract, and the masks have only elements.
    unsafe {
        let last = if step == 1 {
            // An access that straddles two cache lines takes twice as long.
            let head = starts[0].addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
            store_rotated(matrix, load(starts, 0, below(head)), starts, 0, below(head));
            whole_vectors(matrix, starts, head..span, places, below(places))
        } else {
            whole_vectors(matrix, starts, 0..span, pitch, elements)
        };
        let mask = elements & below(span.saturating_sub(last));
        store_rotated(matrix, load(starts, last, mask), starts, last, mask);
    }
    true
}

/// For each step, the mask of a vector that starts at an element, and the places to the next vector.
const fn patterns(places: usize) -> [(u32, usize); 8] {
    let (mut patterns, mut step) = ([(0, 0); 8], 1);
    while step < patterns.len() {
        let (mask, place) = &mut patterns[step];
        while *place < places {
            *mask |= 1 << *place;
            *place += step;
        }
        step += 1;
    }
    patterns
}

/// Those that lie within `span`, one every `pitch` places. Returns where the next would start.
#[inline(always)]
unsafe fn whole_vectors<T: Float>(
    matrix: [[T; 2]; 2],
    starts: [*mut T; 2],
    span: Range<usize>,
    pitch: usize,
    mask: u32,
) -> usize {
    let mut at = span.start;
    let fits = |at: usize| at + CACHE_LINE / size_of::<T>() <= span.end;
    // SAFETY: the caller's contract.
    unsafe {
        if span.end * size_of::<T>() <= FAR_BYTES && fits(at + AHEAD * pitch) {
            let mut loaded = [[_mm512_setzero_ps(); 2]; AHEAD];
            for (index, pair) in loaded.iter_mut().enumerate() {
                *pair = load(starts, at + index * pitch, mask);
            }
            while fits(at + (2 * AHEAD - 1) * pitch) {
                for pair in &mut loaded {
                    let present = replace(pair, load(starts, at + AHEAD * pitch, mask));
                    store_rotated(matrix, present, starts, at, mask);
                    at += pitch;
                }
            }
        }
        while fits(at) {
            for start in starts {
                prefetch(start.add(at).wrapping_byte_add(PREFETCH_BYTES).cast());
            }
            store_rotated(matrix, load(starts, at, mask), starts, at, mask);
            at += pitch;
        }
    }
    at
}

/// The bits of x and of y, whatever their type.
#[inline(always)]
unsafe fn load<T>([x, y]: [*mut T; 2], at: usize, mask: u32) -> [__m512; 2] {
    let (x, y) = (x.wrapping_add(at), y.wrapping_add(at));
    // SAFETY: the caller's contract.
    unsafe {
        if size_of::<T>() == size_of::<f32>() {
            [_mm512_maskz_loadu_ps(mask as _, x.cast()), _mm512_maskz_loadu_ps(mask as _, y.cast())]
        } else {
            let xs = _mm512_maskz_loadu_pd(mask as _, x.cast());
            [_mm512_castpd_ps(xs), _mm512_castpd_ps(_mm512_maskz_loadu_pd(mask as _, y.cast()))]
        }
    }
}

#[inline(always)]
unsafe fn store_rotated<T: Float>(
    matrix: [[T; 2]; 2],
    [xs, ys]: [__m512; 2],
    starts: [*mut T; 2],
    at: usize,
    mask: u32,
) {
    for (start, [a, b]) in zip(starts, matrix) {
        let to = start.wrapping_add(at);
        // SAFETY: the caller's contract, and the size tells the type.
        unsafe {
            if size_of::<T>() == size_of::<f32>() {
                let of_x = _mm512_mul_ps(_mm512_set1_ps(transmute_copy(&a)), xs);
                let of_y = _mm512_mul_ps(_mm512_set1_ps(transmute_copy(&b)), ys);
                _mm512_mask_storeu_ps(to.cast(), mask as _, _mm512_add_ps(of_x, of_y));
            } else {
                let of_x = _mm512_mul_pd(_mm512_set1_pd(transmute_copy(&a)), _mm512_castps_pd(xs));
                let of_y = _mm512_mul_pd(_mm512_set1_pd(transmute_copy(&b)), _mm512_castps_pd(ys));
                _mm512_mask_storeu_pd(to.cast(), mask as _, _mm512_add_pd(of_x, of_y));
            }
        }
    }
}
