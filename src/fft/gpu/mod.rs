//! Transforms on a GPU.
//!
//! `planner` searches for the cheapest plan by the model in `cost`. `schedule` and `bluestein` turn
//! a problem into sweeps over memory, `tiling` and `stages` a sweep into the work of one block, and
//! `source` that into a kernel, which `launch` runs.

mod banks;
mod bluestein;
mod cost;
mod factors;
mod launch;
mod plan;
mod planner;
mod relay;
mod schedule;
mod source;
mod stages;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod tiling;

use std::sync::Arc;

use super::engine::Engine;
use super::problem::Problem;
use crate::device::{Device, Gpu};
use crate::error::Result;

pub fn prepare(
    problem: &Problem,
    device: &'static dyn Device,
    gpu: Arc<dyn Gpu>,
) -> Result<Box<dyn Engine>> {
    let plan = Arc::new(planner::plan(problem, gpu.limits())?);
    Ok(Box::new(launch::GpuEngine::new(problem, plan, device, &*gpu)?))
}
