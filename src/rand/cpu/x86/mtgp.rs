//! MTGP32's round, with its two tables in registers.

use super::words::{Avx2, Avx512, Vector};
use crate::rand::cpu::mtgp::Round;
use crate::rand::cpu::simd::Simd;
use crate::rand::engines::mtgp::{MASK, ROUND};

pub fn run(simd: Simd, round: &mut Round) {
    // SAFETY: each body runs only with its own instruction set.
    unsafe {
        simd.choose(
            round,
            Round::run_portably,
            #[inline(always)]
            |round| run_with::<Avx2>(round),
            #[inline(always)]
            |round| run_with::<Avx512>(round),
        )
    }
}

/// # Safety
/// The processor has `V`'s instructions.
#[inline(always)]
unsafe fn run_with<V: Vector>(round: &mut Round) {
    let Round { oldest, picked, recursion, tempering, .. } = *round;
    let (fresh, tempered) = (&mut *round.fresh, &mut *round.tempered);
    for t in (0..ROUND / V::WORDS).map(|index| index * V::WORDS) {
        // SAFETY: the caller's contract.
        unsafe {
            let joined = V::load(&oldest[t..]).and(V::splat(MASK)) ^ V::load(&oldest[t + 1..]);
            let pick = V::load(&picked[t + 1..]).shift_right(V::splat(4));
            let mixed = joined ^ joined.shift_left(V::splat(13)) ^ pick;
            let word = mixed ^ mixed.look_up(&recursion);
            word.store(&mut fresh[t..]);
            let before = V::load(&picked[t..]);
            let folded = before ^ before.shift_right(V::splat(16));
            let index = folded ^ folded.shift_right(V::splat(8));
            (word ^ index.look_up(&tempering)).store(&mut tempered[t..]);
        }
    }
}
