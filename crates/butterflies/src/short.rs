//! Whole transforms of lines so short that a second call of a kernel would cost as much as the work.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use num_complex::Complex;

use crate::dft::{Dft, Quarter, inlined};
use crate::head;
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::{Prefetch, warm};
use crate::vector::{Job, Vector, each};

/// Lines to transform: the rows of two matrices, which are the same or apart.
#[derive(Clone, Copy)]
pub struct Lines<T> {
    pub from: Matrix<T>,
    pub to: Matrix<T>,
    pub count: usize,
}

pub struct Whole<T> {
    /// Not a copy: a wide load of fields that were just stored waits for the pipeline to drain.
    pub lines: *const Lines<T>,
    /// In points, which may be real.
    pub len: usize,
    /// Each kind of kernel says what they are.
    pub twiddles: *const Complex<T>,
    pub inverse: bool,
}

/// A `Head` of radix `A` and then a stage of radix `B`, each a multiple of the lanes. The twiddles are
/// the head's.
pub struct Split<First, const A: usize, Second, const B: usize>(PhantomData<(First, Second)>);

impl<T: Real, First: Dft<A>, const A: usize, Second: Dft<B>, const B: usize> Job<T>
    for Split<First, A, Second, B>
{
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        #[repr(align(64))]
        struct Aligned<X>(X);

        // SAFETY: the caller's contract.
        let lines = unsafe { *whole.lines };
        let quarter = Quarter::new(whole.inverse);
        let mut transposed = Aligned(MaybeUninit::<[[Complex<T>; A]; B]>::uninit());
        let middle = Matrix::new(transposed.0.as_mut_ptr().cast(), A);
        for line in 0..lines.count {
            let (from, to) = (lines.from.reshaped(line, B), lines.to.reshaped(line, A));
            // SAFETY: the caller's contract, and the first loop fills the middle.
            unsafe {
                for vector in 0..B / V::LANES {
                    let column = vector * V::LANES;
                    head::butterfly::<V, First, A>(
                        quarter,
                        inlined!(|row| from.at(row, column)),
                        inlined!(|lane| middle.at(column + lane, 0)),
                        Matrix::new(whole.twiddles, V::LANES).from(vector * (A - 1), 0),
                    );
                    ahead.advance(A * V::LANES);
                }
                for vector in 0..A / V::LANES {
                    let column = vector * V::LANES;
                    if ahead.warms && to.straddles(size_of::<V>()) {
                        each!(row < B => warm(to.at(row, column + V::LANES)));
                    }
                    Second::run(
                        quarter,
                        inlined!(|row| V::load(middle.at(row, column))),
                        inlined!(|row, bin: V| bin.store(to.at(row, column))),
                    );
                    ahead.advance(B * V::LANES);
                }
            }
        }
    }
}
