//! cuFFT's ABI, for programs that were built for NVIDIA's library. We ship no header for it.
//!
//! Every name carries the prefix `anyroc_`, so that preloading the cdylib never hides cuFFT. The thin
//! `libcufft` drops it, and adds those of `packaging/cufft-names.tsv`, which only refuse.
//!
//! # Safety
//! Every pointer is null or valid for what the call describes, for as long as queued work uses it,
//! and every enum is initialised, to any value.
#![allow(non_snake_case)]
#![allow(unsafe_op_in_unsafe_fn, reason = "entry points only pass on the contract above")]

mod callback;
mod execution;
mod library;
mod plan;
mod planning;
mod settings;
mod shape;
mod status;
