//! Lowers the schedule to the CPU. Where the data is larger than the cache, the passes are repeated
//! over slices that are not: a few transforms of a batch, or a few planes of a volume.

use std::ops::Range;

use super::lengths::digits;
use super::number::Real;
use super::pass::CpuPass;
use super::rescale;
use super::tuning::Tuning;
use crate::fft::primes::divisors;
use crate::fft::problem::{Axis, Problem, Transform};
use crate::fft::schedule::{Axes, Buffer, Choices, End, Label, Nesting, Schedule};

#[derive(Clone, Debug, PartialEq)]
pub struct CpuProgram {
    pub tasks: Vec<Task>,
    /// The size of an intermediate array if that is in work memory, or else 0.
    pub work_points: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Pass(CpuPass),
    Repeat(Slices, Vec<Task>),
}

/// Parts of the data that do not depend on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slices {
    pub count: usize,
    /// In each.
    pub points: usize,
    /// In the bytes of the input, the output and the work memory: where the first starts, and how
    /// far on each next one does.
    pub starts: [usize; 3],
    pub steps: [usize; 3],
}

impl CpuProgram {
    pub fn new<T: Real>(problem: &Problem, tuning: &Tuning<T>) -> Self {
        let axes = &Axes::new(problem, End::From);
        let digits_of = |axis: usize| {
            let is_row = axis == 0 && !is_inside(&problem.batch, &axes[axis]);
            let max_whole = if is_row { tuning.max_line } else { tuning.max_column };
            digits(axes.complex_len(axis), max_whole, tuning.max_column)
        };
        let choices = Choices {
            digits: (0..axes.len()).map(digits_of).collect(),
            together: 1,
            joins_rest: false,
            folds_apart: true,
            folds_planes: false,
            nesting: Nesting::BatchOutermost,
        };
        let schedule = &Schedule::new(problem, axes, &choices);
        let scale = rescale::in_last_pass::<T>(problem);
        let mut program =
            Slicer { problem, tuning, axes, schedule, scale: scale.unwrap_or(1.0) }.program();
        if scale.is_none() && !schedule.output.operand.has_callback() {
            program.tasks.push(Task::Pass(rescale::pass(problem.scale, &schedule.output, axes)));
        }
        program
    }
}

/// Whether `inner` has several points, and they are closer together than those of `outer`.
fn is_inside(inner: &Axis, outer: &Axis) -> bool {
    inner.len > 1
        && (inner.input_stride < outer.input_stride || inner.output_stride < outer.output_stride)
}

/// The part of the problem that passes cover at a time.
#[derive(Clone, Copy)]
struct Slice {
    batch: usize,
    /// Along the last axis, if that is not whole.
    planes: Option<usize>,
    points: usize,
}

struct Slicer<'a, T: Real> {
    problem: &'a Problem,
    tuning: &'a Tuning<T>,
    axes: &'a Axes,
    schedule: &'a Schedule,
    scale: f64,
}

impl<T: Real> Slicer<'_, T> {
    fn program(&self) -> CpuProgram {
        let Self { tuning, axes, schedule, .. } = self;
        let (batch, uses_work) = (axes.batch.len, schedule.uses_work());
        let is_whole = schedule.reads_all_first || schedule.passes.len() == 1;
        let interleaved = axes.iter().any(|axis| is_inside(&axes.batch, axis));
        let slice_points = match (is_whole, interleaved, uses_work) {
            // A slice of an interleaved batch is a few columns, and wastes most of each cache line.
            (true, ..) | (_, true, false) => usize::MAX,
            (_, true, true) => tuning.round_points,
            (_, false, _) => tuning.slice_points,
        };
        let per_slice = (slice_points / schedule.points).clamp(1, batch);
        let work_points = if uses_work { per_slice * schedule.points } else { 0 };
        if per_slice == batch {
            return CpuProgram { tasks: self.tasks(batch), work_points };
        }

        // Every slice starts the work memory afresh.
        let [input, output, _] = self.steps(axes.len()).map(|step| step * per_slice);
        let steps = [input, output, 0];
        let repeat = |skipped: usize, count, batch| {
            let starts = steps.map(|step| skipped * step);
            let slices = Slices { count, points: batch * schedule.points, starts, steps };
            Task::Repeat(slices, self.tasks(batch))
        };
        let (whole, left) = (batch / per_slice, batch % per_slice);
        let mut tasks = vec![repeat(0, whole, per_slice)];
        tasks.extend((left > 0).then(|| repeat(whole, 1, left)));
        CpuProgram { tasks, work_points }
    }

    /// The bytes from one point of an axis to the next, as `Slices` has them.
    fn steps(&self, axis: usize) -> [usize; 3] {
        let Schedule { input, output, intermediate, .. } = self.schedule;
        [input, output, intermediate].map(|array| array.strides[axis] * array.operand.bytes())
    }

    /// For `batch` transforms. All but the last axis of a large volume are done plane by plane.
    fn tasks(&self, batch: usize) -> Vec<Task> {
        let Self { problem, tuning, axes, schedule, .. } = self;
        let (count, last) = (schedule.passes.len(), axes.len() - 1);
        let whole = Slice { batch, planes: None, points: batch * schedule.points };
        let by_planes = (count, batch, schedule.reads_all_first) == (axes.len(), 1, false)
            && axes.len() >= 3
            && axes.iter().all(|axis| !is_inside(&axes[last], axis))
            && whole.points > tuning.cached_points;
        if !by_planes {
            return self.passes(0..count, whole);
        }

        let (depth, plane_points) = (axes[last].len, whole.points / axes[last].len);
        let fits = |planes: &usize| planes * plane_points <= tuning.slice_points;
        let planes = divisors(depth).into_iter().rfind(fits).unwrap_or(1);
        let (points, steps) = (planes * plane_points, self.steps(last).map(|step| step * planes));
        let slices = Slices { count: depth / planes, points, starts: [0; 3], steps };
        let slice = Slice { batch, planes: Some(planes), points };
        let repeat = |passes| vec![Task::Repeat(slices, self.passes(passes, slice))];
        match problem.transform {
            Transform::RealInverse => [self.passes(0..1, whole), repeat(1..count)].concat(),
            _ => [repeat(0..last), self.passes(last..count, whole)].concat(),
        }
    }

    /// Some of the schedule's, which follow each other over `slice`.
    fn passes(&self, indices: Range<usize>, slice: Slice) -> Vec<Task> {
        let first = indices.start;
        indices.map(|index| Task::Pass(self.pass(index, index == first, slice))).collect()
    }

    fn pass(&self, index: usize, opens_slice: bool, slice: Slice) -> CpuPass {
        let Self { problem, tuning, axes, schedule, .. } = self;
        let mut pass = schedule.passes[index].clone();
        for each in &mut pass.loops {
            match (each.label, slice.planes) {
                (Label::Batch, _) => each.len = slice.batch,
                (Label::Digit { axis, .. }, Some(planes)) if axis + 1 == axes.len() => {
                    each.len = planes
                }
                _ => {}
            }
        }

        let [from, to] = pass.operands.map(|operand| operand.buffer);
        let in_place = from == to || (problem.in_place && ![from, to].contains(&Buffer::Work));
        let is_large = |points: usize| points > tuning.cached_points;
        let is_far = |buffer, is_untouched: bool| {
            let batch = if buffer == Buffer::Work { slice.batch } else { axes.batch.len };
            is_large(slice.points) || (is_untouched && is_large(batch * schedule.points))
        };
        let is_far = [is_far(from, opens_slice), !in_place && is_far(to, true)];
        let scale = if index + 1 == schedule.passes.len() { self.scale } else { 1.0 };
        CpuPass { scale, in_place, is_far, ..CpuPass::new(pass, axes) }
    }
}
