//! A shape made ready to run, wherever its arrays turn out to lie.

use std::fmt::{self, Display};
use std::ptr::null_mut;

use once_cell::sync::OnceCell;

use super::array::{Array, Span, visit};
use super::choice::gpu_is_faster;
use super::shape::Shape;
use crate::device::{Device, Kind, Residence, Stream, threads};
use crate::error::{Error, Result};
use crate::fft::distributed::StridedCopy;
use crate::fft::problem::Problem;
use crate::fft::{Buffers, Execution, Plan};
use crate::heap;

/// The input's, then the output's.
type Pointers = [*mut u8; 2];

pub struct FftwPlan {
    pub shape: Shape,
    device: &'static dyn Device,
    in_place: bool,
    /// `None` if only packed copies of the arrays can be transformed.
    problem: Option<Problem>,
    repeats: Vec<(usize, [isize; 2])>,
    /// On the CPU, then on the GPU. Each is made when arrays first call for it.
    plans: [OnceCell<Plan>; 2],
    /// On the GPU, they pack the input and unpack the output, if there is no `problem`.
    copiers: OnceCell<[StridedCopy; 2]>,
}

/// A pair of arrays, with where they lie and what will transform them.
#[derive(Clone, Copy)]
pub struct Located {
    addresses: [usize; 2],
    residences: [Residence; 2],
    on_gpu: bool,
}

impl FftwPlan {
    pub fn new(shape: Shape, in_place: bool, device: &'static dyn Device) -> Result<Self> {
        let (problem, repeats) = (shape.problem(in_place)?, shape.repeats());
        let (plans, copiers) = Default::default();
        Ok(Self { shape, device, in_place, problem, repeats, plans, copiers })
    }

    /// Also makes the plan that these arrays need. It reads and writes neither.
    pub fn locate(&self, pointers: Pointers) -> Result<Located> {
        if pointers.contains(&null_mut()) {
            return Err(Error::Argument("an array is null".into()));
        }
        if (pointers[0] == pointers[1]) != self.in_place {
            let placement = if self.in_place { "in place" } else { "out of place" };
            return Err(Error::Argument(format!(
                "the plan is {placement}, and the arrays are not"
            )));
        }
        let (residences, on_gpu) = if self.device.kind() == Kind::Cpu {
            // Any memory is this device's, and so may be in use by its queued work.
            ([Residence::Device; 2], false)
        } else {
            let residences = pointers.map(|pointer| self.device.residence(pointer));
            (residences, self.suits_gpu(residences))
        };
        self.plan(on_gpu)?;
        Ok(Located { addresses: pointers.map(<*mut u8>::expose_provenance), residences, on_gpu })
    }

    fn suits_gpu(&self, residences: [Residence; 2]) -> bool {
        match self.problem {
            Some(_) if !residences.into_iter().all(Residence::is_on_host) => true,
            Some(_) => gpu_is_faster(&self.shape, residences, threads::limit()),
            None => residences.contains(&Residence::Device),
        }
    }

    fn plan(&self, on_gpu: bool) -> Result<&Plan> {
        self.plans[usize::from(on_gpu)].get_or_try_init(|| {
            let problem = self.problem.clone().map_or_else(|| self.shape.packed_problem(), Ok)?;
            let gpu = if on_gpu { self.device.gpu()? } else { None };
            if let Some(gpu) = gpu.as_deref().filter(|_| self.problem.is_none()) {
                let [input, output] = &self.shape.sides;
                let copiers =
                    [input.copier(&input.packed(), gpu)?, output.packed().copier(output, gpu)?];
                self.copiers.get_or_init(|| copiers);
            }
            Plan::on(problem, self.device, gpu).inspect(Plan::log_creation)
        })
    }

    /// Runs after the work on the null stream. It is done on return, unless both arrays are in a GPU's
    /// own memory.
    ///
    /// # Safety
    /// This plan located the arrays. They hold the shape's elements, and nothing else uses them.
    pub unsafe fn execute(&self, arrays: Located) -> Result<()> {
        let Located { addresses, residences, on_gpu } = arrays;
        let (plan, pointers) =
            (self.plan(on_gpu)?, addresses.map(std::ptr::with_exposed_provenance_mut));
        // SAFETY: the caller's contract.
        unsafe {
            if on_gpu {
                return self.run_on_gpu(plan, pointers, residences);
            }
            // Only pageable memory cannot be in use by queued work.
            if residences != [Residence::Pageable; 2] {
                self.device.synchronize_stream(Stream::NULL)?;
            }
            match self.problem {
                Some(_) => self.run(plan, pointers, Stream::AT_ONCE),
                None => self.run_on_copies(plan, pointers),
            }
        }
    }

    /// # Safety
    /// The plan's device reaches the arrays, which are as for `execute`.
    unsafe fn run(&self, plan: &Plan, pointers: Pointers, stream: Stream) -> Result<()> {
        visit(&self.repeats, [0; 2], &mut |offsets| {
            let firsts = [0, 1].map(|side| pointers[side].wrapping_offset(offsets[side]));
            // SAFETY: the caller's contract.
            unsafe { run_once(plan, firsts, stream) }
        })
    }

    /// # Safety
    /// As for `run`.
    unsafe fn run_on_copies(&self, plan: &Plan, [from, to]: Pointers) -> Result<()> {
        let [input, output] = &self.shape.sides;
        let mut rooms = [room(input.bytes())?, room(output.bytes())?];
        let copies = rooms.each_mut().map(|room| room.as_mut_ptr().cast());
        // SAFETY: the caller's contract, and each copy has room for its side.
        unsafe {
            input.copy(from, &input.packed(), copies[0]);
            run_once(plan, copies, Stream::AT_ONCE)?;
            output.packed().copy(copies[1], output, to);
        }
        Ok(())
    }

    /// # Safety
    /// As for `run`.
    unsafe fn run_on_device(&self, plan: &Plan, [from, to]: Pointers) -> Result<()> {
        let Some([pack, unpack]) = self.copiers.get() else {
            // SAFETY: the caller's contract.
            return unsafe { self.run(plan, [from, to], Stream::NULL) };
        };
        let room = |side: &Array| StandIn::new(self.device, null_mut(), side.packed().span());
        let rooms = [room(&self.shape.sides[0])?, room(&self.shape.sides[1])?];
        let copies = rooms.each_ref().map(StandIn::pointer);
        // SAFETY: the caller's contract, and each copy has room for its side.
        unsafe {
            pack.run(from, copies[0], Stream::NULL)?;
            run_once(plan, copies, Stream::NULL)?;
            unpack.run(copies[1], to, Stream::NULL)
        }
    }

    /// An array on the host gets a stand-in on the device, of the same layout.
    ///
    /// # Safety
    /// As for `execute`.
    unsafe fn run_on_gpu(
        &self,
        plan: &Plan,
        pointers: Pointers,
        residences: [Residence; 2],
    ) -> Result<()> {
        let [input, output] = &self.shape.sides;
        let joint = input.span().join(output.span());
        let spans = if self.in_place { [joint; 2] } else { [input.span(), output.span()] };
        let stand_in = |side: usize| {
            let is_needed = residences[side].is_on_host();
            is_needed.then(|| StandIn::new(self.device, pointers[side], spans[side])).transpose()
        };
        let from = stand_in(0)?;
        let apart = if self.in_place { None } else { stand_in(1)? };
        let to = if self.in_place { &from } else { &apart };
        let on_device = [(&from, pointers[0]), (to, pointers[1])]
            .map(|(stand_in, own)| stand_in.as_ref().map_or(own, StandIn::pointer));
        // In place, the padding of real rows is the input's, and so ours to overwrite.
        let own = if self.in_place { &self.shape.sides[..] } else { &self.shape.sides[1..] };
        let is_all_ours = own.iter().any(|side| side.bytes() == spans[1].bytes && !side.overlaps());
        // SAFETY: the caller's contract.
        unsafe {
            from.as_ref().map_or(Ok(()), |from| from.fill())?;
            self.run_on_device(plan, on_device)?;
            match to {
                Some(to) if is_all_ours => to.copy_span_to(to.original),
                Some(to) => to.give_back(output),
                None if residences == [Residence::Device; 2] => Ok(()),
                None => self.device.synchronize_stream(Stream::NULL),
            }
        }
    }
}

/// # Safety
/// As for `Plan::execute`.
unsafe fn run_once(plan: &Plan, pointers: Pointers, stream: Stream) -> Result<()> {
    let [input, output] = pointers.map(|first| [first, null_mut()]);
    // SAFETY: the caller's contract.
    unsafe { plan.execute(Buffers { input, output }, Execution { stream, ..Execution::DEFAULT }) }
}

/// Uninitialised host memory that is aligned for any element.
fn room(bytes: usize) -> Result<Vec<u128>> {
    heap::reserved(bytes.div_ceil(size_of::<u128>()))
}

/// Device memory for the span of an array on the host, in the null stream's order.
struct StandIn {
    device: &'static dyn Device,
    original: *mut u8,
    span: Span,
    memory: *mut u8,
}

impl StandIn {
    fn new(device: &'static dyn Device, original: *mut u8, span: Span) -> Result<Self> {
        // SAFETY: the null stream is always live.
        let memory = unsafe { device.allocate_in_order(span.bytes, Stream::NULL)? };
        Ok(Self { device, original, span, memory })
    }

    /// What stands for the original's pointer.
    fn pointer(&self) -> *mut u8 {
        self.memory.wrapping_offset(-self.span.start)
    }

    /// # Safety
    /// The original's span can be read until the null stream has been waited for.
    unsafe fn fill(&self) -> Result<()> {
        let start = self.original.wrapping_offset(self.span.start);
        // SAFETY: the caller's contract.
        unsafe { self.device.copy(self.memory, start, self.span.bytes, Stream::NULL) }
    }

    /// # Safety
    /// The span around `pointer` can be written.
    unsafe fn copy_span_to(&self, pointer: *mut u8) -> Result<()> {
        let start = pointer.wrapping_offset(self.span.start);
        // SAFETY: the caller's contract.
        unsafe {
            self.device.copy(start, self.memory, self.span.bytes, Stream::NULL)?;
            self.device.synchronize_stream(Stream::NULL)
        }
    }

    /// Writes the elements alone, since what lies between them may be in use.
    ///
    /// # Safety
    /// The original holds `array`, within the span.
    unsafe fn give_back(&self, array: &Array) -> Result<()> {
        let mut room = room(self.span.bytes)?;
        let copy = room.as_mut_ptr().cast::<u8>().wrapping_offset(-self.span.start);
        // SAFETY: the caller's contract, and the copy has room for the span.
        unsafe { self.copy_span_to(copy).map(|()| array.copy(copy, array, self.original)) }
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        // SAFETY: all that uses the memory is on the null stream.
        if let Err(error) = unsafe { self.device.free_in_order(self.memory, Stream::NULL) } {
            log::warn!("{error}");
        }
    }
}

impl Display for FftwPlan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.problem {
            Some(_) => {
                let repeats = self.repeats.iter().map(|(count, _)| count).product::<usize>();
                writeln!(f, "repeats: {repeats}")
            }
            None => writeln!(f, "between packed copies of the arrays"),
        }?;
        self.plans.iter().filter_map(OnceCell::get).try_for_each(|plan| plan.fmt(f))
    }
}
