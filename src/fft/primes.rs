//! Taking lengths apart.

/// In ascending order, with repeats.
pub fn prime_factors(mut n: usize) -> Vec<usize> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= n {
        if n.is_multiple_of(prime) {
            factors.push(prime);
            n /= prime;
        } else {
            prime += 1;
        }
    }
    factors.extend((n > 1).then_some(n));
    factors
}

/// In ascending order.
pub fn divisors(n: usize) -> Vec<usize> {
    let mut divisors = vec![1];
    for prime in prime_factors(n) {
        divisors.extend(divisors.clone().into_iter().map(|divisor| divisor * prime));
        divisors.sort_unstable();
        divisors.dedup();
    }
    divisors
}
