//! Transforms on the CPU.

use super::engine::Engine;
use super::problem::Problem;
use crate::error::{Error, Result};

pub fn prepare(_problem: &Problem) -> Result<Box<dyn Engine>> {
    Err(Error::Unsupported("a transform on the CPU"))
}
