//! What a program sets for a whole device, and the reset that takes it all back.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::Mutex;

use super::{Event, Home, Module, Stream, graph, memory, pool};
use crate::device::platform;
use crate::error::{Refusal, Result};

/// Hints that are kept, and given back, and change nothing.
#[derive(Default)]
pub struct Hints {
    pub flags: u32,
    pub cache: i32,
}

#[derive(Default)]
struct Settings {
    hints: Hints,
    peers: BTreeSet<usize>,
}

static BY_ORDINAL: Mutex<BTreeMap<usize, Settings>> = Mutex::new(BTreeMap::new());

/// The index of the device that a program calls `ordinal`.
pub fn index(ordinal: i32) -> Result<usize> {
    platform()?.index(ordinal)
}

pub fn with_hints<T>(act: impl FnOnce(&mut Hints) -> T) -> Result<T> {
    let ordinal = Home::current()?.ordinal;
    Ok(act(&mut BY_ORDINAL.lock().entry(ordinal).or_default().hints))
}

pub fn set_peer_access(peer: i32, enabled: bool) -> Result<()> {
    let (Home { device, ordinal }, peer) = (Home::current()?, index(peer)?);
    if !device.can_reach_peer(ordinal, peer)? {
        return Err(Refusal::Peer.because(format!("device {peer} is no peer of device {ordinal}")));
    }
    let mut settings = BY_ORDINAL.lock();
    let peers = &mut settings.entry(ordinal).or_default().peers;
    if peers.contains(&peer) == enabled {
        let refusal = if enabled { Refusal::PeerEnabled } else { Refusal::PeerDisabled };
        return Err(refusal.because(format!("access to device {peer} is already as asked")));
    }
    device.set_peer_access(peer, enabled)?;
    _ = if enabled { peers.insert(peer) } else { peers.remove(&peer) };
    Ok(())
}

/// # Safety
/// Nothing that was made on the thread's device is in use, or is used again.
pub unsafe fn reset() -> Result<()> {
    let Home { device, ordinal } = Home::current()?;
    // A reset is the way out of a kernel's fault, which makes every other call fail.
    let _ = device.synchronize();
    graph::destroy_all_on(ordinal);
    Module::unload_all_on(ordinal);
    Stream::destroy_all_on(ordinal);
    Event::destroy_all_on(ordinal);
    // SAFETY: the caller's contract.
    unsafe { memory::free_all_on(device, ordinal) };
    pool::destroy_all_on(ordinal);
    let mut settings = BY_ORDINAL.lock();
    settings.remove(&ordinal);
    settings.values_mut().for_each(|other| _ = other.peers.remove(&ordinal));
    device.reset()
}
