//! rocFFT's C API. Public items and their doc comments become `rocfft/rocfft.h`.

#![allow(non_camel_case_types)]

mod cache;
mod callback;
mod description;
mod distributed;
mod execution;
mod library;
mod plan;
mod status;
mod trace;
mod types;
