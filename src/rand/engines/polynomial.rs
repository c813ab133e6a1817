//! Polynomials over GF(2), modulo one that has few terms.

use std::iter::zip;

/// Bit `i` of the limbs, lowest limb first, is the coefficient of `x^i`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial(pub Vec<u64>);

impl Polynomial {
    pub fn x() -> Self {
        Self(vec![2])
    }
}

pub struct Modulus {
    degree: usize,
    lower_terms: Vec<usize>,
}

impl Modulus {
    /// `terms` are ascending exponents, of which the last two are at least 64 apart.
    pub fn new(mut terms: Vec<usize>) -> Self {
        Self { degree: terms.pop().unwrap_or(0), lower_terms: terms }
    }

    pub fn square(&self, Polynomial(limbs): &Polynomial) -> Polynomial {
        let spread = |half: u64| (0..32).fold(0, |sum, bit| sum | (half >> bit & 1) << (2 * bit));
        self.reduce(limbs.iter().flat_map(|&limb| [spread(limb), spread(limb >> 32)]).collect())
    }

    /// The remainder, in as many limbs as the modulus has.
    pub fn reduce(&self, mut limbs: Vec<u64>) -> Polynomial {
        let (top, top_bits) = (self.degree / 64, self.degree % 64);
        limbs.resize(limbs.len().max(top + 1) + 1, 0);
        // So many limbs can go at once without their multiples landing among them.
        let gap = (self.degree - self.lower_terms.last().unwrap_or(&0)) / 64;
        let mut end = limbs.len() - 1 - top;
        while end > 0 {
            let start = end.saturating_sub(gap);
            let above =
                |i: usize| (u128::from(limbs[i + 1]) << 64 | u128::from(limbs[i])) >> top_bits;
            let quotient: Vec<u64> = (start..end).map(|i| above(top + i) as u64).collect();
            for term in self.lower_terms.iter().chain([&self.degree]) {
                add_shifted(&mut limbs, &quotient, 64 * start + term);
            }
            end = start;
        }
        limbs.truncate(top + 1);
        Polynomial(limbs)
    }
}

/// `sum += addend * x^shift`, where `sum` has room for one limb more than that takes.
pub fn add_shifted(sum: &mut [u64], addend: &[u64], shift: usize) {
    let (limbs, bits) = (shift / 64, shift % 64);
    zip(&mut sum[limbs..], addend).for_each(|(sum, limb)| *sum ^= limb << bits);
    zip(&mut sum[limbs + 1..], addend).for_each(|(sum, limb)| *sum ^= limb >> 1 >> (63 - bits));
}
