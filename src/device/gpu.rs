//! Compiling and launching our HIP kernels, on a real GPU or an emulated one.

use std::any::Any;
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Bitcode, Limits, Stream};
use crate::error::{Error, Result};

/// The same on every GPU of both vendors.
const MAX_BLOCK_THREADS: usize = 1024;

/// Self-contained HIP source with one `extern "C" __global__` function, named `entry`, that takes
/// one struct by value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KernelSource {
    pub entry: &'static str,
    pub text: String,
    pub threads: usize,
    /// Dynamic shared memory, declared as `HIP_DYNAMIC_SHARED(type, name)`.
    pub shared_bytes: usize,
    /// The blocks of a cluster, as the text declares them; 1 if it has none.
    pub cluster_blocks: usize,
    /// Whether the compiler may fuse a product into a sum where the text does not.
    pub contracts: bool,
    /// What defines the functions that the text only declares. Only a real GPU takes any.
    pub linked: Vec<Bitcode>,
    /// If over 1, the text may also be compiled that many times at once, with `PART` defined as 0, 1
    /// and so on, and the results linked.
    pub parts: usize,
}

impl KernelSource {
    pub fn new(entry: &'static str, text: String, threads: usize) -> Self {
        let (shared_bytes, linked) = (0, Vec::new());
        Self {
            entry,
            text,
            threads,
            shared_bytes,
            cluster_blocks: 1,
            contracts: true,
            linked,
            parts: 1,
        }
    }

    pub(super) fn check(&self, limits: &Limits) -> Result<()> {
        let Self { entry, threads, shared_bytes, .. } = *self;
        if (1..=MAX_BLOCK_THREADS).contains(&threads) && shared_bytes <= limits.block_shared_bytes {
            return Ok(());
        }
        Err(Error::Internal(format!(
            "kernel {entry}: no block has {threads} threads and {shared_bytes} shared bytes"
        )))
    }
}

pub struct Launch {
    /// From 1 to 2³¹ − 1. On AMD the threads of all blocks must also number under 2³².
    pub blocks: usize,
    /// Points to the kernel's one argument.
    pub argument: *const c_void,
    pub stream: Stream,
}

impl Launch {
    pub(super) fn grid_size(&self) -> Result<u32> {
        match i32::try_from(self.blocks) {
            Ok(blocks @ 1..) => Ok(blocks as u32),
            _ => Err(Error::Internal(format!("no grid has {} blocks", self.blocks))),
        }
    }
}

pub trait Kernel: Send + Sync {
    /// Queues the kernel. It neither allocates nor waits, so a stream may be capturing.
    ///
    /// # Safety
    /// The argument has the kernel's type, and all that the kernel reaches through it is valid.
    unsafe fn launch(&self, launch: &Launch) -> Result<()>;
    /// The same, but its blocks may begin before the stream's last kernel has quite ended, which
    /// hides the gap between the two.
    ///
    /// # Safety
    /// As for `launch`. Also, every thread begins with `griddepcontrol.wait` where that exists.
    unsafe fn launch_early(&self, launch: &Launch) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.launch(launch) }
    }
    /// As `launch`, for a kernel that on NVIDIA has these two parameters after its argument.
    ///
    /// # Safety
    /// As for `launch`.
    unsafe fn launch_with(&self, launch: &Launch, _pointers: [*mut c_void; 2]) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.launch(launch) }
    }
}

/// Data in device memory, freed on drop once queued work is done with it.
pub trait Table: Send + Sync {
    fn address(&self) -> *const u8;
}

/// Where in a stream some memory was last used, so that uses from any streams can take turns. The
/// streams are live, and no other use comes between a `follow` and its `mark`.
pub trait LastUse: Send + Sync {
    /// Makes the stream wait for the last use. False if the stream is being captured: nobody knows
    /// when its graph will run, so that may not have the memory.
    unsafe fn follow(&self, stream: Stream) -> Result<bool>;
    /// What the stream now holds is the last use.
    unsafe fn mark(&self, stream: Stream) -> Result<()>;
    /// Whether the last use has ended, so that no stream need follow it.
    fn is_over(&self) -> Result<bool>;
}

/// One GPU, or on NVIDIA one context: what is loaded here works only here, from any thread.
pub trait Gpu: Send + Sync {
    /// Never the same for two contexts of a process.
    fn id(&self) -> u64;
    fn limits(&self) -> &Limits;
    /// Makes this the GPU on which the thread allocates and fills, until the result is dropped.
    fn enter(&self) -> Result<Option<Box<dyn Any>>> {
        Ok(None)
    }
    /// Takes each kernel from memory, the disk cache or the compiler, compiling in parallel.
    fn load(&self, sources: &[KernelSource]) -> Result<Vec<Arc<dyn Kernel>>>;
    /// Puts the kernel in the cache, where `load` will find it. This calls on the compiler alone, so
    /// it is safe whatever becomes of the GPU meanwhile.
    fn compile(&self, source: &KernelSource) -> Result<()>;
    /// Whether `load` would find the kernel without a compiler.
    fn has_compiled(&self, source: &KernelSource) -> bool;
    /// The data is visible to every stream on return.
    fn upload(&self, bytes: &[u8]) -> Result<Arc<dyn Table>>;
    /// Memory for kernels to write.
    fn reserve(&self, bytes: usize) -> Result<Arc<dyn Table>>;
    /// Whether the driver records launches on this live stream, which may then never run.
    unsafe fn is_capturing(&self, _: Stream) -> Result<bool> {
        Ok(false)
    }
    /// Runs work that follows nothing and that no graph may hold, before whatever comes next on
    /// this live stream. It must queue everything on the stream that it is given.
    unsafe fn run_first(
        &self,
        _: Stream,
        work: &mut dyn FnMut(Stream) -> Result<()>,
    ) -> Result<()> {
        work(Stream::AT_ONCE)
    }
    /// Runs work that belongs to no stream of the program's, and waits for it. It must queue
    /// everything on the stream that it is given.
    fn run_apart(&self, work: &mut dyn FnMut(Stream) -> Result<()>) -> Result<()> {
        work(Stream::AT_ONCE)
    }
    /// `None` where a kernel has finished by the time that its launch returns.
    fn last_use(&self) -> Result<Option<Box<dyn LastUse>>> {
        Ok(None)
    }
}

pub(super) fn new_gpu_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
