//! Reading and writing a caller's array, in any format and at any alignment, as complex numbers.

use std::ptr::null_mut;

use half::f16;
use num_complex::Complex;

use super::number::Real;
use super::pass::{Buffer, Imaginary, Port};
use crate::fft::engine::Buffers;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    /// As `Complex<T>` itself.
    Interleaved,
    Apart,
    HalfApart,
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

/// Lines in an array, and the room that each has in a tile.
#[derive(Clone, Copy)]
pub struct Bunch {
    pub start: usize,
    pub len: usize,
    pub stride: usize,
    pub lines: usize,
    pub line_stride: usize,
    pub pitch: usize,
}

impl<T: Real> View<T> {
    pub fn new(port: Port, buffers: &Buffers, work: *mut u8) -> Self {
        let [re, second_plane] = match port.buffer {
            Buffer::Input => buffers.input,
            Buffer::Output => buffers.output,
            Buffer::Work => [work, null_mut()],
        };
        let real_bytes = if port.half { size_of::<f16>() } else { size_of::<T>() };
        let im = match port.imaginary {
            Imaginary::After(reals) => re.wrapping_add(reals * real_bytes),
            Imaginary::InSecondPlane => second_plane,
            Imaginary::Absent => null_mut(),
        };
        let storage = match port.imaginary {
            _ if port.half => Storage::HalfApart,
            Imaginary::After(1) => Storage::Interleaved,
            _ => Storage::Apart,
        };
        Self { re: re.cast(), im: im.cast(), storage }
    }

    /// Position 0, if a line with this stride can be used as a slice.
    pub fn contiguous(self, stride: usize) -> Option<*mut T> {
        (self.storage == Storage::Interleaved && stride == 2 && self.re.is_aligned())
            .then_some(self.re)
    }

    #[inline(always)]
    pub unsafe fn get(self, at: usize) -> Complex<T> {
        // SAFETY: the caller's contract.
        unsafe {
            match self.storage {
                Storage::Interleaved => self.re.add(at).cast::<Complex<T>>().read_unaligned(),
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
            if self.storage == Storage::HalfApart {
                T::nearest(plane.cast::<f16>().add(at).read_unaligned().to_f32().into())
            } else {
                plane.add(at).read_unaligned()
            }
        }
    }

    #[inline(always)]
    unsafe fn set_part(self, plane: *mut T, at: usize, part: T) {
        // SAFETY: the caller's contract.
        unsafe {
            if self.storage == Storage::HalfApart {
                plane.cast::<f16>().add(at).write_unaligned(f16::from_f32(part.to_single()));
            } else {
                plane.add(at).write_unaligned(part);
            }
        }
    }

    pub unsafe fn gather(self, bunch: Bunch, tile: &mut [Complex<T>]) {
        // SAFETY: the caller's contract.
        unsafe { self.transfer::<true>(bunch, tile) }
    }

    pub unsafe fn scatter(self, bunch: Bunch, tile: &mut [Complex<T>]) {
        // SAFETY: the caller's contract.
        unsafe { self.transfer::<false>(bunch, tile) }
    }

    unsafe fn transfer<const TO_TILE: bool>(self, bunch: Bunch, tile: &mut [Complex<T>]) {
        use Storage::*;
        // SAFETY: the caller's contract. Each arm gets loops of its own, with no branch on storage.
        unsafe {
            match self.storage {
                Interleaved => Self { storage: Interleaved, ..self }.walk::<TO_TILE>(bunch, tile),
                Apart => Self { storage: Apart, ..self }.walk::<TO_TILE>(bunch, tile),
                HalfApart => Self { storage: HalfApart, ..self }.walk::<TO_TILE>(bunch, tile),
            }
        }
    }

    /// Moves the elements in the array's own order, since the tile is in cache and it is not.
    #[inline(always)]
    unsafe fn walk<const TO_TILE: bool>(self, bunch: Bunch, tile: &mut [Complex<T>]) {
        let Bunch { start, len, stride, lines, line_stride, pitch } = bunch;
        assert!(len <= pitch && lines * pitch <= tile.len());
        let (points, rows) = ((len, stride, 1), (lines, line_stride, pitch));
        let along = lines == 1 || (len > 1 && stride <= line_stride);
        let (inner, outer) = if along { (points, rows) } else { (rows, points) };
        let is_block = self.storage == Storage::Interleaved && (inner.1, inner.2) == (2, 1);
        for i in 0..outer.0 {
            // SAFETY: the caller's contract, and the bunch fits the tile.
            unsafe {
                let (at, slot) = (start + i * outer.1, tile.as_mut_ptr().add(i * outer.2));
                if is_block {
                    let (array, slot) = (self.re.add(at).cast::<u8>(), slot.cast::<u8>());
                    let (from, to) = if TO_TILE { (array, slot) } else { (slot, array) };
                    to.copy_from_nonoverlapping(from, inner.0 * size_of::<Complex<T>>());
                    continue;
                }
                for j in 0..inner.0 {
                    let (at, slot) = (at + j * inner.1, slot.add(j * inner.2));
                    if TO_TILE { *slot = self.get(at) } else { self.set(at, *slot) }
                }
            }
        }
    }
}
