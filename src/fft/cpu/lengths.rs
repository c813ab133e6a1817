//! How a length is taken apart: into digits between passes, and by a recipe within one.

use std::fmt::{self, Display};

use super::tuning::Tuning;
use crate::fft::primes::prime_factors;

/// How one line is transformed in contiguous memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    Butterflies(usize),
    Bluestein {
        len: usize,
        padded: Box<Recipe>,
    },
    /// Possibly too long for a tile, so it has a schedule of its own.
    Passes(usize),
}

impl Recipe {
    pub fn new(len: usize, tuning: &Tuning) -> Self {
        if has_butterflies(len) {
            return Self::Butterflies(len);
        }
        // At least 2 * len - 1 points, or the cyclic convolution wraps onto itself.
        let padded = (tuning.padding_factors.iter())
            .map(|odd| odd * (2 * len - 1).div_ceil(*odd).next_power_of_two())
            .fold(usize::MAX, usize::min);
        let recipe = if padded <= tuning.max_line { Self::Butterflies } else { Self::Passes };
        Self::Bluestein { len, padded: Box::new(recipe(padded)) }
    }

    pub fn len(&self) -> usize {
        let (Self::Butterflies(len) | Self::Bluestein { len, .. } | Self::Passes(len)) = self;
        *len
    }
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Butterflies(len) => write!(f, "{len} points"),
            Self::Bluestein { len, padded } => write!(f, "{len} points by Bluestein on {padded}"),
            Self::Passes(len) => write!(f, "{len} points in passes"),
        }
    }
}

/// rustfft has passes for the primes to 11, and can start them from one butterfly of up to 31
/// points. For anything else it turns to convolutions that are less accurate than ours.
fn has_butterflies(len: usize) -> bool {
    prime_factors(len).into_iter().filter(|&prime| prime > 11).product::<usize>() <= 31
}

/// Factors of `len`, each a pass of its own: as few and as even as the tuning allows.
pub fn digits(len: usize, tuning: &Tuning) -> Vec<usize> {
    let primes = prime_factors(len);
    // Two middling primes need no convolution, nor its padding, if each has a digit of its own.
    let smooth = primes.iter().all(|&prime| has_butterflies(prime));
    let is_direct = |digit: usize| !smooth || has_butterflies(digit);
    if len <= tuning.max_line && is_direct(len) {
        return vec![len];
    }
    let dealt = |count: usize| {
        let mut digits = vec![1; count];
        for prime in primes.iter().rev() {
            digits[0] *= prime;
            digits.sort_unstable();
        }
        digits
    };
    let fits =
        |digit: &usize| (*digit <= tuning.max_digit && is_direct(*digit)) || primes.contains(digit);
    (2..primes.len()).map(dealt).find(|digits| digits.iter().all(fits)).unwrap_or(primes.clone())
}
