//! Which shares of one worker's portion of a job have been taken.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A job's serial, and then a byte for each end of what is left. Under an older serial the portion is
/// whole, so nobody has to reset it.
#[derive(Default)]
pub struct Portion(AtomicU64);

impl Portion {
    /// Enough that a thread which starts late or is interrupted does not hold up the rest.
    pub const MOST_SHARES: u8 = 16;
    /// What such a thread has taken must wait for it, so it takes only one part in so many at a time.
    const LEAST_TURNS: u8 = 8;

    /// Whoever leads takes ever fewer from the front, and so walks through memory in order. Others take one
    /// from the back.
    pub fn take(&self, serial: u64, shares: u8, leads: bool) -> Option<Range<u8>> {
        let (stamp, mut taken) = (serial << 16, 0..0);
        let take = |state: u64| {
            let is_current = state >> 16 == stamp >> 16;
            let [front, back] = if is_current { (state as u16).to_le_bytes() } else { [0, shares] };
            if front == back {
                return None;
            }
            let cut =
                if leads { front + (back - front).div_ceil(Self::LEAST_TURNS) } else { back - 1 };
            let left;
            (taken, left) =
                if leads { (front..cut, [cut, back]) } else { (cut..back, [front, cut]) };
            Some(stamp | u64::from(u16::from_le_bytes(left)))
        };
        self.0.fetch_update(Relaxed, Relaxed, take).ok().map(|_| taken)
    }
}
