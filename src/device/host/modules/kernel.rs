//! Kernels that are launched by a name or an address, with a list of their arguments.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;
use std::sync::Arc;

use super::module::Module;
use crate::device::platform::{Arguments, Span};
use crate::device::scheduler::{self, Checks, Program, RunBlock, RunThread, Shape};
use crate::error::{Error, Result};

/// This and the next are those of `include/hip/detail/cpu/exports.h`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Parameter {
    bytes: usize,
    alignment: usize,
}

#[repr(C)]
pub struct Export {
    pub(super) name: *const c_char,
    pub(super) address: *mut u8,
    pub(super) bytes: usize,
    parameters: *const Parameter,
    pub(super) keep: Option<unsafe extern "C" fn(*const *const u8) -> *mut c_void>,
    release: Option<unsafe extern "C" fn(*mut c_void)>,
    run_thread: Option<RunThread>,
    run_block: Option<RunBlock>,
}

pub struct Kernel {
    /// A program's own kernel has none.
    pub module: Option<Arc<Module>>,
    pub address: usize,
    name: String,
    program: Program,
    checks: Checks,
    parameters: Vec<Parameter>,
    keep: unsafe extern "C" fn(*const *const u8) -> *mut c_void,
    release: unsafe extern "C" fn(*mut c_void),
}

impl Kernel {
    /// `None` for a variable.
    ///
    /// # Safety
    /// What the entry points to stays loaded as long as the kernel is used.
    pub unsafe fn new(
        export: &Export,
        warp_lanes: usize,
        checks: Checks,
        module: Option<Arc<Module>>,
    ) -> Option<Self> {
        let (keep, release, run_thread) = (export.keep?, export.release?, export.run_thread?);
        // SAFETY: a kernel has a name, and a list that a parameter of no bytes ends.
        let name = unsafe { CStr::from_ptr(export.name) }.to_string_lossy().into();
        // SAFETY: as above.
        let parameters = (0..).map(|index| unsafe { *export.parameters.add(index) });
        let parameters = parameters.take_while(|parameter| parameter.bytes > 0).collect();
        let address = export.address as usize;
        let program =
            Program { kernel: address, run_thread, run_block: export.run_block, warp_lanes };
        Some(Self { module, address, name, program, checks, parameters, keep, release })
    }

    /// # Safety
    /// The arguments are the kernel's.
    pub unsafe fn call(self: Arc<Self>, shape: Shape, arguments: Arguments) -> Result<Call> {
        let count = self.parameters.len();
        let addresses: Vec<*const u8> = match arguments {
            Arguments::Listed(list) if list.is_null() => Vec::new(),
            // SAFETY: the caller's contract.
            Arguments::Listed(list) => (0..count).map(|i| unsafe { *list.add(i) }.cast()).collect(),
            Arguments::Packed(Span { start, bytes }) => {
                let place = |end: &mut usize, parameter: &Parameter| {
                    let offset = end.next_multiple_of(parameter.alignment);
                    *end = offset + parameter.bytes;
                    (*end <= bytes).then_some(start.wrapping_add(offset).cast_const())
                };
                self.parameters.iter().scan(0, place).collect()
            }
        };
        if addresses.len() < count || addresses.contains(&null()) {
            return Err(Error::Argument(format!("{} takes {count} arguments", self.name)));
        }
        // SAFETY: the caller's contract, and there is an address for each parameter.
        let kept = unsafe { (self.keep)(addresses.as_ptr()) };
        if kept.is_null() {
            return Err(Error::OutOfMemory(self.parameters.iter().map(|it| it.bytes).sum()));
        }
        Ok(Call { kernel: self, shape, kept })
    }
}

/// A kernel with a copy of its arguments.
pub struct Call {
    kernel: Arc<Kernel>,
    shape: Shape,
    kept: *mut c_void,
}

impl Call {
    /// # Safety
    /// What the arguments point to is valid, and the device has the shape.
    pub unsafe fn run(&self) -> Result<()> {
        let Kernel { name, program, checks, .. } = &*self.kernel;
        // SAFETY: the caller's contract, and the code stays loaded.
        unsafe { scheduler::run(name, program, &self.shape, self.kept, *checks) }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        // SAFETY: `keep` made it.
        unsafe { (self.kernel.release)(self.kept) };
    }
}
