//! Many steps of a small recurrence at once: a power of its one-step matrix.

use std::array;
use std::iter::zip;

use super::recurrence::State;

#[derive(Clone, Debug)]
pub enum Jump {
    /// Over GF(2). Bit `b` of word `w` contributes `images[32 * w + b]`. The last word of a state
    /// takes no part, and grows by `weyl`.
    Binary { images: Vec<State>, weyl: u32 },
    /// Two components of three words, each with its own modulus. Word `w` contributes its multiple
    /// of `images[w]`, which is zero in the other component.
    Modular { images: [State; 6], moduli: [u32; 2] },
}

impl Jump {
    /// One step of a recurrence that is linear in the bits of its first `words` words.
    pub fn binary(step: fn(State) -> (State, u32), words: usize) -> Self {
        let weyl = step([0; 6]).0[5];
        let image = |bit: usize| {
            let (mut image, _) = step(unit(bit / 32, 1 << (bit % 32)));
            image[5] = 0;
            image
        };
        Self::Binary { images: (0..32 * words).map(image).collect(), weyl }
    }

    pub fn modular(step: fn(State) -> (State, u32), moduli: [u32; 2]) -> Self {
        Self::Modular { images: array::from_fn(|word| step(unit(word, 1)).0), moduli }
    }

    pub fn apply(&self, state: State) -> State {
        match self {
            Self::Binary { images, weyl } => {
                let mut sum = binary_product(images, state);
                sum[5] = state[5].wrapping_add(*weyl);
                sum
            }
            Self::Modular { images, moduli } => array::from_fn(|to| {
                let (modulus, first) = (u64::from(moduli[to / 3]), to / 3 * 3);
                let term = |from: usize| u64::from(images[from][to]) * u64::from(state[from]);
                ((first..first + 3).map(|from| term(from) % modulus).sum::<u64>() % modulus) as u32
            }),
        }
    }

    /// Twice as far.
    pub fn doubled(&self) -> Self {
        match self {
            Self::Binary { images, weyl } => Self::Binary {
                images: images.iter().map(|&image| binary_product(images, image)).collect(),
                weyl: weyl.wrapping_mul(2),
            },
            Self::Modular { images, moduli } => {
                Self::Modular { images: images.map(|image| self.apply(image)), moduli: *moduli }
            }
        }
    }
}

fn unit(word: usize, value: u32) -> State {
    array::from_fn(|index| if index == word { value } else { 0 })
}

fn binary_product(images: &[State], state: State) -> State {
    let mut sum = [0; 6];
    for (mut bits, images) in zip(state, images.as_chunks::<32>().0) {
        while bits != 0 {
            zip(&mut sum, images[bits.trailing_zeros() as usize]).for_each(|(to, by)| *to ^= by);
            bits &= bits - 1;
        }
    }
    sum
}
