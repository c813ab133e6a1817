//! Loading code, and launching its kernels.

use std::ffi::{CStr, OsStr, c_char, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;

use super::allocation::hipDeviceptr_t;
use super::codes::hipError_t;
use super::offer;
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use crate::abi::boundary::non_null;
use crate::abi::linker_types::hipJitOption;
use crate::device::platform::{Arguments, Image, Span};
use crate::device::scheduler::Shape;
use crate::error::{Error, Result};
use crate::runtime::{Function, Module, Stream};

pub struct ihipModule_t;
pub type hipModule_t = *mut ihipModule_t;
pub struct ihipModuleSymbol_t;
pub type hipFunction_t = *mut ihipModuleSymbol_t;

unsafe fn string<'a>(text: *const c_char) -> Result<&'a CStr> {
    non_null(text, "the name").map(|()| CStr::from_ptr(text))
}

unsafe fn load(image: *const c_void) -> Result<hipModule_t> {
    non_null(image, "the image")?;
    Ok(Module::load(Image { start: image.cast(), room: usize::MAX })?.pointer())
}

/// `extra` is pairs of a key and a value, up to `HIP_LAUNCH_PARAM_END`.
pub(super) unsafe fn arguments(
    listed: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> Result<Arguments> {
    if extra.is_null() {
        return Ok(Arguments::Listed(listed.cast()));
    }
    let (mut start, mut bytes, mut pair) = (None, None, extra);
    loop {
        match ((*pair).addr(), start, bytes) {
            (1, None, _) => start = Some(*pair.add(1)).filter(|start| !start.is_null()),
            (2, _, None) => bytes = (*pair.add(1)).cast::<usize>().as_ref().copied(),
            (3, Some(start), Some(bytes)) if listed.is_null() => {
                return Ok(Arguments::Packed(Span { start: start.cast(), bytes }));
            }
            _ => return Err(Error::Argument("give a list, or one buffer and its size".into())),
        }
        pair = pair.add(2);
    }
}

/// Loads code from `hiprtcGetCode`. On NVIDIA it may also be a cubin, a fat binary or PTX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleLoadData(
    module: *mut hipModule_t,
    image: *const c_void,
) -> hipError_t {
    answer("hipModuleLoadData", module, || load(image))
}

/// The same. As in AMD's runtime, the options are ignored.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
pub unsafe extern "C" fn anyroc_hipModuleLoadDataEx(
    module: *mut hipModule_t,
    image: *const c_void,
    option_count: c_uint,
    options: *mut hipJitOption,
    values: *mut *mut c_void,
) -> hipError_t {
    answer("hipModuleLoadDataEx", module, || load(image))
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleLoad(
    module: *mut hipModule_t,
    path: *const c_char,
) -> hipError_t {
    answer("hipModuleLoad", module, || {
        Ok(Module::load_file(OsStr::from_bytes(string(path)?.to_bytes()).as_ref())?.pointer())
    })
}

/// Waits for the device, then unloads a module and its functions.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipModuleUnload(module: hipModule_t) -> hipError_t {
    boundary("hipModuleUnload", || Module::unload(module.into()))
}

/// Finds a kernel by its `extern "C"` name, or by one from `hiprtcGetLoweredName`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleGetFunction(
    function: *mut hipFunction_t,
    module: hipModule_t,
    name: *const c_char,
) -> hipError_t {
    answer("hipModuleGetFunction", function, || {
        Ok(Module::find(module)?.function(string(name)?)?.pointer())
    })
}

/// Finds a variable in the same way. Either result may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleGetGlobal(
    address: *mut hipDeviceptr_t,
    bytes: *mut usize,
    module: hipModule_t,
    name: *const c_char,
) -> hipError_t {
    boundary("hipModuleGetGlobal", || {
        let variable = Module::find(module)?.variable(string(name)?)?;
        offer(address, variable.start.cast());
        offer(bytes, variable.bytes);
        Ok(())
    })
}

/// Launches a module's kernel. Either `listed` has the address of each argument, or `extra` names
/// a buffer that holds them as a C structure would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipModuleLaunchKernel(
    function: hipFunction_t,
    grid_x: c_uint,
    grid_y: c_uint,
    grid_z: c_uint,
    block_x: c_uint,
    block_y: c_uint,
    block_z: c_uint,
    shared_bytes: c_uint,
    stream: hipStream_t,
    listed: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> hipError_t {
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    boundary("hipModuleLaunchKernel", || {
        let shape = Shape { grid, block, shared_bytes: shared_bytes as usize };
        let launch = Function::of_module(function)?.launch(shape, arguments(listed, extra)?)?;
        Stream::find(stream)?.queue(launch)
    })
}
