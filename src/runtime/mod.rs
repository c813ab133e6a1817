//! The HIP runtime's rules, over any device: what is live, what is in bounds and what waits.

mod event;
pub mod host_kernel;
mod live;
pub mod memory;
mod properties;
mod stream;
mod version;

pub use event::Event;
pub use properties::Properties;
pub use stream::Stream;
pub use version::HIP_VERSION;

use crate::device::Device;
use crate::error::{Error, Result};

/// The index of the device that a program calls `ordinal`.
pub fn device_index(device: &dyn Device, ordinal: i32) -> Result<usize> {
    let count = device.count()?;
    let index = usize::try_from(ordinal).ok().filter(|&index| index < count);
    index.ok_or(Error::Ordinal { ordinal, count })
}
