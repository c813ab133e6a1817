//! The sizes at which the CPU engine changes its method. They follow from the caches.

use anyroc_butterflies::Kernels;
use anyroc_simd::{InstructionSet, is_intel};
use num_complex::Complex;

use super::number::Real;
use crate::device::threads::{self, Workers};
use crate::settings;

/// Counts are of complex points. Those from `points_per_thread` on alter no result.
#[derive(Clone, Copy)]
pub struct Tuning<T: Real> {
    pub kernels: &'static Kernels<T>,
    /// For lines too short to fill those vectors.
    pub narrower: Option<&'static Kernels<T>>,
    /// A longer axis is split into digits.
    pub max_line: usize,
    /// The same for one whose points lie apart, as those of the digits do. A bunch of such lines
    /// has to fit a tile, and their pages the processor's table of addresses.
    pub max_column: usize,
    /// What a tile aims for, to stay in the first-level cache.
    pub small_tile: usize,
    /// What a tile may grow to for the sake of whole cache lines, to stay in the second.
    pub large_tile: usize,
    /// More than this is prefetched.
    pub cached_points: usize,
    /// Passes follow each other over slices of about this size, so that there are enough to share.
    pub slice_points: usize,
    /// An interleaved batch that goes through work memory does so this much at a time.
    pub round_points: usize,
    /// With less to do, a thread costs more to wake than it saves.
    pub points_per_thread: usize,
    /// The same for one that is awake, where transforms take several passes.
    pub points_per_trader: usize,
    /// Kernels write about this many points in the time that it takes to give work to a helper that
    /// is awake, and to see it done.
    pub handover: usize,
    /// Of one transform, if it takes several passes. Threads that share one trade its data between those.
    pub traded_points: Option<usize>,
    /// A pass over more than this stores to cache lines that the first-level cache lacks, and gains by
    /// asking for them first.
    pub warmed_points: usize,
    /// What a thread may keep for itself.
    pub own_scratch: usize,
    pub threads: usize,
    pub memory_bytes: usize,
}

impl<T: Real> Tuning<T> {
    /// For this processor.
    pub fn new(memory_bytes: usize) -> Self {
        let allowed = InstructionSet::ALL.into_iter().filter(|&set| settings::simd().has(set));
        let mut available = allowed.rev().filter_map(T::kernels);
        let kernels = available.next().expect("every processor has a baseline");
        // Without fused multiplication, the baseline is no match for a wider set half empty.
        let narrower = available.next().filter(|_| available.next().is_some());
        Self::of(kernels, narrower, second_level_kib(), threads::limit(), memory_bytes)
    }

    pub fn of(
        kernels: &'static Kernels<T>,
        narrower: Option<&'static Kernels<T>>,
        second_level_kib: usize,
        threads: usize,
        memory_bytes: usize,
    ) -> Self {
        let kib = |count: usize| (count << 10) / size_of::<Complex<T>>();
        // The upper limit keeps a thread's scratch, which is three tiles at most, under 2 MiB.
        let second_level = second_level_kib.clamp(256, 1024);
        Self {
            kernels,
            narrower,
            max_line: kib(second_level / 2),
            max_column: 2048,
            small_tile: kib(8),
            large_tile: kib(second_level / 2),
            cached_points: kib(second_level / 2),
            slice_points: kib(128),
            round_points: kib(8192),
            points_per_thread: kib(128),
            points_per_trader: kib(16),
            handover: kib(24),
            traded_points: None,
            warmed_points: if is_intel() { kib(16) } else { usize::MAX },
            own_scratch: kib(1792),
            threads,
            memory_bytes,
        }
    }

    /// With the narrower kernels, if `points` do not fill a vector.
    pub fn filling(&self, points: usize) -> Self {
        let narrower = self.narrower.filter(|_| points < self.kernels.lanes);
        Self { kernels: narrower.unwrap_or(self.kernels), ..*self }
    }

    pub fn threads_for(&self, points: usize) -> usize {
        (points / self.points_per_thread).clamp(1, self.threads)
    }

    /// For a pass over `points`, whose kernels write `effort` points.
    pub fn workers(&self, points: usize, effort: usize) -> Workers {
        const USUAL_WRITES: usize = 3;
        /// With less, moving half of the data to another core takes longer than the work.
        const LEAST_AWAKE: usize = 4;
        /// What a trade adds to a handover, and the least workers that make up for it.
        const TRADE: usize = 4;
        const LEAST_TRADING: usize = 12;
        let asleep = self.threads_for(points.max(effort / USUAL_WRITES));
        let mut awake = effort / self.handover;
        if let Some(each) = self.traded_points {
            // By the data alone, so that each worker has the same part of it in all the passes it can.
            let trading =
                Some(points / self.points_per_trader).filter(|&count| count >= LEAST_TRADING);
            let whole_transforms = awake.min(points / each);
            awake = trading.unwrap_or(whole_transforms).max(awake / TRADE);
        }
        let awake = if awake < LEAST_AWAKE { 1 } else { awake };
        Workers { asleep, awake: awake.clamp(asleep, self.threads) }
    }
}

/// 0 where the C library does not know.
fn second_level_kib() -> usize {
    // SAFETY: `sysconf` takes any name.
    unsafe { libc::sysconf(libc::_SC_LEVEL2_CACHE_SIZE) }.max(0) as usize >> 10
}
