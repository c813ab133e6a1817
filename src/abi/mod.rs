//! The C entry points: one module for each library. They convert, delegate and map the error.

mod boundary;
mod hip;
mod registry;
mod rocfft;
