//! Public items and their doc comments become `hipfft/hipfft.h`.

pub(super) mod execution;
mod library;
mod plan;
mod size;
pub(super) mod status;
pub(super) mod types;
