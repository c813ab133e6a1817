//! From words to uniforms in (0, 1], rounded as rocRAND rounds them.

pub const TWO_TO_32: f64 = (1u64 << 32) as f64;
const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// From the low 16 bits.
#[inline(always)]
pub fn coarse_float(word: u32) -> f32 {
    (f32::from(word as u16) + 1.0) / 65536.0
}

#[inline(always)]
pub fn float(word: u32) -> f32 {
    (word as f32 + 1.0) / TWO_TO_32 as f32
}

#[inline(always)]
pub fn mrg_double(word: u32, scale: f64) -> f64 {
    f64::from(word) * scale
}

#[inline(always)]
pub fn mrg_float(word: u32, scale: f64) -> f32 {
    mrg_double(word, scale) as f32
}

/// `base` with `count` added to its last place. Before AVX-512, no vector converts a 64-bit integer.
#[inline(always)]
fn above(base: f64, count: u64) -> f64 {
    f64::from_bits(base.to_bits() + count)
}

/// `(word + 1) / 2³²`.
#[inline(always)]
pub fn coarse_double(word: u32) -> f64 {
    const BASE: f64 = TWO_TO_52 / TWO_TO_32;
    above(BASE, word.into()) - (BASE - 1.0 / TWO_TO_32)
}

/// `(m + 1) / 2⁵³`, where `m` is the low half of `low` and the top 21 bits of `high`.
#[inline(always)]
pub fn double(low: u64, high: u64) -> f64 {
    const BASE: f64 = TWO_TO_32 / 2.0;
    above(BASE, high >> 43) - (BASE + 0.5) + above(0.5, (low & 0xffff_ffff) + 1)
}

/// From the top 53 bits.
#[inline(always)]
pub fn wide_double(word: u64) -> f64 {
    double(word >> 11, word)
}

/// From `first ^ second << 21`, which is how normals join two words.
#[inline(always)]
pub fn overlapped_double(pair: u64) -> f64 {
    double(pair ^ pair >> 32 << 21, pair)
}

/// The nearest integer, which fits. A cast would check that, and keep its loop from vectorising.
#[inline(always)]
pub fn to_u32(value: f64) -> u32 {
    (value + TWO_TO_52).to_bits() as u32
}
