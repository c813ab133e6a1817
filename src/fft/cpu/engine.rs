//! A program with its tables built and its threads counted, ready to run.

use std::fmt::{self, Display};
use std::ptr::null_mut;
use std::sync::Arc;

use anyroc_butterflies::{Matrix, Prefetch};
use anyroc_simd::CACHE_LINE;
use num_complex::Complex;
use parking_lot::Mutex;

use super::callback::Callee;
use super::column_pass::ColumnPass;
use super::fold::FoldPass;
use super::line::Short;
use super::memory::{Points, fits_stack, whole_lines};
use super::number::Real;
use super::pass::{Action, CpuPass, count};
use super::program::{CpuProgram, Slices, Task};
use super::rescale::{self, RescalePass};
use super::row_pass::RowPass;
use super::tuning::Tuning;
use super::twiddles::Twiddles;
use super::view::{Memory, View};
use crate::device::threads::{self, Shared};
use crate::device::{Device, Stream};
use crate::error::{Error, Result};
use crate::fft::engine::{Buffers, Engine, Shortcut};
use crate::fft::problem::Problem;
use crate::fft::schedule::{Buffer, Loop, Operand};

enum Method<T: Real> {
    Rows(RowPass<T>),
    Columns(ColumnPass<T>),
    Fold(FoldPass<T>),
    Rescale(RescalePass),
}

/// Threads share either the slices of a repeat or the steps inside it, never both.
enum Step<T: Real> {
    Pass(CpuPass, Box<Method<T>>),
    Repeat { slices: Slices, workers: usize, steps: Vec<Step<T>> },
}

/// Work memory holds the intermediate arrays, and then a slot for each worker of one pass at a time.
pub struct CpuEngine<T: Real> {
    instruction_set: &'static str,
    steps: Vec<Step<T>>,
    /// If every step is a pass on one thread whose kernels use the arrays where they lie, the most
    /// scratch that one takes. Such a transform takes less time than the general way to its kernels.
    brief_scratch: Option<usize>,
    /// For the input, the output and the work memory.
    has_callback: [bool; 3],
    /// What is left for the call of a store callback to apply.
    store_scale: Option<f64>,
    intermediate_points: usize,
    /// One for each worker that has transforms of its own.
    intermediates: usize,
    slot_points: usize,
    work_bytes: usize,
    memory_bytes: usize,
    /// Work memory of our own, kept for the next caller who brings none.
    spare_work: Mutex<Option<Points<T>>>,
}

impl<T: Real> CpuEngine<T> {
    pub fn new(problem: &Problem, tuning: &Tuning<T>) -> Result<Self> {
        let CpuProgram { tasks, work_points } = CpuProgram::new(problem, tuning);
        let points = problem.axes.iter().map(|axis| axis.len).product::<usize>();
        let packed = if problem.transform.is_real() { points.div_ceil(2) } else { points };
        let traded_points = (!matches!(*tasks, [Task::Pass(_)])).then_some(packed);
        let tuning = &Tuning { traded_points, ..*tuning };
        let steps = Step::all(tasks, problem.transform.is_inverse(), tuning)?;
        let (intermediate_points, intermediates) =
            (whole_lines::<T>(work_points), most(&steps, Step::intermediates));
        let slot_points = most(&steps, Step::slot_points);
        let work_bytes =
            match intermediates * intermediate_points + most(&steps, Step::slots) * slot_points {
                0 => 0,
                // With room to align it.
                points => points * size_of::<Complex<T>>() + CACHE_LINE,
            };
        Ok(Self {
            instruction_set: tuning.kernels.name,
            brief_scratch: steps
                .iter()
                .try_fold(0, |most, step| Some(step.brief_scratch()?.max(most))),
            has_callback: [problem.callbacks[0].is_some(), problem.callbacks[1].is_some(), false],
            store_scale: rescale::in_last_pass::<T>(problem).is_none().then_some(problem.scale),
            steps,
            intermediate_points,
            intermediates,
            slot_points,
            work_bytes,
            memory_bytes: tuning.memory_bytes,
            spare_work: Mutex::new(None),
        })
    }

    /// # Safety
    /// As for `Engine::execute`.
    #[inline(always)]
    unsafe fn run_briefly(&self, arrays: [*mut u8; 3]) -> Result<()> {
        self.steps.iter().try_for_each(|step| {
            let Step::Pass(pass, method) = step else { unreachable!("a repeat is not brief") };
            let side = |side: usize| arrays[pass.operands[side].buffer as usize].cast();
            // SAFETY: the caller's contract.
            unsafe { method.run_briefly([side(0), side(1)]) }
        })
    }

    /// # Safety
    /// As for `Engine::execute`.
    #[inline(never)]
    unsafe fn run_all(&self, buffers: &Buffers, work: *mut u8) -> Result<()> {
        let work = aligned(work);
        let slots =
            work.cast::<Complex<T>>().wrapping_add(self.intermediates * self.intermediate_points);
        let memory = [buffers.input, buffers.output, [work, null_mut()]];
        // SAFETY: the caller's contract.
        unsafe { self.run(&self.steps, &memory, Matrix::new(slots, self.slot_points)) }
    }

    /// # Safety
    /// The memory and the slots are those of `steps`, and nothing else uses them.
    #[inline(never)]
    unsafe fn run(&self, steps: &[Step<T>], memory: &Memory, slots: Matrix<T>) -> Result<()> {
        // SAFETY: the caller's contract, and a schedule has a pass read and write one array only
        // where its lines coincide.
        steps.iter().try_for_each(|step| unsafe {
            match step {
                Step::Pass(pass, method) => {
                    let [from, to] = pass.operands;
                    let views = [View::new(from, memory), View::new(to, memory)];
                    match pass.operands.iter().any(Operand::has_callback) {
                        true => self.run_with_callbacks(pass, method, views, memory, slots),
                        false => method.run(pass, views, slots),
                    }
                }
                Step::Repeat { slices, workers, steps } => {
                    self.repeat(slices, *workers, steps, Shared((*memory, slots)))
                }
            }
        })
    }

    /// # Safety
    /// As for `run`.
    #[inline(never)]
    unsafe fn run_with_callbacks(
        &self,
        pass: &CpuPass,
        method: &Method<T>,
        views: [View<T>; 2],
        memory: &Memory,
        slots: Matrix<T>,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        let callees = pass.operands.map(|operand| unsafe {
            let side = memory[operand.buffer as usize];
            operand.has_callback().then(|| Callee::new(operand, side, self.store_scale))
        });
        let views = [0, 1].map(|side| match &callees[side] {
            Some(callee) => views[side].through(callee, pass.operands[side].precision.is_narrow()),
            None => views[side],
        });
        // SAFETY: the caller's contract, and the callees outlive the views.
        unsafe { method.run(pass, views, slots) }
    }

    /// # Safety
    /// As for `run`.
    #[inline(never)]
    unsafe fn repeat(
        &self,
        slices: &Slices,
        workers: usize,
        steps: &[Step<T>],
        whole: Shared<(Memory, Matrix<T>)>,
    ) -> Result<()> {
        threads::share(workers, slices.count, |worker, mut share| {
            share.try_for_each(|slice| {
                let (memory, slots) = whole.get();
                let memory = [Buffer::Input, Buffer::Output, Buffer::Work].map(|buffer| {
                    let (start, step) =
                        (slices.starts[buffer as usize], slices.steps[buffer as usize]);
                    let offset = match (buffer, step) {
                        (Buffer::Work, 0) => {
                            worker * self.intermediate_points * size_of::<Complex<T>>()
                        }
                        _ => start + slice * step,
                    };
                    let [first, second] = memory[buffer as usize];
                    let second_offset = if self.has_callback[buffer as usize] { 0 } else { offset };
                    [first.wrapping_add(offset), second.wrapping_add(second_offset)]
                });
                // SAFETY: the caller's contract. Slices are apart, and so are workers' own parts.
                unsafe { self.run(steps, &memory, slots.from(worker, 0)) }
            })
        })
    }
}

fn aligned(work: *mut u8) -> *mut u8 {
    work.map_addr(|address| address.next_multiple_of(CACHE_LINE))
}

fn most<T: Real>(steps: &[Step<T>], of: fn(&Step<T>) -> usize) -> usize {
    steps.iter().map(of).max().unwrap_or(0)
}

impl<T: Real> Step<T> {
    fn all(tasks: Vec<Task>, inverse: bool, tuning: &Tuning<T>) -> Result<Vec<Self>> {
        let step = |task| match task {
            Task::Pass(pass) => {
                Method::new(&pass, inverse, tuning).map(|method| Self::Pass(pass, Box::new(method)))
            }
            Task::Repeat(slices, tasks) => {
                let workers = Self::workers(slices, tuning);
                let threads = if workers > 1 { 1 } else { tuning.threads };
                Ok(Self::Repeat {
                    slices,
                    workers,
                    steps: Self::all(tasks, inverse, &Tuning { threads, ..*tuning })?,
                })
            }
        };
        tasks.into_iter().map(step).collect()
    }

    /// Whole slices keep each thread's data in its own cache, and are preferred unless they
    /// would leave over half of the threads waiting.
    fn workers(slices: Slices, tuning: &Tuning<T>) -> usize {
        let workers = tuning.threads_for(slices.count * slices.points).min(slices.count);
        let turns = slices.count.div_ceil(workers);
        if 2 * slices.count >= turns * tuning.threads_for(slices.points) { workers } else { 1 }
    }

    fn brief_scratch(&self) -> Option<usize> {
        let Self::Pass(_, method) = self else { return None };
        match &**method {
            Method::Rows(rows) => rows.is_brief().then_some(rows.slot_points),
            Method::Columns(columns) => columns.is_brief().then(|| columns.tile_points()),
            Method::Fold(_) | Method::Rescale(_) => None,
        }
    }

    fn intermediates(&self) -> usize {
        match self {
            Self::Repeat { slices, workers, .. } if slices.steps[Buffer::Work as usize] == 0 => {
                *workers
            }
            _ => 1,
        }
    }

    fn slots(&self) -> usize {
        match self {
            Self::Pass(_, method) => method.convolution().map_or(0, |rows| rows.work_slots),
            Self::Repeat { workers, steps, .. } => workers * most(steps, Self::slots),
        }
    }

    fn slot_points(&self) -> usize {
        match self {
            Self::Pass(_, method) => method.convolution().map_or(0, |rows| rows.slot_points),
            Self::Repeat { steps, .. } => most(steps, Self::slot_points),
        }
    }

    fn describe(&self, f: &mut fmt::Formatter, depth: usize) -> fmt::Result {
        write!(f, "{:1$}", "", 2 * depth)?;
        match self {
            Self::Repeat { slices, steps, .. } => {
                writeln!(f, "for each of {} slices:", slices.count)?;
                steps.iter().try_for_each(|step| step.describe(f, depth + 1))
            }
            Self::Pass(CpuPass { operands: [from, to], along, across, action, .. }, method) => {
                write!(
                    f,
                    "{:?} -> {:?}: {} x {} points",
                    from.buffer,
                    to.buffer,
                    count(across),
                    along.len
                )?;
                match &**method {
                    Method::Rows(rows) => write!(f, ", {rows}")?,
                    Method::Columns(columns) => write!(f, ", {columns}")?,
                    Method::Fold(_) | Method::Rescale(_) => {}
                }
                match action {
                    Action::Fold(fold) | Action::Transform { fold: Some(fold), .. } => {
                        let name = ["post-processed", "pre-processed", "truncated", "mirrored"];
                        writeln!(f, ", {}", name[*fold as usize])
                    }
                    Action::Transform { twiddle_order: Some(order), .. } => {
                        writeln!(f, ", twiddles of order {order}")
                    }
                    Action::Transform { .. } => writeln!(f),
                    Action::Rescale => writeln!(f, ", scaled in double precision"),
                }
            }
        }
    }
}

impl<T: Real> Method<T> {
    fn new(pass: &CpuPass, inverse: bool, tuning: &Tuning<T>) -> Result<Self> {
        let (fold, twiddle_order) = match pass.action {
            Action::Fold(fold) => return FoldPass::new(pass, fold, tuning).map(Self::Fold),
            Action::Rescale => return Ok(Self::Rescale(RescalePass::new(pass, tuning))),
            Action::Transform { fold, twiddle_order } => (fold, twiddle_order),
        };
        let twiddles = twiddle_order.map(|order| Twiddles::new(order, inverse)).transpose()?;
        let for_columns = &tuning.filling(pass.across.first().map_or(0, |lines| lines.len));
        if fold.is_none() && ColumnPass::suits(pass, twiddles.is_some(), for_columns) {
            ColumnPass::new(pass, twiddles, inverse, for_columns).map(Self::Columns)
        } else {
            RowPass::new(pass, fold, twiddles, inverse, tuning).map(Self::Rows)
        }
    }

    /// # Safety
    /// As for `CpuEngine::run`.
    #[inline(always)]
    unsafe fn run(&self, pass: &CpuPass, views: [View<T>; 2], slots: Matrix<T>) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            match self {
                Self::Rows(rows) => rows.run(views, slots),
                Self::Columns(columns) => columns.run(views),
                Self::Fold(fold) => fold.run(views),
                Self::Rescale(rescale) => rescale.run(pass, views[1]),
            }
        }
    }

    /// # Safety
    /// As for `run`, with the first elements of the pass's arrays.
    #[inline(always)]
    unsafe fn run_briefly(&self, sides: [*mut T; 2]) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            match self {
                Self::Rows(rows) => rows.run_briefly(sides),
                Self::Columns(columns) => columns.run_briefly(sides),
                Self::Fold(_) | Self::Rescale(_) => unreachable!("neither is ever brief"),
            }
        }
    }

    fn convolution(&self) -> Option<&RowPass<T>> {
        match self {
            Self::Rows(rows) if rows.work_slots > 0 => Some(rows),
            _ => None,
        }
    }
}

impl<T: Real> Engine for CpuEngine<T> {
    fn work_bytes(&self) -> usize {
        self.work_bytes
    }

    unsafe fn execute(&self, buffers: Buffers, work: *mut u8, _: Stream) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            match self.brief_scratch {
                Some(_) => self.run_briefly([buffers.input[0], buffers.output[0], aligned(work)]),
                None => self.run_all(&buffers, work),
            }
        }
    }

    fn shortcut(self: Arc<Self>) -> Option<Arc<dyn Shortcut>> {
        if let [Step::Pass(_, method)] = &*self.steps
            && let Method::Rows(rows) = &**method
            && let Some(only_kernel) = rows.only_kernel()
        {
            return Some(Arc::new(only_kernel));
        }
        (self.work_bytes == 0 && fits_stack::<T>(self.brief_scratch?)).then_some(self)
    }

    unsafe fn execute_with_own_work(
        &self,
        buffers: Buffers,
        _: &dyn Device,
        stream: Stream,
    ) -> Result<()> {
        // An overcommitting kernel would grant it, and kill the process as it is filled.
        if self.work_bytes > self.memory_bytes {
            return Err(Error::OutOfMemory(self.work_bytes));
        }
        let spare = self.spare_work.lock().take();
        let mut work =
            spare.map_or_else(|| Points::new(self.work_bytes / size_of::<Complex<T>>(), []), Ok)?;
        // SAFETY: the caller's contract.
        let result = unsafe { self.execute(buffers, work.as_mut_ptr().cast(), stream) };
        *self.spare_work.lock() = Some(work);
        result
    }
}

impl<T: Real> Shortcut for CpuEngine<T> {
    unsafe fn run(&self, input: *mut u8, output: *mut u8) {
        // SAFETY: the caller's contract. Only scratch that is not on the stack can be lacking.
        _ = unsafe { self.run_briefly([input, output, null_mut()]) };
    }
}

impl<T: Real> Shortcut for (Short<T>, Loop) {
    unsafe fn run(&self, input: *mut u8, output: *mut u8) {
        let (kernel, lines) = self;
        // SAFETY: the caller's contract.
        unsafe { kernel.call(&lines.rows([input.cast(), output.cast()]), &mut Prefetch::none()) }
    }
}

impl<T: Real> Display for CpuEngine<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "passes, with {}:", self.instruction_set)?;
        self.steps.iter().try_for_each(|step| step.describe(f, 1))
    }
}
