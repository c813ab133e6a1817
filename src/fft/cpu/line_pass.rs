//! A pass that transforms lines: a bunch at a time through a tile, or else where they lie.

use std::ops::Range;
use std::slice;
use std::sync::Arc;
use std::sync::atomic::{AtomicPtr, Ordering};

use num_complex::Complex;

use super::fold::TileFold;
use super::lengths::Recipe;
use super::line::Line;
use super::memory::{whole_lines, with_thread_scratch};
use super::number::Real;
use super::pass::{Cursor, Loop, Pass, count, position};
use super::tuning::{CACHE_LINE, Tuning};
use super::twiddles::Twiddles;
use super::view::{Bunch, View};
use crate::device::threads;
use crate::error::Result;

/// Fewer points than this do not pay for finding where they are.
const LEAST_BUNCH_POINTS: usize = 64;

/// What is done to each line.
pub struct Treatment<T: Real> {
    pub line: Arc<dyn Line<T>>,
    pub fold: Option<TileFold<T>>,
    pub twiddles: Option<Twiddles>,
}

pub struct LinePass<T: Real> {
    treatment: Treatment<T>,
    scale: T,
    along: Loop,
    /// Bunches are cut from this loop, once for each position of `outer`.
    lanes: Loop,
    outer: Vec<Loop>,
    bunch_lines: usize,
    /// The room for one line in the tile.
    pitch: usize,
    /// A worker's tile and its line's scratch.
    slot_points: usize,
    /// Bluestein's slots grow with the length, so the work buffer holds them.
    slots_in_work: bool,
    workers: usize,
}

impl<T: Real> LinePass<T> {
    pub fn new(pass: &Pass, recipe: &Recipe, treatment: Treatment<T>, tuning: &Tuning) -> Self {
        let (along, mut outer) = (pass.along, pass.across.clone());
        let points = along.len * count(&outer);
        let lanes = (outer.iter().position(|each| each.len * along.len >= LEAST_BUNCH_POINTS))
            .or((!outer.is_empty()).then_some(0))
            .map_or(Loop::ONCE, |index| outer.remove(index));

        let per_cache_line = CACHE_LINE / size_of::<Complex<T>>();
        let strided = lanes.step.from < along.step.from || lanes.step.to < along.step.to;
        // Each step along a strided line is a cache miss, and adjacent cache lines share its wait.
        let wanted =
            (tuning.small_tile / along.len).max(if strided { 4 * per_cache_line } else { 1 });
        let bunch_lines = wanted.min(tuning.large_tile / along.len).clamp(1, lanes.len);
        // The extra cache line keeps lines of 2^k points from competing for the same cache sets.
        let pitch = match along.len {
            ..32 => along.len + usize::from(treatment.fold.is_some()),
            len => whole_lines::<T>(len) + per_cache_line,
        };

        let slot_points =
            whole_lines::<T>(bunch_lines * pitch) + whole_lines::<T>(treatment.line.scratch_len());
        let slots_in_work = matches!(recipe, Recipe::Bluestein { .. });
        let bunches = lanes.len.div_ceil(bunch_lines) * count(&outer);
        let most_slots = if slots_in_work { (points / slot_points).max(1) } else { bunches };
        Self {
            treatment,
            scale: T::nearest(pass.scale),
            along,
            lanes,
            outer,
            bunch_lines,
            pitch,
            slot_points,
            slots_in_work,
            workers: tuning.threads_for(points).min(bunches).min(most_slots),
        }
    }

    pub fn work_points(&self) -> usize {
        if self.slots_in_work { self.workers * self.slot_points } else { 0 }
    }

    /// # Safety
    /// The views hold the pass's elements, `work` holds `work_points`, and nothing else uses them.
    /// A line that is written overlaps no line that is read, except perhaps its own.
    pub unsafe fn run(&self, from: View<T>, to: View<T>, work: *mut Complex<T>) -> Result<()> {
        let bunches = self.lanes.len.div_ceil(self.bunch_lines) * count(&self.outer);
        let work = AtomicPtr::new(work);
        // SAFETY: the caller's contract. Each bunch is in one share, and each worker has one slot.
        threads::share(self.workers, bunches, |worker, share| unsafe {
            if self.slots_in_work {
                let slot = work.load(Ordering::Relaxed).add(worker * self.slot_points);
                self.run_share(from, to, share, slice::from_raw_parts_mut(slot, self.slot_points))
            } else {
                with_thread_scratch(self.slot_points, |slot| self.run_share(from, to, share, slot))
            }
        })
    }

    /// # Safety
    /// As for `run`, for the bunches in `share`.
    unsafe fn run_share(
        &self,
        from: View<T>,
        to: View<T>,
        share: Range<usize>,
        slot: &mut [Complex<T>],
    ) -> Result<()> {
        let (tile, scratch) = slot.split_at_mut(whole_lines::<T>(self.bunch_lines * self.pitch));
        let plain = self.treatment.fold.is_none() && self.treatment.twiddles.is_none();
        let slices = from.contiguous(self.along.step.from).zip(to.contiguous(self.along.step.to));
        let bunches_per_lane = self.lanes.len.div_ceil(self.bunch_lines);
        for bunch in share {
            let first = bunch % bunches_per_lane * self.bunch_lines;
            let start = position(&self.outer, bunch / bunches_per_lane);
            let start = start.advanced(self.lanes.step, first);
            let lines = self.bunch_lines.min(self.lanes.len - first);
            // SAFETY: the caller's contract.
            unsafe {
                match slices.filter(|_| plain) {
                    Some((from, to)) => self.run_as_slices(from, to, start, lines, scratch)?,
                    None => self.run_in_tile(from, to, start, lines, tile, scratch)?,
                }
            }
        }
        Ok(())
    }

    /// # Safety
    /// As for `run`, for `lines` contiguous lines from `start`.
    unsafe fn run_as_slices(
        &self,
        from: *mut T,
        to: *mut T,
        start: Cursor,
        lines: usize,
        scratch: &mut [Complex<T>],
    ) -> Result<()> {
        let (len, step) = (self.along.len, self.lanes.step);
        let adjoining = (step.from, step.to) == (2 * len, 2 * len);
        let (slices, points) = if adjoining { (1, lines * len) } else { (lines, len) };
        for at in (0..slices).map(|index| start.advanced(step, index)) {
            // SAFETY: the caller's contract, by which the two are the same or apart.
            let (input, output) = unsafe {
                let (from, to) = (from.add(at.from), to.add(at.to));
                let input = (from != to).then(|| slice::from_raw_parts(from.cast(), points));
                (input, slice::from_raw_parts_mut(to.cast(), points))
            };
            match input {
                Some(input) => self.treatment.line.run_from(input, output, scratch)?,
                None => self.treatment.line.run(output, scratch)?,
            }
            self.rescale(output);
        }
        Ok(())
    }

    /// # Safety
    /// As for `run`, for `lines` lines from `start`.
    unsafe fn run_in_tile(
        &self,
        from: View<T>,
        to: View<T>,
        start: Cursor,
        lines: usize,
        tile: &mut [Complex<T>],
        scratch: &mut [Complex<T>],
    ) -> Result<()> {
        let (len, pitch) = (self.along.len, self.pitch);
        let (read, written) =
            self.treatment.fold.as_ref().map_or((len, len), |f| f.fold.lengths(len));
        let bunch = |len, side: fn(Cursor) -> usize| Bunch {
            start: side(start),
            len,
            stride: side(self.along.step),
            lines,
            line_stride: side(self.lanes.step),
            pitch,
        };
        let tile = &mut tile[..lines * pitch];
        // SAFETY: the caller's contract.
        unsafe { from.gather(bunch(read, |cursor| cursor.from), tile) };
        self.treat(tile, start, scratch)?;
        // SAFETY: as above.
        unsafe { to.scatter(bunch(written, |cursor| cursor.to), tile) };
        Ok(())
    }

    fn treat(
        &self,
        tile: &mut [Complex<T>],
        start: Cursor,
        scratch: &mut [Complex<T>],
    ) -> Result<()> {
        let Treatment { line, fold, twiddles } = &self.treatment;
        let (len, pitch) = (self.along.len, self.pitch);
        let fold_rows = |tile: &mut [Complex<T>], inverse: bool| {
            if let Some(fold) = fold.as_ref().filter(|fold| fold.fold.is_inverse() == inverse) {
                tile.chunks_exact_mut(pitch).for_each(|row| fold.apply(row));
            }
        };
        fold_rows(tile, true);
        if pitch == len {
            line.run(tile, scratch)?;
        } else {
            tile.chunks_exact_mut(pitch).try_for_each(|row| line.run(&mut row[..len], scratch))?;
        }
        fold_rows(tile, false);
        if let Some(twiddles) = twiddles {
            for (index, row) in tile.chunks_exact_mut(pitch).enumerate() {
                twiddles.turn(&mut row[..len], start.advanced(self.lanes.step, index).turn);
            }
        }
        tile.chunks_exact_mut(pitch).for_each(|row| self.rescale(&mut row[..pitch.min(len + 1)]));
        Ok(())
    }

    fn rescale(&self, points: &mut [Complex<T>]) {
        if self.scale != T::one() {
            points.iter_mut().for_each(|point| *point = point.scale(self.scale));
        }
    }
}
