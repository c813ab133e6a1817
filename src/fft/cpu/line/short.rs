//! A line that one call of a kernel transforms, with no scratch.

use anyroc_butterflies::{Kernel, Kernels, Lines, Prefetch, Whole};
use num_complex::Complex;

use super::Line;
use super::split::head_twiddles;
use crate::error::Result;
use crate::fft::cpu::memory::Points;
use crate::fft::cpu::number::Real;

pub struct Short<T: Real> {
    kernel: Kernel<Whole<T>>,
    twiddles: Points<T>,
    effort: usize,
    inverse: bool,
}

impl<T: Real> Short<T> {
    /// There is a kernel for these radices.
    pub fn new(radices: [usize; 2], inverse: bool, kernels: &Kernels<T>) -> Result<Self> {
        let kernel = kernels.short(radices).expect("the planner has looked it up");
        let (twiddles, effort) = match radices {
            [len, 1] => (Points::new(0, [])?, len),
            [height, width] => {
                (head_twiddles(height, width, inverse, kernels)?, 2 * height * width)
            }
        };
        Ok(Self { kernel, twiddles, effort, inverse })
    }
}

impl<T: Real> Line<T> for Short<T> {
    fn scratch_points(&self) -> usize {
        0
    }

    fn effort(&self) -> usize {
        self.effort
    }

    unsafe fn run(&self, rows: Lines<T>, _: *mut Complex<T>, ahead: &mut Prefetch) -> Result<()> {
        let (twiddles, inverse) = (self.twiddles.as_ptr(), self.inverse);
        // SAFETY: the caller's contract.
        unsafe { (self.kernel)(&Whole { lines: &rows, twiddles, inverse }, ahead) };
        Ok(())
    }
}
