//! Load and store callbacks, which are the first read and the last write of a transform.
//!
//! A `Problem` says which sides have one. The schedule then keeps its intermediates out of them, and
//! each engine makes the calls: `gpu/callees.rs` in a kernel, and `cpu/callback.rs` on the CPU.

mod binding;
pub mod host;

use std::ffi::c_void;
use std::ptr::null_mut;

pub use self::binding::{Functions, bind};
use crate::device::HostFunction;

/// What an execution brings for one side's callback.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hook {
    /// Null unless the callback is given as a pointer.
    pub function: *mut c_void,
    pub data: *mut c_void,
}

// SAFETY: these are only addresses. Whoever executes a plan vouches for them.
unsafe impl Send for Hook {}
// SAFETY: as above.
unsafe impl Sync for Hook {}

impl Hook {
    pub const NONE: Self = Self { function: null_mut(), data: null_mut() };
}

/// All that an engine needs to call it, laid out as in `kernels/fft/callee.hip`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Call {
    /// Null if it is linked into the kernel.
    pub function: *mut c_void,
    /// The caller's pointer, before offsets.
    pub buffer: *mut u8,
    pub data: *mut c_void,
    /// The offset of the side's first element. It is at most the problem's, and 0 if that is.
    pub first: usize,
}

impl Call {
    pub const NONE: Self =
        Self { function: null_mut(), buffer: null_mut(), data: null_mut(), first: 0 };

    /// `loaded` is the function, if that is of the program's bitcode and runs on the host.
    pub fn new(hook: Hook, loaded: &Option<HostFunction>, buffer: *mut u8, first: usize) -> Self {
        let function = loaded.as_ref().map_or(hook.function, HostFunction::address);
        Self { function, buffer, data: hook.data, first }
    }

    /// As `Buffers` has a side with a callback, whose first element would be at `address`.
    pub fn as_side(&self, address: *mut u8) -> [*mut u8; 2] {
        [address, std::ptr::from_ref(self).cast_mut().cast()]
    }

    /// # Safety
    /// The side is from `as_side`, and that call is still there.
    pub unsafe fn of_side([_, call]: [*mut u8; 2]) -> Self {
        // SAFETY: the caller's contract.
        unsafe { *call.cast() }
    }
}
