//! Fourier transforms: a request is checked into a `Problem`, which an `Engine` solves.

mod engine;
mod gpu;
mod problem;
mod roots;
