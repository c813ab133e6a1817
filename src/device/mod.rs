//! The one kind of device that serves this process: its memory, its streams and its kernels.
//!
//! `interface`, `gpu` and `platform` say what a device does. `vendor` does it on a GPU and `host` on
//! the CPU, with `emulator` as its GPU if asked. `choice` opens one of them.

mod bitcode;
mod cache;
mod choice;
mod compiling;
mod emulator;
mod facts;
mod gpu;
mod host;
mod image;
mod interface;
mod layout;
mod limits;
pub mod platform;
mod reserved;
pub mod scheduler;
mod stream;
mod submit;
pub mod survey;
pub mod threads;
mod tour;
mod vendor;

pub use bitcode::Bitcode;
pub use cache::{KernelStore, survey_cache};
#[cfg(test)]
pub use choice::emulated;
pub use choice::{current, nvidia, platform};
pub use compiling::in_background;
pub use facts::Facts;
pub use gpu::{Gpu, Kernel, KernelSource, LastUse, Launch, Table};
pub use host::order::fail_stream;
pub use host::{HOST_KERNEL_LANES, HostFunction, set_program_kernel};
pub use interface::{ADDRESS_SPACE_BYTES, Device, Kind, Memory, Residence, Rows};
pub(crate) use layout::same_layout;
pub use layout::{Field, layout_assertions};
pub use limits::{Family, Limits};
pub use reserved::reserve;
pub use stream::{Event, Stream};
pub use submit::{runs_at_once, submit};
pub use tour::Tour;
#[cfg(test)]
pub use vendor::{
    Compiler, assert_kernels_fit_amd, assert_nvrtc_compiles, compile_mock, takes_all_cases,
};
pub use vendor::{Library, file_of};
pub use {host::check_range, submit::Keep};
