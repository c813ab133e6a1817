//! Runs a program on kernels that were compiled for it.

use std::ffi::c_void;
use std::ptr::{self, null};
use std::sync::Arc;

use super::memory::Memory;
use super::program::GpuProgram;
use super::source::{Arguments, CallingArguments, MAX_TABLES, kernel_source};
use super::tables::Tables;
use crate::device::{Gpu, Kernel, KernelSource, Launch, Stream};
use crate::error::{Error, Result};
use crate::fft::callbacks::Call;

/// AMD counts a launch's threads in 32 bits.
const MAX_LAUNCH_THREADS: usize = u32::MAX as usize;

struct Loaded {
    kernel: Arc<dyn Kernel>,
    /// Their addresses.
    tables: Vec<usize>,
    blocks: usize,
    blocks_per_launch: usize,
    units: usize,
    last: usize,
    /// A relay's, and the blocks that clear them.
    counters: Option<[usize; 2]>,
    /// For each side, whether it calls that one's callback.
    calls: [bool; 2],
}

pub struct Specialised(Vec<Loaded>);

impl Specialised {
    pub fn sources(program: &GpuProgram) -> Vec<KernelSource> {
        program.kernels.iter().map(|kernel| kernel_source(kernel).0).collect()
    }

    pub fn load(program: &GpuProgram, tables: &Tables, gpu: &dyn Gpu) -> Result<Self> {
        let (sources, keys): (Vec<_>, Vec<Vec<_>>) =
            program.kernels.iter().map(kernel_source).unzip();
        let mut kernels = Vec::new();
        for ((kernel, keys), planned) in
            gpu.load(&sources)?.into_iter().zip(keys).zip(&program.kernels)
        {
            if keys.len() > MAX_TABLES {
                return Err(Error::Internal(format!("a kernel needs {} tables", keys.len())));
            }
            let cluster = planned.cluster_blocks();
            kernels.push(Loaded {
                kernel,
                tables: keys.into_iter().map(|key| tables.address(key)).collect(),
                blocks: planned.blocks(),
                blocks_per_launch: MAX_LAUNCH_THREADS / planned.occupancy.threads / cluster
                    * cluster,
                units: planned.groups().unwrap_or(planned.tilings[0].pass.units()),
                last: planned.groups().unwrap_or(planned.blocks()) - 1,
                counters: planned.relay().map(|relay| {
                    [relay.counters(), relay.counters().div_ceil(planned.occupancy.threads)]
                }),
                calls: [0, 1].map(|side| planned.callees.iter().any(|it| it.end as usize == side)),
            });
        }
        Ok(Self(kernels))
    }

    /// # Safety
    /// As for `Engine::execute`, and the tables are still there.
    pub unsafe fn launch(
        &self,
        Memory { sides, work, padded, counters }: Memory,
        scale: f64,
        stream: Stream,
    ) -> Result<()> {
        let (input, output) = (sides.input, sides.output);
        for loaded in &self.0 {
            let common = Arguments {
                buffers: [input[0], input[1], output[0], output[1], work, padded],
                tables: std::array::from_fn(|index| {
                    loaded.tables.get(index).map_or(null(), |&address| address as *const u8)
                }),
                counters,
                clearing: 0,
                first_block: 0,
                units: loaded.units as u64,
                last: loaded.last as u64,
                scale,
            };
            let calls = [(0, input), (1, output)].map(|(index, side)| match loaded.calls[index] {
                // SAFETY: the caller's contract.
                true => unsafe { Call::of_side(side) },
                false => Call::NONE,
            });
            let launch = |common: Arguments, blocks: usize| {
                let arguments = CallingArguments { common, calls };
                let argument: *const c_void = ptr::from_ref(&arguments).cast();
                let launch = &Launch { blocks, argument, stream };
                // SAFETY: the kernel was made for this problem, whose buffers the caller vouches for.
                unsafe {
                    // The compiler may move a callback's read-only loads ahead of the kernel's wait.
                    match loaded.calls {
                        [false, false] => loaded.kernel.launch_early(launch),
                        _ => loaded.kernel.launch_with(launch, calls.map(|call| call.data)),
                    }
                }
            };
            if let Some([count, blocks]) = loaded.counters {
                launch(Arguments { clearing: count as u64, ..common }, blocks)?;
            }
            for first in (0..loaded.blocks).step_by(loaded.blocks_per_launch) {
                let blocks = loaded.blocks_per_launch.min(loaded.blocks - first);
                launch(Arguments { first_block: first as u64, ..common }, blocks)?;
            }
        }
        Ok(())
    }
}
