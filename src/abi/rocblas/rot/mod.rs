//! Applying rotations.

mod batched;
mod ex;
mod plain;
mod strided;
