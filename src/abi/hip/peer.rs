//! Devices that use each other's memory.

use std::ffi::{c_int, c_uint, c_void};

use super::check_flags;
use super::codes::hipError_t;
use super::copy::{complete, queue, run};
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use crate::device::platform;
use crate::error::Result;
use crate::runtime::devices;
use crate::runtime::transfer::Transfer;

/// The addresses tell the devices.
fn between(
    ordinals: [c_int; 2],
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
) -> Result<Transfer> {
    ordinals.into_iter().try_for_each(|ordinal| devices::index(ordinal).map(drop))?;
    run(to, from, bytes)
}

/// Gives 1 if `device` can use `peer`'s memory. No device is its own peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipDeviceCanAccessPeer(
    can: *mut c_int,
    device: c_int,
    peer: c_int,
) -> hipError_t {
    answer("hipDeviceCanAccessPeer", can, || {
        Ok(platform()?.can_reach_peer(devices::index(device)?, devices::index(peer)?)?.into())
    })
}

/// Lets this thread's device use a peer's memory. `flags` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipDeviceEnablePeerAccess(peer: c_int, flags: c_uint) -> hipError_t {
    boundary("hipDeviceEnablePeerAccess", || {
        check_flags(flags, 0)?;
        devices::set_peer_access(peer, true)
    })
}

/// Undoes `hipDeviceEnablePeerAccess`.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipDeviceDisablePeerAccess(peer: c_int) -> hipError_t {
    boundary("hipDeviceDisablePeerAccess", || devices::set_peer_access(peer, false))
}

/// Copies between devices, with peer access or without, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyPeer(
    to: *mut c_void,
    to_device: c_int,
    from: *const c_void,
    from_device: c_int,
    bytes: usize,
) -> hipError_t {
    complete("hipMemcpyPeer", || between([to_device, from_device], to, from, bytes))
}

/// `hipMemcpyPeer` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpyPeerAsync(
    to: *mut c_void,
    to_device: c_int,
    from: *const c_void,
    from_device: c_int,
    bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpyPeerAsync", stream, || between([to_device, from_device], to, from, bytes))
}
