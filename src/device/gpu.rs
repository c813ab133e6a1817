//! Compiling and launching our HIP kernels, on a real GPU or an emulated one.

use std::ffi::c_void;
use std::sync::Arc;

use super::{Limits, Stream};
use crate::error::Result;

/// Self-contained HIP source with one `extern "C" __global__` function, named `entry`, that takes
/// one struct by value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KernelSource {
    pub entry: &'static str,
    pub text: String,
    pub threads: usize,
    /// Dynamic shared memory, declared as `HIP_DYNAMIC_SHARED(type, name)`.
    pub shared_bytes: usize,
}

pub struct Launch {
    pub blocks: usize,
    /// Points to the kernel's one argument.
    pub argument: *const c_void,
    pub stream: Stream,
}

pub trait Kernel: Send + Sync {
    /// Queues the kernel. It neither allocates nor waits, so a stream may be capturing.
    ///
    /// # Safety
    /// The argument has the kernel's type, and all that the kernel reaches through it is valid.
    unsafe fn launch(&self, launch: &Launch) -> Result<()>;
}

/// Constant data in device memory, freed on drop once queued work is done with it.
pub trait Table: Send + Sync {
    fn address(&self) -> *const u8;
}

/// One GPU, or on NVIDIA one context: what is loaded here works only here, from any thread.
pub trait Gpu: Send + Sync {
    /// Never the same for two contexts of a process.
    fn id(&self) -> u64;
    fn limits(&self) -> &Limits;
    /// Takes each kernel from memory, the disk cache or the compiler, compiling in parallel.
    fn load(&self, sources: &[KernelSource]) -> Result<Vec<Arc<dyn Kernel>>>;
    /// The data is visible to every stream on return.
    fn upload(&self, bytes: &[u8]) -> Result<Arc<dyn Table>>;
}
