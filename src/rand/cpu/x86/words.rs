//! Vectors of 32-bit words. A *pair* is an even word and the odd one after it, and a *quad* is two.
//!
//! Values are made only by unsafe functions, whose callers vouch for the instruction set. That is
//! why the other operations can be safe.

use std::arch::x86_64::*;
use std::ops::BitXor;

pub trait Vector: Copy + BitXor<Output = Self> {
    const WORDS: usize;

    /// # Safety
    /// The processor has this vector's instructions, here and in `splat`.
    unsafe fn load(from: &[u32]) -> Self;
    unsafe fn splat(word: u32) -> Self;
    fn store(self, to: &mut [u32]);

    fn add(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right(self, bits: Self) -> Self;
    /// Each pair becomes the whole product of the even words.
    fn multiply_evens(self, other: Self) -> Self;
    fn swap_pairs(self) -> Self;
    /// Each quad becomes its even words and then `other`'s.
    fn evens(self, other: Self) -> Self;
    fn odds(self, other: Self) -> Self;
    /// The entries that each word's low four bits select. `table[a ^ b]` is `table[a] ^ table[b]`.
    fn look_up(self, table: &[u32; 16]) -> Self;
}

macro_rules! vector {
    (
        $name:ident($register:ty): $load:ident, $store:ident, $splat:ident, $xor:ident;
        look_up: |$index:ident, $table:ident| $look_up:expr,
        $($method:ident: |$first:ident $(, $other:ident)?| $body:expr,)*
    ) => {
        #[derive(Clone, Copy)]
        pub struct $name($register);

        impl BitXor for $name {
            type Output = Self;

            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $xor(self.0, other.0) })
            }
        }

        impl Vector for $name {
            const WORDS: usize = size_of::<$register>() / 4;

            #[inline(always)]
            unsafe fn load(from: &[u32]) -> Self {
                // SAFETY: the caller's contract, and the slice is long enough.
                Self(unsafe { $load(from[..Self::WORDS].as_ptr().cast()) })
            }

            #[inline(always)]
            unsafe fn splat(word: u32) -> Self {
                // SAFETY: the caller's contract.
                Self(unsafe { $splat(word as i32) })
            }

            #[inline(always)]
            fn store(self, to: &mut [u32]) {
                // SAFETY: see the module's comment, and the slice is long enough.
                unsafe { $store(to[..Self::WORDS].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn look_up(self, $table: &[u32; 16]) -> Self {
                let $index = self.0;
                // SAFETY: see the module's comment.
                Self(unsafe { $look_up })
            }

            $(#[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                let ($first, $($other,)?) = (self.0, $($other.0,)?);
                // SAFETY: see the module's comment.
                Self(unsafe { $body })
            })*
        }
    };
}

const SWAPPED: i32 = 0b10_11_00_01;
pub const EVENS: i32 = 0b10_00_10_00;
pub const ODDS: i32 = 0b11_01_11_01;

vector! {
    Avx2(__m256i): _mm256_loadu_si256, _mm256_storeu_si256, _mm256_set1_epi32, _mm256_xor_si256;
    look_up: |index, table| {
        let has_eight = _mm256_srai_epi32::<31>(_mm256_slli_epi32::<28>(index));
        let eighth = _mm256_and_si256(has_eight, Self::splat(table[8]).0);
        _mm256_xor_si256(_mm256_permutevar8x32_epi32(Self::load(table).0, index), eighth)
    },
    add: |a, b| _mm256_add_epi32(a, b),
    and: |a, b| _mm256_and_si256(a, b),
    shift_left: |a, bits| _mm256_sllv_epi32(a, bits),
    shift_right: |a, bits| _mm256_srlv_epi32(a, bits),
    multiply_evens: |a, b| _mm256_mul_epu32(a, b),
    swap_pairs: |a| _mm256_shuffle_epi32::<SWAPPED>(a),
    evens: |a, b| _mm256_castps_si256(
        _mm256_shuffle_ps::<EVENS>(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b))
    ),
    odds: |a, b| _mm256_castps_si256(
        _mm256_shuffle_ps::<ODDS>(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b))
    ),
}

vector! {
    Avx512(__m512i): _mm512_loadu_si512, _mm512_storeu_si512, _mm512_set1_epi32, _mm512_xor_si512;
    look_up: |index, table| _mm512_permutexvar_epi32(index, Self::load(table).0),
    add: |a, b| _mm512_add_epi32(a, b),
    and: |a, b| _mm512_and_si512(a, b),
    shift_left: |a, bits| _mm512_sllv_epi32(a, bits),
    shift_right: |a, bits| _mm512_srlv_epi32(a, bits),
    multiply_evens: |a, b| _mm512_mul_epu32(a, b),
    swap_pairs: |a| _mm512_shuffle_epi32::<SWAPPED>(a),
    evens: |a, b| _mm512_castps_si512(
        _mm512_shuffle_ps::<EVENS>(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b))
    ),
    odds: |a, b| _mm512_castps_si512(
        _mm512_shuffle_ps::<ODDS>(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b))
    ),
}
