//! Vectors of 32-bit words. A *pair* is an even word and the odd one after it, and a *quad* is two.
//!
//! Values are made only by unsafe functions, whose callers vouch for the instruction set. That is
//! why the other operations can be safe.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::MaybeUninit;
use std::ops::BitXor;

pub trait Vector: Copy + BitXor<Output = Self> {
    const WORDS: usize;

    /// # Safety
    /// The processor has this vector's instructions, here and in `splat`.
    unsafe fn load(from: &[u32]) -> Self;
    unsafe fn splat(word: u32) -> Self;
    fn store(self, to: &mut [u32]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right(self, bits: Self) -> Self;
    /// Each pair becomes the whole product of the even words.
    fn multiply_evens(self, other: Self) -> Self;
    fn swap_pairs(self) -> Self;
    /// Each pair's odd word, in its even place. With AVX-512 it goes by memory, and needs no shuffle.
    fn lower_odds(self) -> Self;
    /// Each quad becomes its even words and then `other`'s.
    fn evens(self, other: Self) -> Self;
    fn odds(self, other: Self) -> Self;
    /// It puts the words that `evens` or `odds` took back in their order.
    fn even_pairs_first(self) -> Self;
    /// Each quad becomes its first pair, with `other`'s after each word.
    fn zip_front(self, other: Self) -> Self;
    fn zip_back(self, other: Self) -> Self;
    /// The entries that each word's low four bits select. `table[a ^ b]` is `table[a] ^ table[b]`.
    fn look_up(self, table: &[u32; 16]) -> Self;
    /// # Safety
    /// Each word is an index into the table.
    unsafe fn gather(self, table: &[u32]) -> Self;
}

macro_rules! vector {
    (
        $name:ident($register:ty): $load:ident, $store:ident, $splat:ident, $xor:ident;
        look_up: |$index:ident, $table:ident| $look_up:expr,
        gather: |$indices:ident, $entries:ident| $gather:expr,
        $($method:ident: |$first:ident $(, $other:ident)*| $body:expr,)*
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

            #[inline(always)]
            unsafe fn gather(self, $entries: &[u32]) -> Self {
                let $indices = self.0;
                // SAFETY: see the module's comment, and the caller's contract.
                Self(unsafe { $gather })
            }

            $(#[inline(always)]
            fn $method(self $(, $other: Self)*) -> Self {
                let ($first, $($other,)*) = (self.0, $($other.0,)*);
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
        let (ones, fours) = ([table[0], table[1], table[2], table[3]], [0, table[4], table[8], table[12]]);
        let low = _mm256_permutevar_ps(bytemuck::cast([ones; 2]), index);
        let high = _mm256_permutevar_ps(bytemuck::cast([fours; 2]), _mm256_srli_epi32::<2>(index));
        _mm256_castps_si256(_mm256_xor_ps(low, high))
    },
    gather: |index, table| _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), index),
    add: |a, b| _mm256_add_epi32(a, b),
    sub: |a, b| _mm256_sub_epi32(a, b),
    min: |a, b| _mm256_min_epu32(a, b),
    if_below: |a, limit, then, otherwise| {
        _mm256_blendv_epi8(then, otherwise, _mm256_cmpeq_epi32(_mm256_min_epu32(a, limit), limit))
    },
    even_pairs_first: |a| _mm256_permute4x64_epi64::<0b11_01_10_00>(a),
    zip_front: |a, b| _mm256_unpacklo_epi32(a, b),
    zip_back: |a, b| _mm256_unpackhi_epi32(a, b),
    and: |a, b| _mm256_and_si256(a, b),
    shift_left: |a, bits| _mm256_sllv_epi32(a, bits),
    shift_right: |a, bits| _mm256_srlv_epi32(a, bits),
    multiply_evens: |a, b| _mm256_mul_epu32(a, b),
    swap_pairs: |a| _mm256_shuffle_epi32::<SWAPPED>(a),
    lower_odds: |a| _mm256_shuffle_epi32::<SWAPPED>(a),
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
    gather: |index, table| _mm512_i32gather_epi32::<4>(index, table.as_ptr().cast()),
    add: |a, b| _mm512_add_epi32(a, b),
    sub: |a, b| _mm512_sub_epi32(a, b),
    min: |a, b| _mm512_min_epu32(a, b),
    if_below: |a, limit, then, otherwise| {
        _mm512_mask_blend_epi32(_mm512_cmplt_epu32_mask(a, limit), otherwise, then)
    },
    even_pairs_first: |a| _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), a),
    zip_front: |a, b| _mm512_unpacklo_epi32(a, b),
    zip_back: |a, b| _mm512_unpackhi_epi32(a, b),
    and: |a, b| _mm512_and_si512(a, b),
    shift_left: |a, bits| _mm512_sllv_epi32(a, bits),
    shift_right: |a, bits| _mm512_srlv_epi32(a, bits),
    multiply_evens: |a, b| _mm512_mul_epu32(a, b),
    swap_pairs: |a| _mm512_shuffle_epi32::<SWAPPED>(a),
    lower_odds: |a| double_odds_by_memory(a),
    evens: |a, b| _mm512_castps_si512(
        _mm512_shuffle_ps::<EVENS>(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b))
    ),
    odds: |a, b| _mm512_castps_si512(
        _mm512_shuffle_ps::<ODDS>(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b))
    ),
}

/// In assembly, since the compiler would turn it back into a shuffle.
#[inline]
#[target_feature(enable = "avx512f")]
fn double_odds_by_memory(mut words: __m512i) -> __m512i {
    let mut place = MaybeUninit::<__m512i>::uninit();
    // SAFETY: the place is ours, and aligned.
    unsafe {
        asm!(
            "vmovaps [{place}], {words}",
            "vmovshdup {words}, [{place}]",
            place = in(reg) place.as_mut_ptr(),
            words = inout(zmm_reg) words,
            options(nostack, preserves_flags),
        );
    }
    words
}
