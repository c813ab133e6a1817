//! Launching kernels.

use std::ffi::c_void;

use super::codes::hipError_t;
use super::dim3;
use super::status::boundary;
use super::stream::hipStream_t;
use crate::device::scheduler::Shape;
use crate::runtime::{Stream, kernel, registration};

/// Launches a kernel by the address of its stand-in on the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipLaunchKernel(
    function: *const c_void,
    blocks: dim3,
    threads: dim3,
    _arguments: *mut *mut c_void,
    shared_bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipLaunchKernel", || {
        Stream::find(stream)?;
        kernel::check(&Shape { grid: blocks.0, block: threads.0, shared_bytes })?;
        Err(registration::unknown_kernel(function.addr()))
    })
}
