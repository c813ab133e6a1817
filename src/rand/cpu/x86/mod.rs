//! The loops that the compiler does not vectorise well, written once for AVX2 and AVX-512.

pub mod mtgp;
pub mod philox;
pub mod reals;
mod words;
