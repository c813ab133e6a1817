//! Public items and their doc comments become `hipfft/hipfftXt.h`.

mod callback;
mod multi_gpu;
mod typed;
