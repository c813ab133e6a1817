//! What a `cufftHandle` stands for: settings, and once it is made, a shape that runs in any context.

use std::ffi::{c_int, c_longlong, c_void};
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use super::library;
use crate::abi::boundary::out_param;
use crate::abi::callback::Typed;
use crate::abi::hipfft::Kind;
use crate::device::{self, Stream};
use crate::error::{Error, Result};
use crate::fft::{Buffers, Execution, Hook, Request, Variants, WorkBuffer};
use crate::registry::{Handle, Registry};

pub static PLANS: Registry<Plan> = Registry::new("plan");

pub fn key(handle: c_int) -> Handle {
    Handle(handle as usize)
}

#[derive(Clone, Default)]
pub struct Plan {
    pub stream: Stream,
    /// Set by `cufftSetAutoAllocation(plan, 0)`.
    pub owns_no_work: bool,
    /// The address of a lent work area, or 0.
    pub lent_work: usize,
    /// By `cufftProperty`, less 1.
    pub properties: [c_longlong; 4],
    pub callbacks: Typed,
    pub hooks: [Hook; 2],
    pub made: Option<Arc<Made>>,
}

pub struct Made {
    pub kind: Kind,
    request: Request,
    /// For the context that it was made in, by `Gpu::id`. Only these have a work area of their own.
    home: (u64, Arc<Variants>),
    /// For each other context that has run it.
    abroad: Mutex<Vec<(u64, Arc<Variants>)>>,
}

/// Of the thread's context.
fn context_id() -> Result<u64> {
    Ok(device::nvidia()?.gpu()?.map_or(0, |gpu| gpu.id()))
}

impl Made {
    pub fn work_bytes(&self) -> usize {
        self.home.1.work_bytes()
    }

    pub fn free_work(&self) {
        self.home.1.free_work();
    }

    fn in_this_context(&self) -> Result<Arc<Variants>> {
        let id = context_id()?;
        if id == self.home.0 {
            return Ok(self.home.1.clone());
        }
        let mut abroad = self.abroad.lock();
        if let Some((_, variants)) = abroad.iter().find(|(known, _)| *known == id) {
            return Ok(variants.clone());
        }
        let variants = Arc::new(Variants::new(&self.request, device::nvidia()?)?);
        abroad.push((id, variants.clone()));
        Ok(variants)
    }
}

impl Plan {
    pub fn made(&self) -> Result<&Made> {
        self.made.as_deref().ok_or(Error::Handle("made plan"))
    }

    pub unsafe fn execute(&self, sides: [*mut c_void; 2], inverse: bool) -> Result<()> {
        let made = self.made()?;
        let variants = made.in_this_context()?;
        let plan = variants.plan(sides[0] == sides[1], inverse)?;
        let [input, output] = sides.map(|side| [side.cast(), null_mut()]);
        let lent = || WorkBuffer { start: self.lent_work as *mut u8, bytes: made.work_bytes() };
        let work = (self.lent_work != 0).then(lent).filter(|lent| lent.bytes >= plan.work_bytes());
        let execution = Execution { stream: self.stream, work, hooks: self.hooks };
        plan.execute(Buffers { input, output }, execution).inspect(|()| library::count_execution())
    }
}

/// Handles are positive, since programs take 0 and -1 for none.
pub fn create() -> Result<c_int> {
    static CREATED: AtomicU32 = AtomicU32::new(0);
    device::nvidia()?;
    loop {
        let handle = (CREATED.fetch_add(1, Ordering::Relaxed) % c_int::MAX as u32) as c_int + 1;
        if !PLANS.contains(key(handle)) {
            PLANS.add_as(key(handle), Plan::default());
            return Ok(handle);
        }
    }
}

/// A handle's plan is made only once.
pub fn make(handle: c_int, request: impl FnOnce() -> Result<Request>) -> Result<Arc<Made>> {
    let plan = PLANS.get(key(handle))?;
    if plan.made.is_some() {
        return Err(Error::Handle("unmade plan"));
    }
    let request = plan.callbacks.added_to(request()?)?;
    let variants = Variants::new(&request, device::nvidia()?)?;
    let allocates = !plan.owns_no_work;
    if allocates {
        variants.reserve_work()?;
    }
    let (kind, home) = (Kind::of_request(&request), (context_id()?, Arc::new(variants)));
    let made = Arc::new(Made { kind, request, home, abroad: Mutex::default() });
    PLANS.update(key(handle), |plan| {
        plan.made = Some(made.clone());
        if allocates {
            plan.lent_work = 0;
        }
    })?;
    library::count_plan();
    Ok(made)
}

/// `create`, then `make`. A failure leaves no handle behind.
pub unsafe fn create_and_make(
    place: *mut c_int,
    request: impl FnOnce() -> Result<Request>,
) -> Result<()> {
    let (place, handle) = (out_param(place, "plan")?, create()?);
    make(handle, request).inspect_err(|_| drop(PLANS.remove(key(handle))))?;
    place.write(handle);
    Ok(())
}
