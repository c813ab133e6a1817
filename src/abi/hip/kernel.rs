//! Kernels by address: launches, nodes, attributes and occupancy. A module's function will do too.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::MaybeUninit;

use super::codes::hipError_t;
use super::control::hipFuncCache_t;
use super::graph::{hipGraph_t, hipGraphExec_t, hipGraphNode_t};
use super::module::{arguments, hipFunction_t};
use super::node::add;
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use super::{dim3, given, number};
use crate::abi::boundary::out_param;
use crate::device::platform::{Arguments, Node, Operation};
use crate::device::scheduler::Shape;
use crate::error::Result;
use crate::runtime::graph::{Executable, Graph};
use crate::runtime::{Function, Stream, registration};

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipFunction_attribute {
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_NUM_REGS,
    HIP_FUNC_ATTRIBUTE_PTX_VERSION,
    HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
    HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
    HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipFuncAttribute {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout = 9,
}

#[repr(C)]
pub struct hipFuncAttributes {
    pub binaryVersion: c_int,
    pub cacheModeCA: c_int,
    pub constSizeBytes: usize,
    pub localSizeBytes: usize,
    pub maxDynamicSharedSizeBytes: c_int,
    pub maxThreadsPerBlock: c_int,
    pub numRegs: c_int,
    pub preferredShmemCarveout: c_int,
    pub ptxVersion: c_int,
    pub sharedSizeBytes: usize,
}

#[repr(C)]
pub struct hipKernelNodeParams {
    pub blockDim: dim3,
    pub extra: *mut *mut c_void,
    pub func: *mut c_void,
    pub gridDim: dim3,
    pub kernelParams: *mut *mut c_void,
    pub sharedMemBytes: c_uint,
}

/// Gives the driver's function for a kernel's address, or null.
pub type hipAnyrocKernelFinder = Option<unsafe extern "C" fn(kernel: *const c_void) -> *mut c_void>;

unsafe fn launch_of(launch: *const hipKernelNodeParams) -> Result<Operation> {
    let &hipKernelNodeParams { blockDim, extra, func, gridDim, kernelParams, sharedMemBytes } =
        given(launch)?;
    let shape = Shape { grid: gridDim.0, block: blockDim.0, shared_bytes: sharedMemBytes as usize };
    Function::at(func)?.launch(shape, arguments(kernelParams, extra)?)
}

unsafe fn best_shape(
    function: Function,
    grid: *mut c_int,
    shared_bytes: usize,
    most_threads: c_int,
) -> Result<c_int> {
    let grid = out_param(grid, "the pointer for the grid")?;
    let (blocks, threads) = function.best_shape(shared_bytes, most_threads)?;
    grid.write(blocks);
    Ok(threads)
}

/// For the use of `hip_runtime.h` under nvcc, whose kernels only CUDA's runtime knows. A finder is
/// asked until it is withdrawn, with `is_loaded` 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipAnyrocRegisterKernelFinder(
    finder: hipAnyrocKernelFinder,
    is_loaded: c_int,
) {
    if let Some(finder) = finder {
        registration::set_finder(finder, is_loaded != 0);
    }
}

/// Launches a kernel, given the address of each argument. The bare address of one that was compiled
/// for the host without hipcc does not tell its parameters, and gives `hipErrorInvalidDeviceFunction`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipLaunchKernel(
    kernel: *const c_void,
    grid: dim3,
    block: dim3,
    listed: *mut *mut c_void,
    shared_bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipLaunchKernel", || {
        let shape = Shape { grid: grid.0, block: block.0, shared_bytes };
        let launch = Function::at(kernel)?.launch(shape, Arguments::Listed(listed.cast()))?;
        Stream::find(stream)?.queue(launch)
    })
}

/// Adds a launch, with a copy of its arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddKernelNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    launch: *const hipKernelNodeParams,
) -> hipError_t {
    add("hipGraphAddKernelNode", node, graph, (after, count), || {
        launch_of(launch).map(Node::Operation)
    })
}

/// Changes a node to what `hipGraphAddKernelNode` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphKernelNodeSetParams(
    node: hipGraphNode_t,
    launch: *const hipKernelNodeParams,
) -> hipError_t {
    boundary("hipGraphKernelNodeSetParams", || {
        Graph::of_node(node)?.set(node.into(), launch_of(launch)?)
    })
}

/// The same in an executable alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecKernelNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    launch: *const hipKernelNodeParams,
) -> hipError_t {
    boundary("hipGraphExecKernelNodeSetParams", || {
        Executable::find(executable)?.set(node.into(), launch_of(launch)?)
    })
}

/// Gives what a kernel needs and allows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipFuncGetAttributes(
    attributes: *mut hipFuncAttributes,
    kernel: *const c_void,
) -> hipError_t {
    use hipFunction_attribute::*;
    answer("hipFuncGetAttributes", attributes, || {
        let function = Function::at(kernel)?;
        let get = |attribute: hipFunction_attribute| function.attribute(attribute as c_int);
        Ok(hipFuncAttributes {
            binaryVersion: get(HIP_FUNC_ATTRIBUTE_BINARY_VERSION)?,
            cacheModeCA: get(HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA)?,
            constSizeBytes: get(HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES)? as usize,
            localSizeBytes: get(HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)? as usize,
            maxDynamicSharedSizeBytes: get(HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)?,
            maxThreadsPerBlock: get(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            numRegs: get(HIP_FUNC_ATTRIBUTE_NUM_REGS)?,
            preferredShmemCarveout: get(HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)?,
            ptxVersion: get(HIP_FUNC_ATTRIBUTE_PTX_VERSION)?,
            sharedSizeBytes: get(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as usize,
        })
    })
}

/// Gives one of them for a module's function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipFuncGetAttribute(
    value: *mut c_int,
    attribute: MaybeUninit<hipFunction_attribute>,
    function: hipFunction_t,
) -> hipError_t {
    answer("hipFuncGetAttribute", value, || {
        Function::of_module(function)?.attribute(number(attribute, 0..=9)?)
    })
}

/// Sets a kernel's most dynamic shared memory, in bytes, or its share of fast memory, in percent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipFuncSetAttribute(
    kernel: *const c_void,
    attribute: MaybeUninit<hipFuncAttribute>,
    value: c_int,
) -> hipError_t {
    boundary("hipFuncSetAttribute", || {
        Function::at(kernel)?.set_attribute(number(attribute, 8..=9)?, value)
    })
}

/// Checks a hint on how to divide fast memory for a kernel, and leaves that to the device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipFuncSetCacheConfig(
    kernel: *const c_void,
    preference: MaybeUninit<hipFuncCache_t>,
) -> hipError_t {
    boundary("hipFuncSetCacheConfig", || {
        Function::at(kernel).and(number(preference, 0..=3)).map(drop)
    })
}

/// Gives how many blocks of a kernel one processor holds at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: *mut c_int,
    kernel: *const c_void,
    threads: c_int,
    shared_bytes: usize,
) -> hipError_t {
    answer("hipOccupancyMaxActiveBlocksPerMultiprocessor", blocks, || {
        Function::at(kernel)?.resident_blocks(threads, shared_bytes)
    })
}

/// The same for a module's function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: *mut c_int,
    function: hipFunction_t,
    threads: c_int,
    shared_bytes: usize,
) -> hipError_t {
    answer("hipModuleOccupancyMaxActiveBlocksPerMultiprocessor", blocks, || {
        Function::of_module(function)?.resident_blocks(threads, shared_bytes)
    })
}

/// Gives the block that keeps the most threads on a processor, and the least grid that fills the
/// device with it. `most_threads` is 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipOccupancyMaxPotentialBlockSize(
    grid: *mut c_int,
    block: *mut c_int,
    kernel: *const c_void,
    shared_bytes: usize,
    most_threads: c_int,
) -> hipError_t {
    answer("hipOccupancyMaxPotentialBlockSize", block, || {
        best_shape(Function::at(kernel)?, grid, shared_bytes, most_threads)
    })
}

/// The same for a module's function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleOccupancyMaxPotentialBlockSize(
    grid: *mut c_int,
    block: *mut c_int,
    function: hipFunction_t,
    shared_bytes: usize,
    most_threads: c_int,
) -> hipError_t {
    answer("hipModuleOccupancyMaxPotentialBlockSize", block, || {
        best_shape(Function::of_module(function)?, grid, shared_bytes, most_threads)
    })
}
