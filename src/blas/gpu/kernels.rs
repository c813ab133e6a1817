//! The source of each kernel, and the kernels that are loaded.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use once_cell::sync::Lazy;
use parking_lot::Mutex;

use super::{construction_layout, rotate};
use crate::blas::{Operand, Precision, Routine, Variant};
use crate::device::{Gpu, Kernel, KernelSource, Launch, Stream, same_layout};
use crate::error::Result;

pub const THREADS: usize = 256;
/// What one thread takes of each vector. More would scatter the accesses, and is slower.
pub const PACK_BYTES: usize = 16;
/// AMD counts a grid's threads in 32 bits. More tasks take several launches.
const LAUNCH_TASKS: usize = 1 << 31;
/// The largest coefficients are rotm's five doubles.
pub const ONE_SET_BYTES: usize = 40;
/// A kernel's arguments may take 4 KiB on every GPU.
pub const TABLE_BYTES: usize = 96 * ONE_SET_BYTES;
/// Enough for every kernel in dozens of contexts. Those of dead contexts age out.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

const SHARED_SOURCE: &str = concat!(
    include_str!("../../../kernels/complex.hip"),
    include_str!("../../../kernels/early.hip"),
    include_str!("../../../kernels/blas/batch.hip"),
    include_str!("../../../kernels/blas/mix.hip"),
);
const ROTATE_SOURCE: &str = include_str!("../../../kernels/blas/rotate.hip");
const CONSTRUCT_SOURCE: &str = include_str!("../../../kernels/blas/construct.hip");

#[repr(C)]
struct Tasks<Argument> {
    first: usize,
    end: usize,
    argument: Argument,
}

/// Sizes, layouts and the pointer mode are arguments, so these few kernels serve every call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    /// With room for this many bytes of coefficients among its arguments.
    Rotate(Routine, usize),
    Construct(Routine),
}

impl Job {
    pub fn all() -> Vec<Self> {
        use Variant::{ComplexSine, Modified, Real, RealSine};
        let rotate = |routine| Self::Rotate(routine, ONE_SET_BYTES);
        let narrow = [Precision::Half, Precision::Bfloat16];
        let mut jobs =
            narrow.map(|precision| rotate(Routine { variant: Real, precision })).to_vec();
        for precision in [Precision::Single, Precision::Double] {
            let routine = |variant| Routine { variant, precision };
            jobs.extend([Real, RealSine, ComplexSine, Modified].map(routine).map(rotate));
            jobs.push(Self::Rotate(routine(Modified), TABLE_BYTES));
            jobs.extend([Real, ComplexSine, Modified].map(routine).map(Self::Construct));
        }
        jobs
    }

    pub fn source(self) -> KernelSource {
        let (Self::Rotate(routine, _) | Self::Construct(routine)) = self;
        let stored = match routine.precision {
            Precision::Half => "Half",
            Precision::Bfloat16 => "Bfloat16",
            Precision::Single => "float",
            Precision::Double => "double",
        };
        let (mix, element) = match routine.variant {
            Variant::Real => ("RealSine", "T"),
            Variant::RealSine => ("RealSine", "Parts<T>"),
            Variant::ComplexSine => ("ComplexSine", "Parts<T>"),
            Variant::Modified => ("Modified", "T"),
        };
        let (entry, source, arguments, body) = match self {
            Self::Rotate(_, bytes) => {
                let body = format!("rotate<{mix}<T>, {element}>");
                ("blas_rotate", ROTATE_SOURCE, format!("Rotation<T, {bytes}>"), body)
            }
            Self::Construct(_) => {
                let body = match routine.variant {
                    Variant::Modified => "construct_modified<T>".into(),
                    _ => format!("construct_givens<T, {element}>"),
                };
                ("blas_construct", CONSTRUCT_SOURCE, "Construction".into(), body)
            }
        };
        let layout = same_layout!("Operand", Operand, [address, stride_bytes, indirect])
            + &match self {
                Self::Rotate(_, ONE_SET_BYTES) => rotate::layout::<ONE_SET_BYTES>(),
                Self::Rotate(..) => rotate::layout::<TABLE_BYTES>(),
                Self::Construct(_) => construction_layout(),
            };
        // Six blocks keep memory busy, and leave a thread the registers to make all its loads at once.
        let (resident_blocks, shared_bytes) = match self {
            Self::Rotate(..) => (6, 2 * THREADS * PACK_BYTES),
            Self::Construct(_) => (1, 0),
        };
        let text = format!(
            "constexpr int THREADS = {THREADS};\n{SHARED_SOURCE}{source}\nusing T = {stored};\n\
             using Argument = {arguments};\n{layout}\
             extern \"C\" __global__ void LAUNCH_BOUNDS({resident_blocks})\n\
             {entry}(const Tasks<Argument> tasks) {{\n\
             wait_for_the_last_kernel();\n\
             if (tasks.own() < tasks.end) {body}(tasks.argument, tasks.own());\n}}\n"
        );
        KernelSource { shared_bytes, ..KernelSource::new(entry, text, THREADS) }
    }

    /// Making and hashing the source would take longer than a small call does.
    fn kernel(self, gpu: &dyn Gpu) -> Result<Arc<dyn Kernel>> {
        type Loaded = LruCache<(u64, Job), Arc<dyn Kernel>>;
        static LOADED: Lazy<Mutex<Loaded>> = Lazy::new(|| Mutex::new(LruCache::new(REMEMBERED)));
        let key = (gpu.id(), self);
        if let Some(kernel) = LOADED.lock().get(&key) {
            return Ok(kernel.clone());
        }
        let kernel = gpu.load(&[self.source()])?.remove(0);
        // Named, so that it is unloaded after the lock is released.
        let _evicted = LOADED.lock().push(key, kernel.clone());
        Ok(kernel)
    }

    /// # Safety
    /// `argument` is this job's, and all that it points to is valid on the GPU.
    pub unsafe fn launch<Argument>(
        self,
        gpu: &dyn Gpu,
        argument: Argument,
        tasks: usize,
        stream: Stream,
    ) -> Result<()> {
        const { assert!(size_of::<Tasks<Argument>>() <= 4096 && align_of::<Argument>() == 8) };
        let kernel = self.kernel(gpu)?;
        let mut share = Tasks { first: 0, end: tasks, argument };
        while share.first < tasks {
            let blocks = (tasks - share.first).min(LAUNCH_TASKS).div_ceil(THREADS);
            let argument = std::ptr::from_ref(&share).cast();
            // SAFETY: the caller's contract, and every job begins by waiting.
            unsafe { kernel.launch_early(&Launch { blocks, argument, stream }) }?;
            share.first += LAUNCH_TASKS;
        }
        Ok(())
    }
}
