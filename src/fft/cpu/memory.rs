//! Tables and scratch that are laid out in cache lines.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use anyroc_simd::CACHE_LINE;
use num_complex::Complex;

use crate::device::threads::with_scratch;
use crate::error::Result;
use crate::heap::table;

pub const fn points_per_cache_line<T>() -> usize {
    CACHE_LINE / size_of::<Complex<T>>()
}

/// `points` rounded up to whole cache lines.
pub fn whole_lines<T>(points: usize) -> usize {
    points.next_multiple_of(points_per_cache_line::<T>())
}

/// Room for a row of `points`. An odd number of cache lines spreads a column over all cache sets.
pub fn odd_lines<T>(points: usize) -> usize {
    (points.div_ceil(points_per_cache_line::<T>()) | 1) * points_per_cache_line::<T>()
}

/// Rows this many bytes apart share a set of the first-level cache, which holds `CACHE_WAYS`.
const CRITICAL_STRIDE: usize = 4096;
pub const CACHE_WAYS: usize = 8;

/// How many rows that are so far apart the first-level cache holds.
#[inline(always)]
pub fn rows_in_cache(stride_bytes: usize) -> usize {
    (CACHE_WAYS * CRITICAL_STRIDE) >> (stride_bytes | CRITICAL_STRIDE).trailing_zeros()
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[expect(dead_code, reason = "read as complex numbers")] [u8; CACHE_LINE]);

/// Complex numbers that start on a cache line, so that no vector of them straddles two.
pub struct Points<T>(Vec<MaybeUninit<CacheLine>>, PhantomData<T>);

impl<T> Points<T> {
    /// The first `len` of `values`, and zeros if there are fewer.
    pub fn new(len: usize, values: impl IntoIterator<Item = Complex<T>>) -> Result<Self> {
        let lines = len.div_ceil(points_per_cache_line::<T>());
        let mut points = Self(table(lines, |_| MaybeUninit::zeroed())?, PhantomData);
        let start = points.as_mut_ptr();
        // SAFETY: there is room for `len`.
        (0..len).zip(values).for_each(|(index, value)| unsafe { start.add(index).write(value) });
        Ok(points)
    }

    pub fn as_ptr(&self) -> *const Complex<T> {
        self.0.as_ptr().cast()
    }

    pub fn as_mut_ptr(&mut self) -> *mut Complex<T> {
        self.0.as_mut_ptr().cast()
    }
}

/// Under a page, so that the frame needs no probing.
const STACK_LINES: usize = 56;

/// If so, `with_thread_scratch` cannot fail.
pub fn fits_stack<T>(points: usize) -> bool {
    points <= STACK_LINES * points_per_cache_line::<T>()
}

/// Lends `points` of this thread's own scratch.
#[inline(always)]
pub fn with_thread_scratch<T>(
    points: usize,
    borrower: impl FnOnce(*mut Complex<T>) -> Result<()>,
) -> Result<()> {
    // A short transform takes less time than finding thread-local memory.
    let mut on_stack = [MaybeUninit::<CacheLine>::uninit(); STACK_LINES];
    if fits_stack::<T>(points) {
        borrower(on_stack.as_mut_ptr().cast())
    } else {
        with_scratch(whole_lines::<T>(points) * size_of::<Complex<T>>(), |scratch| {
            borrower(scratch.cast())
        })
    }
}
