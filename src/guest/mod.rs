//! Being a guest in the caller's process, whose floating-point mode, signals, cores, address space
//! and children are its own.

mod address_space;
mod bookmark;
mod child;
mod cores;
mod exit;
mod float_mode;
mod fork;
mod slot;
mod thread;

pub use address_space::{address_space_left, address_space_limit, spare_address_space};
pub use bookmark::{Key, Reading};
pub use child::{run, temporary_folder};
pub use cores::{loaded_objects, usable_cores};
pub use exit::{before_exit, begin_exit, delaying_exit, is_exiting, unattended};
pub use float_mode::is_in_default_mode;
pub use fork::{generation, hurry_forks, outside};
pub use thread::{Bell, repay_default_stacks, spawn, spawn_scoped, stack_for, without_signals};

/// Runs the library's own code: in the default floating-point mode, and never across a `fork`.
#[inline(always)]
pub fn inside<T>(body: impl FnOnce() -> T) -> T {
    let _visit = fork::Visit::begin();
    float_mode::in_default_mode(body)
}
