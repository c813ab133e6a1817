//! Callbacks as rocFFT, hipFFT and cuFFT take them: as code, or as lists of pointers.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::slice;

use crate::device::{self, Bitcode, Kind};
use crate::error::{Error, Result};
use crate::fft::distributed::{HookLists, List};
use crate::fft::{Callback, Execution, Linkage, Precision, Request, Routine, Transform};
use crate::heap;

/// A function of another module would run with our kernel's constants, registers and stack.
pub const POINTER_ON_NVIDIA: Error = Error::Unsupported(
    "on an NVIDIA GPU, give a callback as code, with rocfft_plan_description_set_load_callback or \
     _store_callback, hipfftXtSetJITCallback or cufftXtSetJITCallback: a pointer to one",
);

/// # Safety
/// The list is null or holds a pointer.
pub unsafe fn first_of(list: *const *mut c_void) -> *mut c_void {
    // SAFETY: the caller's contract.
    unsafe { list.as_ref() }.map_or(null_mut(), |&first| first)
}

/// What executions take from the program.
#[derive(Clone)]
pub struct Info {
    pub execution: Execution,
    /// For a plan with bricks.
    pub lists: [HookLists; 2],
}

impl Default for Info {
    fn default() -> Self {
        Self { execution: Execution::DEFAULT, lists: Default::default() }
    }
}

impl Info {
    /// A null list or a null function clears the pointer, and leaves the data to a linked callback.
    ///
    /// # Safety
    /// Each list is null or holds a pointer.
    pub unsafe fn set_pointers(
        &mut self,
        side: usize,
        functions: *const *mut c_void,
        data: *const *mut c_void,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        let function = unsafe { first_of(functions) };
        if function.is_null() {
            self.clear_pointers(side);
            return Ok(());
        }
        if device::current()?.kind() == Kind::Nvidia {
            return Err(POINTER_ON_NVIDIA);
        }
        self.execution.hooks[side].function = function;
        self.lists[side].functions = List::borrowing(functions);
        // SAFETY: the caller's contract.
        unsafe { self.borrow_data(side, data) };
        Ok(())
    }

    pub fn clear_pointers(&mut self, side: usize) {
        (self.execution.hooks[side].function, self.lists[side].functions) =
            (null_mut(), List::Empty);
    }

    /// # Safety
    /// The list is null or holds a pointer.
    pub unsafe fn borrow_data(&mut self, side: usize, data: *const *mut c_void) {
        // SAFETY: the caller's contract.
        self.execution.hooks[side].data = unsafe { first_of(data) };
        self.lists[side].data = List::borrowing(data);
    }

    pub fn copy_data(&mut self, side: usize, data: &[*mut c_void]) -> Result<()> {
        let copy = heap::collect(data.iter().map(|&pointer| pointer as usize))?;
        self.lists[side].data =
            if data.is_empty() { List::Empty } else { List::Copied(copy.into()) };
        self.execution.hooks[side].data = data.first().map_or(null_mut(), |&first| first);
        Ok(())
    }

    pub fn for_bricks(&self) -> (Execution, [HookLists; 2]) {
        (self.execution, self.lists.clone())
    }
}

/// `None` if the name or the code is missing. Both are copied.
///
/// # Safety
/// `name` is null or a C string, and `code` is null or holds `bytes`.
pub unsafe fn linked(
    name: *const c_char,
    code: *const c_void,
    bytes: usize,
    linkage: Linkage,
) -> Result<Option<Callback>> {
    if name.is_null() || code.is_null() || bytes == 0 {
        return Ok(None);
    }
    if bytes > isize::MAX as usize {
        return Err(Error::Argument(format!("no code has {bytes} bytes")));
    }
    // SAFETY: the caller's contract.
    let (name, code) = unsafe { (CStr::from_ptr(name), slice::from_raw_parts(code.cast(), bytes)) };
    let routine = Routine::new(&name.to_string_lossy(), Bitcode::copy_of(code)?, linkage)?;
    Ok(Some(Callback::Linked(routine.into())))
}

pub fn check_shared_bytes(bytes: usize) -> Result<()> {
    match bytes {
        0 => Ok(()),
        _ => Err(Error::Argument(format!("callbacks get no shared memory, not {bytes} bytes"))),
    }
}

/// What hipFFT's and cuFFT's types of callback say, which have the same values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Role {
    /// 0 for a load, and 1 for a store.
    pub side: usize,
    precision: Precision,
    is_real: bool,
}

impl Role {
    pub fn of(kind: u8) -> Self {
        let precision = if kind & 1 == 0 { Precision::Single } else { Precision::Double };
        Self { side: usize::from(kind >> 2), precision, is_real: kind & 2 != 0 }
    }

    pub fn check(self, transform: Transform, precision: Precision) -> Result<()> {
        let real_side = [Transform::RealForward, Transform::RealInverse][self.side];
        match (self.precision, self.is_real) == (precision, transform == real_side) {
            true => Ok(()),
            false => Err(Error::Argument("the callback's type is not its side's".into())),
        }
    }
}

/// The linked callbacks of a handle whose plan has yet to be made.
#[derive(Clone, Default)]
pub struct Typed([Option<(Role, Callback)>; 2]);

impl Typed {
    pub fn set(&mut self, role: Role, callback: Option<Callback>) {
        self.0[role.side] = callback.map(|callback| (role, callback));
    }

    pub fn added_to(&self, mut request: Request) -> Result<Request> {
        for (role, callback) in self.0.iter().flatten() {
            role.check(request.transform, request.precision)?;
            request.description.callbacks[role.side] = Some(callback.clone());
        }
        Ok(request)
    }
}
