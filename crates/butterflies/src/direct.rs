//! Whole transforms by the definition, with a line's own bins in the lanes.
//!
//! The work grows with the square of the length, but all of it is fused products, and it needs no
//! transposition and no factors. That wins for a lone short line, a small prime and a short real line.
//!
//! Points j and `len - j` meet the same cosines and opposite sines, so j and k run only to half the
//! length. The lanes of `N` vectors are k from 1, and the last vector overlaps the one before it.
//! `Whole::twiddles` has those vectors of root j · k for each j from 0.

use num_complex::Complex;

use crate::dft::inlined;
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::Prefetch;
use crate::short::{Lines, Whole};
use crate::vector::{Job, MAX_LANES, Vector, each};

/// The sums stay in registers, so that all of a line is read before any of it is written.
pub const MAX_DIRECT_VECTORS: usize = 10;

/// For each of `M` real sequences, its sums over the cosines and the sines, as one complex number.
struct Sums<V: Vector, const N: usize, const M: usize> {
    vectors: [[V; N]; M],
    /// For k = 0.
    totals: [V::Real; M],
}

impl<V: Vector, const N: usize, const M: usize> Sums<V, N, M> {
    /// `pair(m, j)` is what meets the cosine and what meets the sine. `single(m, j)` is for a point
    /// that is its own partner, and meets no sine.
    #[inline(always)]
    unsafe fn of(
        whole: &Whole<V::Real>,
        single: impl Fn(usize, usize) -> V::Real,
        pair: impl Fn(usize, usize) -> V,
    ) -> Self {
        let (len, roots) = (whole.len, Matrix::new(whole.twiddles, N * V::LANES));
        let (mut vectors, mut totals) = ([[V::constant(0.0); N]; M], [V::constant(0.0); M]);
        let mut add = inlined!(|j: usize, is_single: bool| each!(m < M => {
            let term = if is_single { V::splat(single(m, j)) } else { pair(m, j) };
            totals[m] = totals[m].add(term);
            each!(n < N => {
                // SAFETY: the caller's contract.
                let root = unsafe { V::load(roots.at(j, n * V::LANES)) };
                vectors[m][n] = vectors[m][n].add_product(term, root);
            });
        }));
        add(0, true);
        for j in 1..len.div_ceil(2) {
            add(j, false);
        }
        if len.is_multiple_of(2) {
            add(len / 2, true);
        }
        Self { vectors, totals: totals.map(inlined!(|total: V| total.lanes()[0].re)) }
    }
}

/// The first k of vector `n`.
#[inline(always)]
fn first_bin<V: Vector, const N: usize>(len: usize, n: usize) -> usize {
    1 + if n + 1 < N { n * V::LANES } else { len / 2 - V::LANES }
}

/// The sum and the difference, in every lane.
#[inline(always)]
fn sum_and_difference<V: Vector>(low: V::Real, high: V::Real) -> V {
    V::splat(low).add_product(V::splat(high), V::pair(1.0, -1.0))
}

/// The real and the imaginary parts are transformed apart.
pub struct Complexes<const N: usize>;

impl<T: Real, const N: usize> Job<T> for Complexes<N> {
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        // SAFETY: the caller's contract.
        unsafe {
            let (Lines { from, to, count }, len) = (*whole.lines, whole.len);
            for line in 0..count {
                let x = inlined!(|part: usize, j| from.at(line, j).add(part).read_unaligned());
                let pair = inlined!(|part, j| sum_and_difference(x(part, j), x(part, len - j)));
                let Sums { vectors: [re, im], totals } = Sums::<V, N, 2>::of(whole, x, pair);
                to.set(line, 0, Complex::new(totals[0], totals[1]));
                each!(n < N => {
                    let (k, conjugate) = (first_bin::<V, N>(len, n), V::pair(1.0, -1.0));
                    re[n].sub_product(im[n].swapped(), conjugate).store(to.at(line, k));
                    let mirrored = im[n].swapped().add_product(re[n], conjugate);
                    mirrored.reversed().store(to.at(line, len - k - (V::LANES - 1)));
                });
                ahead.advance(len);
            }
        }
    }
}

pub struct FromReals<const N: usize>;

impl<T: Real, const N: usize> Job<T> for FromReals<N> {
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        // SAFETY: the caller's contract.
        unsafe {
            let (Lines { from, to, count }, len) = (*whole.lines, whole.len);
            for line in 0..count {
                let x = inlined!(|_, j: usize| from.at(line, 0).add(j).read_unaligned());
                let pair = inlined!(|_, j| sum_and_difference(x(0, j), x(0, len - j)));
                let Sums { vectors: [bins], totals: [total] } = Sums::<V, N, 1>::of(whole, x, pair);
                to.set(line, 0, total.into());
                each!(n < N => bins[n].store(to.at(line, first_bin::<V, N>(len, n))));
                ahead.advance(len);
            }
        }
    }
}

pub struct ToReals<const N: usize>;

impl<T: Real, const N: usize> Job<T> for ToReals<N> {
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        // SAFETY: the caller's contract.
        unsafe {
            let (Lines { from, to, count }, len) = (*whole.lines, whole.len);
            for line in 0..count {
                // Each other bin stands for its conjugate too, and the sums are doubled at the end.
                let single = inlined!(|_, j| from.get(line, j).re * T::nearest(0.5));
                let pair = inlined!(|_, j| V::from_lanes([from.get(line, j); MAX_LANES]));
                let Sums { vectors: [sums], totals: [total] } =
                    Sums::<V, N, 1>::of(whole, single, pair);
                let write = inlined!(|k: usize, x: T| to.at(line, 0).add(k).write_unaligned(x));
                write(0, total + total);
                each!(n < N => {
                    let (k, sums) = (first_bin::<V, N>(len, n), sums[n].add(sums[n]));
                    let points = sums.swapped().add_product(sums, V::pair(1.0, -1.0)).lanes();
                    each!(lane < MAX_LANES => if lane < V::LANES {
                        write(k + lane, points[lane].im);
                        write(len - k - lane, points[lane].re);
                    });
                });
                ahead.advance(len);
            }
        }
    }
}
