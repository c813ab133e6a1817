//! What a program may ask about a device, whichever layout it wants the answer in.

use once_cell::sync::Lazy;

use crate::device::{self, Kind, Limits};
use crate::error::Result;
use crate::settings;

/// Linux does not state one for every architecture.
static CPU_MODEL: Lazy<Option<String>> = Lazy::new(|| {
    let facts = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, model) = facts.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(model.trim().into())
});

pub struct Properties {
    pub name: String,
    /// Stands where AMD's runtime has `gfx942`.
    pub architecture: &'static str,
    pub memory_bytes: usize,
    /// The shared memory that a block gets without opting in to more.
    pub default_shared_bytes: usize,
    /// Whether device memory is the host's.
    pub integrated: bool,
    pub limits: Limits,
}

impl Properties {
    pub const BLOCK_THREADS: i32 = 1024;
    /// The smaller of the two vendors' limits in each dimension, so that they hold on both.
    pub const BLOCK_SHAPE: [i32; 3] = [1024, 1024, 64];
    pub const GRID_SHAPE: [i32; 3] = [i32::MAX, 65535, 65535];

    pub fn of(ordinal: i32) -> Result<Self> {
        let device = device::current()?;
        let index = super::device_index(device, ordinal)?;
        // Programs divide by these figures, so the CPU answers as an AMD GPU with its own width.
        let mut limits = device
            .limits(index)?
            .unwrap_or_else(|| Limits { processors: settings::threads(), ..Limits::AMD });
        let (architecture, integrated, default_shared_bytes) = match device.kind() {
            Kind::Amd => ("amd", false, limits.block_shared_bytes),
            Kind::Nvidia => ("nvidia", false, 48 << 10),
            Kind::Cpu => ("cpu", true, limits.block_shared_bytes),
            Kind::Emulated => ("emulated", true, limits.block_shared_bytes),
        };
        if let Some(&lanes) = device::HOST_KERNEL_LANES.get().filter(|_| integrated) {
            limits.warp_lanes = lanes;
        }
        let mut name = device.name(index)?;
        if let Some(model) = CPU_MODEL.as_ref().filter(|_| device.kind() == Kind::Cpu) {
            name = format!("{name}: {model}");
        }
        Ok(Self {
            name,
            architecture,
            memory_bytes: device.total_memory(index)?,
            default_shared_bytes,
            integrated,
            limits,
        })
    }
}
