//! A pass whose lines lie side by side, on at least one side, and so are the lanes of vectors.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use anyroc_butterflies::{Kernels, Lines, Matrix, Pace, Prefetch, Transfer};
use itertools::iproduct;
use num_complex::Complex;

use super::columns::{Bunches, Columns};
use super::lengths::is_smooth;
use super::memory::{Points, whole_lines, with_thread_scratch};
use super::number::Real;
use super::pace::{self, FAR_RUN};
use super::pass::{CpuPass, Cursor, count};
use super::planner::{TILE, plan_columns};
use super::recipe::Radices;
use super::tables::{Key, shared};
use super::tuning::Tuning;
use super::twiddles::Twiddles;
use super::view::{Patch, View};
use crate::device::threads::{self, Workers};
use crate::error::Result;
use crate::fft::schedule::Loop;

/// How a bunch lies in one side's array.
#[derive(Clone, Copy)]
struct Access {
    /// Its lines are rows, not columns.
    is_transposed: bool,
    /// The kernels can use it where it lies.
    is_direct: bool,
}

/// Bin k of a line is multiplied by root k · position. Within a bunch that is the product of a factor
/// for the row, which differs from bunch to bunch, and of one for the element, which does not.
struct Turns<T> {
    roots: Twiddles,
    /// Absent if all lines of a bunch have the same position.
    within_bunch: Option<Arc<Points<T>>>,
}

impl<T: Real> Turns<T> {
    /// Each line's position is `step` more than that of the one before.
    fn new(roots: Twiddles, len: usize, lines: usize, step: usize) -> Result<Self> {
        let factors = iproduct!(0..len, 0..lines).map(|(k, line)| roots.get(k * line * step));
        let key =
            Key::Bunch { shape: [len, lines], order: roots.order, step, inverse: roots.inverse };
        let table = || shared(key, || Points::new(len * lines, factors));
        let within_bunch = (step > 0).then(table).transpose()?;
        Ok(Self { roots, within_bunch })
    }
}

pub struct ColumnPass<T: Real> {
    kernels: &'static Kernels<T>,
    radices: Radices,
    columns: Columns<T>,
    turns: Option<Turns<T>>,
    scale: Complex<T>,
    along: Loop,
    /// Bunches are cut from this loop, once for each position of `outer`.
    lanes: Loop,
    outer: Vec<Loop>,
    bunches: Bunches,
    access: [Access; 2],
    pace: Option<Pace>,
    warms: bool,
    workers: Workers,
}

impl<T: Real> ColumnPass<T> {
    pub fn suits(pass: &CpuPass, has_twiddles: bool, tuning: &Tuning<T>) -> bool {
        let Some(lanes) = pass.across.first() else { return false };
        let len = pass.along.len;
        (len == 1 || has_twiddles || lanes.is_inside(pass.along))
            && lanes.len >= tuning.kernels.lanes
            && len <= tuning.max_column
            && is_smooth(len)
    }

    pub fn new(
        pass: &CpuPass,
        twiddles: Option<Twiddles>,
        inverse: bool,
        tuning: &Tuning<T>,
    ) -> Result<Self> {
        let (kernels, along, len) = (tuning.kernels, pass.along, pass.along.len);
        let (lanes, outer) = (pass.across[0], pass.across[1..].to_vec());
        let access = [0, 1].map(|side| {
            let operand = pass.operands[side];
            let (down, across) = (along.strides[side], lanes.strides[side]);
            let is_transposed = len > 1 && down < across;
            Access {
                is_transposed,
                is_direct: operand.is_direct(if is_transposed { down } else { across }),
            }
        });
        let is_far = pass.is_far.contains(&true);
        let run = if is_far { FAR_RUN / size_of::<Complex<T>>() } else { 1 };
        let wanted = (tuning.small_tile / len).max(run).min(tuning.large_tile / len);

        let pitch = |side: usize| match access[side] {
            Access { is_transposed: false, is_direct: true } => along.strides[side] / 2,
            _ => TILE,
        };
        let pitches = [pitch(0), if twiddles.is_some() { TILE } else { pitch(1) }];
        let radices = plan_columns(len, lanes.len, pitches, is_far, kernels);
        let copies = usize::from(access[0].is_transposed)
            + usize::from(access[1].is_transposed || twiddles.is_some());
        let effort = (radices.stages.len().max(1) + copies) * len;
        let workers = tuning.workers(pass.points(), effort * count(&pass.across));
        // Each worker gets a bunch, unless there are twiddles, whose rounding follows the width.
        let takers = if twiddles.is_some() { 1 } else { workers.awake.div_ceil(count(&outer)) };
        let wanted = if takers > 1 { wanted.min(lanes.len / takers) } else { wanted };
        let bunches = Bunches::new::<T>(lanes.len, wanted, radices.lanes(kernels));
        let columns = Columns::new(&radices, bunches.widest(), inverse, tuning);
        let turns = twiddles.map(|roots| Turns::new(roots, len, bunches.widest(), lanes.position));
        let pace = pace::of_columns(pass, lanes, bunches.width, effort)
            .filter(|_| pace::pays(bunches.count * count(&outer), workers));
        Ok(Self {
            kernels,
            radices,
            columns,
            turns: turns.transpose()?,
            scale: T::nearest(pass.scale).into(),
            along,
            lanes,
            workers,
            outer,
            bunches,
            access,
            pace,
            warms: pass.points() > tuning.warmed_points,
        })
    }

    /// # Safety
    /// The views hold the pass's elements, and nothing else uses them. A line that is written
    /// overlaps no line that is read but its own.
    pub unsafe fn run(&self, views: [View<T>; 2]) -> Result<()> {
        let scratch_points = 2 * self.columns.tile_points() + whole_lines::<T>(self.along.len);
        threads::share(self.workers, self.bunches.count * count(&self.outer), |_, share| {
            with_thread_scratch(scratch_points, |scratch| {
                // SAFETY: the caller's contract, and each bunch is in one share.
                unsafe { self.run_share(&views, share, scratch) };
                Ok(())
            })
        })
    }

    /// Whether one thread has only to transform a few whole matrices where they lie.
    pub fn is_brief(&self) -> bool {
        self.access.iter().all(|access| access.is_direct && !access.is_transposed)
            && (self.turns.is_none() && self.scale.re == T::one())
            && (self.bunches.count == 1 && self.outer.len() <= 1)
            && (self.workers.awake == 1 && self.pace.is_none())
    }

    pub fn tile_points(&self) -> usize {
        self.columns.tile_points()
    }

    /// What `run` does for a pass that `is_brief`.
    ///
    /// # Safety
    /// As for `run`, with the arrays' first elements.
    #[inline]
    pub unsafe fn run_briefly(&self, sides: [*mut T; 2]) -> Result<()> {
        let matrices = self.outer.first().unwrap_or(&Loop::ONCE).rows(sides);
        with_thread_scratch(self.columns.tile_points(), |scratch| {
            let (tile, ahead) =
                (self.columns.tile(scratch), &mut Prefetch::none().warming(self.warms));
            for index in 0..matrices.count {
                let starts = [matrices.from.at(index, 0), matrices.to.at(index, 0)];
                let Lines { from, to, .. } = self.along.rows(starts);
                // SAFETY: the caller's contract.
                unsafe { self.columns.run(from, to, self.lanes.len, tile, ahead) };
            }
            Ok(())
        })
    }

    /// Where a bunch starts, and how many lines it has.
    fn locate(&self, bunch: usize) -> (Cursor, usize) {
        let (first, count) = self.bunches.get(bunch % self.bunches.count);
        (Cursor::at(&self.outer, bunch / self.bunches.count).advanced(&self.lanes, first), count)
    }

    /// # Safety
    /// As for `run`, for the bunches in `share`.
    unsafe fn run_share(
        &self,
        views: &[View<T>; 2],
        share: Range<usize>,
        scratch: *mut Complex<T>,
    ) {
        let (len, tile) = (self.along.len, self.columns.tile(scratch));
        let (staging, row_turns) = (tile.from(len, 0), tile.reshaped(2 * len, 1));
        let row_factors = match &self.turns {
            Some(_) => Some(row_turns),
            None => (self.scale.re != T::one()).then(|| Matrix::new(&self.scale, 0)),
        };
        let within_bunch = self.turns.as_ref().and_then(|turns| turns.within_bunch.as_ref());
        let factors = within_bunch.map(|table| Matrix::new(table.as_ptr(), self.bunches.widest()));
        let (mut next, mut last_position) = (self.locate(share.start), None);
        for bunch in share {
            let (start, count) = next;
            next = self.locate(bunch + 1);
            let starts = [views[0].address(next.0.offsets[0]), views[1].address(next.0.offsets[1])];
            let ahead = self.pace.map_or(Prefetch::none(), |pace| pace.starting_at(starts));
            let ahead = &mut ahead.warming(self.warms);
            // SAFETY: the caller's contract, and the scratch has both tiles and the turns.
            unsafe {
                if let Some(turns) = &self.turns
                    && last_position.replace(start.position) != Some(start.position)
                {
                    (0..len).for_each(|k| row_turns.set(k, 0, turns.roots.get(k * start.position)));
                }
                let from = self.read(views[0], self.patch(0, start, count), [tile, staging], ahead);
                let (patch, Access { is_transposed, is_direct }) =
                    (self.patch(1, start, count), self.access[1]);
                let own = if is_transposed { Matrix::new(staging.start.cast(), len) } else { tile };
                let to =
                    if is_direct { views[1].matrix(patch.start, patch.row_stride) } else { own };
                if is_transposed || row_factors.is_some() {
                    self.columns.run(from, tile, count, tile, ahead);
                    let copy =
                        if is_transposed { self.kernels.transpose } else { self.kernels.copy };
                    copy(
                        &Transfer {
                            from: tile,
                            to,
                            rows: len,
                            columns: count,
                            factors,
                            row_factors,
                        },
                        ahead,
                    );
                } else {
                    self.columns.run(from, to, count, tile, ahead);
                }
                if !is_direct {
                    views[1].scatter(patch, own, self.kernels);
                }
            }
        }
    }

    /// A bunch, with the rows that it has in that side's array.
    fn patch(&self, side: usize, start: Cursor, count: usize) -> Patch {
        let (mut rows, mut columns) = (self.along, Loop { len: count, ..self.lanes });
        if self.access[side].is_transposed {
            (rows, columns) = (columns, rows);
        }
        Patch {
            start: start.offsets[side],
            rows: rows.len,
            row_stride: rows.strides[side],
            columns: columns.len,
            column_stride: columns.strides[side],
        }
    }

    /// A matrix whose columns are the bunch's lines: the array itself, or else `staging`.
    ///
    /// # Safety
    /// The view holds the patch, and the tiles are this pass's.
    unsafe fn read(
        &self,
        view: View<T>,
        patch: Patch,
        [tile, staging]: [Matrix<T>; 2],
        ahead: &mut Prefetch,
    ) -> Matrix<T> {
        let Access { is_transposed, is_direct } = self.access[0];
        let own =
            if is_transposed { Matrix::new(tile.start.cast(), patch.columns) } else { staging };
        let rows = if is_direct { view.matrix(patch.start, patch.row_stride) } else { own };
        // SAFETY: the caller's contract.
        unsafe {
            if !is_direct {
                view.gather(patch, own, self.kernels);
            }
            if is_transposed {
                (self.kernels.transpose)(
                    &Transfer::plain(rows, staging, patch.rows, patch.columns),
                    ahead,
                );
            }
        }
        if is_transposed { staging } else { rows }
    }
}

impl<T: Real> Display for ColumnPass<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "columns by radices {}, {} at a time", self.radices, self.bunches.width)
    }
}
