//! The step between a real row's bins and the complex transform that does its work.
//!
//! A row of even length 2m is transformed as m pairs. Bins k and m - k of the row then depend only
//! on bins k and m - k of the pairs, by one butterfly that serves both directions.

use std::sync::Arc;

use anyroc_butterflies::{self as butterflies, Kernels, Lines, Matrix, Prefetch};
use num_complex::Complex;

use super::memory::Points;
use super::number::Real;
use super::pass::{CpuPass, Cursor, count};
use super::tables::{Key, shared};
use super::tuning::Tuning;
use super::twiddles::Twiddles;
use super::view::View;
use crate::device::threads;
use crate::error::Result;
use crate::fft::schedule::Fold;

/// A long row is folded this many pairs at a time.
const PIECE: usize = 256;

impl Fold {
    /// How many points are read and written for a complex transform of `len`.
    pub(super) fn lengths(self, len: usize) -> (usize, usize) {
        match self {
            Self::PostProcess => (len, len + 1),
            Self::PreProcess => (len + 1, len),
            Self::Truncate => (len, len / 2 + 1),
            Self::Mirror => (len / 2 + 1, len),
        }
    }
}

/// What folds rows of even length.
struct Butterflies<T: Real> {
    kernels: &'static Kernels<T>,
    fold: Fold,
    len: usize,
    scale: T,
    /// From k = 1, each -i · exp(-πi · k / len).
    twiddles: Arc<Points<T>>,
}

impl<T: Real> Butterflies<T> {
    fn new(
        pass: &CpuPass,
        fold: Fold,
        roots: &Twiddles,
        most_pairs: usize,
        tuning: &Tuning<T>,
    ) -> Result<Self> {
        let len = pass.along.len;
        let pairs = most_pairs.min(len / 2);
        let key = Key::Fold { len, pairs, inverse: fold.is_inverse() };
        let twiddles = shared(key, || Points::new(pairs, (1..).map(|k| roots.get(2 * k + len))))?;
        let kernels = tuning.filling(pairs).kernels;
        Ok(Self { kernels, fold, len, scale: T::nearest(pass.scale), twiddles })
    }

    /// `pairs` pairs from bin `first`.
    #[inline(always)]
    fn job(&self, rows: Lines<T>, first: usize, pairs: usize) -> butterflies::Fold<T> {
        let Lines { from, to, count } = rows;
        let twiddles = std::ptr::slice_from_raw_parts(self.twiddles.as_ptr(), pairs);
        let gain = self.scale * T::nearest(if self.fold == Fold::PostProcess { 0.5 } else { 1.0 });
        butterflies::Fold {
            from,
            to,
            rows: count,
            len: self.len,
            first,
            twiddles,
            turn: None,
            gain,
        }
    }

    /// Bin 0, which holds DC and Nyquist on the side of the pairs. An inverse fold drops their
    /// imaginary parts, which no real row can have.
    #[inline(always)]
    fn ends(&self, read: impl Fn(usize) -> Complex<T>, write: impl Fn(usize, Complex<T>)) {
        let first = read(0);
        let (a, b) =
            (first.re, if self.fold == Fold::PostProcess { first.im } else { read(self.len).re });
        let (sum, difference) = ((a + b) * self.scale, (a - b) * self.scale);
        if self.fold == Fold::PostProcess {
            write(0, sum.into());
            write(self.len, difference.into());
        } else {
            write(0, Complex::new(sum, difference));
        }
    }
}

/// Folds and scales contiguous rows of even length.
pub struct RowFold<T: Real>(Butterflies<T>);

impl<T: Real> RowFold<T> {
    pub fn new(pass: &CpuPass, fold: Fold, tuning: &Tuning<T>) -> Result<Self> {
        let roots = Twiddles::new(4 * pass.along.len, fold.is_inverse())?;
        Butterflies::new(pass, fold, &roots, usize::MAX, tuning).map(Self)
    }

    /// # Safety
    /// The rows have the `Fold::lengths`, and nothing else uses them.
    #[inline(always)]
    pub unsafe fn run(&self, rows: Lines<T>, ahead: &mut Prefetch) {
        // SAFETY: the caller's contract.
        unsafe {
            for row in 0..rows.count {
                self.0.ends(|k| rows.from.get(row, k), |k, bin| rows.to.set(row, k, bin));
            }
            if self.0.len > 1 {
                (self.0.kernels.fold)(&self.0.job(rows, 1, self.0.len / 2), ahead);
            }
        }
    }
}

/// Folds rows that are split into digits, and so are never whole in the cache.
pub struct FoldPass<T: Real> {
    pass: CpuPass,
    butterflies: Butterflies<T>,
    roots: Twiddles,
    workers: usize,
}

impl<T: Real> FoldPass<T> {
    pub fn new(pass: &CpuPass, fold: Fold, tuning: &Tuning<T>) -> Result<Self> {
        let roots = Twiddles::new(4 * pass.along.len, fold.is_inverse())?;
        let butterflies = Butterflies::new(pass, fold, &roots, PIECE, tuning)?;
        Ok(Self {
            pass: pass.clone(),
            butterflies,
            roots,
            workers: tuning.threads_for(pass.points()),
        })
    }

    /// # Safety
    /// The views hold the pass's elements, and nothing else uses them.
    pub unsafe fn run(&self, views: [View<T>; 2]) -> Result<()> {
        let CpuPass { along, across, .. } = &self.pass;
        let pieces = (along.len / 2).div_ceil(PIECE);
        threads::share(self.workers, pieces * count(across), |_, share| {
            for task in share {
                let (start, first) = (Cursor::at(across, task / pieces), 1 + task % pieces * PIECE);
                // SAFETY: the caller's contract, and each piece is in one share.
                unsafe {
                    self.fold_piece(views, start, first, PIECE.min(along.len / 2 + 1 - first))
                };
            }
            Ok(())
        })
    }

    /// # Safety
    /// The views hold the row at `start`, and nothing else uses those pairs. Bin 0 goes with bin 1.
    unsafe fn fold_piece(
        &self,
        [from, to]: [View<T>; 2],
        start: Cursor,
        first: usize,
        pairs: usize,
    ) {
        let (CpuPass { along, operands, .. }, butterflies) = (&self.pass, &self.butterflies);
        let len = along.len;
        // SAFETY: the caller's contract. Only a Hermitian side is asked for bin `len`.
        let read = |k| unsafe { from.get(start.advanced(along, k).offsets[0]) };
        // SAFETY: as above.
        let write = |k, bin| unsafe { to.set(start.advanced(along, k).offsets[1], bin) };
        if butterflies.fold == Fold::Mirror {
            if first == 1 {
                write(0, read(0).re.into());
            }
            for k in first..first + pairs {
                let bin = read(k);
                write(k, bin);
                write(len - k, bin.conj());
            }
            return;
        }
        if first == 1 {
            butterflies.ends(read, write);
        }
        let run = |job| {
            let turn = Some(self.roots.get(2 * (first - 1)));
            // SAFETY: the caller's contract.
            unsafe {
                (butterflies.kernels.fold)(
                    &butterflies::Fold { turn, ..job },
                    &mut Prefetch::none(),
                )
            }
        };
        if (0..2).all(|side| operands[side].is_direct(along.strides[side])) {
            let rows = Lines {
                from: from.matrix(start.offsets[0], 0),
                to: to.matrix(start.offsets[1], 0),
                count: 1,
            };
            return run(butterflies.job(rows, first, pairs));
        }
        // The two runs of bins are put end to end, as a shorter row.
        let mut row = [Complex::from(T::zero()); 2 * PIECE];
        let runs = (first..first + pairs).chain(len + 1 - first - pairs..=len - first);
        // The middle bin is its own partner, and a callback must see it once.
        let has_middle = 2 * (first + pairs - 1) == len;
        let bins = runs.enumerate().filter(|&(index, _)| !has_middle || index + 1 != pairs);
        bins.clone().for_each(|(index, k)| row[index] = read(k));
        if has_middle {
            row[pairs - 1] = row[pairs];
        }
        let short = Matrix::new(row.as_mut_ptr(), 0);
        let job = butterflies.job(Lines { from: short, to: short, count: 1 }, 0, pairs);
        run(butterflies::Fold { len: 2 * pairs - 1, ..job });
        bins.for_each(|(index, k)| write(k, row[index]));
    }
}
