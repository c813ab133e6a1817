//! Public items and their doc comments become `hipfft/hipfft.h`.

pub(super) mod execution;
/// cbindgen:ignore
pub(super) mod handle;
mod library;
mod plan;
/// cbindgen:ignore
pub(super) mod shape;
mod size;
pub(super) mod status;
pub(super) mod types;
