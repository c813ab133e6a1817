//! What `hipLaunchKernelGGL` calls when the host's compiler builds the kernel.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::mem::{MaybeUninit, offset_of};

use super::codes::hipError_t;
use super::status::boundary;
use super::stream::hipStream_t;
use crate::abi::boundary::{guard, non_null};
use crate::device::scheduler::{self, Program, Shape};
use crate::device::{HOST_KERNEL_LANES, set_program_kernel};
use crate::error::{Error, Result};
use crate::guest;
use crate::runtime::Stream;
use crate::runtime::host_kernel::{self, Call};

const NEWEST_VERSION: c_uint = 2;

/// For the use of `hip_runtime.h`, whose `anyroc::Block` is what `block` points to.
#[repr(C)]
pub struct hipAnyrocLaunch {
    /// 1 or 2. A later version may add fields here and to `anyroc::Block`, at the end.
    pub version: c_uint,
    pub warp_lanes: c_uint,
    pub name: *const c_char,
    /// Runs the thread whose three coordinates are given.
    pub run_thread: Option<
        unsafe extern "C" fn(arguments: *const c_void, block: *const c_void, thread: *const c_uint),
    >,
    /// Runs a block's threads in order, and stops after one that has waited. It may be null.
    pub run_block: Option<unsafe extern "C" fn(arguments: *const c_void, block: *const c_void)>,
    /// Called once, when the launch has failed or can run no more. It may be null.
    pub release: Option<unsafe extern "C" fn(arguments: *mut c_void)>,
    /// Null if there was no memory for them.
    pub arguments: *mut c_void,
    pub grid: [c_uint; 3],
    pub block: [c_uint; 3],
    pub shared_bytes: usize,
    pub stream: hipStream_t,
    /// From version 2 on: the kernel, if `run_thread` finds it among the arguments, or else null.
    pub pointer: *const c_void,
}

struct Arguments {
    values: *mut c_void,
    release: Option<unsafe extern "C" fn(*mut c_void)>,
}

// SAFETY: a kernel's arguments are for any thread to read.
unsafe impl Send for Arguments {}
// SAFETY: as above.
unsafe impl Sync for Arguments {}

impl Drop for Arguments {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the launch handed the values over, and nothing uses them after this.
            unsafe { release(self.values) };
        }
    }
}

struct HostCall {
    name: &'static str,
    program: Program,
    arguments: Arguments,
}

impl Call for HostCall {
    fn name(&self) -> &str {
        self.name
    }

    fn program(&self) -> Program {
        self.program
    }

    fn arguments(&self) -> *const c_void {
        self.arguments.values
    }
}

/// For the use of `hip_runtime.h`. Says that the program has kernels that were compiled for the
/// host, so that `ANYROC_DEVICE=auto` takes the CPU.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipAnyrocRegisterHostKernels(warp_lanes: c_uint) {
    let lanes = warp_lanes as usize;
    if guard("hipAnyrocRegisterHostKernels", || host_kernel::check_lanes(lanes)).is_ok() {
        HOST_KERNEL_LANES.get_or_init(|| {
            guest::repay_default_stacks();
            lanes
        });
    }
}

/// For the use of `hip_runtime.h`. Tells how to launch a kernel by its address, until it is
/// withdrawn, with `is_loaded` 0.
///
/// # Safety
/// `entry` is null or an `anyroc::Export`, which lasts until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipAnyrocRegisterKernel(
    entry: *const c_void,
    warp_lanes: c_uint,
    is_loaded: c_int,
) {
    _ = guard("hipAnyrocRegisterKernel", || {
        non_null(entry, "the entry")?;
        host_kernel::check_lanes(warp_lanes as usize)?;
        // SAFETY: the caller's contract.
        unsafe { set_program_kernel(&*entry.cast(), warp_lanes as usize, is_loaded != 0) };
        Ok(())
    });
}

/// For the use of `hip_runtime.h`. Queues a kernel that was compiled for the host.
///
/// # Safety
/// `launch` is null or valid. Its name and functions stay loaded until `release` is called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipAnyrocLaunchHostKernel(
    launch: *const hipAnyrocLaunch,
) -> hipError_t {
    boundary("hipLaunchKernelGGL", || {
        non_null(launch, "the launch")?;
        // SAFETY: the caller's contract.
        unsafe { queue(&completed(launch)) }
    })
}

/// For the use of `hip_runtime.h`. A new `__shared__` array, which lasts as long as the calling thread.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipAnyrocSharedArray(bytes: usize) -> *mut c_void {
    scheduler::shared_array(bytes).cast()
}

/// For the use of `hip_runtime.h`. The dynamic shared memory of the blocks that this thread runs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipAnyrocDynamicShared() -> *mut c_void {
    scheduler::dynamic_shared().cast()
}

/// With zeros for the fields that its version lacks.
unsafe fn completed(launch: *const hipAnyrocLaunch) -> hipAnyrocLaunch {
    let mut whole = MaybeUninit::<hipAnyrocLaunch>::zeroed();
    // SAFETY: the entry point's contract, and every field may be zero.
    unsafe {
        let bytes = match (*launch).version {
            ..=1 => offset_of!(hipAnyrocLaunch, pointer),
            _ => size_of::<hipAnyrocLaunch>(),
        };
        whole.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(launch.cast(), bytes);
        whole.assume_init()
    }
}

unsafe fn queue(launch: &hipAnyrocLaunch) -> Result<()> {
    let &hipAnyrocLaunch { name, run_block, release, grid, block, shared_bytes, .. } = launch;
    if launch.arguments.is_null() {
        return Err(Error::OutOfMemory(1));
    }
    let arguments = Arguments { values: launch.arguments, release };
    if !(1..=NEWEST_VERSION).contains(&launch.version) {
        return Err(Error::Unsupported("a launch from a newer hip_runtime.h"));
    }
    non_null(name, "the kernel's name")?;
    // SAFETY: the entry point's contract.
    let name = unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default();
    let run_thread =
        launch.run_thread.ok_or_else(|| Error::Argument("the kernel is null".into()))?;
    let kernel = if launch.pointer.is_null() { run_thread as usize } else { launch.pointer.addr() };
    let program = Program { kernel, run_thread, run_block, warp_lanes: launch.warp_lanes as usize };
    let stream = Stream::find(launch.stream)?;
    let shape = Shape { grid, block, shared_bytes };
    // SAFETY: the entry point's contract.
    unsafe { host_kernel::launch(HostCall { name, program, arguments }, shape, &stream) }
}
