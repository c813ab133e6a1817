//! The butterfly between the spectrum of a real row and that of its points taken in pairs.

use num_complex::Complex;

use crate::dft::inlined;
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::{Prefetch, warm};
use crate::vector::portable::Scalar;
use crate::vector::{Job, Vector};

/// With a = bin k and b = the conjugate of bin `len - k`, writes gain · (a + b ± twiddle · (a - b))
/// to the same two bins, conjugating the second. The sides are the same or apart.
pub struct Fold<T> {
    pub from: Matrix<T>,
    pub to: Matrix<T>,
    pub rows: usize,
    pub len: usize,
    /// The first k. The last is at most `len / 2`.
    pub first: usize,
    /// One for each k, of which there is at least one.
    pub twiddles: *const [Complex<T>],
    /// A further factor of every twiddle.
    pub turn: Option<Complex<T>>,
    pub gain: T,
}

/// What `Fold` writes for two bins. `turn` multiplies by the twiddle.
#[inline(always)]
pub fn butterfly<V: Vector>(low: V, high: V, turn: impl Fn(V) -> V, gain: V) -> (V, V) {
    let conjugate = V::pair(1.0, -1.0);
    let (even, odd) = (low.add_product(high, conjugate), turn(low.sub_product(high, conjugate)));
    (even.add(odd).mul(gain), even.sub(odd).mul(gain.mul(conjugate)))
}

pub struct Folds;

impl<T: Real> Job<T> for Folds {
    type Arguments = Fold<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(fold: &Fold<T>, ahead: &mut Prefetch) {
        let &Fold { from, to, rows, len, first, twiddles, turn, gain } = fold;
        if const { V::LANES > 1 } && twiddles.len() < V::LANES {
            // SAFETY: the caller's contract.
            return unsafe { Scalar::enter::<Self>(fold, ahead) };
        }
        let mirror = |index: usize| len - (first + index) - (V::LANES - 1);
        let (last, warms) = (twiddles.len() - V::LANES, ahead.warms && from != to);
        for row in 0..rows {
            // SAFETY: the caller's contract.
            let butterfly = inlined!(|index: usize| unsafe {
                let low = V::load(from.at(row, first + index));
                let high = V::load(from.at(row, mirror(index))).reversed();
                let turn = inlined!(|odd: V| {
                    let odd = odd.times(V::load(twiddles.cast::<T>().add(2 * index)));
                    match turn {
                        Some(turn) => odd.times_parts(V::splat(turn.re), V::splat(turn.im)),
                        None => odd,
                    }
                });
                let (low, high) = butterfly(low, high, turn, V::splat(gain));
                (low, high.reversed())
            });
            // SAFETY: the caller's contract.
            let write = inlined!(|index: usize, (low, high): (V, V)| unsafe {
                low.store(to.at(row, first + index));
                high.store(to.at(row, mirror(index)));
            });
            // In place, these have to be read before the vectors that they overlap are written.
            let innermost = butterfly(last);
            for index in (0..last.div_ceil(V::LANES)).map(|vector| vector * V::LANES) {
                if warms {
                    warm(to.at(row, first + index + V::LANES));
                    warm(to.at(row, mirror(index)));
                }
                write(index, butterfly(index));
                ahead.advance(2 * V::LANES);
            }
            write(last, innermost);
        }
    }
}
