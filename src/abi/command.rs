//! What the `anyroc` command needs to know and no public API tells. These exports are private to
//! it: they are in no header, and change with it.

use crate::abi::boundary::guard;
use crate::device::threads;
use crate::device::{self, survey};
use crate::error::{Error, Result};
use crate::fft;
use crate::settings::{self, CachePlace, Vendor};

/// Prints a label and its text. Each is UTF-8, as a pointer and a length.
type Print = unsafe extern "C" fn(*const u8, usize, *const u8, usize);

/// Prints the text, or why there is none, and tells which it was.
fn report(print: Print, label: &str, text: impl FnOnce() -> Result<String>) -> bool {
    let outcome = guard(label, text);
    let succeeded = outcome.is_ok();
    let text = outcome.unwrap_or_else(|error| error.to_string());
    // SAFETY: both strings outlive the call.
    unsafe { print(label.as_ptr(), label.len(), text.as_ptr(), text.len()) };
    succeeded
}

fn cache_summary(clear: bool) -> Result<String> {
    let Some(CachePlace { folder, .. }) = settings::cache_places().user else {
        return Ok("in memory only".into());
    };
    let (kernels, bytes) = device::survey_cache(&folder, clear)
        .map_err(|error| Error::Argument(format!("{}: {error}", folder.display())))?;
    let mebibytes = bytes as f64 / f64::from(1 << 20);
    let place = if clear { "removed from" } else { "in" };
    let noun = if kernels == 1 { "kernel" } else { "kernels" };
    Ok(format!("{kernels} {noun} ({mebibytes:.1} MiB) {place} {}", folder.display()))
}

/// Tells whether a device can be used.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_command_devices(print: Print) -> bool {
    for vendor in [Vendor::Amd, Vendor::Nvidia] {
        let none = |error| format!("none usable: {error}");
        report(print, &format!("{vendor} GPUs"), || Ok(survey::gpus(vendor).unwrap_or_else(none)));
    }
    report(print, "CPU threads", || Ok(threads::limit().to_string()));
    report(print, "Chosen", survey::chosen) && report(print, "Compiler", survey::compiler)
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc_command_cache(print: Print, clear: bool) -> bool {
    report(print, "Kernel cache", || cache_summary(clear))
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc_command_compile_general(print: Print) -> bool {
    report(print, "For any shape", || {
        let gpu = device::current()?.gpu()?;
        let gpu = gpu.ok_or(Error::Failure("no kernels, since the device is the CPU"))?;
        Ok(format!("{} kernels", fft::gpu::compile_general_kernels(&*gpu)?))
    })
}

/// 1 if AMD's runtime would serve a process, 0 if not, and -1 if `ANYROC_DEVICE` is wrong.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_command_rocm_serves() -> i32 {
    guard("anyroc run", || survey::rocm_serves().inspect_err(|error| log::error!("{error}")))
        .map_or(-1, i32::from)
}
