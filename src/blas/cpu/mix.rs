//! What a rotation does to one pair of elements. kernels/blas/mix.hip does the same on a GPU.
//!
//! No product is fused with a sum, so all devices give the same bits.

use std::iter::zip;

use anyroc_simd::CACHE_LINE;
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use num_complex::Complex;
use num_traits::Float;

/// As many floats as the widest vector has.
const BLOCK: usize = 16;

pub trait Mix<Element: Copy>: Copy {
    fn pair(self, x: Element, y: Element) -> (Element, Element);

    /// As `masked::rotate`, for the mixes that it has.
    #[inline(always)]
    unsafe fn masked(self, _count: usize, _starts: [*mut Element; 2], _step: usize) -> bool {
        false
    }

    /// Inlined, so that it is vectorised for the caller's instruction set.
    ///
    /// An access that straddles two cache lines takes twice as long, so the blocks start where x has a
    /// line. The first and the last overlap those, and are computed before any is written.
    #[inline(always)]
    fn slices(self, xs: &mut [Element], ys: &mut [Element]) {
        let (Some(first_x), Some(first_y), Some(last_x), Some(last_y)) =
            (xs.first_chunk(), ys.first_chunk(), xs.last_chunk(), ys.last_chunk())
        else {
            return zip(xs, ys).for_each(|(x, y)| (*x, *y) = self.pair(*x, *y));
        };
        let (first, last) = (self.block(*first_x, *first_y), self.block(*last_x, *last_y));
        let unit = CACHE_LINE.min(size_of::<[Element; BLOCK]>());
        let head = xs.as_ptr().addr().wrapping_neg() % unit / size_of::<Element>();
        let len = xs.len();
        let whole = head..len - (len - head) % BLOCK;
        for (x, y) in zip(&mut xs[whole.clone()], &mut ys[whole]) {
            (*x, *y) = self.pair(*x, *y);
        }
        for (start, (x, y)) in [(0, first), (len - BLOCK, last)] {
            xs[start..][..BLOCK].copy_from_slice(&x);
            ys[start..][..BLOCK].copy_from_slice(&y);
        }
    }

    #[inline(always)]
    fn block(
        self,
        mut xs: [Element; BLOCK],
        mut ys: [Element; BLOCK],
    ) -> ([Element; BLOCK], [Element; BLOCK]) {
        for i in 0..BLOCK {
            (xs[i], ys[i]) = self.pair(xs[i], ys[i]);
        }
        (xs, ys)
    }
}

#[derive(Clone, Copy)]
pub struct Matrix<T>(pub [[T; 2]; 2]);

impl<T: Float> Matrix<T> {
    pub fn rotation(c: T, s: T) -> Self {
        Self([[c, s], [-s, c]])
    }
}

impl<T: Float> Mix<T> for Matrix<T> {
    #[inline(always)]
    fn pair(self, x: T, y: T) -> (T, T) {
        let [[h11, h12], [h21, h22]] = self.0;
        (h11 * x + h12 * y, h21 * x + h22 * y)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn masked(self, count: usize, starts: [*mut T; 2], step: usize) -> bool {
        // SAFETY: the caller's contract.
        unsafe { super::masked::rotate(self.0, count, starts, step) }
    }
}

impl<T: Float> Mix<Complex<T>> for Matrix<T> {
    #[inline(always)]
    fn pair(self, x: Complex<T>, y: Complex<T>) -> (Complex<T>, Complex<T>) {
        let (re, im) = (self.pair(x.re, y.re), self.pair(x.im, y.im));
        (Complex::new(re.0, im.0), Complex::new(re.1, im.1))
    }
}

#[derive(Clone, Copy)]
pub struct ComplexSine<T> {
    pub c: T,
    pub s: Complex<T>,
}

impl<T: Float> Mix<Complex<T>> for ComplexSine<T> {
    #[inline(always)]
    fn pair(self, x: Complex<T>, y: Complex<T>) -> (Complex<T>, Complex<T>) {
        (x * self.c + self.s * y, y * self.c - self.s.conj() * x)
    }
}

/// Computes 16-bit elements in single precision, and rounds once.
#[derive(Clone, Copy)]
pub struct Widened(pub Matrix<f32>);

impl Mix<bf16> for Widened {
    #[inline(always)]
    fn pair(self, x: bf16, y: bf16) -> (bf16, bf16) {
        let (x, y) = self.0.pair(x.to_f32(), y.to_f32());
        (bf16::from_f32(x), bf16::from_f32(y))
    }
}

impl Mix<f16> for Widened {
    #[inline(always)]
    fn pair(self, x: f16, y: f16) -> (f16, f16) {
        let (x, y) = self.0.pair(x.to_f32(), y.to_f32());
        (f16::from_f32(x), f16::from_f32(y))
    }

    /// Only whole slices are converted with vector instructions.
    #[inline(always)]
    fn slices(self, xs: &mut [f16], ys: &mut [f16]) {
        const CHUNK: usize = 256;
        let [mut wide_x, mut wide_y] = [[0.0; CHUNK]; 2];
        for (xs, ys) in zip(xs.chunks_mut(CHUNK), ys.chunks_mut(CHUNK)) {
            let (wide_x, wide_y) = (&mut wide_x[..xs.len()], &mut wide_y[..ys.len()]);
            xs.convert_to_f32_slice(wide_x);
            ys.convert_to_f32_slice(wide_y);
            self.0.slices(wide_x, wide_y);
            xs.convert_from_f32_slice(wide_x);
            ys.convert_from_f32_slice(wide_y);
        }
    }
}
