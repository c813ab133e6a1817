//! Philox with a block's words in the even places of four vectors, where products need no packing.

use anyroc_simd::{Simd, is_intel};

use super::words::{Avx2, Avx512, Vector};
use crate::rand::cpu::destination::Destination;
use crate::rand::engines::counter::{PHILOX_FACTORS, PHILOX_ROUNDS, philox_key};

/// Writes the blocks from number `first` on, or returns `false` if they do not suit it.
pub fn encrypt(simd: Simd, key: [u64; 4], first: u64, words: &mut [u32], to: Destination) -> bool {
    // The counter's high word stays as it is, which saves most of a round.
    if words.len() / 4 > (!first as u32) as usize {
        return false;
    }
    // SAFETY: each body runs only with its own instruction set.
    unsafe {
        simd.choose(
            words,
            |_| false,
            #[inline(always)]
            |words| encrypt_with::<Avx2, 4, false>(key, first, words, to),
            #[inline(always)]
            |words| match is_intel() {
                // Its cores have two ports for 512-bit arithmetic, and gain if loads do half of the
                // shuffles. AMD's have more, and lose.
                true => encrypt_with::<Avx512, 8, true>(key, first, words, to),
                false => encrypt_with::<Avx512, 8, false>(key, first, words, to),
            },
        )
    }
}

/// `WAYS` sets of vectors take turns, to hide the latency of a round.
///
/// # Safety
/// The processor has `V`'s instructions.
#[inline(always)]
unsafe fn encrypt_with<V: Vector, const WAYS: usize, const SPARES_PORTS: bool>(
    key: [u64; 4],
    first: u64,
    words: &mut [u32],
    to: Destination,
) -> bool {
    let (lanes, mut done) = (V::WORDS / 2, 0);
    // Each quad's first pair ends in one vector of output, and its second in the next.
    let order: [u32; 16] = std::array::from_fn(|i| (i / 4 + i / 2 % 2 * lanes / 2) as u32);
    // SAFETY: the caller's contract.
    unsafe {
        let (zero, high) = (V::splat(0), V::splat((first >> 32) as u32));
        let mut low = V::load(&order).add(V::splat(first as u32));
        let factors = [V::splat(PHILOX_FACTORS[0]), V::splat(PHILOX_FACTORS[1])];
        let mut keys = [[zero; 2]; PHILOX_ROUNDS as usize];
        for (round, keys) in (0..).zip(&mut keys) {
            let [key0, key1] = philox_key(key, round);
            *keys = [V::splat(key0), V::splat(key1)];
        }
        for words in words.chunks_exact_mut(WAYS * 4 * lanes) {
            to.after(4 * done).prefetch(4 * WAYS * lanes);
            let mut sets = [[zero; 4]; WAYS];
            for set in &mut sets {
                *set = [low, high, zero, zero];
                low = low.add(V::splat(lanes as u32));
            }
            // Spelled out, or the compiler would keep a loop and not see the first rounds' constants.
            two_rounds::<V, SPARES_PORTS>(&mut sets, factors, &keys[0..]);
            two_rounds::<V, SPARES_PORTS>(&mut sets, factors, &keys[2..]);
            two_rounds::<V, SPARES_PORTS>(&mut sets, factors, &keys[4..]);
            two_rounds::<V, SPARES_PORTS>(&mut sets, factors, &keys[6..]);
            two_rounds::<V, SPARES_PORTS>(&mut sets, factors, &keys[8..]);
            for ([a, b, c, d], words) in sets.into_iter().zip(words.chunks_exact_mut(4 * lanes)) {
                let (front, back) = (a.evens(b), c.evens(d));
                front.evens(back).store(words);
                front.odds(back).store(&mut words[V::WORDS..]);
            }
            done += WAYS * lanes;
        }
    }
    words.len() == 4 * done
}

#[inline(always)]
fn two_rounds<V: Vector, const SPARES_PORTS: bool>(
    sets: &mut [[V; 4]],
    factors: [V; 2],
    keys: &[[V; 2]],
) {
    for &[key0, key1] in &keys[..2] {
        for set in &mut *sets {
            let [a, b, c, d] = *set;
            let (left, right) = (a.multiply_evens(factors[0]), c.multiply_evens(factors[1]));
            let left_high = if SPARES_PORTS { left.lower_odds() } else { left.swap_pairs() };
            *set = [right.swap_pairs() ^ (b ^ key0), right, left_high ^ (d ^ key1), left];
        }
    }
}

#[cfg(test)]
mod tests {
    use anyroc_simd::InstructionSet;

    use super::*;

    /// The other tests see only the way that suits this processor.
    #[test]
    fn sparing_ports_changes_no_word() {
        fn words<V: Vector, const SPARES_PORTS: bool>() -> [u32; 512] {
            let (mut words, to) = ([0; _], Destination { start: std::ptr::null(), word_bytes: 4 });
            // SAFETY: `choose` calls it only with its instruction set.
            assert!(unsafe { encrypt_with::<V, 8, SPARES_PORTS>([1, 2, 3, 4], 5, &mut words, to) });
            words
        }
        Simd::at_most(InstructionSet::Avx512).choose(
            (),
            |()| eprintln!("skipped: it needs AVX2"),
            |()| assert_eq!(words::<Avx2, true>(), words::<Avx2, false>()),
            |()| assert_eq!(words::<Avx512, true>(), words::<Avx512, false>()),
        );
    }
}
