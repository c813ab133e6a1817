//! Vectors of floats and doubles. Their operations are safe only because `map::apply`, which alone
//! uses these types, does so under `Simd::choose` with their instruction set.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::turn;
use super::words::{EVENS, ODDS};
use crate::rand::cpu::lanes::{Lanes, operations};

/// Lets an expression take each operand as the kind of register that it needs.
macro_rules! on_registers {
    ($body:expr; $($operand:ident)*) => {
        // SAFETY: see the module's comment. All of these types are as large as each other.
        unsafe {
            $(let $operand = transmute::<Self, _>($operand);)*
            transmute::<_, Self>($body)
        }
    };
}

macro_rules! reals {
    (
        $name:ident($register:ty): $real:ty, $splat:ident, $turn:ident;
        signs: |$signed:ident| $signs:expr;
        unzip: $evens:expr, $odds:expr;
        zip: $low:ident, $high:ident;
        $($operations:tt)*
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $name($register);

        #[allow(clippy::missing_transmute_annotations)]
        impl Lanes for $name {
            type Real = $real;
            const COUNT: usize = size_of::<Self>() / size_of::<$real>();
            const IS_FUSED: bool = size_of::<Self>() > size_of::<__m128>();

            #[inline(always)]
            fn splat(value: $real) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $splat(value) })
            }

            #[inline(always)]
            fn load(from: &[$real]) -> Self {
                // SAFETY: the slice is long enough.
                unsafe { from[..Self::COUNT].as_ptr().cast::<Self>().read_unaligned() }
            }

            #[inline(always)]
            fn store(self, to: &mut [$real]) {
                // SAFETY: the slice is long enough.
                unsafe { to[..Self::COUNT].as_mut_ptr().cast::<Self>().write_unaligned(self) }
            }

            #[inline(always)]
            fn any_sign(self) -> bool {
                let $signed = self.0;
                // SAFETY: see the module's comment.
                unsafe { $signs != 0 }
            }

            #[inline(always)]
            fn take_turn(self) {
                // SAFETY: see the module's comment.
                unsafe { turn::$turn(transmute(self)) }
            }

            operations! { on_registers; $($operations)* }

            #[inline(always)]
            fn unzip(self, other: Self) -> (Self, Self) {
                // SAFETY: see the module's comment.
                unsafe { (Self($evens(self.0, other.0)), Self($odds(self.0, other.0))) }
            }

            #[inline(always)]
            fn zip(self, odd: Self) -> (Self, Self) {
                // SAFETY: see the module's comment.
                unsafe { (Self($low(self.0, odd.0)), Self($high(self.0, odd.0))) }
            }
        }
    };
}

reals! {
    F32x4(__m128): f32, _mm_set1_ps, xmm;
    signs: |a| _mm_movemask_ps(a);
    unzip: _mm_shuffle_ps::<EVENS>, _mm_shuffle_ps::<ODDS>;
    zip: _mm_unpacklo_ps, _mm_unpackhi_ps;
    add: |a, b| _mm_add_ps(a, b),
    sub: |a, b| _mm_sub_ps(a, b),
    mul: |a, b| _mm_mul_ps(a, b),
    div: |a, b| _mm_div_ps(a, b),
    sqrt: |a| _mm_sqrt_ps(a),
    min: |a, b| _mm_min_ps(a, b),
    max: |a, b| _mm_max_ps(a, b),
    mul_add: |a, b, c| _mm_add_ps(_mm_mul_ps(a, b), c),
    if_positive: |a, test| _mm_and_ps(a, _mm_cmpgt_ps(test, _mm_setzero_ps())),
    and_bits: |a, b| _mm_and_ps(a, b),
    xor_bits: |a, b| _mm_xor_ps(a, b),
    add_bits: |a, b| _mm_add_epi32(a, b),
    exponent_bits: |a| _mm_srli_epi32::<23>(a),
    power_bits: |a| _mm_slli_epi32::<23>(a),
    parity_bit: |a| _mm_slli_epi32::<31>(a),
}

reals! {
    F64x2(__m128d): f64, _mm_set1_pd, xmm;
    signs: |a| _mm_movemask_pd(a);
    unzip: _mm_unpacklo_pd, _mm_unpackhi_pd;
    zip: _mm_unpacklo_pd, _mm_unpackhi_pd;
    add: |a, b| _mm_add_pd(a, b),
    sub: |a, b| _mm_sub_pd(a, b),
    mul: |a, b| _mm_mul_pd(a, b),
    div: |a, b| _mm_div_pd(a, b),
    sqrt: |a| _mm_sqrt_pd(a),
    min: |a, b| _mm_min_pd(a, b),
    max: |a, b| _mm_max_pd(a, b),
    mul_add: |a, b, c| _mm_add_pd(_mm_mul_pd(a, b), c),
    if_positive: |a, test| _mm_and_pd(a, _mm_cmpgt_pd(test, _mm_setzero_pd())),
    and_bits: |a, b| _mm_and_pd(a, b),
    xor_bits: |a, b| _mm_xor_pd(a, b),
    add_bits: |a, b| _mm_add_epi64(a, b),
    exponent_bits: |a| _mm_srli_epi64::<52>(a),
    power_bits: |a| _mm_slli_epi64::<52>(a),
    parity_bit: |a| _mm_slli_epi64::<63>(a),
}

reals! {
    F32x8(__m256): f32, _mm256_set1_ps, ymm;
    signs: |a| _mm256_movemask_ps(a);
    unzip: _mm256_shuffle_ps::<EVENS>, _mm256_shuffle_ps::<ODDS>;
    zip: _mm256_unpacklo_ps, _mm256_unpackhi_ps;
    add: |a, b| _mm256_add_ps(a, b),
    sub: |a, b| _mm256_sub_ps(a, b),
    mul: |a, b| _mm256_mul_ps(a, b),
    div: |a, b| _mm256_div_ps(a, b),
    sqrt: |a| _mm256_sqrt_ps(a),
    min: |a, b| _mm256_min_ps(a, b),
    max: |a, b| _mm256_max_ps(a, b),
    mul_add: |a, b, c| _mm256_fmadd_ps(a, b, c),
    if_positive: |a, test| _mm256_and_ps(a, _mm256_cmp_ps::<_CMP_GT_OQ>(test, _mm256_setzero_ps())),
    and_bits: |a, b| _mm256_and_ps(a, b),
    xor_bits: |a, b| _mm256_xor_ps(a, b),
    add_bits: |a, b| _mm256_add_epi32(a, b),
    exponent_bits: |a| _mm256_srli_epi32::<23>(a),
    power_bits: |a| _mm256_slli_epi32::<23>(a),
    parity_bit: |a| _mm256_slli_epi32::<31>(a),
}

reals! {
    F64x4(__m256d): f64, _mm256_set1_pd, ymm;
    signs: |a| _mm256_movemask_pd(a);
    unzip: _mm256_unpacklo_pd, _mm256_unpackhi_pd;
    zip: _mm256_unpacklo_pd, _mm256_unpackhi_pd;
    add: |a, b| _mm256_add_pd(a, b),
    sub: |a, b| _mm256_sub_pd(a, b),
    mul: |a, b| _mm256_mul_pd(a, b),
    div: |a, b| _mm256_div_pd(a, b),
    sqrt: |a| _mm256_sqrt_pd(a),
    min: |a, b| _mm256_min_pd(a, b),
    max: |a, b| _mm256_max_pd(a, b),
    mul_add: |a, b, c| _mm256_fmadd_pd(a, b, c),
    if_positive: |a, test| _mm256_and_pd(a, _mm256_cmp_pd::<_CMP_GT_OQ>(test, _mm256_setzero_pd())),
    and_bits: |a, b| _mm256_and_pd(a, b),
    xor_bits: |a, b| _mm256_xor_pd(a, b),
    add_bits: |a, b| _mm256_add_epi64(a, b),
    exponent_bits: |a| _mm256_srli_epi64::<52>(a),
    power_bits: |a| _mm256_slli_epi64::<52>(a),
    parity_bit: |a| _mm256_slli_epi64::<63>(a),
}

reals! {
    F32x16(__m512): f32, _mm512_set1_ps, zmm;
    signs: |a| _mm512_movepi32_mask(_mm512_castps_si512(a));
    unzip: _mm512_shuffle_ps::<EVENS>, _mm512_shuffle_ps::<ODDS>;
    zip: _mm512_unpacklo_ps, _mm512_unpackhi_ps;
    add: |a, b| _mm512_add_ps(a, b),
    sub: |a, b| _mm512_sub_ps(a, b),
    mul: |a, b| _mm512_mul_ps(a, b),
    div: |a, b| _mm512_div_ps(a, b),
    sqrt: |a| _mm512_sqrt_ps(a),
    min: |a, b| _mm512_min_ps(a, b),
    max: |a, b| _mm512_max_ps(a, b),
    mul_add: |a, b, c| _mm512_fmadd_ps(a, b, c),
    if_positive: |a, test| {
        _mm512_maskz_mov_ps(_mm512_cmp_ps_mask::<_CMP_GT_OQ>(test, _mm512_setzero_ps()), a)
    },
    and_bits: |a, b| _mm512_and_ps(a, b),
    xor_bits: |a, b| _mm512_xor_ps(a, b),
    add_bits: |a, b| _mm512_add_epi32(a, b),
    exponent_bits: |a| _mm512_srli_epi32::<23>(a),
    power_bits: |a| _mm512_slli_epi32::<23>(a),
    parity_bit: |a| _mm512_slli_epi32::<31>(a),
}

reals! {
    F64x8(__m512d): f64, _mm512_set1_pd, zmm;
    signs: |a| _mm512_movepi64_mask(_mm512_castpd_si512(a));
    unzip: _mm512_unpacklo_pd, _mm512_unpackhi_pd;
    zip: _mm512_unpacklo_pd, _mm512_unpackhi_pd;
    add: |a, b| _mm512_add_pd(a, b),
    sub: |a, b| _mm512_sub_pd(a, b),
    mul: |a, b| _mm512_mul_pd(a, b),
    div: |a, b| _mm512_div_pd(a, b),
    sqrt: |a| _mm512_sqrt_pd(a),
    min: |a, b| _mm512_min_pd(a, b),
    max: |a, b| _mm512_max_pd(a, b),
    mul_add: |a, b, c| _mm512_fmadd_pd(a, b, c),
    if_positive: |a, test| {
        _mm512_maskz_mov_pd(_mm512_cmp_pd_mask::<_CMP_GT_OQ>(test, _mm512_setzero_pd()), a)
    },
    and_bits: |a, b| _mm512_and_pd(a, b),
    xor_bits: |a, b| _mm512_xor_pd(a, b),
    add_bits: |a, b| _mm512_add_epi64(a, b),
    exponent_bits: |a| _mm512_srli_epi64::<52>(a),
    power_bits: |a| _mm512_slli_epi64::<52>(a),
    parity_bit: |a| _mm512_slli_epi64::<63>(a),
}
