//! Reading and writing a caller's array, in any format and at any alignment, as complex numbers.

use std::ptr::{self, null_mut};

use anyroc_butterflies::{Kernels, Matrix, Prefetch, Transfer};
use half::{bf16, f16};
use num_complex::Complex;

use super::callback::Callee;
use super::number::Real;
use crate::fft::problem::Precision;
use crate::fft::schedule::{Form, Operand};

/// The planes of the input, the output and the work memory.
pub type Memory = [[*mut u8; 2]; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    /// As `Complex<T>` itself.
    Interleaved,
    Apart,
    HalfInterleaved,
    HalfApart,
    /// In any form.
    Bfloat16,
    /// Behind a callback. `im` is then its `Callee`.
    Called,
    HalfCalled,
}

/// Positions count reals. Unsafe methods require that the array has an element at each position
/// they name, which no other thread is writing, or reading if they write it.
#[derive(Clone, Copy)]
pub struct View<T> {
    re: *mut T,
    /// Null for real data.
    im: *mut T,
    storage: Storage,
}

// SAFETY: a view is two addresses. Its unsafe methods say how threads may share the elements.
unsafe impl<T> Sync for View<T> {}

/// The elements of an array that fill a matrix.
#[derive(Clone, Copy)]
pub struct Patch {
    pub start: usize,
    pub rows: usize,
    pub row_stride: usize,
    pub columns: usize,
    pub column_stride: usize,
}

impl Patch {
    /// Gives each element's position, row and column. That is in the array's own order, since the
    /// matrix is in cache and the array is not.
    #[inline(always)]
    pub fn walk(self, visit: impl Fn(usize, usize, usize)) {
        let Self { start, rows, row_stride, columns, column_stride } = self;
        let at = |row: usize, column: usize| start + row * row_stride + column * column_stride;
        if rows == 1 || (columns > 1 && column_stride <= row_stride) {
            for row in 0..rows {
                for column in 0..columns {
                    visit(at(row, column), row, column);
                }
            }
        } else {
            for column in 0..columns {
                for row in 0..rows {
                    visit(at(row, column), row, column);
                }
            }
        }
    }
}

impl<T: Real> View<T> {
    #[inline]
    pub fn new(operand: Operand, memory: &Memory) -> Self {
        let [re, second_plane] = memory[operand.buffer as usize];
        let im = match operand.form {
            Form::Interleaved => re.wrapping_add(operand.bytes()),
            Form::RealPair { gap } => re.wrapping_add(gap * operand.bytes()),
            Form::Planar => second_plane,
            Form::Real => null_mut(),
        };
        let storage = match (operand.is_interleaved(), operand.precision) {
            (_, Precision::Bfloat16) => Storage::Bfloat16,
            (true, Precision::Half) => Storage::HalfInterleaved,
            (false, Precision::Half) => Storage::HalfApart,
            (true, _) => Storage::Interleaved,
            (false, _) => Storage::Apart,
        };
        Self { re: re.cast(), im: im.cast(), storage }
    }

    /// The same elements, as a callback has them. The view must not outlive that.
    pub fn through(self, callee: &Callee, is_half: bool) -> Self {
        let storage = if is_half { Storage::HalfCalled } else { Storage::Called };
        Self { im: ptr::from_ref(callee).cast_mut().cast(), storage, ..self }
    }

    /// # Safety
    /// The view is from `through`.
    #[inline(always)]
    unsafe fn callee(self) -> Callee {
        // SAFETY: the caller's contract.
        unsafe { *self.im.cast() }
    }

    /// The array itself, for an operand that `is_direct`.
    #[inline(always)]
    pub fn matrix(self, start: usize, stride: usize) -> Matrix<T> {
        Matrix { start: self.re.wrapping_add(start), stride }
    }

    /// Of the real part.
    #[inline(always)]
    pub fn address(self, at: usize) -> *const u8 {
        let is_wide =
            matches!(self.storage, Storage::Interleaved | Storage::Apart | Storage::Called);
        let bytes = if is_wide { size_of::<T>() } else { size_of::<f16>() };
        self.re.cast::<u8>().wrapping_add(at * bytes)
    }

    #[inline(always)]
    pub unsafe fn get(self, at: usize) -> Complex<T> {
        // SAFETY: the caller's contract.
        unsafe {
            match self.storage {
                Storage::Interleaved => self.re.add(at).cast::<Complex<T>>().read_unaligned(),
                Storage::Called | Storage::HalfCalled => self.callee().get(at),
                _ if self.im.is_null() => self.get_part(self.re, at).into(),
                _ => Complex::new(self.get_part(self.re, at), self.get_part(self.im, at)),
            }
        }
    }

    #[inline(always)]
    pub unsafe fn set(self, at: usize, value: Complex<T>) {
        // SAFETY: the caller's contract.
        unsafe {
            match self.storage {
                Storage::Interleaved => self.re.add(at).cast::<Complex<T>>().write_unaligned(value),
                Storage::Called | Storage::HalfCalled => self.callee().set(at, value),
                _ if self.im.is_null() => self.set_part(self.re, at, value.re),
                _ => {
                    self.set_part(self.re, at, value.re);
                    self.set_part(self.im, at, value.im);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn get_part(self, plane: *mut T, at: usize) -> T {
        // SAFETY: the caller's contract.
        unsafe {
            match self.storage {
                Storage::Interleaved | Storage::Apart => plane.add(at).read_unaligned(),
                Storage::Bfloat16 => {
                    T::nearest(plane.cast::<bf16>().add(at).read_unaligned().to_f32().into())
                }
                _ => T::nearest(plane.cast::<f16>().add(at).read_unaligned().to_f32().into()),
            }
        }
    }

    #[inline(always)]
    unsafe fn set_part(self, plane: *mut T, at: usize, part: T) {
        // SAFETY: the caller's contract.
        unsafe {
            match self.storage {
                Storage::Interleaved | Storage::Apart => plane.add(at).write_unaligned(part),
                Storage::Bfloat16 => {
                    let narrow = bf16::from_f32(part.to_f32().unwrap_or(f32::NAN));
                    plane.cast::<bf16>().add(at).write_unaligned(narrow);
                }
                _ => plane.cast::<f16>().add(at).write_unaligned(part.to_half()),
            }
        }
    }

    pub unsafe fn gather(self, patch: Patch, tile: Matrix<T>, kernels: &Kernels<T>) {
        // SAFETY: the caller's contract.
        unsafe { self.transfer::<true>(patch, tile, kernels) }
    }

    pub unsafe fn scatter(self, patch: Patch, tile: Matrix<T>, kernels: &Kernels<T>) {
        // SAFETY: the caller's contract.
        unsafe { self.transfer::<false>(patch, tile, kernels) }
    }

    unsafe fn transfer<const TO_TILE: bool>(
        self,
        patch: Patch,
        tile: Matrix<T>,
        kernels: &Kernels<T>,
    ) {
        use Storage::*;
        let ahead = &mut Prefetch::none();
        let Patch { start, rows, row_stride, columns, column_stride } = patch;
        let directed = |array, array_rows, array_columns| match TO_TILE {
            true => Transfer::plain(array, tile, array_rows, array_columns),
            false => Transfer::plain(tile, array, rows, columns),
        };
        // SAFETY: the caller's contract. Each `walk` gets loops of its own, with no branch on what
        // its arm has fixed.
        unsafe {
            match (self.storage, row_stride, column_stride) {
                (Interleaved, _, 2) => {
                    (kernels.copy)(&directed(self.matrix(start, row_stride), rows, columns), ahead)
                }
                (Interleaved, 2, _) => (kernels.transpose)(
                    &directed(self.matrix(start, column_stride), columns, rows),
                    ahead,
                ),
                (Interleaved, ..) => {
                    Self { storage: Interleaved, ..self }.walk::<TO_TILE>(patch, tile)
                }
                (Apart, _, 1) if self.im.is_null() => {
                    Self { im: null_mut(), storage: Apart, ..self }
                        .walk::<TO_TILE>(Patch { column_stride: 1, ..patch }, tile)
                }
                (Apart, _, 1) => Self { storage: Apart, ..self }
                    .walk::<TO_TILE>(Patch { column_stride: 1, ..patch }, tile),
                (Apart, ..) => Self { storage: Apart, ..self }.walk::<TO_TILE>(patch, tile),
                (HalfInterleaved, _, 2) => self.convert::<TO_TILE>(patch, tile, kernels),
                (Called | HalfCalled, ..) => self.callee().transfer::<T, TO_TILE>(patch, tile),
                (Bfloat16, ..) => Self { storage: Bfloat16, ..self }.walk::<TO_TILE>(patch, tile),
                _ => Self { storage: HalfApart, ..self }.walk::<TO_TILE>(patch, tile),
            }
        }
    }

    /// For rows of interleaved halves.
    unsafe fn convert<const TO_TILE: bool>(
        self,
        patch: Patch,
        tile: Matrix<T>,
        kernels: &Kernels<T>,
    ) {
        for row in 0..patch.rows {
            let halves = self.address(patch.start + row * patch.row_stride).cast::<f16>();
            // SAFETY: the caller's contract.
            unsafe {
                match TO_TILE {
                    true => (kernels.widen)(halves, tile.at(row, 0), 2 * patch.columns),
                    false => {
                        (kernels.narrow)(tile.at(row, 0), halves.cast_mut(), 2 * patch.columns)
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn walk<const TO_TILE: bool>(self, patch: Patch, tile: Matrix<T>) {
        // SAFETY: the caller's contract.
        patch.walk(
            #[inline(always)]
            |at, row, column| unsafe {
                match TO_TILE {
                    true => tile.set(row, column, self.get(at)),
                    false => self.set(at, tile.get(row, column)),
                }
            },
        );
    }
}
