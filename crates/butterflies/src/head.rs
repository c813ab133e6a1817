//! The first half of a line's transform: one butterfly down each column, a twiddle for each bin, and
//! a transposition.

use std::marker::PhantomData;

use num_complex::Complex;

use crate::dft::{Dft, Quarter, inlined};
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::{Prefetch, warm};
use crate::registers::{Rows, align_stack, opaque};
use crate::stage::Repeat;
use crate::vector::{Job, MAX_LANES, Vector, each, transpose};

/// The radix and the columns each fill at least one vector. The sides are apart.
pub struct Head<T> {
    pub from: Matrix<T>,
    pub to: Matrix<T>,
    pub columns: usize,
    pub repeat: Repeat,
    /// For each vector of columns, a vector for each bin but the first.
    pub twiddles: *const Complex<T>,
    pub inverse: bool,
}

pub struct HeadButterflies<D, const R: usize>(PhantomData<D>);

impl<T: Real, D: Dft<R>, const R: usize> Job<T> for HeadButterflies<D, R> {
    type Arguments = Head<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(head: &Head<T>, ahead: &mut Prefetch) {
        align_stack::<V>(R);
        let quarter = Quarter::new(head.inverse);
        for (from, to) in head.repeat.of(head.from, head.to) {
            let (mut source, mut destination) = (Rows::new(from, 1), Rows::new(to, 1));
            let (mut twiddles, mut left) = (Matrix::new(head.twiddles, V::LANES), head.columns);
            let warms = ahead.warms && to.straddles(size_of::<V>());
            loop {
                let (rows, lanes) = (source.addresses::<R>(), destination.addresses::<MAX_LANES>());
                if warms {
                    for lane in 0..V::LANES {
                        (1..=R / V::LANES)
                            .for_each(|it| warm(lanes(lane).wrapping_add(2 * it * V::LANES)));
                    }
                }
                // SAFETY: the caller's contract.
                unsafe { butterfly::<V, D, R>(quarter, rows, lanes, twiddles) };
                ahead.advance(R * V::LANES);
                left -= V::LANES;
                if left == 0 {
                    break;
                }
                let step = left.min(V::LANES);
                left = left.max(V::LANES);
                source.shift(2 * step);
                destination.shift(step * to.stride);
                twiddles = twiddles.from(R - 1, 0);
            }
        }
    }
}

/// One vector of columns: from where each row has it, to where each of its lanes becomes a row.
#[inline(always)]
pub unsafe fn butterfly<V: Vector, D: Dft<R>, const R: usize>(
    quarter: Quarter<V>,
    from: impl Fn(usize) -> *mut V::Real,
    to: impl Fn(usize) -> *mut V::Real,
    twiddles: Matrix<V::Real>,
) {
    // Read twice, a twiddle has its parts spread as they are loaded, at no cost.
    let again = Matrix { start: opaque(twiddles.start), ..twiddles };
    let mut bins = [V::constant(0.0); R];
    // SAFETY: the caller's contract.
    unsafe {
        D::run(quarter, inlined!(|j| V::load(from(j))), inlined!(|k, bin| bins[k] = bin));
        each!(k < R => {
            if k > 0 {
                let (re, im) = (V::load(twiddles.at(k - 1, 0)), V::load(again.at(k - 1, 0)));
                bins[k] = bins[k].times_parts(re.reals(), im.imaginaries()).now();
            }
            if (k + 1) % V::LANES == 0 || k + 1 == R {
                let first = k + 1 - V::LANES;
                transpose(
                    inlined!(|row: usize| bins[first + row]),
                    inlined!(|lane, row: V| row.store(to(lane).add(2 * first))),
                );
            }
        });
    }
}
