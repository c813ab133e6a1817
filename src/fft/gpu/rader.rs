//! Prime lengths as Rader's convolution, which needs no padding but reorders the points.
//! `kernels/fft/rader.hip` has the method.

use super::factors::is_smooth;
use super::sweep::{Leg, Pointwise};
use super::tables::TableKey;
use crate::fft::primes::prime_factors;

pub fn suits(len: usize, max_prime: usize) -> bool {
    !is_smooth(len, max_prime) && prime_factors(len) == [len] && is_smooth(len - 1, max_prime)
}

/// The direction goes into the spectrum, so that a plain inverse leaves no work on single points.
pub fn within_tile(leg: &Leg) -> Leg {
    let inverse = leg.before == [Pointwise::Swap];
    let after = match &leg.after[..] {
        [Pointwise::Swap] => Vec::new(),
        after => [&leg.before[..], after].concat(),
    };
    let rader = Some(TableKey::RaderSpectrum { prime: leg.len, inverse });
    Leg { before: Vec::new(), after, rader, ..leg.clone() }
}
