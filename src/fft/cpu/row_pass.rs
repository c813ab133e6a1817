//! A pass that transforms each line as a contiguous row: where it lies if it is one, else in a tile.

use std::any::Any;
use std::fmt::{self, Display};
use std::mem::replace;
use std::ops::Range;

use anyroc_butterflies::{Domain, Kernels, Lines, Matrix, Pace, Prefetch, Transfer};
use itertools::iproduct;
use num_complex::Complex;

use super::fold::RowFold;
use super::line::{self, Line, Short, Use};
use super::memory::{odd_lines, whole_lines, with_thread_scratch};
use super::number::Real;
use super::pace::{self, FAR_RUN};
use super::pass::{CpuPass, Cursor, count};
use super::planner::plan_rows;
use super::recipe::Recipe;
use super::tuning::Tuning;
use super::twiddles::Twiddles;
use super::view::{Patch, View};
use crate::device::threads::{self, Shared, Workers};
use crate::error::Result;
use crate::fft::schedule::{Fold, Form, Loop};

/// Fewer points than this do not pay for finding where they are.
const LEAST_BUNCH_POINTS: usize = 64;

/// What comes with the line's own transform.
enum Extra<T: Real> {
    None,
    /// Of a digit that is not an axis's last.
    Twiddles(Twiddles),
    PostProcess(RowFold<T>),
    PreProcess(RowFold<T>),
    /// A real row of odd length, transformed as a complex one.
    Truncate,
    Mirror,
    /// A real row of odd length is written, which the kernels cannot scale. Its bins are instead.
    ScaledFirst,
}

impl<T: Real> Extra<T> {
    /// `is_real` if the line itself takes real rows.
    fn new(
        pass: &CpuPass,
        fold: Option<Fold>,
        is_real: bool,
        twiddles: Option<Twiddles>,
        tuning: &Tuning<T>,
    ) -> Result<Self> {
        Ok(match fold {
            None => twiddles.map_or(Self::None, Self::Twiddles),
            Some(Fold::PostProcess | Fold::PreProcess | Fold::Truncate) if is_real => Self::None,
            Some(fold @ Fold::PostProcess) => Self::PostProcess(RowFold::new(pass, fold, tuning)?),
            Some(fold @ Fold::PreProcess) => Self::PreProcess(RowFold::new(pass, fold, tuning)?),
            Some(Fold::Truncate) => Self::Truncate,
            Some(Fold::Mirror) if is_real => Self::ScaledFirst,
            Some(Fold::Mirror) => Self::Mirror,
        })
    }
}

pub struct RowPass<T: Real> {
    kernels: &'static Kernels<T>,
    recipe: Recipe,
    line: Box<dyn Line<T>>,
    extra: Extra<T>,
    scale: Complex<T>,
    along: Loop,
    /// The points that are read of each line, and those that are written.
    lengths: [usize; 2],
    /// For each side, whether the line can use it where it lies.
    is_direct: [bool; 2],
    /// Bunches are cut from this loop, once for each position of `outer`.
    lines: Loop,
    outer: Vec<Loop>,
    bunch_lines: usize,
    bunches_per_position: usize,
    pace: Option<Pace>,
    warms: bool,
    /// The room for one line in the tile.
    pitch: usize,
    tile_points: usize,
    /// A worker's tile and its line's scratch.
    pub slot_points: usize,
    /// How many workers, from the first, have their slot in work memory. The rest keep their own.
    pub work_slots: usize,
    workers: Workers,
}

impl<T: Real> RowPass<T> {
    pub fn new(
        pass: &CpuPass,
        fold: Option<Fold>,
        twiddles: Option<Twiddles>,
        inverse: bool,
        tuning: &Tuning<T>,
    ) -> Result<Self> {
        let (along, len, mut outer) = (pass.along, pass.along.len, pass.across.clone());
        let lines = (outer.iter().position(|each| each.len * len >= LEAST_BUNCH_POINTS))
            .or((!outer.is_empty()).then_some(0))
            .map_or(Loop::ONCE, |index| outer.remove(index));

        let mut is_direct = [0, 1].map(|side| pass.operands[side].is_direct(along.strides[side]));
        let real_side = usize::from(inverse);
        let reals = pass.operands[real_side];
        let has_odd_rows = fold.is_some()
            && reals.form == Form::Real
            && reals.holds_own_numbers()
            && along.strides[real_side] == 1;
        let real = [Domain::FromReals, Domain::ToReals][real_side];
        let (points, domain) = match fold {
            Some(Fold::PostProcess | Fold::PreProcess) => (2 * len, real),
            _ => (len, if has_odd_rows { real } else { Domain::Complex }),
        };
        let whole_vectors = bunch_lines(along, lines, tuning.kernels.lanes, tuning);
        let (recipe, tuning) = plan_rows(points, whole_vectors, domain, tuning);
        let bunch_lines =
            if recipe.is_across() { whole_vectors } else { bunch_lines(along, lines, 1, &tuning) };
        let (tuning, is_real) = (&tuning, recipe.is_real());
        let extra = Extra::new(pass, fold, is_real, twiddles, tuning)?;
        is_direct[real_side] |= is_real && has_odd_rows;
        if let Extra::Truncate | Extra::Mirror = extra {
            is_direct = [false; 2];
        }

        let reads_tile =
            !is_direct[0] || matches!(extra, Extra::PreProcess(_) | Extra::ScaledFirst);
        let in_place = if reads_tile { !is_direct[1] } else { is_direct[1] && pass.in_place };
        let line = line::build(&recipe, Use { inverse, in_place, most_rows: bunch_lines }, tuning)?;
        let pitch =
            if len < 32 { len + usize::from(fold.is_some()) } else { odd_lines::<T>(len + 1) };
        let tile_points =
            if reads_tile || !is_direct[1] { whole_lines::<T>(bunch_lines * pitch) } else { 0 };
        let slot_points = tile_points + whole_lines::<T>(line.scratch_points());

        let bunches_per_position = lines.len.div_ceil(bunch_lines);
        let effort = line.effort() + if fold.is_some() && !is_real { len } else { 0 };
        let workers = tuning.workers(pass.points(), effort.saturating_mul(count(&pass.across)));
        let mut workers = workers.at_most(bunches_per_position * count(&outer));
        let work_slots = if !recipe.is_convolution() {
            0
        } else if slot_points <= tuning.own_scratch && !matches!(recipe.core(), Recipe::Nested(_)) {
            1
        } else {
            // Work memory should be no larger than the data.
            workers = workers.at_most((pass.points() / slot_points).max(1));
            workers.awake
        };
        let pace = pace::of_rows(pass, lines, bunch_lines, effort)
            .filter(|_| pace::pays(bunches_per_position * count(&outer), workers));
        Ok(Self {
            kernels: tuning.kernels,
            recipe,
            line,
            extra,
            scale: T::nearest(pass.scale).into(),
            along,
            lengths: fold.map_or((len, len), |fold| fold.lengths(len)).into(),
            is_direct,
            lines,
            outer,
            bunch_lines,
            bunches_per_position,
            pace,
            warms: pass.points() > tuning.warmed_points,
            pitch,
            tile_points,
            slot_points,
            work_slots,
            workers,
        })
    }

    /// Whether all there is to do is one call of the line and its fold, on the arrays where they lie.
    pub fn is_brief(&self) -> bool {
        let is_plain = match self.extra {
            Extra::None | Extra::ScaledFirst => self.scale.re == T::one(),
            Extra::PreProcess(_) | Extra::PostProcess(_) => true,
            _ => false,
        };
        let is_one_bunch = self.bunches_per_position == 1 && self.outer.is_empty();
        is_plain
            && is_one_bunch
            && self.is_direct == [true; 2]
            && self.pace.is_none()
            && self.work_slots == 0
    }

    /// The kernel and its lines, if the pass `is_brief` and needs no other.
    pub fn only_kernel(&self) -> Option<(Short<T>, Loop)> {
        let has_fold = matches!(self.extra, Extra::PreProcess(_) | Extra::PostProcess(_));
        let short = (&*self.line as &dyn Any).downcast_ref::<Short<T>>()?;
        (self.is_brief() && !has_fold).then(|| (short.clone(), self.lines))
    }

    /// What `run` does for a pass that `is_brief`.
    ///
    /// # Safety
    /// As for `run`, with the arrays' first elements.
    #[inline]
    pub unsafe fn run_briefly(&self, sides: [*mut T; 2]) -> Result<()> {
        let Lines { from, to, count } = self.lines.rows(sides);
        with_thread_scratch(
            self.slot_points,
            #[inline(always)]
            // SAFETY: the caller's contract.
            move |slot| unsafe {
                let (mut from, ahead) = (from, &mut Prefetch::none().warming(self.warms));
                if let Extra::PreProcess(fold) = &self.extra {
                    let tile = Matrix::new(slot, self.pitch);
                    fold.run(Lines { from: replace(&mut from, tile), to: tile, count }, ahead);
                }
                self.line.run(Lines { from, to, count }, slot.add(self.tile_points), ahead)?;
                if let Extra::PostProcess(fold) = &self.extra {
                    fold.run(Lines { from: to, to, count }, ahead);
                }
                Ok(())
            },
        )
    }

    /// # Safety
    /// The views hold the pass's elements, `slots` has `work_slots` rows of `slot_points`, and
    /// nothing else uses them. A line that is written overlaps no line that is read but its own.
    #[inline]
    pub unsafe fn run(&self, views: [View<T>; 2], slots: Matrix<T>) -> Result<()> {
        let (slots, bunches) = (Shared(slots), self.bunches_per_position * count(&self.outer));
        // SAFETY: the caller's contract. Each bunch is in one share, and each worker has one slot.
        threads::share(self.workers, bunches, |worker, share| unsafe {
            if worker < self.work_slots {
                self.run_share(&views, share, slots.get().at(worker, 0).cast())
            } else {
                with_thread_scratch(self.slot_points, |slot| self.run_share(&views, share, slot))
            }
        })
    }

    /// # Safety
    /// As for `run`, for the bunches in `share`.
    unsafe fn run_share(
        &self,
        views: &[View<T>; 2],
        share: Range<usize>,
        slot: *mut Complex<T>,
    ) -> Result<()> {
        for bunch in share {
            let (bunch, start) = match &*self.outer {
                [] => (bunch, Cursor::default()),
                outer => (
                    bunch % self.bunches_per_position,
                    Cursor::at(outer, bunch / self.bunches_per_position),
                ),
            };
            let first = bunch * self.bunch_lines;
            let count = self.bunch_lines.min(self.lines.len - first);
            let start = start.advanced(&self.lines, first);
            let next = start.advanced(&self.lines, count);
            let starts = || [views[0].address(next.offsets[0]), views[1].address(next.offsets[1])];
            let ahead = self.pace.map_or(Prefetch::none(), |pace| pace.starting_at(starts()));
            // SAFETY: the caller's contract.
            unsafe { self.run_bunch(views, start, count, slot, &mut ahead.warming(self.warms))? };
        }
        Ok(())
    }

    /// # Safety
    /// As for `run`, for `count` lines from `start`.
    #[inline(always)]
    unsafe fn run_bunch(
        &self,
        views: &[View<T>; 2],
        start: Cursor,
        count: usize,
        slot: *mut Complex<T>,
        ahead: &mut Prefetch,
    ) -> Result<()> {
        let (tile, scratch) = (Matrix::new(slot, self.pitch), slot.wrapping_add(self.tile_points));
        let patch = |side: usize| Patch {
            start: start.offsets[side],
            rows: count,
            row_stride: self.lines.strides[side],
            columns: self.lengths[side],
            column_stride: self.along.strides[side],
        };
        let rows = |side: usize| match self.is_direct[side] {
            true => views[side].matrix(patch(side).start, patch(side).row_stride),
            false => tile,
        };
        let (mut from, to) = (rows(0), rows(1));
        let scaled = self.scale.re != T::one();
        let rescale = |from, to, columns| Transfer {
            row_factors: Some(Matrix::new(&self.scale, 0)),
            ..Transfer::plain(from, to, count, columns)
        };
        // SAFETY: the caller's contract, and the tile has room for the longer side of each line.
        unsafe {
            if !self.is_direct[0] {
                views[0].gather(patch(0), tile, self.kernels);
            }
            match &self.extra {
                Extra::PreProcess(fold) => {
                    fold.run(Lines { from: replace(&mut from, tile), to: tile, count }, ahead)
                }
                Extra::ScaledFirst if scaled => (self.kernels.copy)(
                    &rescale(replace(&mut from, tile), tile, self.lengths[0]),
                    ahead,
                ),
                Extra::Mirror => (0..count).for_each(|row| mirror(tile, row, self.along.len)),
                _ => {}
            }
            self.line.run(Lines { from, to, count }, scratch, ahead)?;
            match &self.extra {
                Extra::PostProcess(fold) => fold.run(Lines { from: to, to, count }, ahead),
                Extra::Truncate => {
                    (0..count).for_each(|row| to.set(row, 0, to.get(row, 0).re.into()))
                }
                Extra::Twiddles(twiddles) => {
                    for (row, k) in iproduct!(0..count, 1..self.along.len) {
                        let position = start.advanced(&self.lines, row).position;
                        to.set(row, k, to.get(row, k) * twiddles.get(k * position));
                    }
                }
                _ => {}
            }
            if scaled && matches!(self.extra, Extra::None | Extra::Truncate | Extra::Mirror) {
                (self.kernels.copy)(&rescale(to, to, self.lengths[1]), ahead);
            }
            if !self.is_direct[1] {
                views[1].scatter(patch(1), tile, self.kernels);
            }
        }
        Ok(())
    }
}

/// Fills in the redundant bins of a real row of odd length, and drops DC's imaginary part.
///
/// # Safety
/// The row has room for `len` bins.
unsafe fn mirror<T: Real>(bins: Matrix<T>, row: usize, len: usize) {
    // SAFETY: the caller's contract.
    unsafe {
        bins.set(row, 0, bins.get(row, 0).re.into());
        (1..=len / 2).for_each(|k| bins.set(row, len - k, bins.get(row, k).conj()));
    }
}

/// A multiple of `unit`, if there are that many and they fit.
fn bunch_lines<T: Real>(along: Loop, lines: Loop, unit: usize, tuning: &Tuning<T>) -> usize {
    let in_first_level = tuning.small_tile / along.len;
    let wanted = if lines.is_inside(along) {
        // Each step along a strided line is a cache miss, and adjacent cache lines share its wait.
        in_first_level.max(FAR_RUN / size_of::<Complex<T>>())
    } else {
        in_first_level
    };
    wanted.next_multiple_of(unit).min(tuning.large_tile / along.len).clamp(1, lines.len)
}

impl<T: Real> Display for RowPass<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "rows by {}, {} at a time", self.recipe, self.bunch_lines)
    }
}
