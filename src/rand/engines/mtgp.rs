//! MTGP32 with period 2¹¹²¹³ − 1: its parameter sets and seeding.

use super::fold_seed;
use super::twister::spread;

pub const ENGINES: usize = 512;
/// The words that an engine makes at a time.
pub const ROUND: usize = 256;
pub const STATE_WORDS: usize = 351;
pub const MASK: u32 = 0xfff8_0000;

/// Described in `data/README.md`.
static PACKED: &[u8; 33 * ENGINES] = include_bytes!("data/mtgp32.bin");

/// What differs between the sets. All shift by 13 and 4, and have one `MASK`.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub pick_up: usize,
    /// Entries 1, 2, 4 and 8 of a table in which `table[a ^ b] = table[a] ^ table[b]`.
    pub recursion: [u32; 4],
    pub tempering: [u32; 4],
}

impl Parameters {
    pub fn of(engine: usize) -> Self {
        let packed = &PACKED.as_chunks::<33>().0[engine];
        let words = packed[1..].as_chunks().0;
        let basis = |first| std::array::from_fn(|word| u32::from_le_bytes(words[first + word]));
        Self { pick_up: packed[0].into(), recursion: basis(0), tempering: basis(4) }
    }
}

/// The entry that the low four bits of `index` select.
#[inline(always)]
pub fn look_up(basis: [u32; 4], index: u32) -> u32 {
    (0..4).fold(0, |entry, bit| entry ^ basis[bit] & (index >> bit & 1).wrapping_neg())
}

pub fn seed(engine: usize, seed: u64) -> [u32; STATE_WORDS] {
    let [.., four, eight] = Parameters::of(engine).recursion;
    let hidden = four ^ eight << 16;
    let half = hidden.wrapping_add(hidden >> 16);
    let mut state = [u32::from_ne_bytes([half.wrapping_add(half >> 8) as u8; 4]); STATE_WORDS];
    state[0] = fold_seed(seed).wrapping_add(engine as u32 + 1);
    state[1] = hidden;
    for index in 1..STATE_WORDS {
        state[index] ^= spread(state[index - 1], index);
    }
    state
}
