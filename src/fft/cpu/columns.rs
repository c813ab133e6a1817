//! Transforms down the columns of a matrix, a bunch of neighbouring columns at a time.
//!
//! The stages are Cooley and Tukey's, by decimation in time. The first reads the source and leaves
//! its digits reversed in a tile, the next work there in place, and the last writes the destination.

use std::ops::Range;

use anyroc_butterflies::{
    Kernel, Kernels, Matrix, PRIME_BLOCK, Prefetch, Radix, Repeat, Site, Stage, Transfer,
};
use itertools::iproduct;
use num_complex::Complex;

use super::memory::{odd_lines, points_per_cache_line, rows_in_cache};
use super::number::{Real, directed};
use super::recipe::Radices;
use super::tuning::Tuning;
use crate::fft::roots::root;

/// Columns cut into bunches. What is left after the last whole vector joins the bunch before it, so
/// that a vector which overlaps another does so within one bunch.
#[derive(Clone, Copy)]
pub struct Bunches {
    columns: usize,
    pub width: usize,
    pub count: usize,
}

impl Bunches {
    /// Each is about `wanted` wide, in whole cache lines and whole butterflies of `lanes`.
    pub fn new<T>(columns: usize, wanted: usize, lanes: usize) -> Self {
        let unit = points_per_cache_line::<T>().max(lanes);
        let width = (wanted / unit).max(1) * unit;
        Self { columns, width, count: columns.saturating_sub(lanes) / width + 1 }
    }

    /// Its first column, and how many it has.
    #[inline]
    pub fn get(&self, bunch: usize) -> (usize, usize) {
        let first = bunch * self.width;
        (first, if bunch + 1 == self.count { self.columns - first } else { self.width })
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count).map(|bunch| self.get(bunch))
    }

    pub fn widest(&self) -> usize {
        self.get(0).1.max(self.get(self.count - 1).1)
    }
}

struct Level<T> {
    kernel: Kernel<Stage<T>>,
    radix: usize,
    steps: [usize; 2],
    sites: Vec<Site>,
    twiddles: Vec<Complex<T>>,
    roots: Vec<Complex<T>>,
}

pub struct Columns<T: Real> {
    kernels: &'static Kernels<T>,
    levels: Vec<Level<T>>,
    /// The levels and their sites, in the order that they run.
    calls: Vec<(usize, Range<usize>)>,
    lanes: usize,
    inverse: bool,
    pub len: usize,
    /// Of the tile.
    pub pitch: usize,
}

impl<T: Real> Columns<T> {
    /// For at most `widest` columns at a time.
    pub fn new(radices: &Radices, widest: usize, inverse: bool, tuning: &Tuning<T>) -> Self {
        let (kernels, len, count) = (tuning.kernels, radices.len(), radices.stages.len());
        let mut levels: Vec<_> =
            (0..count).map(|at| Level::new(radices, at, inverse, kernels)).collect();
        // The early stages keep to blocks of rows. A block that fits the first-level cache goes
        // through all of them before the next is read.
        let block_rows = |stages: usize| radices.stages[..stages].iter().product::<usize>();
        let fits = |stages: &usize| block_rows(*stages) * widest <= 3 * tuning.small_tile;
        let early = (2..=count).rfind(fits).unwrap_or(count);
        let rows = block_rows(early);
        if let Some(first) = levels.first_mut() {
            first.sites.sort_by_key(|site| usize::from(site.to) / rows);
        }
        let call = |level: usize, rows: Range<usize>| {
            (level, rows.start / radices.stages[level]..rows.end / radices.stages[level])
        };
        let blocks = iproduct!((0..len).step_by(rows), 0..early)
            .map(|(first, level)| call(level, first..first + rows));
        let calls = blocks.chain((early..count).map(|level| call(level, 0..len))).collect();
        let lanes = radices.lanes(kernels);
        let pitch = odd_lines::<T>(widest.next_multiple_of(lanes));
        Self { kernels, levels, calls, lanes, inverse, len, pitch }
    }

    pub fn tile_points(&self) -> usize {
        self.len * self.pitch
    }

    pub fn tile(&self, start: *mut Complex<T>) -> Matrix<T> {
        Matrix::new(start, self.pitch)
    }

    /// How many times each point is written.
    pub fn writes(&self) -> usize {
        self.levels.len().max(1)
    }

    /// # Safety
    /// The three have `len` rows. `from` and `to` have `columns`, which fill at least one butterfly.
    /// `to` is `from`, or `tile`, or apart from both, and `from` is apart from `tile`.
    #[inline]
    pub unsafe fn run(
        &self,
        from: Matrix<T>,
        to: Matrix<T>,
        columns: usize,
        tile: Matrix<T>,
        ahead: &mut Prefetch,
    ) {
        // A lone stage in place would read what the vector before its last had written.
        let overlaps = || from == to && columns & (self.lanes - 1) != 0;
        // SAFETY: the caller's contract.
        unsafe {
            match self.levels.len() {
                0 => (self.kernels.copy)(&Transfer::plain(from, to, 1, columns), ahead),
                1 if overlaps() => {
                    self.run_reals(from, tile, [2 * columns; 2], tile, ahead);
                    (self.kernels.copy)(&Transfer::plain(tile, to, self.len, columns), ahead);
                }
                _ => self.run_reals(from, to, [2 * columns; 2], tile, ahead),
            }
        }
    }

    /// # Safety
    /// As for `run`, with the widths of `from` and `to` in reals. They take the same number of
    /// vectors. The length is above 1, and `to` is not `from` if there is only one stage.
    #[inline]
    pub unsafe fn run_reals(
        &self,
        from: Matrix<T>,
        to: Matrix<T>,
        widths: [usize; 2],
        tile: Matrix<T>,
        ahead: &mut Prefetch,
    ) {
        let whole_vectors = ((widths[0] - 1) | (2 * self.lanes - 1)) + 1;
        for (index, sites) in &self.calls {
            let (from, read) = if *index == 0 { (from, widths[0]) } else { (tile, whole_vectors) };
            let is_last = index + 1 == self.levels.len();
            let (to, written) = if is_last { (to, widths[1]) } else { (tile, whole_vectors) };
            let level = &self.levels[*index];
            let may_warm = is_last && to.start != tile.start && self.pays_to_warm(level, to);
            let stage = Stage { may_warm, ..self.stage(level, [from, to], [read, written]) };
            // SAFETY: the caller's contract. If `to` is the tile, a last vector that moves left
            // covers only points that have been read.
            unsafe {
                (level.kernel)(
                    &Stage { sites: &raw const level.sites[sites.clone()], ..stage },
                    ahead,
                )
            };
        }
    }

    /// For a transform of one stage, which needs no tile, on several matrices.
    ///
    /// # Safety
    /// As for `run`, for each of them. The sides are apart.
    #[inline]
    pub unsafe fn run_repeated(
        &self,
        sides: [Matrix<T>; 2],
        columns: usize,
        repeat: Repeat,
        ahead: &mut Prefetch,
    ) {
        let level = &self.levels[0];
        let (may_warm, widths) = (self.pays_to_warm(level, sides[1]), [2 * columns; 2]);
        // SAFETY: the caller's contract.
        unsafe {
            (level.kernel)(&Stage { repeat, may_warm, ..self.stage(level, sides, widths) }, ahead)
        }
    }

    /// Not if a butterfly's rows would drive each other out before they are written, unless each takes
    /// two cache lines.
    #[inline(always)]
    fn pays_to_warm(&self, level: &Level<T>, to: Matrix<T>) -> bool {
        to.straddles(self.kernels.lanes * size_of::<Complex<T>>())
            || level.radix <= rows_in_cache(level.steps[1] * to.stride * size_of::<T>())
    }

    #[inline(always)]
    fn stage(&self, level: &Level<T>, [from, to]: [Matrix<T>; 2], widths: [usize; 2]) -> Stage<T> {
        Stage {
            from,
            to,
            steps: level.steps,
            widths,
            repeat: Repeat::ONCE,
            may_warm: false,
            sites: &raw const *level.sites,
            twiddles: level.twiddles.as_ptr(),
            inverse: self.inverse,
            prime: level.radix,
            roots: level.roots.as_ptr(),
        }
    }
}

impl<T: Real> Level<T> {
    fn new(radices: &Radices, index: usize, inverse: bool, kernels: &Kernels<T>) -> Self {
        let (len, radix) = (radices.len(), radices.stages[index]);
        let span: usize = radices.stages[..index].iter().product();
        let narrow = |value: usize| u16::try_from(value).expect("longer columns are split");
        let site = |from, to, twiddles| Site {
            from: narrow(from),
            to: narrow(to),
            twiddles: narrow(twiddles),
        };
        let (steps, sites) = if index == 0 {
            let reversed = |row| {
                radices.stages[1..]
                    .iter()
                    .rev()
                    .fold((row, 0), |(rest, place), radix| {
                        (rest / radix, place * radix + rest % radix)
                    })
                    .1
            };
            (
                [len / radix, 1],
                (0..len / radix).map(|row| site(row, reversed(row) * radix, 0)).collect(),
            )
        } else {
            let sites = iproduct!((0..len).step_by(span * radix), 0..span);
            (
                [span; 2],
                sites.map(|(group, k)| site(group + k, group + k, k * (radix - 1))).collect(),
            )
        };
        let twiddles = iproduct!(0..if index == 0 { 0 } else { span }, 1..radix)
            .map(|(k, j)| directed(root(j * k, span * radix), inverse));

        let is_last = index + 1 == radices.stages.len();
        let (kernel, roots) = match kernels.radix(radix) {
            Some(Radix { parted: Some(parted), .. }) if radices.is_parted => {
                (parted[index.min(1) + usize::from(is_last)], vec![])
            }
            Some(written) => (written.stages[index.min(1)], vec![]),
            None => {
                let order =
                    iproduct!((1..=radix / 2).step_by(PRIME_BLOCK), 1..=radix / 2, 0..PRIME_BLOCK);
                let roots = order.map(|(block, j, k)| directed(root(j * (block + k), radix), true));
                (kernels.prime_stages[index.min(1)], roots.collect())
            }
        };
        Self { kernel, radix, steps, sites, twiddles: twiddles.collect(), roots }
    }
}
