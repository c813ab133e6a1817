//! Sobol's direction vectors, from Joe and Kuo's initial numbers, and rocRAND's scrambling of them.

use super::twister;

pub const MAX_DIMENSIONS: usize = 20_000;

/// Described in `data/README.md`.
static PACKED: &[u8] = include_bytes!("data/sobol.bin");

/// One of the four tables. Its words are `bits` wide, and each dimension has `bits` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions {
    pub bits: usize,
    pub scrambled: bool,
}

impl Directions {
    /// The start of the table. Point `n` is the XOR of the vectors at the set bits of `n ^ n >> 1`.
    pub fn vectors(self, dimensions: usize) -> impl Iterator<Item = u64> {
        let Self { bits, scrambled } = self;
        // All of rocRAND's scrambling of a table is to add its length to each word.
        let added = if scrambled { (MAX_DIMENSIONS * bits) as u64 } else { 0 };
        let narrow = move |vector: u64| {
            (vector >> (64 - bits)).wrapping_add(added) & u64::MAX >> (64 - bits)
        };
        let dimensions = all_dimensions().take(dimensions);
        dimensions.flat_map(move |vectors| vectors.into_iter().take(bits).map(narrow))
    }

    /// What a generator XORs each dimension's points with. rocRAND means to use the scramble
    /// constants, but reads the start of the table.
    pub fn masks(self, dimensions: usize) -> impl Iterator<Item = u64> {
        let start = self.vectors(if self.scrambled { MAX_DIMENSIONS } else { 0 });
        start.chain(std::iter::repeat(0)).take(dimensions)
    }
}

fn all_dimensions() -> impl Iterator<Item = [u64; 64]> {
    let mut position = 0;
    let mut take = move |bits: usize| {
        let rest = &PACKED[position / 8..];
        let window = rest.iter().take(4).rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let field = window >> (position % 8) & ((1 << bits) - 1);
        position += bits;
        field
    };
    let van_der_corput = std::array::from_fn(|k| 1 << (63 - k));
    let others = (1..MAX_DIMENSIONS).map(move |_| {
        let degree = take(5) as usize;
        let inner_terms = take(degree - 1);
        let mut vectors = [0; 64];
        for (k, vector) in vectors[..degree].iter_mut().enumerate() {
            *vector = (take(k) << 1 | 1) << (63 - k);
        }
        for k in degree..64 {
            let term = |back: usize| vectors[k - back] * (inner_terms >> (degree - 1 - back) & 1);
            let oldest = vectors[k - degree];
            vectors[k] = (1..degree).fold(oldest ^ oldest >> degree, |sum, back| sum ^ term(back));
        }
        vectors
    });
    [van_der_corput].into_iter().chain(others)
}

/// For the device API: the first outputs of MT19937 with its default seed, high word first.
pub fn scramble_constants(bits: usize) -> Vec<u64> {
    let mut state = twister::seed(5489);
    let blocks = std::iter::repeat_with(|| {
        twister::refill(&mut state);
        state.map(twister::temper)
    });
    let words: Vec<u32> = blocks.flatten().take(MAX_DIMENSIONS * bits / 32).collect();
    let join = |words: &[u32]| words.iter().fold(0, |sum, &word| sum << 32 | u64::from(word));
    words.chunks(bits / 32).map(join).collect()
}
