//! The step between a real row's bins and the complex transform that does its work.
//!
//! A row of even length 2m is transformed as m pairs. Bins k and m - k of the row then depend only
//! on bins k and m - k of the pairs, by one butterfly that serves both directions.

use std::iter::zip;

use num_complex::Complex;

use super::memory::table;
use super::number::{Real, directed};
use super::pass::{Cursor, Fold, Loop, Pass, count, position};
use super::tuning::Tuning;
use super::twiddles::Twiddles;
use super::view::View;
use crate::device::threads;
use crate::error::Result;
use crate::fft::roots::root;

impl Fold {
    /// How many points are read and written for a complex transform of `len`.
    pub fn lengths(self, len: usize) -> (usize, usize) {
        match self {
            Self::Untangle => (len, len + 1),
            Self::Tangle => (len + 1, len),
            Self::Truncate => (len, len / 2 + 1),
            Self::Mirror => (len / 2 + 1, len),
        }
    }

    pub fn is_inverse(self) -> bool {
        matches!(self, Self::Tangle | Self::Mirror)
    }

    fn gain<T: Real>(self) -> T {
        T::nearest(if self == Self::Untangle { 0.5 } else { 1.0 })
    }
}

/// Bin k's twiddle, -i · exp(-πi · k / m), as a power of the root of order 4m.
fn twiddle_power(k: usize, m: usize) -> usize {
    2 * k + m
}

#[inline(always)]
fn butterfly<T: Real>(pair: [Complex<T>; 2], twiddle: Complex<T>, gain: T) -> [Complex<T>; 2] {
    let (low, high) = (pair[0].scale(gain), pair[1].conj().scale(gain));
    let (even, odd) = (low + high, (low - high) * twiddle);
    [even + odd, (even - odd).conj()]
}

/// Folds rows that lie whole in a tile.
pub struct TileFold<T> {
    pub fold: Fold,
    len: usize,
    twiddles: Vec<Complex<T>>,
}

impl<T: Real> TileFold<T> {
    pub fn new(fold: Fold, len: usize) -> Result<Self> {
        let pairs = if matches!(fold, Fold::Untangle | Fold::Tangle) { len / 2 } else { 0 };
        let twiddle = |i| directed(root(twiddle_power(i + 1, len), 4 * len), fold.is_inverse());
        Ok(Self { fold, len, twiddles: table(pairs, twiddle)? })
    }

    /// An inverse fold drops the imaginary parts of DC and Nyquist, which no real row can have.
    pub fn apply(&self, row: &mut [Complex<T>]) {
        let (len, first) = (self.len, row[0]);
        match self.fold {
            Fold::Untangle => {
                (row[0], row[len]) = ((first.re + first.im).into(), (first.re - first.im).into());
                self.butterflies(&mut row[1..len]);
            }
            Fold::Tangle => {
                row[0] = Complex::new(first.re + row[len].re, first.re - row[len].re);
                self.butterflies(&mut row[1..len]);
            }
            Fold::Truncate => row[0] = first.re.into(),
            Fold::Mirror => {
                row[0] = first.re.into();
                let (low, high) = row[1..len].split_at_mut(len / 2);
                zip(low, high.iter_mut().rev()).for_each(|(low, high)| *high = low.conj());
            }
        }
    }

    fn butterflies(&self, bins: &mut [Complex<T>]) {
        let gain = self.fold.gain();
        let (low, high) = bins.split_at_mut(bins.len() / 2);
        if high.len() > low.len() {
            high[0] = butterfly([high[0]; 2], self.twiddles[low.len()], gain)[0];
        }
        for ((low, high), &twiddle) in zip(zip(low, high.iter_mut().rev()), &self.twiddles) {
            [*low, *high] = butterfly([*low, *high], twiddle, gain);
        }
    }
}

/// Folds rows that are too long for a tile, where they lie.
pub struct FoldPass {
    pass: Pass,
    fold: Fold,
    twiddles: Twiddles,
    workers: usize,
}

impl FoldPass {
    pub fn new(pass: &Pass, fold: Fold, tuning: &Tuning) -> Result<Self> {
        Ok(Self {
            pass: pass.clone(),
            fold,
            twiddles: Twiddles::new(4 * pass.along.len, fold.is_inverse())?,
            workers: tuning.threads_for(pass.along.len * count(&pass.across)),
        })
    }

    /// # Safety
    /// The views hold the pass's elements, and nothing else uses them.
    pub unsafe fn run<T: Real>(&self, from: View<T>, to: View<T>) -> Result<()> {
        let Pass { along, across, .. } = &self.pass;
        let pairs = along.len / 2 + 1;
        threads::share(self.workers, pairs * count(across), |_, share| {
            for row in share.start / pairs..share.end.div_ceil(pairs) {
                let (start, first) = (position(across, row), row * pairs);
                for k in share.start.saturating_sub(first)..pairs.min(share.end - first) {
                    // SAFETY: the caller's contract, and each pair is in one share.
                    unsafe { self.fold_pair(from, to, start, k) };
                }
            }
            Ok(())
        })
    }

    /// # Safety
    /// The views hold the row at `start`, and nothing else uses its bins `k` and `len - k`.
    #[inline(always)]
    unsafe fn fold_pair<T: Real>(&self, from: View<T>, to: View<T>, start: Cursor, k: usize) {
        let Loop { len, step } = self.pass.along;
        let (at_low, at_high) = (start.advanced(step, k), start.advanced(step, len - k));
        let scale = T::nearest(self.pass.scale);
        // SAFETY: the caller's contract. Only a Hermitian side is asked for bin `len`.
        unsafe {
            let low = from.get(at_low.from);
            let (low, high) = match (self.fold, k) {
                (Fold::Untangle, 0) => ((low.re + low.im).into(), Some((low.re - low.im).into())),
                (Fold::Tangle, 0) => {
                    let nyquist = from.get(at_high.from).re;
                    (Complex::new(low.re + nyquist, low.re - nyquist), None)
                }
                (Fold::Truncate | Fold::Mirror, 0) => (low.re.into(), None),
                (Fold::Untangle | Fold::Tangle, _) => {
                    let twiddle = self.twiddles.get(twiddle_power(k, len));
                    let [low, high] =
                        butterfly([low, from.get(at_high.from)], twiddle, self.fold.gain());
                    (low, Some(high))
                }
                (Fold::Truncate, _) => (low, None),
                (Fold::Mirror, _) => (low, Some(low.conj())),
            };
            to.set(at_low.to, low.scale(scale));
            if let Some(high) = high {
                to.set(at_high.to, high.scale(scale));
            }
        }
    }
}
