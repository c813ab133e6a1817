//! The HIP runtime, for machines without ROCm. `hip/hip_runtime_api.h` is generated from here.
//!
//! Every name carries the prefix `anyroc_`, so that preloading the cdylib never hides AMD's
//! runtime. The header and the thin `libamdhip64` drop it.
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]

mod codes;
mod device;
mod event;
mod host_kernel;
mod memory;
mod properties;
mod status;
mod stream;

use std::ffi::c_uint;

use crate::error::{Error, Result};

fn check_flags(flags: c_uint, known: c_uint) -> Result<()> {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(Error::Argument(format!("unknown flags {unknown:#x}"))),
    }
}
