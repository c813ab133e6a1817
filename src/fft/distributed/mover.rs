//! Running a `Motion`, on the CPU or as a kernel.

use std::ffi::c_void;
use std::ops::Neg;
use std::ptr;
use std::sync::Arc;

use half::{bf16, f16};
use num_complex::{Complex, Complex64};

use super::array::Run;
use super::motion::{Motion, Operation};
use super::region::DIMS;
use crate::device::{Device, Gpu, Kernel, KernelSource, Launch, Stream, same_layout, threads};
use crate::error::Result;
use crate::fft::callbacks::host::{Native, Passed};
use crate::fft::callbacks::{self, Call, Functions, Hook};
use crate::fft::cpu::Twiddles;
use crate::fft::gpu::callees::{self, Callee};
use crate::fft::problem::{Element, Format, Precision, Problem};
use crate::fft::schedule::End;

const COMMON: &str = concat!(
    include_str!("../../../kernels/complex.hip"),
    include_str!("../../../kernels/fft/roots.hip"),
);
const MOVE: &str = include_str!("../../../kernels/fft/move.hip");
const THREADS: usize = 256;
/// The elements that are moved together, over the first two runs.
const TILE: usize = 1024;
/// Far more than any GPU runs at once. Each block then takes several tiles.
const MAX_BLOCKS: usize = 1 << 20;
/// Less than this is not worth waking a thread for.
const BYTES_PER_WORKER: usize = 256 << 10;

#[repr(C)]
struct Arguments {
    from: *const u8,
    to: *mut u8,
    runs: [Run; DIMS],
    tiles: Tiles,
    order: usize,
    first: [usize; 2],
    calls: [Call; 2],
}

// SAFETY: threads share the addresses, and each writes only its own tiles.
unsafe impl Sync for Arguments {}

/// How the runs are cut. A tile is square if it transposes, and else as wide as it can be.
#[derive(Clone, Copy)]
#[repr(C)]
struct Tiles {
    width_bits: usize,
    across: usize,
    down: usize,
    count: usize,
}

impl Tiles {
    fn new(motion: &Motion) -> Self {
        let [inner, next, outer @ ..] = &motion.runs;
        let widest = if motion.transposes() { TILE.isqrt() } else { TILE };
        let width = inner.len.next_power_of_two().min(widest);
        let (across, down) = (inner.len.div_ceil(width), next.len.div_ceil(TILE / width));
        let count = across * down * Run::iterations(outer);
        Self { width_bits: width.ilog2() as usize, across, down, count }
    }
}

pub struct Mover {
    pub motion: Motion,
    kernel: Option<Arc<dyn Kernel>>,
    functions: Functions,
}

impl Mover {
    /// For a motion with no callback.
    pub fn new(motion: Motion, gpu: Option<&dyn Gpu>) -> Result<Self> {
        Self::with(motion, &[], Functions::default(), gpu)
    }

    /// For any motion of this problem.
    pub fn calling(motion: Motion, problem: &Problem, device: &dyn Device) -> Result<Self> {
        let own =
            [0, 1].map(|end| problem.callbacks[end].clone().filter(|_| motion.is_called[end]));
        let (problem, gpu) = (problem.clone().with_callbacks(own)?, device.gpu()?);
        let (bound, functions) = callbacks::bind(&problem, device, gpu.as_deref())?;
        let callees = [End::From, End::To].map(|end| Callee::anywhere(&bound, end));
        Self::with(
            motion,
            &Vec::from_iter(callees.into_iter().flatten()),
            functions,
            gpu.as_deref(),
        )
    }

    fn with(
        motion: Motion,
        callees: &[Callee],
        functions: Functions,
        gpu: Option<&dyn Gpu>,
    ) -> Result<Self> {
        let source = || kernel_source(motion.element, motion.operation, callees);
        let kernel = gpu.map(|gpu| gpu.load(&[source()])).transpose()?;
        Ok(Self { motion, kernel: kernel.and_then(|mut kernels| kernels.pop()), functions })
    }

    /// # Safety
    /// The pointers are the motion's addresses, and nothing else uses its elements meanwhile.
    pub unsafe fn run(&self, from: *const u8, to: *mut u8, stream: Stream) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.run_calling(from, to, [ptr::null_mut(); 2], [Hook::NONE; 2], stream) }
    }

    /// `buffers` are what the callbacks get, and count their offsets from.
    ///
    /// # Safety
    /// As for `run`, and the hooks suit the motion's callbacks.
    pub unsafe fn run_calling(
        &self,
        from: *const u8,
        to: *mut u8,
        buffers: [*mut u8; 2],
        hooks: [Hook; 2],
        stream: Stream,
    ) -> Result<()> {
        let calls = [0, 1].map(|end| Call::new(hooks[end], &self.functions[end], buffers[end], 0));
        let motion = &self.motion;
        let (order, first) = match motion.operation {
            Operation::Twiddle { order, first, .. } => (order, first),
            _ => Default::default(),
        };
        let tiles = Tiles::new(motion);
        let arguments = Arguments { from, to, runs: motion.runs, tiles, order, first, calls };
        // SAFETY: the caller's contract, and each arm has the motion's precision.
        unsafe {
            match (&self.kernel, motion.element.precision) {
                (Some(kernel), _) => {
                    let argument: *const c_void = ptr::from_ref(&arguments).cast();
                    kernel.launch(&Launch { blocks: tiles.count.min(MAX_BLOCKS), argument, stream })
                }
                (None, _) if motion.is_called != [false; 2] => calling_on_cpu(motion, &arguments),
                (None, Precision::Half) => on_cpu(motion, &arguments, f16::from_f64),
                (None, Precision::Bfloat16) => on_cpu(motion, &arguments, bf16::from_f64),
                (None, Precision::Single) => on_cpu(motion, &arguments, |wide| wide as f32),
                (None, Precision::Double) => on_cpu(motion, &arguments, |wide| wide),
            }
        }
    }
}

fn kernel_source(element: Element, operation: Operation, callees: &[Callee]) -> KernelSource {
    let element = element.hip_type();
    let operation = match operation {
        Operation::Copy => "Keep",
        Operation::Conjugate => "Conjugate",
        Operation::Twiddle { inverse: false, .. } => "Turn<false>",
        Operation::Twiddle { inverse: true, .. } => "Turn<true>",
    };
    let [from, to] = [End::From, End::To].map(|end| match callees.iter().any(|it| it.end == end) {
        true => format!("Through<{}>", Callee::name(end)),
        false => "InMemory".into(),
    });
    let (entry, definitions) = ("fft_move", callees::definitions(callees));
    let text = format!(
        "constexpr int THREADS = {THREADS}, TILE = {TILE};\n{COMMON}{definitions}{MOVE}\n\
         extern \"C\" __global__ void __launch_bounds__(THREADS) {entry}(const Motion motion) \
         {{ move_tiles<{element}, {operation}, {from}, {to}>(motion); }}\n"
    ) + &same_layout!("Run", Run, [len, from, to])
        + &same_layout!("Tiles", Tiles, [width_bits, across, down, count])
        + &same_layout!("Motion", Arguments, [from, to, runs, tiles, order, first, calls]);
    KernelSource { linked: callees::bitcode(callees), ..KernelSource::new(entry, text, THREADS) }
}

/// # Safety
/// As for `Mover::run`, and `T` is the motion's precision.
unsafe fn on_cpu<T: Into<f64> + Neg<Output = T>>(
    motion: &Motion,
    arguments: &Arguments,
    narrow: impl Fn(f64) -> T + Sync,
) -> Result<()> {
    let [inner, ..] = motion.runs;
    let workers = threads::limit().min(motion.bytes().div_ceil(BYTES_PER_WORKER));
    let bytes = motion.element.bytes();
    let roots = match motion.operation {
        Operation::Twiddle { order, inverse, .. } => Some(Twiddles::new(order, inverse)?),
        _ => None,
    };
    // SAFETY: the caller's contract.
    let move_row = |row: Row| unsafe {
        match (motion.operation, &roots) {
            (Operation::Twiddle { first, .. }, Some(roots)) => {
                row.map(inner, |value: Complex<T>, x| {
                    let root = roots.get::<f64>((first[0] + x) * (first[1] + row.y));
                    let turned = Complex64::new(value.re.into(), value.im.into()) * root;
                    Complex::new(narrow(turned.re), narrow(turned.im))
                })
            }
            (Operation::Conjugate, _) => {
                row.map(inner, |Complex { re, im }, _| Complex::<T>::new(re, -im))
            }
            _ if [inner.from, inner.to] == [bytes as isize; 2] => {
                row.to.copy_from_nonoverlapping(row.from, row.len * bytes)
            }
            _ if motion.element.format == Format::Real => row.map(inner, |value: T, _| value),
            _ => row.map(inner, |value: Complex<T>, _| value),
        }
    };
    threads::share(workers, arguments.tiles.count, |_, tiles| {
        tiles.flat_map(|tile| arguments.rows(tile)).for_each(move_row);
        Ok(())
    })
}

/// A copy, perhaps conjugated, from a callback or to one.
///
/// # Safety
/// As for `Mover::run_calling`.
unsafe fn calling_on_cpu(motion: &Motion, arguments: &Arguments) -> Result<()> {
    let call_row = match (motion.element.precision, motion.element.format) {
        (Precision::Single, Format::Real) => Row::call::<Native<f32>>,
        (Precision::Single, _) => Row::call::<Native<Complex<f32>>>,
        (Precision::Double, Format::Real) => Row::call::<Native<f64>>,
        (Precision::Double, _) => Row::call::<Native<Complex64>>,
        (_, Format::Real) => Row::call::<f16>,
        _ => Row::call::<Complex<f16>>,
    };
    let workers = threads::limit().min(motion.bytes().div_ceil(BYTES_PER_WORKER));
    threads::share(workers, arguments.tiles.count, |_, tiles| {
        let rows = tiles.flat_map(|tile| arguments.rows(tile));
        // SAFETY: the caller's contract.
        rows.for_each(|row| unsafe { call_row(row, motion, &arguments.calls) });
        Ok(())
    })
}

/// A tile's elements at one index `y` of the second run, from index `x` of the first.
#[derive(Clone, Copy)]
struct Row {
    from: *const u8,
    to: *mut u8,
    len: usize,
    x: usize,
    y: usize,
}

impl Arguments {
    fn rows(&self, tile: usize) -> impl Iterator<Item = Row> {
        let (Tiles { width_bits, across, down, .. }, [inner, next, ..]) = (self.tiles, self.runs);
        let height = TILE >> width_bits;
        let (x, top) = ((tile % across) << width_bits, tile / across % down * height);
        let (from, to) = Run::offsets(&self.runs[2..], tile / across / down);
        (top..next.len.min(top + height)).map(move |y| Row {
            from: self
                .from
                .wrapping_offset(from + x as isize * inner.from + y as isize * next.from),
            to: self.to.wrapping_offset(to + x as isize * inner.to + y as isize * next.to),
            len: (inner.len - x).min(1 << width_bits),
            x,
            y,
        })
    }
}

impl Row {
    /// # Safety
    /// As for `calling_on_cpu`, and `E` is the motion's element.
    unsafe fn call<E: Passed>(self, motion: &Motion, [load, store]: &[Call; 2]) {
        let offset = |call: &Call, at: usize| at.wrapping_sub(call.buffer.addr()) / size_of::<E>();
        for step in 0..self.len as isize {
            let from = self.from.wrapping_offset(step * motion.runs[0].from);
            let to = self.to.wrapping_offset(step * motion.runs[0].to);
            // SAFETY: the caller's contract.
            unsafe {
                let mut element: E = match motion.is_called[0] {
                    true => load.load(offset(load, from.addr())),
                    false => from.cast::<E>().read_unaligned(),
                };
                if motion.operation == Operation::Conjugate {
                    // The imaginary part's sign is the last bit.
                    *(&raw mut element).cast::<u8>().add(size_of::<E>() - 1) ^= 0x80;
                }
                match motion.is_called[1] {
                    true => store.store(offset(store, to.addr()), element),
                    false => to.cast::<E>().write_unaligned(element),
                }
            }
        }
    }

    /// # Safety
    /// Steps of `run` lead to elements of type `E`, at any alignment.
    unsafe fn map<E>(self, run: Run, change: impl Fn(E, usize) -> E) {
        for step in 0..self.len {
            // SAFETY: the caller's contract.
            unsafe {
                let value = self.from.offset(step as isize * run.from).cast::<E>().read_unaligned();
                let to = self.to.offset(step as isize * run.to).cast::<E>();
                to.write_unaligned(change(value, self.x + step));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Compiler;
    use crate::settings::Vendor;

    #[test]
    #[ignore = "needs ANYROC_TEST_HIPRTC and ANYROC_TEST_NVRTC"]
    fn the_real_compilers_take_every_operation() {
        let twiddle = Operation::Twiddle { order: 6, first: [0; 2], inverse: true };
        for (amd, operation, precision, format) in [
            ("gfx90a", Operation::Copy, Precision::Single, Format::Real),
            ("gfx942", twiddle, Precision::Double, Format::Interleaved),
            ("gfx1100", Operation::Conjugate, Precision::Half, Format::Interleaved),
        ] {
            let source = kernel_source(Element { precision, format }, operation, &[]);
            for (vendor, architecture) in [(Vendor::Amd, amd), (Vendor::Nvidia, "sm_90")] {
                if let Err(error) = Compiler::for_tests(vendor).compile(&source, architecture) {
                    panic!("{architecture}: {error}");
                }
            }
        }
    }
}
