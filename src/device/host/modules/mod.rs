//! Modules on the host: shared objects that the host's C++ compiler builds.

mod compile;
mod function;
mod kernel;
mod link;
mod module;
mod program;

use std::ffi::CStr;
use std::sync::Arc;

pub use self::function::HostFunction;
pub use self::kernel::Call;
pub use self::program::set_program_kernel;

use self::kernel::Kernel;
use self::module::Module;
use super::Host;
use crate::device::platform::{
    Build, Controls, Handle, Image, KernelLaunch, MAX_DYNAMIC_SHARED_BYTES, MAX_THREADS, Modules,
    Source, Span,
};
use crate::device::scheduler::Checks;
use crate::device::{Bitcode, Facts, Kind, platform};
use crate::error::{Error, Refusal, Result};
use crate::registry::Registry;

static MODULES: Registry<Arc<Module>> = Registry::new("module");
static KERNELS: Registry<Kernel> = Registry::new("function");

/// # Safety
/// The arguments are the kernel's.
pub unsafe fn call(launch: KernelLaunch) -> Result<Call> {
    let kernel = KERNELS.get(launch.function).or_else(|_| {
        let kernel = program::kernel_at(launch.function.0, checks()?).map(Arc::new);
        let reason = "only hipcc tells a host kernel's parameters by its address: build it with \
                      that, or use hipLaunchKernelGGL";
        kernel.ok_or_else(|| Refusal::Function.because(reason))
    })?;
    // SAFETY: the caller's contract.
    unsafe { kernel.call(launch.shape, launch.arguments) }
}

fn checks() -> Result<Checks> {
    Ok(if platform()?.kind() == Kind::Emulated { Checks::Memory } else { Checks::None })
}

fn missing(name: &CStr) -> Error {
    Refusal::NotFound.because(format!("the module has no {name:?}"))
}

impl Modules for Host {
    fn compile(&self, source: &Source) -> Result<Build> {
        compile::compile(source, self.facts(0)?.warp_lanes as usize)
    }

    fn link(&self, parts: &[Bitcode]) -> Result<Vec<u8>> {
        link::link(parts)
    }

    unsafe fn load_module(&self, image: Image) -> Result<Handle> {
        // SAFETY: the trait's contract.
        let object = unsafe { image.host_object() }?;
        // SAFETY: the trait's contract.
        let module = unsafe { Module::load(object, checks()?) }?;
        Ok(MODULES.add(Arc::new(module)))
    }

    unsafe fn unload_module(&self, module: Handle) -> Result<()> {
        let module = MODULES.remove(module)?;
        KERNELS
            .remove_if(|kernel| kernel.module.as_ref().is_some_and(|it| Arc::ptr_eq(it, &module)));
        Ok(())
    }

    unsafe fn function(&self, module: Handle, name: &CStr) -> Result<Handle> {
        let kernel = MODULES.get(module)?.kernel(name).ok_or_else(|| missing(name))?;
        Ok(KERNELS.add_as(Handle(kernel.address), kernel))
    }

    unsafe fn variable(&self, module: Handle, name: &CStr) -> Result<Span> {
        MODULES.get(module)?.variable(name).ok_or_else(|| missing(name))
    }

    /// Every kernel is alike to the host: it takes no registers, and any block that the device has.
    unsafe fn function_attribute(&self, _: Handle, attribute: i32) -> Result<i32> {
        Ok(match attribute {
            MAX_THREADS => 1024,
            MAX_DYNAMIC_SHARED_BYTES => self.facts(0)?.block_shared_bytes,
            _ => 0,
        })
    }

    unsafe fn set_function_attribute(&self, _: Handle, _: i32, _: i32) -> Result<()> {
        Ok(())
    }

    unsafe fn resident_blocks(&self, _: Handle, threads: i32, shared_bytes: usize) -> Result<i32> {
        let Facts { warp_lanes, processor_threads, processor_blocks, .. } = self.facts(0)?;
        let by_threads = processor_threads / warp_lanes / (1 + (threads - 1) / warp_lanes);
        let by_memory = self.facts(0)?.processor_shared_bytes as usize / shared_bytes.max(1);
        Ok(processor_blocks.min(by_threads).min(by_memory as i32))
    }
}
