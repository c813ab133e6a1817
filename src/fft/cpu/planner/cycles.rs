//! What kernels are estimated to cost. The constants are fitted to the timings of rival recipes, on
//! processors with AVX2 and with AVX-512, and only their ratios matter.

use anyroc_butterflies::Kernels;
use anyroc_simd::CACHE_LINE;
use num_complex::Complex;

use crate::fft::cpu::memory::rows_in_cache;
use crate::fft::cpu::number::Real;

// For each vector.
pub const OPERATION: f64 = 0.36;
pub const TWIDDLE: f64 = 1.0;
pub const TRIP_THROUGH_CACHE: f64 = 1.3;
pub const TRANSPOSITION: f64 = 0.85;
pub const SPILL: f64 = 0.5;
const PARTED_OPERATION: f64 = 0.27;
const PARTED_TWIDDLE: f64 = 0.4;
/// In a sum by the definition, where every operation is a product.
pub const PRODUCT: f64 = 0.5;
/// What each term of a lone such sum waits for the one before it.
pub const SUM_WAIT: f64 = 1.5;
/// To take the parts of its numbers apart, and later to join them.
pub const PARTING: f64 = 0.75;
/// What two stages save when they are compiled for one length.
pub const FIXED_STRIDES: f64 = 0.8;
/// If it has to come from the second-level cache: from a table, and from the data.
pub const FAR_TABLE: f64 = 0.6;
pub const FAR_DATA: f64 = 0.35;
/// If it lies across two cache lines.
const STRADDLE: f64 = 0.2;
/// If its cache line is driven out early: with other vectors still to be used, and without.
const CROWDED_PART: f64 = 2.5;
const CROWDED_LINE: f64 = 0.2;
/// If it also comes from beyond the second-level cache and its neighbour is not taken with it.
const CROWDED_FAR: f64 = 1.7;
/// If it is a whole cache line, and is stored among too many rows for warming to keep.
const COLD_STORE: f64 = 0.7;

// For each butterfly, each call of a kernel, and each point that is moved by itself.
const BUTTERFLY: f64 = 3.0;
pub const CALL: f64 = 35.0;
pub const SCALAR_MOVE: f64 = 1.1;
/// For each row that is folded, and for each byte of its points' real parts.
pub const FOLD_ROW: f64 = 12.0;
pub const FOLD_BYTE: f64 = 0.12;

/// Stands for the pitch of a tile, which is aligned and never critical.
pub const TILE: usize = 1;

pub type Costed<V> = (f64, V);

pub fn cheapest<V>(choices: impl IntoIterator<Item = Costed<V>>) -> Option<Costed<V>> {
    choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The kernels of one form of operand. Each cost is that of one vector.
#[derive(Clone, Copy)]
pub struct Stages<T: Real> {
    pub kernels: &'static Kernels<T>,
    pub is_parted: bool,
}

impl<T: Real> Stages<T> {
    pub fn first(self, radix: usize) -> f64 {
        let operations = self.kernels.radix(radix).map_or(radix * radix, |it| it.operations);
        let each = if self.is_parted { PARTED_OPERATION } else { OPERATION };
        let butterfly = each * operations as f64 + BUTTERFLY / self.vectors() as f64;
        TRIP_THROUGH_CACHE + butterfly / radix as f64 + self.spills(radix)
    }

    pub fn twiddled(self, radix: usize) -> f64 {
        let each = if self.is_parted { PARTED_TWIDDLE } else { TWIDDLE };
        self.first(radix) + each * (radix - 1) as f64 / radix as f64
    }

    pub fn spills(self, radix: usize) -> f64 {
        let live = radix * self.vectors();
        let spilled = match self.kernels.radix(radix) {
            // A few registers hold constants and products.
            Some(_) => (live + 4).saturating_sub(self.kernels.registers),
            None => 2 * live,
        };
        SPILL * spilled as f64 / live as f64
    }

    /// What it adds to read or write `len` rows that are `pitch` apart, rather than a tile.
    pub fn access(self, radix: usize, len: usize, pitch: usize, is_far: bool) -> f64 {
        let (lanes, point) = (self.kernels.lanes, size_of::<Complex<T>>());
        let line_share = (lanes * point) as f64 / CACHE_LINE as f64;
        let is_aligned = pitch == TILE || pitch.is_multiple_of(lanes);
        let straddling = if is_aligned { 0.0 } else { STRADDLE * line_share };

        let room = rows_in_cache(len / radix * pitch * point);
        // Rows begin to drive each other out when they half fill their sets.
        let crowding = (radix as f64 / room as f64 - 0.5).clamp(0.0, 1.3);
        let takes_lines = line_share * self.vectors() as f64 >= 1.0;
        let each = match takes_lines {
            true if is_far && !self.is_parted => CROWDED_FAR,
            true => CROWDED_LINE,
            false => CROWDED_PART,
        };
        straddling + crowding * each
    }

    /// The same for a last stage's writing. Far rows are prefetched in any case.
    pub fn writing(self, radix: usize, len: usize, pitch: usize, is_far: bool) -> f64 {
        let point = size_of::<Complex<T>>();
        let is_cold = !is_far
            && self.kernels.lanes * point == CACHE_LINE
            && radix > rows_in_cache(len / radix * pitch * point);
        self.access(radix, len, pitch, is_far) + if is_cold { COLD_STORE } else { 0.0 }
    }

    fn vectors(self) -> usize {
        1 + usize::from(self.is_parted)
    }
}
