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

impl Bunch {
    /// Calls `visit(position in the array, index in the tile)`, in the array's own order.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize, usize)) {
        let points = (self.len, self.stride, 1);
        let lines = (self.lines, self.line_stride, self.pitch);
        let along = self.lines == 1 || (self.len > 1 && self.stride <= self.line_stride);
        let (inner, outer) = if along { (points, lines) } else { (lines, points) };
        for i in 0..outer.0 {
            let (position, index) = (self.start + i * outer.1, i * outer.2);
            // Constant steps let the compiler use vectors.
            if (inner.1, inner.2) == (2, 1) {
                (0..inner.0).for_each(|j| visit(position + 2 * j, index + j));
            } else {
                (0..inner.0).for_each(|j| visit(position + j * inner.1, index + j * inner.2));
            }
        }
    }

    fn fits(&self, tile_len: usize) -> bool {
        self.len <= self.pitch && self.lines * self.pitch <= tile_len
    }
}

/// Runs `$body` with `$view`'s storage as a constant, so that its loops do not branch on it.
macro_rules! specialised {
    ($view:ident, $body:expr) => {
        specialised!($view, $body, Interleaved, Apart, HalfApart)
    };
    ($view:ident, $body:expr, $($storage:ident),+) => {
        match $view.storage {
            $(Storage::$storage => {
                let $view = View { storage: Storage::$storage, ..$view };
                $body
            })+
        }
    };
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
            let part = |plane: *mut T| match self.storage {
                Storage::HalfApart => {
                    T::nearest(plane.cast::<f16>().add(at).read_unaligned().to_f32().into())
                }
                _ => plane.add(at).read_unaligned(),
            };
            match self.storage {
                Storage::Interleaved => self.re.add(at).cast::<Complex<T>>().read_unaligned(),
                _ if self.im.is_null() => part(self.re).into(),
                _ => Complex::new(part(self.re), part(self.im)),
            }
        }
    }

    #[inline(always)]
    pub unsafe fn set(self, at: usize, value: Complex<T>) {
        // SAFETY: the caller's contract.
        unsafe {
            let part = |plane: *mut T, part: T| match self.storage {
                Storage::HalfApart => {
                    plane.cast::<f16>().add(at).write_unaligned(f16::from_f32(part.to_single()));
                }
                _ => plane.add(at).write_unaligned(part),
            };
            match self.storage {
                Storage::Interleaved => self.re.add(at).cast::<Complex<T>>().write_unaligned(value),
                _ if self.im.is_null() => part(self.re, value.re),
                _ => {
                    part(self.re, value.re);
                    part(self.im, value.im);
                }
            }
        }
    }

    pub unsafe fn gather(self, bunch: Bunch, tile: &mut [Complex<T>]) {
        assert!(bunch.fits(tile.len()));
        let view = self;
        // SAFETY: the caller's contract, and the bunch fits the tile.
        unsafe {
            specialised!(view, bunch.for_each(|at, i| *tile.get_unchecked_mut(i) = view.get(at)));
        }
    }

    pub unsafe fn scatter(self, bunch: Bunch, tile: &[Complex<T>]) {
        assert!(bunch.fits(tile.len()));
        let view = self;
        // SAFETY: the caller's contract, and the bunch fits the tile.
        unsafe { specialised!(view, bunch.for_each(|at, i| view.set(at, *tile.get_unchecked(i)))) }
    }
}
