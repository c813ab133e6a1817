//! Whole transforms of lines that are one butterfly long, with a line in each lane. The radix fills at
//! least one vector.

use std::array;
use std::marker::PhantomData;

use crate::dft::{Dft, Quarter, inlined};
use crate::fold;
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::Prefetch;
use crate::registers::align_stack;
use crate::short::{Lines, Whole};
use crate::vector::{Job, MAX_LANES, Vector, each, transpose};

/// Where each lane's line starts on one side.
#[derive(Clone, Copy)]
struct Lanes<V: Vector>([Matrix<V::Real>; MAX_LANES]);

impl<V: Vector> Lanes<V> {
    /// Calls `transform(from, to)` for each vector of lines. Spare lanes repeat the last line.
    #[inline(always)]
    unsafe fn for_each(whole: &Whole<V::Real>, mut transform: impl FnMut(Self, Self)) {
        // SAFETY: the caller's contract.
        let Lines { from, to, count } = unsafe { *whole.lines };
        let mut line = 0;
        while line < count {
            let lanes = inlined!(|side: Matrix<V::Real>| {
                Self(array::from_fn(inlined!(
                    |lane: usize| side.from((line + lane).min(count - 1), 0)
                )))
            });
            transform(lanes(from), lanes(to));
            line += V::LANES;
        }
    }

    /// Calls `square` with the first column of each. The last overlaps the one before it.
    #[inline(always)]
    fn squares<const R: usize>(mut square: impl FnMut(usize)) {
        each!(j < R => if (j + 1).is_multiple_of(V::LANES) || j + 1 == R {
            square(j + 1 - V::LANES);
        });
    }

    #[inline(always)]
    unsafe fn read<const R: usize>(self) -> [V; R] {
        let mut points = [V::constant(0.0); R];
        Self::squares::<R>(inlined!(|first| transpose(
            // SAFETY: the caller's contract.
            inlined!(|lane: usize| unsafe { V::load(self.0[lane].at(0, first)) }),
            inlined!(|index: usize, point| points[first + index] = point),
        )));
        points
    }

    #[inline(always)]
    unsafe fn write<const R: usize>(self, points: [V; R]) {
        Self::squares::<R>(inlined!(|first: usize| transpose(
            inlined!(|index: usize| points[first + index]),
            // SAFETY: the caller's contract.
            inlined!(|lane: usize, row: V| unsafe { row.store(self.0[lane].at(0, first)) }),
        )));
    }
}

#[inline(always)]
fn butterfly<V: Vector, D: Dft<R>, const R: usize>(inverse: bool, points: [V; R]) -> [V; R] {
    let mut bins = points;
    D::run(Quarter::new(inverse), inlined!(|j| points[j]), inlined!(|k, bin| bins[k] = bin));
    bins
}

pub struct Across<D, const R: usize>(PhantomData<D>);

impl<T: Real, D: Dft<R>, const R: usize> Job<T> for Across<D, R> {
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        align_stack::<V>(R);
        // SAFETY: the caller's contract.
        unsafe {
            let transform = inlined!(|from: Lanes<V>, to: Lanes<V>| {
                to.write(butterfly::<V, D, R>(whole.inverse, from.read()));
                ahead.advance(R * V::LANES);
            });
            Lanes::for_each(whole, transform);
        }
    }
}

/// For real lines of twice an even radix. `Whole::twiddles` are those of a `Fold`, from k = 0.
pub struct FoldedAcross<D, const R: usize, const INVERSE: bool>(PhantomData<D>);

impl<T: Real, D: Dft<R>, const R: usize, const INVERSE: bool> Job<T>
    for FoldedAcross<D, R, INVERSE>
{
    type Arguments = Whole<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(whole: &Whole<T>, ahead: &mut Prefetch) {
        align_stack::<V>(R);
        let gain = V::constant(if INVERSE { 1.0 } else { 0.5 });
        // SAFETY: the caller's contract.
        unsafe {
            // Bin `R` is apart from the others, and is returned.
            let fold = inlined!(|bins: &mut [V; R], mut last: V| {
                each!(k < R => if 2 * k <= R {
                    let high = if k == 0 { last } else { bins[R - k] };
                    let turn = inlined!(|odd: V| odd.times_one(whole.twiddles.add(k).cast()));
                    let (low, high) = fold::butterfly(bins[k], high, turn, gain);
                    *(if k == 0 { &mut last } else { &mut bins[R - k] }) = high;
                    bins[k] = low;
                });
                last
            });
            let transform = inlined!(|from: Lanes<V>, to: Lanes<V>| {
                if INVERSE {
                    // No real line has imaginary parts in these two.
                    let real = inlined!(|bin: V| bin.reals().mul(V::pair(1.0, 0.0)));
                    let last =
                        V::from_lanes(from.0.map(inlined!(|line: Matrix<T>| line.get(0, R))));
                    let mut bins = from.read();
                    bins[0] = real(bins[0]);
                    fold(&mut bins, real(last));
                    to.write(butterfly::<V, D, R>(true, bins));
                } else {
                    let mut bins = butterfly::<V, D, R>(false, from.read());
                    let first = bins[0];
                    let last = fold(&mut bins, first).lanes();
                    to.write(bins);
                    each!(lane < MAX_LANES => if lane < V::LANES {
                        to.0[lane].set(0, R, last[lane]);
                    });
                }
                ahead.advance(R * V::LANES);
            });
            Lanes::for_each(whole, transform);
        }
    }
}
