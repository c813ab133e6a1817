//! Which vector instructions the processor has, and running a loop with them.

use std::sync::LazyLock;

use bytemuck::Zeroable;

pub const CACHE_LINE: usize = 64;

/// Each is preferred to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    /// What every processor of the architecture has: SSE2 or NEON.
    Baseline,
    /// With FMA and F16C.
    Avx2,
    /// With DQ, VL and BW.
    Avx512,
}

impl InstructionSet {
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];

    /// This processor has it, and all before it.
    #[inline]
    pub fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("fma") && has!("f16c") {
                let has_avx512 = has!("avx512dq") && has!("avx512vl") && has!("avx512bw");
                return if has_avx512 { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Baseline
    }
}

/// A few loops are best written one way for Intel's cores and another for the rest.
#[inline]
pub fn is_intel() -> bool {
    static IS_INTEL: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(target_arch = "x86_64")]
        #[allow(unused_unsafe, reason = "later releases of Rust call it safe")]
        // SAFETY: every x86-64 processor has the instruction.
        return unsafe { std::arch::x86_64::__cpuid(0) }.ebx.to_le_bytes() == *b"Genu";
        #[cfg(not(target_arch = "x86_64"))]
        false
    });
    *IS_INTEL
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

impl Simd {
    #[inline]
    pub fn at_most(cap: InstructionSet) -> Self {
        Self(cap.min(InstructionSet::widest()))
    }

    pub fn has(self, set: InstructionSet) -> bool {
        set <= self.0
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn is_baseline(self) -> bool {
        self.0 == InstructionSet::Baseline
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

    /// With no wider vectors than AVX2's.
    #[inline]
    pub fn narrow(self) -> Self {
        Self(self.0.min(InstructionSet::Avx2))
    }

    /// As `run`, for a loop that wider vectors than AVX2's do not help.
    #[inline(always)]
    pub fn run_narrow<T>(self, body: impl FnOnce() -> T) -> T {
        self.narrow().choose(
            body,
            #[inline(always)]
            |body| body(),
            #[inline(always)]
            |body| body(),
            |_| unreachable!(),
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

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,f16c")]
fn with_avx2<A, T>(arguments: A, body: impl FnOnce(A) -> T) -> T {
    align_frame();
    body(arguments)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512dq,avx512vl,avx512bw")]
fn with_avx512<A, T>(arguments: A, body: impl FnOnce(A) -> T) -> T {
    align_frame();
    body(arguments)
}

/// Otherwise the compiler spills vectors across cache lines and pages, which can halve a loop's speed.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn align_frame() {
    std::hint::black_box(&mut Aligned(0u8));
}

/// Starts on a cache line, so that no vector of it straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

// SAFETY: it is a `T` and padding.
unsafe impl<T: Zeroable> Zeroable for Aligned<T> {}

#[inline(always)]
pub fn prefetch(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accesses nothing, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
