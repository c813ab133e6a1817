//! The host as one device or several.
//!
//! Work is done when its call returns, unless its stream is captured or waits for a host function.
//! `order` decides that; `capture` and `graph` keep the first kind, and `backlog` the second.
//! Memory is `memory` over `blocks` over `pages` over `capacity`.

mod backlog;
mod blocks;
mod capacity;
mod capture;
mod controls;
mod device;
mod event;
mod graph;
mod graphs;
mod hindrance;
mod machine;
mod memory;
mod modules;
mod operation;
pub mod order;
mod pages;
mod pool;
mod stream;

pub use backlog::Task;
pub use blocks::check_range;
pub use hindrance::Hindrance;
pub use machine::{HOST_KERNEL_LANES, Host};
pub use modules::{HostFunction, set_program_kernel};
