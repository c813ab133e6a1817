//! The shapes that a launch may have.

use super::{Home, Properties};
use crate::device::scheduler::Shape;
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
    let facts = &Properties::of(Home::current()?.ordinal as i32)?.facts;
    if shared_bytes > facts.block_shared_bytes_on_request as usize {
        return Err(Error::Argument(format!("no block has {shared_bytes} bytes of shared memory")));
    }
    Ok(())
}
