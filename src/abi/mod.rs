//! The C entry points: one module for each library. They convert, delegate and map the error.

mod absent;
mod boundary;
mod callback;
mod command;
mod cufft;
mod hip;
mod hipfft;
mod hipfftw;
mod hiprand;
mod hiprtc;
mod linker_types;
mod random;
mod rocblas;
mod rocfft;
mod rocrand;
