//! rocRAND's C API. Public items and their doc comments become `rocrand/rocrand.h`.

#![allow(non_camel_case_types)]

mod discrete;
mod generate;
mod generator;
mod status;
mod tables;
mod types;
mod version;

pub(super) use discrete::rocrand_discrete_distribution_st;
pub(super) use types::rocrand_generator_base_type;
pub(super) use version::ROCRAND_VERSION;
