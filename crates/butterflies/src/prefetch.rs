//! Asking for the next job's memory while this one is computed.
//!
//! A core can wait for only a few cache lines at once, so the requests must not come in bursts.
//! Kernels report their progress, and a row is requested each time enough has been made.

use std::ptr::null;

use anyroc_simd::CACHE_LINE;

use crate::registers::opaque;

/// Progress is counted in these parts of a point, so that short periods keep their precision.
const TICKS_PER_POINT: usize = 16;

/// The shape of some rows of memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub width: usize,
    pub stride: usize,
}

impl Region {
    pub const NONE: Self = Self { width: 0, stride: 0 };
}

/// What to request, and how fast.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    regions: [Region; 2],
    period: isize,
}

impl Pace {
    /// `rows` rows of both regions, in the time that kernels take to write `points`.
    pub fn new(regions: [Region; 2], rows: usize, points: usize) -> Self {
        Self {
            regions,
            period: (points.saturating_mul(TICKS_PER_POINT) / rows).clamp(1, 1 << 40) as isize,
        }
    }

    /// The memory need not exist: a prefetch never faults.
    #[inline]
    pub fn starting_at(self, starts: [*const u8; 2]) -> Prefetch {
        // A cache line that a row shares with the present job is here already.
        Prefetch {
            pace: self,
            next: starts.map(|start| start.wrapping_add(CACHE_LINE - 1)),
            due_in: 0,
            warms: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Prefetch {
    pace: Pace,
    next: [*const u8; 2],
    due_in: isize,
    /// Whether kernels `warm` their destinations.
    pub(crate) warms: bool,
}

impl Prefetch {
    #[inline]
    pub fn none() -> Self {
        Self {
            pace: Pace { regions: [Region::NONE; 2], period: 0 },
            next: [null(); 2],
            due_in: isize::MAX,
            warms: false,
        }
    }

    /// Whether kernels also ask for each cache line just before they store to it.
    #[inline]
    pub fn warming(self, warms: bool) -> Self {
        Self { warms, ..self }
    }

    #[inline(always)]
    pub fn advance(&mut self, points: usize) {
        self.due_in -= (points * TICKS_PER_POINT) as isize;
        while self.due_in < 0 {
            // Read afresh each time, or the rest would take registers that the kernel needs.
            // SAFETY: it is `self`.
            let this = unsafe { &mut *opaque(&raw mut *self) };
            this.due_in += this.pace.period;
            for (next, Region { width, stride }) in this.next.iter_mut().zip(this.pace.regions) {
                let mut offset = 0;
                while offset < width {
                    request(next.wrapping_add(offset));
                    request(next.wrapping_add(offset + CACHE_LINE));
                    offset += 2 * CACHE_LINE;
                }
                *next = next.wrapping_add(stride);
            }
        }
    }
}

/// Asks for the cache line of a vector that is soon to be stored.
///
/// Loads that miss the first-level cache wait side by side, but Intel's stores wait one after another,
/// and twice if they straddle two lines.
#[inline(always)]
pub fn warm<T>(destination: *mut T) {
    anyroc_simd::prefetch(destination.cast_const().cast());
}

/// Into the second-level cache, since the first is full of the present job.
#[inline(always)]
fn request(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accesses nothing, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch accesses nothing.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}
