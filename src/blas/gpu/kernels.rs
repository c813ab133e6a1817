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
/// AMD counts a grid's threads in 32 bits. Beyond this, threads take several tasks each.
const MAX_BLOCKS: usize = (1 << 31) / THREADS;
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
        let text = format!(
            "constexpr int THREADS = {THREADS};\n{SHARED_SOURCE}{source}\nusing T = {stored};\n\
             using Argument = {arguments};\n{layout}\
             extern \"C\" __global__ void __launch_bounds__(THREADS) {entry}(const Argument a) \
             {{ wait_for_the_last_kernel(); {body}(a); }}\n"
        );
        KernelSource {
            shared_bytes: if let Self::Rotate(..) = self { 2 * THREADS * PACK_BYTES } else { 0 },
            ..KernelSource::new(entry, text, THREADS)
        }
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
    /// `arguments` are this job's, and all that they point to is valid on the GPU.
    pub unsafe fn launch<Arguments>(
        self,
        gpu: &dyn Gpu,
        arguments: &Arguments,
        tasks: usize,
        stream: Stream,
    ) -> Result<()> {
        let blocks = tasks.div_ceil(THREADS).min(MAX_BLOCKS);
        let argument = std::ptr::from_ref(arguments).cast();
        // SAFETY: the caller's contract, and every job begins by waiting.
        unsafe { self.kernel(gpu)?.launch_early(&Launch { blocks, argument, stream }) }
    }
}
