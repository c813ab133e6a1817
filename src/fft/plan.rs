//! A problem bound to a device: what stands between a caller's pointers and an `Engine`.

use std::fmt::{self, Display};
use std::ptr::null_mut;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::callbacks::{self, Call, Functions, Hook};
use super::engine::{Buffers, Engine, Shortcut};
use super::planes::Planes;
use super::problem::Problem;
use super::work_area::WorkArea;
use super::{cpu, gpu};
use crate::aside::aside;
use crate::device::{self, Device, Gpu, Kind, Stream};
use crate::error::{Error, Result};
use crate::layers;

#[derive(Clone, Copy, Debug)]
pub struct WorkBuffer {
    pub start: *mut u8,
    pub bytes: usize,
}

// SAFETY: this is only an address. Whoever executes a plan vouches for the memory.
unsafe impl Send for WorkBuffer {}
// SAFETY: as above.
unsafe impl Sync for WorkBuffer {}

/// Where a plan runs, and with what memory.
#[derive(Clone, Copy, Debug)]
pub struct Execution {
    pub stream: Stream,
    /// `None` allocates what is needed for each execution.
    pub work: Option<WorkBuffer>,
    /// For the load callback, and for the store.
    pub hooks: [Hook; 2],
}

impl Execution {
    pub const DEFAULT: Self = Self { stream: Stream::NULL, work: None, hooks: [Hook::NONE; 2] };

    /// Which sides have a callback that is a pointer, as a bit for each.
    #[inline(always)]
    pub(super) fn pointers(&self) -> usize {
        let [loads, stores] = self.hooks.map(|hook| usize::from(!hook.function.is_null()));
        loads | stores << 1
    }
}

pub struct Plan {
    problem: Problem,
    device: &'static dyn Device,
    gpu: Option<Arc<dyn Gpu>>,
    engine: Arc<dyn Engine>,
    work_bytes: usize,
    input: Planes,
    output: Planes,
    /// The engine's, if each side is one array that starts at its pointer.
    shortcut: Option<Arc<dyn Shortcut>>,
    /// Programs do hand an out-of-place plan sides that share memory. These are made when one does:
    /// for sides that start together, and for those that do not.
    in_place_twins: [OnceCell<Arc<dyn Engine>>; 2],
    /// The problem as the engine has it, if it has callbacks.
    bound: Option<Box<Problem>>,
    functions: Functions,
    /// For each value of `Execution::pointers` but 0, made when it is first run.
    with_pointers: [OnceCell<Box<Plan>>; 3],
    /// The same for a GPU's input, output or both when they lie halfway between aligned elements.
    as_planes: [OnceCell<Box<Plan>>; 3],
}

impl Plan {
    pub fn new(problem: Problem, device: &'static dyn Device) -> Result<Self> {
        Self::on(problem, device, device.gpu()?)
    }

    pub(super) fn on(
        problem: Problem,
        device: &'static dyn Device,
        gpu: Option<Arc<dyn Gpu>>,
    ) -> Result<Self> {
        let bind = || callbacks::bind(&problem, device, gpu.as_deref());
        let (bound, functions) = problem.has_callbacks().then(bind).transpose()?.unzip();
        let engine = prepare(bound.as_ref().unwrap_or(&problem), device, gpu.clone())?;
        let [input, output] = Planes::of(&problem, gpu.is_some());
        Ok(Self {
            shortcut: engine.clone().shortcut().filter(|_| input.is_plain() && output.is_plain()),
            problem,
            device,
            gpu,
            work_bytes: engine.work_bytes(),
            engine,
            input,
            output,
            in_place_twins: Default::default(),
            bound: bound.map(Box::new),
            functions: functions.unwrap_or_default(),
            with_pointers: Default::default(),
            as_planes: Default::default(),
        })
    }

    pub(super) fn working_in(self, area: &Arc<WorkArea>) -> Self {
        Self { engine: area.serve(self.engine), ..self }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn work_bytes(&self) -> usize {
        self.work_bytes
    }

    /// The usual call of a small transform on the CPU, which needs no boundary around it. For any other
    /// call, right or wrong, this does nothing and returns false.
    ///
    /// # Safety
    /// As for `execute`, with the first pointer of each side, and in the default floating-point mode.
    #[inline(always)]
    pub unsafe fn shortcut(&self, [input, output]: [*mut u8; 2], execution: &Execution) -> bool {
        let Some(shortcut) = &self.shortcut else { return false };
        let is_usual = device::runs_at_once()
            && !layers::any()
            && execution.pointers() == 0
            && !(input.is_null() || output.is_null())
            && (self.problem.in_place || !self.input.spans_meet(input, &self.output, output));
        if is_usual {
            // SAFETY: the caller's contract.
            unsafe { shortcut.run(input, output) };
        }
        is_usual
    }

    /// `bases` are the caller's pointers, before offsets.
    ///
    /// # Safety
    /// Those that are not null hold the problem's elements, the work buffer is as long as it says,
    /// and nothing else uses them until the stream has run the transform. Callbacks have the
    /// types of their sides' elements, and such a side's pointers mean only what they make of them.
    #[inline(always)]
    pub unsafe fn execute(&self, bases: Buffers, execution: Execution) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            match self.gpu.is_some() || self.bound.is_some() || execution.pointers() != 0 {
                true => aside(move || self.execute_in_general(bases, execution)),
                false => self.submit(bases, execution.work, execution.stream),
            }
        }
    }

    /// # Safety
    /// As for `execute`.
    unsafe fn execute_in_general(&self, bases: Buffers, execution: Execution) -> Result<()> {
        let Execution { stream, work, .. } = execution;
        let _entered = self.gpu.as_ref().map(|gpu| gpu.enter()).transpose()?;
        if self.bound.is_some() || execution.pointers() != 0 {
            self.check_work(work)?;
            let plan = self.taking_pointers(execution.pointers())?;
            // SAFETY: the caller's contract.
            return unsafe { plan.submit_with_callbacks(bases, [0; 2], execution) };
        }
        let halfway =
            [self.input.is_halfway(bases.input[0]), self.output.is_halfway(bases.output[0])];
        if halfway != [false; 2] {
            // SAFETY: the caller's contract.
            return unsafe { self.execute_as_planes(halfway, bases, execution) };
        }
        if self.device.kind() == Kind::Emulated {
            self.check_work(work)?;
            self.input.check_range(bases.input)?;
            self.output.check_range(bases.output)?;
            work.map_or(Ok(()), |it| {
                device::check_range("work buffer", it.start, self.work_bytes)
            })?;
        }
        // SAFETY: the caller's contract.
        unsafe { self.submit(bases, work, stream) }
    }

    /// A kernel reads planes one real at a time, which needs no more alignment than that.
    ///
    /// # Safety
    /// As for `execute`.
    #[cold]
    unsafe fn execute_as_planes(
        &self,
        sides: [bool; 2],
        bases: Buffers,
        execution: Execution,
    ) -> Result<()> {
        self.check_work(execution.work)?;
        let plan = self.as_planes[usize::from(sides[0]) + 2 * usize::from(sides[1]) - 1]
            .get_or_try_init(|| {
                Self::on(self.problem.as_planes(sides), self.device, self.gpu.clone()).map(Box::new)
            })?;
        let bases = Buffers {
            input: if sides[0] { self.input.parts(bases.input[0]) } else { bases.input },
            output: if sides[1] { self.output.parts(bases.output[0]) } else { bases.output },
        };
        let work = execution.work.filter(|work| work.bytes >= plan.work_bytes);
        // SAFETY: the caller's contract, and the planes hold the same reals.
        unsafe { plan.execute_in_general(bases, Execution { work, ..execution }) }
    }

    /// # Safety
    /// As for `execute`.
    #[inline(always)]
    unsafe fn submit(
        &self,
        bases: Buffers,
        work: Option<WorkBuffer>,
        stream: Stream,
    ) -> Result<()> {
        let buffers = Buffers {
            input: self.input.first_elements(bases.input)?,
            output: self.output.first_elements(bases.output)?,
        };
        self.check_work(work)?;
        let (engine, device) = (self.engine_for(buffers)?, self.device);
        // SAFETY: the caller's contract.
        unsafe {
            device::submit(
                stream,
                engine,
                #[inline(always)]
                move |engine, stream| run(&**engine, device, buffers, work, stream),
            )
        }
    }

    #[inline(always)]
    fn check_work(&self, work: Option<WorkBuffer>) -> Result<()> {
        match work {
            Some(work) if work.bytes < self.work_bytes => Err(self.too_little_work(work.bytes)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn too_little_work(&self, given: usize) -> Error {
        Error::WorkBuffer(format!("{given} work bytes given, {} needed", self.work_bytes))
    }

    /// This plan, with a callback by pointer on each of those sides.
    fn taking_pointers(&self, sides: usize) -> Result<&Self> {
        let Some(index) = sides.checked_sub(1) else { return Ok(self) };
        let plan = self.with_pointers[index].get_or_try_init(|| {
            Self::on(self.problem.with_pointers(sides)?, self.device, self.gpu.clone())
                .map(Box::new)
        });
        plan.map(Box::as_ref)
    }

    /// For a problem with callbacks. Each side starts so many bytes before its offset.
    ///
    /// # Safety
    /// As for `execute`, on the plan's device.
    pub(super) unsafe fn submit_with_callbacks(
        &self,
        bases: Buffers,
        earlier: [usize; 2],
        Execution { stream, work, hooks }: Execution,
    ) -> Result<()> {
        let is_called = self.problem.callbacks.each_ref().map(Option::is_some);
        let (planes, bases) = ([&self.input, &self.output], [bases.input, bases.output]);
        let [input, output] = [0, 1].map(|side| {
            let (planes, base) =
                (planes[side], [bases[side][0].wrapping_sub(earlier[side]), null_mut()]);
            if is_called[side] {
                return Ok(planes.behind_callback(base[0]));
            }
            if self.device.kind() == Kind::Emulated {
                planes.check_range(base)?;
            }
            planes.first_elements(base)
        });
        let (firsts, bases) = ([input?, output?], bases.map(|[base, _]| base));
        // How far a callback reaches is not known, so only equal pointers tell of shared memory.
        let engine = match bases[0] == bases[1] && !bases[0].is_null() {
            true => self.engine_for(Buffers { input: firsts[0], output: firsts[1] })?,
            false => &self.engine,
        };
        let offsets =
            [0, 1].map(|side| planes[side].elements_between(bases[side], firsts[side][0]));
        // Work that is kept for later keeps the functions loaded.
        let (device, functions) = (self.device, self.functions.clone());
        // SAFETY: the caller's contract. An engine has done with the calls when it returns.
        unsafe {
            device::submit(stream, engine, move |engine, stream| {
                let calls =
                    [0, 1].map(|it| Call::new(hooks[it], &functions[it], bases[it], offsets[it]));
                let [input, output] = [0, 1].map(|side| match is_called[side] {
                    true => calls[side].as_side(firsts[side][0]),
                    false => firsts[side],
                });
                run(&**engine, device, Buffers { input, output }, work, stream)
            })
        }
    }

    #[inline(always)]
    fn engine_for(&self, Buffers { input, output }: Buffers) -> Result<&Arc<dyn Engine>> {
        if output[0] == output[1] {
            return Err(Error::Argument("the two output planes are one".into()));
        }
        if self.problem.in_place || !self.input.may_meet(input, &self.output, output) {
            return Ok(&self.engine);
        }
        self.in_place_twin(input[0] != output[0] || input[1] != output[1])
    }

    #[cold]
    fn in_place_twin(&self, is_shifted: bool) -> Result<&Arc<dyn Engine>> {
        self.in_place_twins[usize::from(is_shifted)].get_or_try_init(|| {
            let own = self.bound.as_deref().unwrap_or(&self.problem);
            let mut problem = Problem { in_place: true, ..own.clone() };
            // An engine without callbacks asks of offsets only whether they differ, and then reads all
            // before it writes.
            if !problem.has_callbacks() {
                (problem.input.offsets, problem.output.offsets) = ([0; 2], [is_shifted.into(), 0]);
            }
            prepare(&problem, self.device, self.gpu.clone())
        })
    }
}

fn prepare(
    problem: &Problem,
    device: &'static dyn Device,
    gpu: Option<Arc<dyn Gpu>>,
) -> Result<Arc<dyn Engine>> {
    match gpu {
        Some(gpu) => gpu::prepare(problem, device, gpu),
        None => cpu::prepare(problem, device).map(Arc::from),
    }
}

/// # Safety
/// As for `Plan::execute`.
#[inline(always)]
unsafe fn run(
    engine: &dyn Engine,
    device: &dyn Device,
    buffers: Buffers,
    work: Option<WorkBuffer>,
    stream: Stream,
) -> Result<()> {
    // SAFETY: the caller's contract, and each arm passes the work memory that is needed.
    unsafe {
        match (engine.work_bytes(), work) {
            (0, _) => engine.execute(buffers, null_mut(), stream),
            (needed, Some(work)) if work.bytes >= needed => {
                engine.execute(buffers, work.start, stream)
            }
            _ => engine.execute_with_own_work(buffers, device, stream),
        }
    }
}

impl Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.problem)?;
        writeln!(f, "device: {}", self.device.kind().name())?;
        writeln!(f, "work buffer: {} bytes", self.work_bytes())?;
        writeln!(f, "{}", self.engine.to_string().trim_end())
    }
}
