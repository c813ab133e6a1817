//! The sizes at which the CPU engine changes its method.

use crate::fft::problem::Precision;

pub const CACHE_LINE: usize = 64;

/// Counts are of complex points. Only `threads` and `memory_bytes` depend on the machine, and
/// neither alters a result.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A longer axis is split into digits.
    pub max_line: usize,
    /// Digits are strided, so a whole bunch of them has to fit a tile.
    pub max_digit: usize,
    /// Bluestein pads to one of these times a power of two.
    pub padding_factors: &'static [usize],
    /// What a tile aims for, to stay in L1.
    pub small_tile: usize,
    /// What a tile may grow to for the sake of whole cache lines, to stay in L2.
    pub large_tile: usize,
    /// A batch that goes through work memory does so this much at a time.
    pub round_points: usize,
    /// With less to do, a thread costs more to wake than it saves.
    pub points_per_thread: usize,
    pub threads: usize,
    pub memory_bytes: usize,
}

impl Tuning {
    pub fn new(precision: Precision, threads: usize, memory_bytes: usize) -> Self {
        let kib = |count: usize| (count << 10) / (2 * precision.computed_in().bytes());
        Self {
            max_line: kib(256),
            max_digit: 4096,
            // rustfft computes its twiddles in double, with rounded angles unless the length is a
            // power of two. Three transforms in a row would take that error close to our bound.
            padding_factors: if precision == Precision::Double { &[1] } else { &[1, 3, 9] },
            small_tile: kib(16),
            large_tile: kib(512),
            round_points: kib(8192),
            points_per_thread: kib(256),
            threads,
            memory_bytes,
        }
    }

    pub fn threads_for(&self, points: usize) -> usize {
        (points / self.points_per_thread).clamp(1, self.threads)
    }
}
