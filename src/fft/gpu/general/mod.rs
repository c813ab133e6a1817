//! Runs any program on one kernel for each precision, which is told its pass as data. It is several
//! times slower than a specialised kernel and gives the same bits, but a new shape needs no compile.
//!
//! Each pass is a launch of its own, whatever the program fuses. `kernels/fft/general/` has the
//! other half.

mod describe;
mod phase;
mod source;

use std::ptr;
use std::slice;
use std::sync::Arc;

use self::describe::{Geometry, describe};
use self::phase::{GeneralArguments, Phase};
pub use self::source::kernel_source;
use super::memory::{Memory, carve, padded_sum};
use super::program::GpuProgram;
use super::tables::Tables;
use crate::device::{Gpu, Kernel, Launch, Stream, Table};
use crate::error::Result;
use crate::fft::schedule::Buffer;

struct Described {
    buffers: [Buffer; 2],
    phases: usize,
    geometry: Geometry,
}

pub struct General {
    kernel: Arc<dyn Kernel>,
    passes: Vec<Described>,
    /// Those of all passes, in order.
    phases: Arc<dyn Table>,
    /// What the program's work memory has no room for, in bytes: all of `Buffer::Work` or of
    /// `Buffer::Padded`, where fused passes did with less, and the blocks' overflow.
    scratch_parts: [usize; 3],
}

impl General {
    /// `None` if an index or a list is too long for the kernel, or if it would need more than
    /// `most_scratch_bytes`.
    pub fn load(
        program: &GpuProgram,
        tables: &Tables,
        gpu: &dyn Gpu,
        most_scratch_bytes: usize,
    ) -> Result<Option<Self>> {
        let (mut passes, mut phases, limits) = (Vec::new(), Vec::new(), gpu.limits());
        for tiling in program.tilings() {
            let Some((own, geometry)) = describe(tiling, tables, limits) else { return Ok(None) };
            let buffers = tiling.pass.operands.map(|operand| operand.buffer);
            passes.push(Described { buffers, phases: own.len(), geometry });
            phases.extend(own);
        }
        let lacking = |part: usize| {
            let needed = program.unfused_parts[part];
            if needed > program.work_parts[part] { needed } else { 0 }
        };
        let overflow = passes.iter().map(|pass| pass.geometry.overflow_bytes).max();
        let scratch_parts = [lacking(0), lacking(1), overflow.unwrap_or(0)];
        if padded_sum(scratch_parts) > most_scratch_bytes {
            return Ok(None);
        }
        let source = kernel_source(program.narrowest_precision(), limits);
        let kernel = gpu.load(slice::from_ref(&source))?.remove(0);
        let phases = gpu.upload(bytemuck::cast_slice(&phases))?;
        Ok(Some(Self { kernel, passes, phases, scratch_parts }))
    }

    pub fn scratch_bytes(&self) -> usize {
        padded_sum(self.scratch_parts)
    }

    /// # Safety
    /// As for `Engine::execute`, and `scratch` holds `scratch_bytes` for as long.
    pub unsafe fn launch(
        &self,
        mut memory: Memory,
        scratch: *mut u8,
        scale: f64,
        stream: Stream,
    ) -> Result<()> {
        let [work, padded, overflow] = carve(scratch, self.scratch_parts);
        for (part, own) in [(&mut memory.work, work), (&mut memory.padded, padded)] {
            *part = if own.is_null() { *part } else { own };
        }
        let mut phases = self.phases.address().cast::<Phase>();
        for &Described { buffers, phases: count, ref geometry } in &self.passes {
            let [from, to] = buffers.map(|buffer| memory.planes(buffer));
            let arguments = GeneralArguments {
                phases,
                from,
                to,
                overflow,
                scale,
                phase_count: count as i32,
                sizes: geometry.sizes,
            };
            let (blocks, argument) = (geometry.sizes.blocks as usize, ptr::from_ref(&arguments));
            // SAFETY: the phases describe this problem, whose buffers the caller vouches for.
            unsafe { self.kernel.launch(&Launch { blocks, argument: argument.cast(), stream })? };
            phases = phases.wrapping_add(count);
        }
        Ok(())
    }
}
