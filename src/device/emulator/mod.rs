//! A GPU made of the host's C++ compiler and a fiber for each thread. It is stricter than hardware,
//! so that a kernel's faults show on a machine with no GPU.

mod fenced;
#[cfg(test)]
mod tests;
mod toolchain;

use std::sync::Arc;

use self::fenced::Fenced;
use self::toolchain::HostCompiler;
pub(super) use self::toolchain::open_object;
use super::cache::KernelCache;
use super::gpu::new_gpu_id;
use super::{Gpu, Kernel, KernelSource, Limits, Table, scheduler};
use crate::error::Result;
use crate::heap;

pub struct Emulator {
    id: u64,
    limits: Limits,
    compiler: &'static HostCompiler,
    kernels: KernelCache,
}

impl Emulator {
    pub fn new(limits: Limits) -> Result<Self> {
        let compiler = HostCompiler::get()?;
        Ok(Self { id: new_gpu_id(), limits, compiler, kernels: KernelCache::new() })
    }
}

impl Gpu for Emulator {
    fn id(&self) -> u64 {
        self.id
    }

    fn limits(&self) -> &Limits {
        &self.limits
    }

    fn load(&self, sources: &[KernelSource]) -> Result<Vec<Arc<dyn Kernel>>> {
        sources.iter().try_for_each(|source| source.check(&self.limits))?;
        self.kernels.load(self.compiler, sources)
    }

    fn compile(&self, source: &KernelSource) -> Result<()> {
        self.kernels.compile(self.compiler, source)
    }

    fn has_compiled(&self, source: &KernelSource) -> bool {
        self.kernels.has(self.compiler, source)
    }

    fn upload(&self, bytes: &[u8]) -> Result<Arc<dyn Table>> {
        Ok(Arc::new(Fenced::copy_of(bytes)?))
    }

    fn reserve(&self, bytes: usize) -> Result<Arc<dyn Table>> {
        self.upload(&heap::table(bytes, |_| scheduler::POISON)?)
    }
}
