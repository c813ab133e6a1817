//! Generators whose engines live on a GPU.

use std::sync::Arc;

use super::{Backend, Engine};
use crate::device::{Device, Gpu};
use crate::error::{Error, Result};

/// Called at a generator's first use, on the thread that uses it.
pub fn backend(_: &'static dyn Device, _: Arc<dyn Gpu>, _: Engine) -> Result<Box<dyn Backend>> {
    Err(Error::Unsupported("generating random numbers on a GPU"))
}
