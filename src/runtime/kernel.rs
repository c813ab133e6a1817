//! Kernels: finding one, the shapes that it may be launched in, and how many blocks fit at once.

use std::ffi::c_void;

use super::{Home, Properties, module, registration};
use crate::device::platform::{
    Arguments, Handle, KernelLaunch, MAX_DYNAMIC_SHARED_BYTES, MAX_THREADS, Operation,
};
use crate::device::scheduler::Shape;
use crate::device::{Facts, platform};
use crate::error::{Error, Result};

pub fn check(shape: &Shape) -> Result<()> {
    let Shape { grid, block, shared_bytes } = *shape;
    let fits =
        |size: [u32; 3], most: [i32; 3]| (0..3).all(|i| (1..=most[i] as u32).contains(&size[i]));
    if !fits(grid, Properties::GRID_SHAPE) {
        return Err(Error::Configuration(format!("no grid has {grid:?} blocks")));
    }
    if !fits(block, Properties::BLOCK_SHAPE)
        || block.iter().product::<u32>() > Properties::BLOCK_THREADS as u32
    {
        return Err(Error::Configuration(format!("no block has {block:?} threads")));
    }
    // Every device has this much, and asking takes longer than all the rest.
    if shared_bytes > 48 << 10 && shared_bytes > facts()?.block_shared_bytes_on_request as usize {
        return Err(Error::Argument(format!("no block has {shared_bytes} bytes of shared memory")));
    }
    Ok(())
}

fn facts() -> Result<&'static Facts> {
    Ok(&Properties::of(Home::current()?.ordinal as i32)?.facts)
}

/// A kernel as the device knows it.
#[derive(Clone, Copy)]
pub struct Function(Handle);

#[expect(clippy::undocumented_unsafe_blocks, reason = "the function was looked up")]
impl Function {
    pub fn of_module(function: impl Into<Handle>) -> Result<Self> {
        let function = function.into();
        module::has_function(function).then_some(Self(function)).ok_or(Error::Handle("function"))
    }

    /// By its address in the program, or as `of_module`.
    pub fn at(kernel: *const c_void) -> Result<Self> {
        Self::of_module(kernel.cast_mut()).or_else(|_| registration::kernel_at(kernel).map(Self))
    }

    pub fn launch(self, shape: Shape, arguments: Arguments) -> Result<Operation> {
        check(&shape)?;
        Ok(Operation::Launch(KernelLaunch { function: self.0, shape, arguments }))
    }

    pub fn attribute(self, attribute: i32) -> Result<i32> {
        unsafe { platform()?.function_attribute(self.0, attribute) }
    }

    pub fn set_attribute(self, attribute: i32, value: i32) -> Result<()> {
        let range = match attribute {
            MAX_DYNAMIC_SHARED_BYTES => 0..=facts()?.block_shared_bytes_on_request,
            _ => -1..=100,
        };
        if !range.contains(&value) {
            return Err(Error::Argument(format!("{value} is not in {range:?}")));
        }
        unsafe { platform()?.set_function_attribute(self.0, attribute, value) }
    }

    pub fn resident_blocks(self, threads: i32, shared_bytes: usize) -> Result<i32> {
        match threads {
            ..=0 => Err(Error::Argument(format!("no block has {threads} threads"))),
            1..=Properties::BLOCK_THREADS => unsafe {
                platform()?.resident_blocks(self.0, threads, shared_bytes)
            },
            _ => Ok(0),
        }
    }

    /// The blocks that fill the device and the threads of each, for the most threads at once.
    pub fn best_shape(self, shared_bytes: usize, most_threads: i32) -> Result<(i32, i32)> {
        let (facts, allowed) = (facts()?, self.attribute(MAX_THREADS)?);
        let most = if most_threads > 0 { most_threads.min(allowed) } else { allowed };
        let mut best = (0, 0);
        for threads in (facts.warp_lanes..most).step_by(facts.warp_lanes as usize).chain([most]) {
            let blocks = self.resident_blocks(threads, shared_bytes)? * facts.processors;
            if blocks > 0 && blocks * threads >= best.0 * best.1 {
                best = (blocks, threads);
            }
        }
        Ok(best)
    }
}
