//! A line that one call of a kernel transforms, with no scratch.

use std::sync::Arc;

use anyroc_butterflies::{Domain, Kernel, Kernels, Lines, Prefetch, Whole};
use itertools::iproduct;
use num_complex::Complex;

use super::Line;
use super::split::head_twiddles;
use crate::error::Result;
use crate::fft::cpu::memory::Points;
use crate::fft::cpu::number::{Real, directed};
use crate::fft::cpu::recipe::OneKernel;
use crate::fft::roots::root;

#[derive(Clone)]
pub struct Short<T: Real> {
    kernel: Kernel<Whole<T>>,
    len: usize,
    twiddles: Arc<Points<T>>,
    effort: usize,
    inverse: bool,
}

impl<T: Real> Short<T> {
    /// There is such a kernel.
    pub fn new(recipe: OneKernel, inverse: bool, kernels: &Kernels<T>) -> Result<Self> {
        let len = recipe.len();
        let (kernel, twiddles, effort) = match recipe {
            OneKernel::Across(radix, domain) => {
                let count = if domain == Domain::Complex { 0 } else { radix / 2 + 1 };
                let folding = (0..).map(|k| directed(root(2 * k + radix, 4 * radix), inverse));
                (kernels.across(radix, domain), Points::new(count, folding), radix)
            }
            OneKernel::Pair(radices @ [height, width]) => {
                (kernels.pair(radices), head_twiddles(height, width, inverse, kernels), 2 * len)
            }
            OneKernel::Direct(_, domain) => {
                (kernels.direct(len, domain), direct_roots(len, inverse, kernels.lanes), len)
            }
        };
        let kernel = kernel.expect("the planner has looked it up");
        Ok(Self { kernel, len, twiddles: Arc::new(twiddles?), effort, inverse })
    }

    /// # Safety
    /// As for `Line::run`.
    #[inline(always)]
    pub unsafe fn call(&self, rows: &Lines<T>, ahead: &mut Prefetch) {
        let &Self { kernel, len, inverse, .. } = self;
        // SAFETY: the caller's contract.
        unsafe {
            kernel(&Whole { lines: rows, len, twiddles: self.twiddles.as_ptr(), inverse }, ahead)
        }
    }
}

/// In the order that the kernels of the definition read them.
fn direct_roots<T: Real>(len: usize, inverse: bool, lanes: usize) -> Result<Points<T>> {
    let roots: Vec<_> = (0..len).map(|power| directed(root(power, len), inverse)).collect();
    let starts = (0..len / 2).step_by(lanes).map(|start| 1 + start.min(len / 2 - lanes));
    let count = (len / 2 + 1) * starts.len() * lanes;
    let order = iproduct!(0..=len / 2, starts, 0..lanes);
    Points::new(count, order.map(|(j, start, lane)| roots[j * (start + lane) % len]))
}

impl<T: Real> Line<T> for Short<T> {
    fn scratch_points(&self) -> usize {
        0
    }

    fn effort(&self) -> usize {
        self.effort
    }

    unsafe fn run(&self, rows: Lines<T>, _: *mut Complex<T>, ahead: &mut Prefetch) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.call(&rows, ahead) };
        Ok(())
    }
}
