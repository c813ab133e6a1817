//! What this machine offers and what a process would use, in words for people.

use itertools::Itertools;

use super::vendor::{Driver, VendorDevice};
use super::{Device, Kind, current};
use crate::error::Result;
use crate::settings::{self, DeviceChoice, Vendor};

/// The vendor's GPUs, whether or not they would be chosen.
pub fn gpus(vendor: Vendor) -> Result<String> {
    describe(&VendorDevice::new(Driver::open(vendor)?)?)
}

/// Whether a process would run on AMD's own runtime.
pub fn rocm_serves() -> Result<bool> {
    Ok(match settings::device()? {
        DeviceChoice::Auto => Driver::open(Vendor::Amd).is_ok(),
        choice => choice == DeviceChoice::Gpu(Vendor::Amd),
    })
}

pub fn chosen() -> Result<String> {
    let device = current()?;
    let reason = match (settings::device()?, device.kind()) {
        (DeviceChoice::Auto, Kind::Amd) => "AMD's runtime reports a GPU",
        (DeviceChoice::Auto, Kind::Nvidia) => "NVIDIA's is the only kind of GPU",
        (DeviceChoice::Auto, _) => "there is no GPU",
        _ => "ANYROC_DEVICE asks for it",
    };
    Ok(format!("{}, since {reason}", device.name(device.selected()?)?))
}

/// What compiles the chosen device's kernels.
pub fn compiler() -> Result<String> {
    let vendor = match current()?.kind() {
        Kind::Cpu => return Ok("none is needed".into()),
        Kind::Emulated => return Ok(settings::host_compiler().join(" ")),
        Kind::Amd => Vendor::Amd,
        Kind::Nvidia => Vendor::Nvidia,
    };
    Ok(VendorDevice::new(Driver::open(vendor)?)?.compiler_file().display().to_string())
}

fn describe(device: &dyn Device) -> Result<String> {
    let line = |ordinal| {
        let gibibytes = device.total_memory(ordinal)? as f64 / f64::from(1 << 30);
        Ok(format!("{ordinal}: {}, {gibibytes:.0} GiB", device.name(ordinal)?))
    };
    (0..device.count()?).map(line).process_results(|mut lines| lines.join("\n"))
}
