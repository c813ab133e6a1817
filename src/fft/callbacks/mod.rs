//! Load and store callbacks, as passes around a transform of packed memory.
//!
//! An engine may read an element twice, or keep intermediates in its output. A callback must see
//! each element exactly once, and the memory behind it may not hold elements at all.

mod host;
mod kernel;
mod pass;

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use self::pass::{Pass, Role};
use super::engine::Buffers;
use super::plan::{Execution, Plan};
use super::problem::{Axis, Format, Problem, Side};
use super::request::{Description, Layout, Request};
use crate::device::{Device, Gpu};
use crate::error::{Error, Result};

/// A function on the device, and the argument that it is given back.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Callback {
    pub function: *mut c_void,
    pub data: *mut c_void,
}

// SAFETY: these are only addresses. Whoever executes a plan vouches for them.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

#[derive(Clone, Copy, Debug)]
pub struct Callbacks {
    pub load: Option<Callback>,
    pub store: Option<Callback>,
}

impl Callbacks {
    pub const NONE: Self = Self { load: None, store: None };

    /// Tells apart the three ways to have a callback, as 0 to 2.
    pub(super) fn combination(&self) -> Option<usize> {
        (usize::from(self.load.is_some()) + 2 * usize::from(self.store.is_some())).checked_sub(1)
    }
}

/// A problem made ready for one combination of callbacks.
pub struct Staged {
    device: &'static dyn Device,
    gather: Option<Pass>,
    /// Each side that has a callback is the packed array. If both are, it runs in place.
    plan: Plan,
    scatter: Option<Pass>,
}

impl Staged {
    pub fn new(
        problem: &Problem,
        callbacks: &Callbacks,
        device: &'static dyn Device,
        gpu: Option<Arc<dyn Gpu>>,
    ) -> Result<Self> {
        if [problem.input.format, problem.output.format].contains(&Format::Planar) {
            return Err(Error::Unsupported("a callback on planar data"));
        }
        let (loads, stores) = (callbacks.load.is_some(), callbacks.store.is_some());
        let packed = with_packed_sides(problem, loads, stores)?;
        let pass = |role| Pass::new(role, problem, &packed, gpu.as_deref());
        let gather = loads.then(|| pass(Role::Gather)).transpose()?;
        let scatter = stores.then(|| pass(Role::Scatter)).transpose()?;
        Ok(Self { device, gather, plan: Plan::on(packed, device, gpu)?, scatter })
    }

    /// # Safety
    /// As for `Plan::execute`. The callbacks are those of `new`, and take the sides' elements.
    pub unsafe fn execute(&self, bases: Buffers, execution: Execution) -> Result<()> {
        let Execution { stream, work, callbacks } = execution;
        let bytes = self.gather.iter().chain(&self.scatter).map(Pass::packed_bytes).max();
        let work = work.filter(|work| work.bytes >= self.plan.work_bytes());
        // SAFETY: the caller's contract, and `packed` holds the packed side until it is freed.
        unsafe {
            let packed = self.device.allocate_in_order(bytes.unwrap_or(0), stream)?;
            let run = |pass: &Option<Pass>, callback, [base, _]: [*mut u8; 2]| {
                let both = pass.as_ref().zip(callback);
                both.map_or(Ok(()), |(pass, callback)| pass.run(callback, base, packed, stream))
            };
            let side = |pass: &Option<Pass>, bases| match pass {
                Some(_) => [packed, null_mut()],
                None => bases,
            };
            let inner = Buffers {
                input: side(&self.gather, bases.input),
                output: side(&self.scatter, bases.output),
            };
            let plain = Execution { stream, work, callbacks: Callbacks::NONE };
            let queued = run(&self.gather, callbacks.load, bases.input)
                .and_then(|()| self.plan.execute(inner, plain))
                .and_then(|()| run(&self.scatter, callbacks.store, bases.output));
            queued.and(self.device.free_in_order(packed, stream))
        }
    }
}

fn with_packed_sides(problem: &Problem, input: bool, output: bool) -> Result<Problem> {
    let layout = |packed: bool, side: Side, stride: fn(&Axis) -> usize| match packed {
        true => Layout::default(),
        false => Layout {
            array_type: None,
            offsets: side.offsets,
            strides: problem.axes.iter().map(stride).collect(),
            distance: Some(stride(&problem.batch)),
        },
    };
    let request = Request {
        transform: problem.transform,
        precision: problem.precision,
        in_place: input && output,
        lengths: problem.axes.iter().map(|axis| axis.len).collect(),
        batch: problem.batch.len,
        description: Description {
            input: layout(input, problem.input, |axis| axis.input_stride),
            output: layout(output, problem.output, |axis| axis.output_stride),
            scale: problem.scale,
            ..Description::default()
        },
    };
    request.check()
}
