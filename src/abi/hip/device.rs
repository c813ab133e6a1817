//! Choosing a device and asking about it.

use std::ffi::{c_char, c_int, c_uint};

use super::check_flags;
use super::codes::hipError_t;
use super::properties::{hipDeviceProp_tR0000, hipDeviceProp_tR0600};
use super::status::{answer, boundary};
use crate::abi::boundary::out_param;
use crate::device::current;
use crate::error::Error;
use crate::runtime::{HIP_VERSION, Properties, device_index};

pub type hipDevice_t = c_int;

/// Opens the device, as any other call would. `flags` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipInit(flags: c_uint) -> hipError_t {
    boundary("hipInit", || {
        check_flags(flags, 0)?;
        current().map(drop)
    })
}

/// Gives `HIP_VERSION`.
///
/// # Safety
/// `version` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipRuntimeGetVersion(version: *mut c_int) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipRuntimeGetVersion", version, || Ok(HIP_VERSION)) }
}

/// Gives `HIP_VERSION`, whichever driver serves.
///
/// # Safety
/// `version` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipDriverGetVersion(version: *mut c_int) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipDriverGetVersion", version, || Ok(HIP_VERSION)) }
}

/// Gives the number of devices: 0, with `hipErrorNoDevice`, if none can be opened.
///
/// # Safety
/// `count` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetDeviceCount(count: *mut c_int) -> hipError_t {
    boundary("hipGetDeviceCount", || {
        // SAFETY: the caller's contract.
        let count = unsafe { out_param(count, "count") }?.write(0);
        *count = current()?.count()? as c_int;
        Ok(())
    })
}

/// Gives the ordinal of this thread's device.
///
/// # Safety
/// `device` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetDevice(device: *mut c_int) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipGetDevice", device, || Ok(current()?.selected()? as c_int)) }
}

/// Chooses this thread's device.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipSetDevice(device: c_int) -> hipError_t {
    boundary("hipSetDevice", || {
        let devices = current()?;
        devices.select(device_index(devices, device)?)
    })
}

/// Waits for all work on this thread's device.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipDeviceSynchronize() -> hipError_t {
    boundary("hipDeviceSynchronize", || current()?.synchronize())
}

/// Describes a device. This is what `hipGetDeviceProperties` means in source code.
///
/// # Safety
/// `properties` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetDevicePropertiesR0600(
    properties: *mut hipDeviceProp_tR0600,
    device: c_int,
) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe {
        answer("hipGetDevicePropertiesR0600", properties, || Ok(Properties::of(device)?.into()))
    }
}

/// Describes a device in the layout of HIP 5.
///
/// # Safety
/// `properties` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetDevicePropertiesR0000(
    properties: *mut hipDeviceProp_tR0000,
    device: c_int,
) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe {
        answer("hipGetDevicePropertiesR0000", properties, || Ok(Properties::of(device)?.into()))
    }
}

/// `hipGetDevicePropertiesR0000` under the name that HIP 5 gave it.
///
/// # Safety
/// `properties` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGetDeviceProperties(
    properties: *mut hipDeviceProp_tR0000,
    device: c_int,
) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { anyroc_hipGetDevicePropertiesR0000(properties, device) }
}

/// Gives as much of a device's name as fits, with a terminating zero.
///
/// # Safety
/// `name` is null or valid for `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipDeviceGetName(
    name: *mut c_char,
    length: c_int,
    device: hipDevice_t,
) -> hipError_t {
    boundary("hipDeviceGetName", || {
        if name.is_null() || length <= 0 {
            return Err(Error::Argument("there is no room for the name".into()));
        }
        let mut text = Properties::of(device)?.name.into_bytes();
        text.truncate(length as usize - 1);
        text.push(0);
        // SAFETY: the caller's contract, and the text has at most `length` bytes.
        unsafe { name.copy_from(text.as_ptr().cast(), text.len()) };
        Ok(())
    })
}

/// Gives the size of a device's memory.
///
/// # Safety
/// `bytes` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipDeviceTotalMem(
    bytes: *mut usize,
    device: hipDevice_t,
) -> hipError_t {
    // SAFETY: the caller's contract.
    unsafe { answer("hipDeviceTotalMem", bytes, || Ok(Properties::of(device)?.memory_bytes)) }
}

/// Gives the free and total bytes of this thread's device. Either pointer may be null.
///
/// # Safety
/// Each pointer is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemGetInfo(free: *mut usize, total: *mut usize) -> hipError_t {
    boundary("hipMemGetInfo", || {
        let device = current()?;
        let figures = [device.free_memory()?, device.total_memory(device.selected()?)?];
        for (out, bytes) in [free, total].into_iter().zip(figures) {
            if !out.is_null() {
                // SAFETY: the caller's contract.
                unsafe { out.write(bytes) };
            }
        }
        Ok(())
    })
}
