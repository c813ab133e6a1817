//! Where the data is larger than the cache, the passes are repeated over slices that are not: a few
//! transforms of a batch, or a few planes of a volume.

use std::ops::Range;

use super::scheduler::{Extent, Place, Scheduler, Stage, is_inside};
use crate::fft::cpu::number::Real;
use crate::fft::cpu::pass::{Buffer, Pass, merged};
use crate::fft::primes::divisors;
use crate::fft::problem::{Axis, Transform};

#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub tasks: Vec<Task>,
    /// The size of a middle array if that is in work memory, or else 0.
    pub work_points: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Pass(Pass),
    Repeat(Slices, Vec<Task>),
}

/// Parts of the data that do not depend on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slices {
    pub count: usize,
    /// In each.
    pub points: usize,
    /// In the bytes of each `Buffer`: where the first starts, and how far on each next one does.
    pub starts: [usize; 3],
    pub steps: [usize; 3],
}

pub(super) struct Slicer<'a, T: Real> {
    pub scheduler: &'a Scheduler<'a, T>,
    pub stages: Vec<Stage>,
    pub middle: Place,
    /// Of one transform.
    pub points_each: usize,
    /// All of the input has to be read before any output is written.
    pub tangled: bool,
}

impl<T: Real> Slicer<'_, T> {
    pub fn schedule(&self) -> Schedule {
        let Scheduler { problem, tuning, axes, .. } = self.scheduler;
        let (batch, needs_work) = (problem.batch.len, self.middle.port.buffer == Buffer::Work);
        let interleaved = axes.iter().any(|axis| is_inside(&problem.batch, axis));
        let slice_points = match (self.tangled || self.stages.len() == 1, interleaved, needs_work) {
            // A slice of an interleaved batch is a few columns, and wastes most of each cache line.
            (true, ..) | (_, true, false) => usize::MAX,
            (_, true, true) => tuning.round_points,
            (_, false, _) => tuning.slice_points,
        };
        let per_slice = (slice_points / self.points_each).clamp(1, batch);
        let work_points = if needs_work { per_slice * self.points_each } else { 0 };
        if per_slice == batch {
            return Schedule { tasks: self.tasks(batch), work_points };
        }

        // Every slice starts the work memory afresh.
        let [input, output, _] = self.steps(axes.len()).map(|step| step * per_slice);
        let steps = [input, output, 0];
        let repeat = |skipped: usize, count, batch| {
            let starts = steps.map(|step| skipped * step);
            let slices = Slices { count, points: batch * self.points_each, starts, steps };
            Task::Repeat(slices, self.tasks(batch))
        };
        let (whole, left) = (batch / per_slice, batch % per_slice);
        let mut tasks = vec![repeat(0, whole, per_slice)];
        tasks.extend((left > 0).then(|| repeat(whole, 1, left)));
        Schedule { tasks, work_points }
    }

    /// The bytes from one point of an axis to the next, in each `Buffer`.
    fn steps(&self, axis: usize) -> [usize; 3] {
        let [input, output] = [Buffer::Input, Buffer::Output].map(|side| self.scheduler.side(side));
        [&input, &output, &self.middle].map(|place| place.strides[axis] * place.port.bytes::<T>())
    }

    /// For `batch` transforms. The first two axes of a large volume are done plane by plane.
    fn tasks(&self, batch: usize) -> Vec<Task> {
        let Scheduler { problem, tuning, axes, .. } = self.scheduler;
        let whole = Extent { batch, planes: None, points: batch * self.points_each };
        let is_outermost = |last: &Axis| axes.iter().all(|axis| !is_inside(last, axis));
        let by_planes = (self.stages.len(), axes.len(), batch, self.tangled) == (3, 3, 1, false)
            && is_outermost(&axes[2])
            && whole.points > tuning.cached_points;
        if !by_planes {
            return self.passes(0..self.stages.len(), whole);
        }

        let (depth, plane_points) = (axes[2].len, whole.points / axes[2].len);
        let fits = |planes: &usize| planes * plane_points <= tuning.slice_points;
        let planes = divisors(depth).into_iter().rfind(fits).unwrap_or(1);
        let (points, steps) = (planes * plane_points, self.steps(2).map(|step| step * planes));
        let slices = Slices { count: depth / planes, points, starts: [0; 3], steps };
        let slice = Extent { batch, planes: Some(planes), points };
        let repeat = |stages| vec![Task::Repeat(slices, self.passes(stages, slice))];
        match problem.transform {
            Transform::RealInverse => [self.passes(0..1, whole), repeat(1..3)].concat(),
            _ => [repeat(0..2), self.passes(2..3, whole)].concat(),
        }
    }

    /// For some of the stages, which follow each other over `extent`.
    fn passes(&self, stages: Range<usize>, extent: Extent) -> Vec<Task> {
        let first = stages.start;
        stages.map(|index| Task::Pass(self.pass(index, index == first, extent))).collect()
    }

    fn pass(&self, index: usize, opens_slice: bool, extent: Extent) -> Pass {
        let (scheduler, stage) = (self.scheduler, self.stages[index]);
        let Scheduler { problem, tuning, .. } = scheduler;
        let (input, output) = (scheduler.side(Buffer::Input), scheduler.side(Buffer::Output));
        let from = if index == 0 { &input } else { &self.middle };
        let is_last = index + 1 == self.stages.len();
        let (to, scale) = if is_last { (&output, problem.scale) } else { (&self.middle, 1.0) };
        let (along, across) = scheduler.loops(stage, from, to, extent);

        let (from, to) = (from.port, to.port);
        let uses_work = from.buffer == Buffer::Work || to.buffer == Buffer::Work;
        let in_place = from.buffer == to.buffer || (problem.in_place && !uses_work);
        let is_large = |points: usize| points > tuning.cached_points;
        let is_far = |buffer, is_untouched: bool| {
            let batch = if buffer == Buffer::Work { extent.batch } else { problem.batch.len };
            is_large(extent.points) || (is_untouched && is_large(batch * self.points_each))
        };
        let is_far = [is_far(from.buffer, opens_slice), !in_place && is_far(to.buffer, true)];
        let (action, across) = (scheduler.action(stage), merged(across));
        Pass { action, from, to, along, across, scale, in_place, is_far }
    }
}
