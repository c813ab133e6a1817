//! What every kind of line does.

use std::any::Any;

use anyroc_butterflies::{Lines, Matrix, Prefetch};
use num_complex::Complex;

use crate::error::Result;
use crate::fft::cpu::memory::Points;
use crate::fft::cpu::number::Real;

pub trait Line<T: Real>: Any + Send + Sync {
    fn scratch_points(&self) -> usize;

    /// About how many points its kernels write for one line. This paces the prefetching.
    fn effort(&self) -> usize;

    /// # Safety
    /// The rows are as long as the line, and no more than it was built for. `scratch` starts on a
    /// cache line and holds `scratch_points`. Nothing else uses them.
    unsafe fn run(
        &self,
        rows: Lines<T>,
        scratch: *mut Complex<T>,
        ahead: &mut Prefetch,
    ) -> Result<()>;
}

/// What a line is built for.
#[derive(Clone, Copy)]
pub struct Use {
    pub inverse: bool,
    /// Whether `from` may be `to`.
    pub in_place: bool,
    pub most_rows: usize,
}

/// The transform by `line`, which is `len` long, of `values` and then zeros.
pub fn spectrum<T: Real>(
    line: &dyn Line<T>,
    len: usize,
    values: impl IntoIterator<Item = Complex<T>>,
) -> Result<Points<T>> {
    let values = Points::new(len, values)?;
    let (mut bins, mut scratch) = (Points::new(len, [])?, Points::new(line.scratch_points(), [])?);
    let rows = Lines {
        from: Matrix::new(values.as_ptr(), 0),
        to: Matrix::new(bins.as_mut_ptr(), 0),
        count: 1,
    };
    // SAFETY: all three are ours, and as long as they need to be.
    unsafe { line.run(rows, scratch.as_mut_ptr(), &mut Prefetch::none())? };
    Ok(bins)
}
