//! What a `hipfftHandle` stands for: settings, and once it is made, a shape ready to run.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::{Arc, Once};

use super::shape::Kind;
use super::types::{hipfftHandle, hipfftType};
use crate::abi::boundary::out_param;
use crate::abi::callback::{Info, Typed};
use crate::device;
use crate::error::{Error, Result};
use crate::fft::distributed::{Fields, GivenBricks, Slabs};
use crate::fft::{Buffers, Execution, Request, Variants, WorkBuffer};
use crate::layers;
use crate::registry::Registry;

pub static HANDLES: Registry<Handle> = Registry::new("plan");

#[derive(Clone)]
pub struct Handle {
    pub scale: f64,
    pub auto_allocate: bool,
    pub info: Info,
    callbacks: Typed,
    kind: Option<Kind>,
    variants: Option<Arc<Variants>>,
    /// If there are any, the plan is made as `slabs` and not as `variants`.
    gpus: Vec<usize>,
    slabs: Option<Arc<Slabs>>,
    /// If these are used, it is made as `bricks`.
    fields: Fields,
    bricks: Option<Arc<GivenBricks>>,
}

impl Handle {
    pub fn variants(&self) -> Result<&Variants> {
        self.variants.as_deref().ok_or(Error::Failure("the plan has not been made for one GPU"))
    }

    pub fn slabs(&self) -> Result<&Slabs> {
        let slabs = self.slabs.as_deref();
        slabs.ok_or_else(|| Error::Argument("the plan was not made after hipfftXtSetGPUs".into()))
    }

    pub fn spread_over(&mut self, gpus: Vec<usize>) -> Result<()> {
        if self.kind.is_some() {
            return Err(Error::Argument("the plan has already been made".into()));
        }
        self.gpus = gpus;
        Ok(())
    }

    pub fn fields_to_set(&mut self) -> Result<&mut Fields> {
        self.kind.map_or(Ok(&mut self.fields), |_| Err(Error::Handle("unmade plan")))
    }

    pub fn callbacks_to_set(&mut self) -> Result<&mut Typed> {
        self.kind.map_or(Ok(&mut self.callbacks), |_| Err(Error::Handle("unmade plan")))
    }

    /// Until a plan is made, upstream counts it as of complex floats.
    pub fn kind(&self) -> Kind {
        self.kind.unwrap_or(hipfftType::HIPFFT_C2C.into())
    }

    pub fn work_bytes(&self) -> usize {
        self.variants().map_or(0, Variants::work_bytes)
    }

    pub fn lend_work(&mut self, start: *mut u8) {
        let bytes = self.work_bytes();
        self.info.execution.work = (!start.is_null()).then_some(WorkBuffer { start, bytes });
        self.variants.iter().for_each(|variants| variants.free_work());
    }

    fn make(&mut self, request: Request) -> Result<()> {
        // AMD's hipFFT calls `rocfft_setup` here.
        static LOGS: Once = Once::new();
        LOGS.call_once(layers::open);
        let mut request = self.callbacks.added_to(request)?;
        request.description.scale = self.scale;
        self.kind = Some(Kind::of_request(&request));
        if self.fields.are_used() {
            self.bricks = Some(GivenBricks::new(request, self.fields.clone())?.into());
            return Ok(());
        }
        if !self.gpus.is_empty() {
            self.slabs = Some(Slabs::new(request, self.gpus.clone(), device::current()?)?.into());
            return Ok(());
        }
        let variants = Variants::new(&request, device::current()?)?;
        if self.auto_allocate {
            variants.reserve_work()?;
            self.info.execution.work = None;
        }
        if self.variants.replace(Arc::new(variants)).is_some() {
            // They were for the last plan's elements.
            (0..2).for_each(|side| self.info.clear_pointers(side));
        }
        Ok(())
    }

    pub fn is_inverse(&self, called: Option<hipfftType>, direction: c_int) -> Result<bool> {
        self.kind
            .ok_or(Error::Failure("the plan has not been made"))?
            .runs_inverse(called, direction)
    }

    /// # Safety
    /// The pointers are null or reach all the memory that the plan describes, as does a lent work
    /// area, and nothing else writes to it until the transform is done.
    pub unsafe fn execute(
        &self,
        input: *mut c_void,
        output: *mut c_void,
        inverse: bool,
    ) -> Result<()> {
        if let Some(bricks) = &self.bricks {
            let plan = bricks.plan(input == output, inverse)?;
            // SAFETY: the caller's contract, and each side is one brick.
            return unsafe {
                plan.execute(&input.cast(), &output.cast(), Ok(self.info.for_bricks()))
            };
        }
        let plan = self.variants()?.plan(input == output, inverse)?;
        let sides = [input.cast(), output.cast()];
        // SAFETY: the caller's contract.
        if unsafe { plan.shortcut(sides, &self.info.execution) } {
            return Ok(());
        }
        let [input, output] = [input, output].map(|side| [side.cast(), null_mut()]);
        let work = self.info.execution.work.filter(|work| work.bytes >= plan.work_bytes());
        // SAFETY: the caller's contract.
        unsafe {
            plan.execute_profiled(
                Buffers { input, output },
                Execution { work, ..self.info.execution },
            )
        }
    }
}

/// # Safety
/// `plan` is null or writable.
pub unsafe fn create(plan: *mut hipfftHandle) -> Result<hipfftHandle> {
    // SAFETY: the caller's contract.
    Ok(*unsafe { out_param(plan, "plan")? }.write(
        HANDLES
            .add(Handle {
                scale: 1.0,
                auto_allocate: true,
                info: Info::default(),
                callbacks: Typed::default(),
                variants: None,
                gpus: Vec::new(),
                slabs: None,
                fields: Fields::default(),
                bricks: None,
                kind: None,
            })
            .pointer(),
    ))
}

/// Works on a copy, so that a failure changes nothing and no lock is held while `change` plans,
/// allocates or frees.
pub fn change<T>(plan: hipfftHandle, change: impl FnOnce(&mut Handle) -> Result<T>) -> Result<T> {
    let mut handle = Handle::clone(&*HANDLES.get(plan)?);
    let result = change(&mut handle)?;
    HANDLES.replace(plan, handle).map(|()| result)
}

/// # Safety
/// `work_size` is null or writable.
pub unsafe fn make(plan: hipfftHandle, request: Request, work_size: *mut usize) -> Result<()> {
    change(plan, |handle| handle.make(request))?;
    if !work_size.is_null() {
        let bytes = HANDLES.get(plan)?.work_bytes();
        // SAFETY: the caller's contract.
        unsafe { work_size.write(bytes) };
    }
    Ok(())
}

/// # Safety
/// `work_size` is null or writable.
pub unsafe fn estimate(request: Request, work_size: *mut usize) -> Result<()> {
    // SAFETY: the caller's contract.
    let work_size = unsafe { out_param(work_size, "workSize")? };
    work_size.write(Variants::new(&request, device::current()?)?.work_bytes());
    Ok(())
}

/// The same for a handle, whose callbacks bear on it.
///
/// # Safety
/// `work_size` is null or writable.
pub unsafe fn estimate_for(
    plan: hipfftHandle,
    request: Request,
    work_size: *mut usize,
) -> Result<()> {
    // Upstream does not ask that the handle be live.
    let callbacks = HANDLES.read(plan, |handle| handle.callbacks.clone()).unwrap_or_default();
    // SAFETY: the caller's contract.
    unsafe { estimate(callbacks.added_to(request)?, work_size) }
}
