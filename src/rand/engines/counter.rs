//! The counter-based engines, whose blocks of words are a function of a counter and a key.
//!
//! Word `w` of a stream is word `w mod block_words` of the block whose counter is
//! `w div block_words`, with the counter's low word first.

use std::ops::BitXor;

use crate::rand::Engine;

/// Engines with 32-bit words keep the low half of each, and those with two ignore the last two.
pub fn key(engine: Engine, seed: u64) -> [u64; 4] {
    match engine {
        Engine::Threefry4x32 | Engine::Threefry4x64 => [seed, seed >> 16, seed >> 32, seed >> 48],
        _ => [seed, seed >> 32, 0, 0],
    }
}

pub trait Word: Copy + Ord + BitXor<Output = Self> + bytemuck::Pod {
    const PARITY: Self;
    const ROTATIONS_OF_2: [u32; 8];
    const ROTATIONS_OF_4: [[u32; 2]; 8];
    fn low_bits(value: u64) -> Self;
    fn add(self, other: Self) -> Self;
    fn rotate(self, bits: u32) -> Self;
}

macro_rules! word {
    ($word:ty, $parity:expr, $of_2:expr, $of_4:expr) => {
        impl Word for $word {
            const PARITY: Self = $parity;
            const ROTATIONS_OF_2: [u32; 8] = $of_2;
            const ROTATIONS_OF_4: [[u32; 2]; 8] = $of_4;
            #[inline(always)]
            fn low_bits(value: u64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn rotate(self, bits: u32) -> Self {
                self.rotate_left(bits)
            }
        }
    };
}

word!(
    u32,
    0x1bd1_1bda,
    [13, 15, 26, 6, 17, 29, 16, 24],
    [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]]
);
word!(
    u64,
    0x1bd1_1bda_a9fc_1a22,
    [16, 42, 12, 31, 16, 32, 24, 21],
    [[14, 16], [52, 57], [23, 40], [5, 37], [25, 33], [46, 12], [58, 22], [32, 32]]
);

pub const PHILOX_ROUNDS: u32 = 10;
pub const PHILOX_FACTORS: [u32; 2] = [0xd251_1f53, 0xcd9e_8d57];

#[inline(always)]
pub fn philox_key(key: [u64; 4], round: u32) -> [u32; 2] {
    let bumped = |word: u64, bump: u32| (word as u32).wrapping_add(bump.wrapping_mul(round));
    [bumped(key[0], 0x9e37_79b9), bumped(key[1], 0xbb67_ae85)]
}

#[inline(always)]
pub fn philox(block: &mut [u32; 4], key: [u64; 4]) {
    for round in 0..PHILOX_ROUNDS {
        let ([a, b, c, d], [key0, key1]) = (*block, philox_key(key, round));
        let left = u64::from(PHILOX_FACTORS[0]) * u64::from(a);
        let right = u64::from(PHILOX_FACTORS[1]) * u64::from(c);
        *block = [
            (right >> 32) as u32 ^ b ^ key0,
            right as u32,
            (left >> 32) as u32 ^ d ^ key1,
            left as u32,
        ];
    }
}

/// Twenty rounds on blocks of `N` words, 2 or 4. The blocks take turns, to hide a round's latency.
#[inline(always)]
pub fn threefry<W: Word, const N: usize>(blocks: &mut [[W; N]], key: [u64; 4]) {
    let mut schedule = [W::PARITY; 5];
    for word in 0..N {
        schedule[word] = W::low_bits(key[word]);
        schedule[N] = schedule[N] ^ schedule[word];
    }
    // Spelled out, since only straight code is vectorised across blocks.
    inject(blocks, &schedule, 0);
    four_rounds(blocks, &schedule, 0);
    four_rounds(blocks, &schedule, 1);
    four_rounds(blocks, &schedule, 2);
    four_rounds(blocks, &schedule, 3);
    four_rounds(blocks, &schedule, 4);
}

#[inline(always)]
fn four_rounds<W: Word, const N: usize>(blocks: &mut [[W; N]], schedule: &[W; 5], number: usize) {
    let first = number % 2 * 4;
    round(blocks, first);
    round(blocks, first + 1);
    round(blocks, first + 2);
    round(blocks, first + 3);
    inject(blocks, schedule, number + 1);
}

#[inline(always)]
fn round<W: Word, const N: usize>(blocks: &mut [[W; N]], number: usize) {
    for block in blocks {
        if N == 2 {
            mix(block, 0, 1, W::ROTATIONS_OF_2[number]);
        } else {
            // Random123 changes partners every round, rocRAND every second one.
            let (first, second) = if number % 4 < 2 { (1, 3) } else { (3, 1) };
            mix(block, 0, first, W::ROTATIONS_OF_4[number][0]);
            mix(block, 2, second, W::ROTATIONS_OF_4[number][1]);
        }
    }
}

#[inline(always)]
fn mix<W: Word>(block: &mut [W], sum: usize, partner: usize, bits: u32) {
    block[sum] = block[sum].add(block[partner]);
    block[partner] = block[partner].rotate(bits) ^ block[sum];
}

#[inline(always)]
fn inject<W: Word, const N: usize>(blocks: &mut [[W; N]], schedule: &[W; 5], number: usize) {
    for block in blocks {
        for word in 0..N {
            block[word] = block[word].add(schedule[(number + word) % (N + 1)]);
        }
        block[N - 1] = block[N - 1].add(W::low_bits(number as u64));
    }
}
