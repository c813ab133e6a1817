//! Host memory whose lack is an error, not an abort.

use std::cell::Cell;
use std::slice;

use num_complex::Complex;

use super::number::Real;
use super::tuning::CACHE_LINE;
use crate::error::{Error, Result};

/// An empty vector with room for `len` values.
pub fn reserved<V>(len: usize) -> Result<Vec<V>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory(len * size_of::<V>()))?;
    Ok(vector)
}

pub fn table<V>(len: usize, entry: impl FnMut(usize) -> V) -> Result<Vec<V>> {
    let mut table = reserved(len)?;
    table.extend((0..len).map(entry));
    Ok(table)
}

/// `points` rounded up to whole cache lines.
pub fn whole_lines<T>(points: usize) -> usize {
    points.next_multiple_of(CACHE_LINE / size_of::<Complex<T>>())
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[expect(dead_code, reason = "read as complex numbers")] [u8; CACHE_LINE]);

/// Lends `points` of this thread's own scratch, which is kept for its next call.
pub fn with_thread_scratch<T: Real>(
    points: usize,
    borrower: impl FnOnce(&mut [Complex<T>]) -> Result<()>,
) -> Result<()> {
    thread_local!(static SPARE: Cell<Vec<CacheLine>> = const { Cell::new(Vec::new()) });
    // A program's exit handlers run after its thread-locals are gone.
    let mut scratch = SPARE.try_with(Cell::take).unwrap_or_default();
    let lines = (points * size_of::<Complex<T>>()).div_ceil(CACHE_LINE);
    if scratch.len() < lines {
        scratch = table(lines, |_| CacheLine([0; CACHE_LINE]))?;
    }
    // SAFETY: the memory is long enough and aligned, and any bits are a float.
    let result =
        borrower(unsafe { slice::from_raw_parts_mut(scratch.as_mut_ptr().cast(), points) });
    SPARE.try_with(|spare| spare.set(scratch)).unwrap_or_default();
    result
}
