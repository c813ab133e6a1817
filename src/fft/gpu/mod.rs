//! Transforms on a GPU.

use std::sync::Arc;

use super::engine::Engine;
use super::problem::Problem;
use crate::device::{Device, Gpu};
use crate::error::{Error, Result};

pub fn prepare(
    _problem: &Problem,
    _device: &'static dyn Device,
    _gpu: Arc<dyn Gpu>,
) -> Result<Box<dyn Engine>> {
    Err(Error::Unsupported("a transform on a GPU"))
}
