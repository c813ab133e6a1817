//! Rows of complex numbers, anywhere in memory and at any alignment.

use num_complex::Complex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix<T> {
    pub start: *mut T,
    /// From one row to the next, in reals.
    pub stride: usize,
}

impl<T: Copy> Matrix<T> {
    /// Rows that start `pitch` points apart.
    #[inline(always)]
    pub fn new(start: *const Complex<T>, pitch: usize) -> Self {
        Self { start: start.cast_mut().cast(), stride: 2 * pitch }
    }

    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> *mut T {
        self.start.wrapping_add(row * self.stride + 2 * column)
    }

    /// The part below and to the right of an element.
    #[inline(always)]
    pub fn from(self, row: usize, column: usize) -> Self {
        Self { start: self.at(row, column), ..self }
    }

    /// One row, seen as rows of `pitch` points.
    #[inline(always)]
    pub fn reshaped(self, row: usize, pitch: usize) -> Self {
        Self { start: self.at(row, 0), stride: 2 * pitch }
    }

    /// Whether vectors of so many bytes, from the start of each row, may lie across cache lines.
    #[inline(always)]
    pub fn straddles(self, vector_bytes: usize) -> bool {
        (self.start.addr() | (self.stride * size_of::<T>())) & (vector_bytes - 1) != 0
    }

    /// # Safety
    /// The element is readable.
    #[inline(always)]
    pub unsafe fn get(self, row: usize, column: usize) -> Complex<T> {
        // SAFETY: the caller's contract.
        unsafe { self.at(row, column).cast::<Complex<T>>().read_unaligned() }
    }

    /// # Safety
    /// The element is writable.
    #[inline(always)]
    pub unsafe fn set(self, row: usize, column: usize, value: Complex<T>) {
        // SAFETY: the caller's contract.
        unsafe { self.at(row, column).cast::<Complex<T>>().write_unaligned(value) }
    }
}
