//! Fourier transforms.
//!
//! A `Request` is checked into a `Problem`, for which a `Schedule` lists the passes. The CPU or a GPU
//! lowers that to its program, still plain data. An `Engine` is a program with its tables and
//! kernels, and a `Plan` holds one for a caller.

mod callbacks;
mod cpu;
pub mod distributed;
pub mod engine;
pub mod fftw;
pub mod gpu;
mod logs;
mod plan;
mod planes;
mod primes;
pub mod problem;
mod roots;
mod schedule;
#[cfg(test)]
mod tests;
mod variants;
mod work_area;

pub use callbacks::Hook;
pub use engine::Buffers;
pub use plan::{Execution, Plan, WorkBuffer};
pub use problem::{
    ArrayType, Callback, Description, Layout, Linkage, MAX_RANK, Precision, Request, Routine, Side,
    Transform, check_rank,
};
pub use variants::Variants;
