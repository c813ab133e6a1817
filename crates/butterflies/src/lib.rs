//! The vector kernels of the CPU's FFT, written once and compiled for each instruction set.
//!
//! A vector holds neighbouring complex numbers as they lie in memory, so every kernel works on a
//! caller's array as well as on scratch. The lanes are columns of a [`Matrix`]. Where the columns do
//! not fill a whole number of vectors, the last vector overlaps the one before it. Between the stages
//! of a transform, a tile may hold real and imaginary parts apart instead (`operand`).
//!
//! This is a crate of its own so that it is compiled once, and optimised in every profile. It makes
//! no decisions: `src/fft/cpu` plans, builds the tables, and tests these kernels through them.

mod across;
mod copy;
mod dft;
mod direct;
mod fold;
mod halves;
mod head;
mod kernels;
mod matrix;
mod odd;
mod operand;
mod prefetch;
mod registers;
mod short;
mod stage;
mod vector;

pub use copy::Transfer;
pub use fold::Fold;
pub use head::Head;
pub use kernels::{Domain, Kernel, Kernels, Radix, Real};
pub use matrix::Matrix;
pub use odd::{Pairs, Reflection};
pub use prefetch::{Pace, Prefetch, Region};
pub use short::{Lines, Whole};
pub use stage::{MAX_PRIME, PRIME_BLOCK, Repeat, Site, Stage};
