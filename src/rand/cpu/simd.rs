//! Running a loop with the widest vectors that the processor has and the user allows.

use anyroc_butterflies::InstructionSet;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

impl Simd {
    pub fn at_most(cap: InstructionSet) -> Self {
        Self(cap.min(widest()))
    }

    pub fn set(self) -> InstructionSet {
        self.0
    }

    /// Runs `body` compiled for this set, which reaches only as far as `#[inline(always)]` does.
    /// Rust neither fuses nor reorders arithmetic by itself, so every set gives the same results.
    #[inline(always)]
    pub fn run<T>(self, body: impl FnOnce() -> T) -> T {
        self.choose(
            body,
            #[inline(always)]
            |body| body(),
            #[inline(always)]
            |body| body(),
            #[inline(always)]
            |body| body(),
        )
    }

    /// Hands `arguments` to this set's own body, which is compiled for it as in `run`.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn choose<A, T>(
        self,
        arguments: A,
        baseline: impl FnOnce(A) -> T,
        avx2: impl FnOnce(A) -> T,
        avx512: impl FnOnce(A) -> T,
    ) -> T {
        match self.0 {
            // SAFETY: `widest` has found these features.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { with_avx512(arguments, avx512) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { with_avx2(arguments, avx2) },
            _ => baseline(arguments),
        }
    }
}

fn widest() -> InstructionSet {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("fma") {
            let has_avx512 = has!("avx512dq") && has!("avx512vl") && has!("avx512bw");
            return if has_avx512 { InstructionSet::Avx512 } else { InstructionSet::Avx2 };
        }
    }
    InstructionSet::Baseline
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn with_avx2<A, T>(arguments: A, body: impl FnOnce(A) -> T) -> T {
    body(arguments)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512dq,avx512vl,avx512bw")]
fn with_avx512<A, T>(arguments: A, body: impl FnOnce(A) -> T) -> T {
    body(arguments)
}

/// Starts on a cache line, so that no vector of it straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);
