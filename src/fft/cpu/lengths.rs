//! How a long axis is taken apart into digits, each of which is a pass.

use anyroc_butterflies::MAX_PRIME;

use crate::fft::primes::prime_factors;

/// Whether butterflies alone can transform this length.
pub fn is_smooth(len: usize) -> bool {
    prime_factors(len).last().is_none_or(|&prime| prime <= MAX_PRIME)
}

/// Factors of `len`: itself up to `max_whole`, and else as few and as even as `max_digit` allows.
pub fn digits(len: usize, max_whole: usize, max_digit: usize) -> Vec<usize> {
    if len <= max_whole {
        return vec![len];
    }
    let primes = prime_factors(len);
    let dealt = |count: usize| {
        let mut digits = vec![1; count];
        for prime in primes.iter().rev() {
            digits[0] *= prime;
            digits.sort_unstable();
        }
        digits
    };
    let fits = |digit: &usize| *digit <= max_digit || primes.contains(digit);
    (2..primes.len()).map(dealt).find(|digits| digits.iter().all(fits)).unwrap_or(primes.clone())
}
