//! One radix's butterflies, applied to a matrix.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use num_complex::Complex;

use crate::dft::{Dft, Quarter, inlined};
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::operand::{Operand, Parted, RealOf};
use crate::prefetch::{Prefetch, warm};
use crate::registers::{Rows, align_stack, opaque};
use crate::vector::{Job, Vector, each};

/// The longest butterfly. Its work grows with its length, and a convolution is quicker beyond this.
pub const MAX_PRIME: usize = 61;
/// A prime's bins are summed this many at a time, to fill the wait for each addition.
pub const PRIME_BLOCK: usize = 4;

/// One butterfly: its first row on each side, and the index of the twiddle of its second.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub from: u16,
    pub to: u16,
    pub twiddles: u16,
}

/// The same work on several matrices.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub count: usize,
    /// From one to the next on each side, in reals.
    pub strides: [usize; 2],
}

impl Repeat {
    pub const ONCE: Self = Self { count: 1, strides: [0; 2] };

    #[inline(always)]
    pub(crate) fn of<T>(
        self,
        from: Matrix<T>,
        to: Matrix<T>,
    ) -> impl Iterator<Item = (Matrix<T>, Matrix<T>)> {
        let moved = |matrix: &Matrix<T>, reals| Matrix {
            start: matrix.start.wrapping_add(reals),
            stride: matrix.stride,
        };
        (0..self.count).map(move |index| {
            (moved(&from, index * self.strides[0]), moved(&to, index * self.strides[1]))
        })
    }
}

/// Butterflies down the columns. Both matrices hold every row that the sites name. They may be one
/// matrix if each site writes the rows that it reads, and no vectors overlap.
pub struct Stage<T> {
    pub from: Matrix<T>,
    pub to: Matrix<T>,
    /// The rows from one point of a butterfly to the next, on each side.
    pub steps: [usize; 2],
    /// Each side's width in reals. They take the same number of operands, and fill at least one.
    pub widths: [usize; 2],
    pub repeat: Repeat,
    /// Whether warming `to` pays, if it is asked for.
    pub may_warm: bool,
    pub sites: *const [Site],
    /// Applied to the points before the butterfly, unless this is a transform's first stage.
    pub twiddles: *const Complex<T>,
    pub inverse: bool,
    /// Only for a prime that has no `Radix`.
    pub prime: usize,
    /// Its cosines and sines of 2πjk / prime: by blocks of k from 1, then by j from 1, then by k.
    pub roots: *const Complex<T>,
}

impl<T: Real> Stage<T> {
    /// Calls `butterfly(from, to, twiddles)` for each operand of each site.
    #[inline(always)]
    unsafe fn for_each<X: Operand>(
        &self,
        radix: usize,
        ahead: &mut Prefetch,
        mut butterfly: impl FnMut(Rows<T>, Rows<T>, *const T),
    ) {
        let reals = 2 * X::WIDTH;
        let vectors = self.widths[0].div_ceil(reals);
        let overlaps = self.widths.map(|width| vectors * reals - width);
        let mut from = Rows::new(self.from, self.steps[0]);
        let mut to = Rows::new(self.to, self.steps[1]);
        for (source, destination) in self.repeat.of(self.from, self.to) {
            // SAFETY: the caller's contract.
            for site in unsafe { &*self.sites } {
                from.first = source.at(site.from.into(), 0);
                to.first = destination.at(site.to.into(), 0);
                let twiddles = opaque(self.twiddles.wrapping_add(site.twiddles.into()).cast_mut());
                let mut left = vectors;
                loop {
                    butterfly(from, to, twiddles.cast());
                    ahead.advance(radix * X::WIDTH);
                    from.shift(reals);
                    to.shift(reals);
                    left -= 1;
                    if left <= 1 {
                        if left == 0 {
                            break;
                        }
                        from.first = from.first.wrapping_sub(overlaps[0]);
                        to.first = to.first.wrapping_sub(overlaps[1]);
                    }
                }
            }
        }
    }
}

pub struct Butterflies<D, const R: usize, const TWIDDLED: bool>(PhantomData<D>);

impl<T: Real, D: Dft<R>, const R: usize, const TWIDDLED: bool> Job<T>
    for Butterflies<D, R, TWIDDLED>
{
    type Arguments = Stage<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(stage: &Stage<T>, ahead: &mut Prefetch) {
        align_stack::<V>(R);
        // SAFETY: the caller's contract.
        unsafe { butterflies::<V, D, R>(stage, TWIDDLED, ahead) }
    }
}

/// The same on `Parted` operands. All stages but the first are twiddled.
pub struct PartedButterflies<D, const R: usize, const FIRST: bool, const LAST: bool>(
    PhantomData<D>,
);

impl<T: Real, D: Dft<R>, const R: usize, const FIRST: bool, const LAST: bool> Job<T>
    for PartedButterflies<D, R, FIRST, LAST>
{
    type Arguments = Stage<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(stage: &Stage<T>, ahead: &mut Prefetch) {
        align_stack::<V>(2 * R);
        // SAFETY: the caller's contract.
        unsafe { butterflies::<Parted<V, FIRST, LAST>, D, R>(stage, !FIRST, ahead) }
    }
}

#[inline(always)]
unsafe fn butterflies<X: Operand, D: Dft<R>, const R: usize>(
    stage: &Stage<RealOf<X>>,
    is_twiddled: bool,
    ahead: &mut Prefetch,
) {
    let (quarter, warms) = (Quarter::new(stage.inverse), stage.may_warm && ahead.warms);
    // SAFETY: the caller's contract.
    unsafe {
        let butterfly = inlined!(|from: Rows<_>, to: Rows<RealOf<X>>, twiddles| {
            let (from, to) = (from.addresses::<R>(), to.addresses::<R>());
            if warms {
                each!(k < R => for vector in 0..X::WIDTH / X::Register::LANES {
                    warm(to(k).wrapping_add(2 * vector * X::Register::LANES));
                });
            }
            D::run(
                quarter,
                inlined!(|j| point::<X>(from(j), j, is_twiddled, twiddles)),
                inlined!(|k, bin: X| bin.write(to(k))),
            );
        });
        stage.for_each::<X>(R, ahead, butterfly);
    }
}

/// Reads point `j` of a butterfly.
#[inline(always)]
unsafe fn point<X: Operand>(
    from: *const RealOf<X>,
    j: usize,
    is_twiddled: bool,
    twiddles: *const RealOf<X>,
) -> X {
    // SAFETY: the caller's contract.
    unsafe {
        let point = X::read(from);
        if is_twiddled && j > 0 { point.twiddled(twiddles.add(2 * (j - 1))) } else { point }
    }
}

/// What `dft::Odd` does, in loops, for a length that is known only at run time.
pub struct PrimeButterflies<const TWIDDLED: bool>;

impl<T: Real, const TWIDDLED: bool> Job<T> for PrimeButterflies<TWIDDLED> {
    type Arguments = Stage<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(stage: &Stage<T>, ahead: &mut Prefetch) {
        let (prime, quarter) = (stage.prime, Quarter::new(stage.inverse));
        let warms = stage.may_warm && ahead.warms;
        let mut pairs = [MaybeUninit::<(V, V)>::uninit(); MAX_PRIME / 2];
        let pairs = &mut pairs[..prime / 2];
        // SAFETY: the caller's contract, and each pair is written before it is read.
        unsafe {
            let butterfly = inlined!(|from: Rows<T>, to: Rows<T>, twiddles| {
                let x = inlined!(|j| point::<V>(from.at(j), j, TWIDDLED, twiddles));
                if warms {
                    (0..prime).for_each(|k| warm(to.at(k)));
                }
                let first = x(0);
                let mut total = first;
                for (j, pair) in pairs.iter_mut().enumerate() {
                    let (low, high) = (x(j + 1), x(prime - 1 - j));
                    total = total.add(pair.write((low.add(high), low.sub(high))).0);
                }
                total.store(to.first);

                let mut roots = stage.roots;
                for block in 0..pairs.len().div_ceil(PRIME_BLOCK) {
                    let mut sums = [(first, V::constant(0.0)); PRIME_BLOCK];
                    for pair in &*pairs {
                        let (sum, difference) = pair.assume_init();
                        each!(k < PRIME_BLOCK => {
                            let root = *roots.add(k);
                            sums[k].0 = sums[k].0.add_product(sum, V::splat(root.re));
                            sums[k].1 = sums[k].1.add_product(difference, V::splat(root.im));
                        });
                        roots = roots.add(PRIME_BLOCK);
                    }
                    each!(index < PRIME_BLOCK => {
                        let k = block * PRIME_BLOCK + index + 1;
                        if k <= pairs.len() {
                            let (low, high) = quarter.butterfly(sums[index].0, sums[index].1);
                            low.store(to.at(k));
                            high.store(to.at(prime - k));
                        }
                    });
                }
            });
            stage.for_each::<V>(prime, ahead, butterfly);
        }
    }
}
