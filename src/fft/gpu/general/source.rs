//! The general kernel's text, which depends only on the precision and on the GPU's limits.

use std::sync::LazyLock;

use itertools::Itertools;

use super::phase::{declarations, layout_checks};
use crate::device::{KernelSource, Limits};
use crate::fft::gpu::factors::max_prime_radix;
use crate::fft::gpu::source::TEMPLATES;
use crate::fft::problem::Precision;

const ENTRY: &str = "anyroc_general_fft";

/// Every power of a prime that divides a radix, and the smallest primes. The others share a loop.
pub const UNROLLED_FACTORS: [usize; 11] = [2, 3, 4, 5, 7, 8, 9, 16, 25, 27, 32];

static COMMON: LazyLock<String> = LazyLock::new(|| {
    [
        "#define GENERAL\n",
        TEMPLATES,
        &declarations(),
        include_str!("../../../../kernels/fft/general/phase.hip"),
        &layout_checks(),
        include_str!("../../../../kernels/fft/general/places.hip"),
        include_str!("../../../../kernels/fft/general/factor.hip"),
        include_str!("../../../../kernels/fft/general/pass.hip"),
    ]
    .concat()
});

/// As many as have registers for the largest butterfly. One block has all the shared memory.
pub fn threads(precision: Precision) -> usize {
    if precision == Precision::Double { 256 } else { 384 }
}

pub fn kernel_source(precision: Precision, limits: &Limits) -> KernelSource {
    let (real, threads) = (precision.computed_in().hip_type(), threads(precision));
    let max_prime = max_prime_radix(precision, limits);
    // A butterfly that is larger than the largest prime's has no registers either.
    let unrolled = UNROLLED_FACTORS.into_iter().filter(|&len| len <= max_prime).collect_vec();
    let [odd, even] = [1, 0].map(|parity| {
        let instance = |len| format!("template void unrolled_factor<{len}>(Walk<{real}>, int);");
        unrolled.iter().filter(|&len| len % 2 == parity).map(instance).join("\n")
    });
    let (stored, unrolled) = (precision.hip_type(), unrolled.iter().join(", "));
    let text = format!(
        "#define STORED {stored}
{}
#if PART == 1
{odd}
#elif PART == 2
{even}
template void looped_factor(Walk<{real}>, int, int, const Complex<{real}>*);
#else
extern \"C\" __global__ void LAUNCH_BOUNDS({threads}, 1) {ENTRY}(const GeneralArguments arguments) {{
    HIP_DYNAMIC_SHARED(Complex<{real}>, shared)
    run_any_pass<{threads}, Factor<{unrolled}>>(arguments, shared);
}}
#endif
",
        *COMMON
    );
    let shared_bytes = limits.block_shared_bytes;
    KernelSource {
        shared_bytes,
        contracts: false,
        parts: 3,
        ..KernelSource::new(ENTRY, text, threads)
    }
}
