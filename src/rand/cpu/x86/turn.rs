//! Keeping vector operations in the order in which they are written.
//!
//! To save registers, the compiler would finish one chain of operations before it starts the next,
//! and the processor would wait for each link. Empty assembly that reads each result prevents that.

use std::arch::asm;
use std::arch::x86_64::*;

macro_rules! take_turn {
    ($($name:ident($register:ty): $class:ident, $feature:literal;)*) => {
        $(#[inline]
        #[target_feature(enable = $feature)]
        pub fn $name(value: $register) {
            // SAFETY: there is no instruction.
            unsafe { asm!("/* {} */", in($class) value, options(nomem, nostack, preserves_flags)) }
        })*
    };
}

take_turn! {
    xmm(__m128i): xmm_reg, "sse2";
    ymm(__m256i): ymm_reg, "avx";
    zmm(__m512i): zmm_reg, "avx512f";
}
