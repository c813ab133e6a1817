//! MT19937: the recurrence, and how rocRAND deals the words of 8192 engines out.
//!
//! A block of words is dealt to 8 lanes of 78 slots. The group at place `p` belongs to engine
//! `(p mod 65536) div 8` and lane `p mod 8`, and takes the slots from `words * (p div 65536)` on.

use std::iter::successors;
use std::sync::LazyLock;

use super::polynomial::{Modulus, Polynomial};

pub const ENGINES: usize = 8192;
pub const STATE_WORDS: usize = 624;
pub const LANES: usize = 8;
pub const SLOTS: usize = STATE_WORDS / LANES;
/// The places that use the same slots.
pub const ROW: usize = ENGINES * LANES;
/// The recurrence reads words 0, 1 and this one.
pub const MIDDLE: usize = 397;
const TWIST: u32 = 0x9908_b0df;

pub type State = [u32; STATE_WORDS];

/// How many groups of `words` words lie between two refills.
pub fn places(words: usize) -> usize {
    SLOTS / words * ROW
}

/// Where groups of `words` words go on, after groups of `earlier_words` have reached `place`.
pub fn resume(place: usize, earlier_words: usize, words: usize) -> usize {
    if words == earlier_words {
        return place;
    }
    let unused = (place.div_ceil(ROW) * earlier_words).div_ceil(words) * ROW;
    if unused < places(words) { unused } else { 0 }
}

/// Which word of a block a slot holds.
pub const fn dealt_word(slot: usize, lane: usize) -> usize {
    const FIRST: [usize; LANES] = [0, 113, 170, 283, 340, 397, 510, 567];
    const RUNS: [usize; 11] = [1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568];
    if slot == 0 { FIRST[lane] } else { RUNS[(slot - 1) / 7] + 7 * lane + (slot - 1) % 7 }
}

/// Knuth's seeding step.
pub fn spread(previous: u32, index: usize) -> u32 {
    (previous ^ previous >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32)
}

/// The state of engine 0. Like every engine's, it is refilled before use.
pub fn seed(seed: u32) -> State {
    let mut state = [seed; STATE_WORDS];
    for index in 1..STATE_WORDS {
        state[index] = spread(state[index - 1], index);
    }
    state
}

#[inline(always)]
pub fn next_word(oldest: u32, second: u32, middle: u32) -> u32 {
    let joined = oldest & 1 << 31 | second & !(1 << 31);
    middle ^ joined >> 1 ^ TWIST & (joined & 1).wrapping_neg()
}

/// Replaces a block by the next.
#[inline(always)]
pub fn refill(state: &mut State) {
    const WRAP: usize = STATE_WORDS - MIDDLE;
    const LAST: usize = STATE_WORDS - 1;
    for i in 0..WRAP {
        state[i] = next_word(state[i], state[i + 1], state[i + MIDDLE]);
    }
    for i in WRAP..LAST {
        state[i] = next_word(state[i], state[i + 1], state[i - WRAP]);
    }
    state[LAST] = next_word(state[LAST], state[0], state[MIDDLE - 1]);
}

#[inline(always)]
pub fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c_5680;
    word ^= word << 15 & 0xefc6_0000;
    word ^ word >> 18
}

/// The characteristic polynomial, in the closed form that Matsumoto and Nishimura give.
pub fn characteristic() -> Modulus {
    let times = |terms: Vec<usize>, high: usize, low: usize, constant: u32| {
        let mut product: Vec<_> = terms.iter().flat_map(|term| [term + high, term + low]).collect();
        product.extend((constant & 1 == 1).then_some(0));
        product.sort_unstable();
        let equal_terms = product.chunk_by(|a, b| a == b);
        equal_terms.filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
    };
    let inner =
        (0..31).fold(vec![0], |sum, bit| times(sum, STATE_WORDS - 1, MIDDLE - 1, TWIST >> bit));
    Modulus::new(times(inner, STATE_WORDS, MIDDLE, TWIST >> 31))
}

/// Entry `k` leads from engine `e` to engine `e + 2^k`, which is `2^(1000 + k)` words on: word `j` of
/// the later state is the XOR of words `i + j` of the earlier one's sequence over the set bits `i`.
pub fn jumps() -> &'static [Polynomial] {
    static JUMPS: LazyLock<Vec<Polynomial>> = LazyLock::new(|| {
        let modulus = characteristic();
        let squares = successors(Some(Polynomial::x()), |power| Some(modulus.square(power)));
        squares.skip(1000).take(ENGINES.ilog2() as usize).collect()
    });
    &JUMPS
}
