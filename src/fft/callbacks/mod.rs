//! Load and store callbacks, which are the first read and the last write of a transform.
//!
//! A `Problem` says which sides have one. The schedule then keeps its intermediates out of them, and
//! each engine makes the calls: `gpu/callees.rs` in a kernel, and `cpu/callback.rs` on the CPU.

mod binding;

use std::ffi::c_void;
use std::ptr::null_mut;

pub use self::binding::{Functions, bind};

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

/// All that an engine needs to call it, laid out as in `kernels/fft/callback.hip`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Call {
    /// Null if it is linked into the kernel.
    pub function: *mut c_void,
    /// The caller's pointer, before offsets.
    pub buffer: *mut u8,
    pub data: *mut c_void,
}

impl Call {
    pub const NONE: Self = Self { function: null_mut(), buffer: null_mut(), data: null_mut() };

    /// As `Buffers` has a side with a callback, whose first element would be at `first`.
    pub fn as_side(&self, first: *mut u8) -> [*mut u8; 2] {
        [first, std::ptr::from_ref(self).cast_mut().cast()]
    }

    /// # Safety
    /// The side is from `as_side`, and that call is still there.
    pub unsafe fn of_side([_, call]: [*mut u8; 2]) -> Self {
        // SAFETY: the caller's contract.
        unsafe { *call.cast() }
    }
}
