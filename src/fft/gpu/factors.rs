//! The ways to cut a length: into radices within a tile, and into digits across passes.

use crate::device::Limits;
use crate::fft::primes::{divisors, prime_factors};
use crate::fft::problem::Precision;

/// A butterfly's points stay in one thread's registers, of which there are 255.
const MAX_COMPOSITE_RADIX: usize = 32;
/// Up to here, an exchange saves too little to be worth results that vary with the layout.
const MAX_UNCUT_LEN: usize = 8;

/// A butterfly of a prime cannot be split, and one of a larger prime would not fit the registers.
pub fn max_prime_radix(precision: Precision, limits: &Limits) -> usize {
    let filling_all = if precision == Precision::Double { 37 } else { 61 };
    filling_all * 100 / limits.register_allowance
}

/// Whether butterflies alone can transform this length.
pub fn is_smooth(len: usize, max_prime: usize) -> bool {
    prime_factors(len).last().is_none_or(|&prime| prime <= max_prime)
}

/// Arithmetic instructions for each point of a butterfly, as `butterfly.hip` computes it.
pub fn butterfly_cost(radix: usize) -> f64 {
    let factors = prime_factors(radix);
    let prime_cost = |&prime: &usize| match prime as f64 {
        2.0 => 2.0,
        odd => (odd - 1.0) * (odd + 3.0) / odd,
    };
    let twiddled = factors.windows(2).filter(|pair| pair[0] == pair[1]);
    let twiddles: f64 = twiddled.map(|pair| if pair[0] == 2 { 0.4 } else { 1.4 }).sum();
    factors.iter().map(prime_cost).sum::<f64>() + twiddles
}

/// The most even ways to write a smooth length as a product of radices, largest first: up to
/// `each` of the shortest, and as many again with one and with two more stages.
pub fn radix_lists(len: usize, each: usize) -> Vec<Vec<usize>> {
    if len <= MAX_UNCUT_LEN {
        return vec![vec![len]];
    }
    let usable = |&radix: &usize| radix <= MAX_COMPOSITE_RADIX || prime_factors(radix).len() == 1;
    let radices: Vec<usize> = divisors(len).into_iter().skip(1).filter(usable).collect();
    (1..=len.ilog2())
        .map(|stages| descending_products(len, stages, &radices, each))
        .filter(|lists| !lists.is_empty())
        .take(3)
        .flatten()
        .collect()
}

/// The first `most` lists of `count` of the ascending `radices`, by their largest radix.
fn descending_products(len: usize, count: u32, radices: &[usize], most: usize) -> Vec<Vec<usize>> {
    if count == 0 {
        return if len == 1 { vec![Vec::new()] } else { Vec::new() };
    }
    let can_lead = |radix: usize| len.is_multiple_of(radix) && radix.saturating_pow(count) >= len;
    let led_by = |index: usize| {
        let tails = descending_products(len / radices[index], count - 1, &radices[..=index], most);
        tails.into_iter().map(move |tail| [&radices[index..=index], &tail].concat())
    };
    (0..radices.len()).filter(|&i| can_lead(radices[i])).flat_map(led_by).take(most).collect()
}

/// The length over which Bluestein's convolution of `len` points is cheapest.
pub fn convolution_len(len: usize) -> usize {
    // The chirp is even, so the two ends of its 2 len - 1 points may coincide.
    let least = 2 * len - 2;
    // Odd factors shorten the padding, but fill warps and cache lines less well.
    let padded = |odd: usize| odd * least.div_ceil(odd).next_power_of_two();
    let cost = |odd: usize| padded(odd) as f64 * (1.0 + 0.035 * f64::from(odd.ilog2()));
    let best = [1, 3, 5, 7, 9, 15, 25].into_iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    padded(best.unwrap_or(1))
}

/// How many points a line of this length occupies in a tile.
pub fn tile_len(len: usize, max_prime: usize) -> usize {
    if is_smooth(len, max_prime) { len } else { convolution_len(len) }
}

/// The most even ways to write `len` as a product of `count` digits that each `fit`.
pub fn digit_lists(len: usize, count: u32, fits: &impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    if count == 1 {
        return if len > 1 && fits(len) { vec![vec![len]] } else { Vec::new() };
    }
    let even = (len as f64).ln() / f64::from(count);
    let unevenness = |digit: &usize| ((*digit as f64).ln() - even).abs();
    let mut firsts: Vec<usize> = divisors(len).into_iter().skip(1).filter(|&d| fits(d)).collect();
    firsts.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
    let led_by = |first: usize| {
        let tails = digit_lists(len / first, count - 1, fits).into_iter().take(2);
        tails.map(move |tail| [vec![first], tail].concat())
    };
    // A large prime digit is far from even, and may be the only way: hence the generous limit.
    firsts.into_iter().take(64).flat_map(led_by).take(6).collect()
}

/// `len` as the largest radix that divides it and a digit that `fits`, in either order.
pub fn lopsided_digit_lists(
    len: usize,
    fits: &impl Fn(usize) -> bool,
) -> impl Iterator<Item = Vec<usize>> {
    let radix = (2..=MAX_COMPOSITE_RADIX).rfind(|&radix| len.is_multiple_of(radix));
    let radix = radix.filter(|&radix| len / radix > radix && fits(len / radix));
    radix.into_iter().flat_map(move |radix| [vec![radix, len / radix], vec![len / radix, radix]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn radices_multiply_to_the_length() {
        for len in (1..=5000).filter(|&len| is_smooth(len, 61)) {
            let lists = radix_lists(len, 3);
            assert!(!lists.is_empty(), "no radices for {len}");
            for radices in lists {
                assert_eq!(radices.iter().product::<usize>(), len, "{radices:?}");
            }
        }
    }

    #[test]
    fn the_shortest_and_most_even_radices_come_first() {
        assert_eq!(radix_lists(4096, 2)[0], [16, 16, 16]);
        assert_eq!(radix_lists(1001, 2), [[13, 11, 7]]);
    }

    #[test]
    fn a_convolution_does_not_wrap_and_pads_little() {
        for len in (38..3000).chain([65537, 1_000_003]) {
            let padded = convolution_len(len);
            assert!((2 * len - 2..len * 5 / 2).contains(&padded), "{len} is padded to {padded}");
        }
    }
}
