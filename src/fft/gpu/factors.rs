//! The ways to cut a length: into radices within a tile, and into digits across passes.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use crate::device::Limits;
use crate::fft::primes::{divisors, prime_factors};
use crate::fft::problem::Precision;

/// A butterfly's points stay in one thread's registers, of which there are 255.
pub const MAX_COMPOSITE_RADIX: usize = 32;
const MAX_RADIX: usize = 61;
/// Up to here, an exchange saves too little to be worth results that vary with the layout.
const MAX_UNCUT_LEN: usize = 8;

/// A butterfly of a prime cannot be split, and one of a larger prime would not fit the registers.
pub fn max_prime_radix(precision: Precision, limits: &Limits) -> usize {
    let filling_all = if precision == Precision::Double { 37 } else { MAX_RADIX };
    filling_all * 100 / limits.register_allowance
}

/// Whether butterflies alone can transform this length.
pub fn is_smooth(mut len: usize, max_prime: usize) -> bool {
    len >>= len.trailing_zeros();
    for odd in (3..=max_prime).step_by(2) {
        while len > max_prime && len.is_multiple_of(odd) {
            len /= odd;
        }
    }
    len <= max_prime
}

/// The largest prime factor, or 1 of 1. The planner asks this of every stage that it prices.
pub fn largest_prime(radix: usize) -> usize {
    let find = |radix: usize| prime_factors(radix).into_iter().max().unwrap_or(1);
    static OF_RADIX: OnceLock<[usize; MAX_RADIX + 1]> = OnceLock::new();
    OF_RADIX.get_or_init(|| from_fn(find)).get(radix).copied().unwrap_or_else(|| find(radix))
}

/// Arithmetic instructions for each point of a butterfly, as `butterfly.hip` computes it.
pub fn butterfly_cost(radix: usize) -> f64 {
    static OF_RADIX: LazyLock<[f64; MAX_RADIX + 1]> = LazyLock::new(|| from_fn(count_instructions));
    OF_RADIX.get(radix).copied().unwrap_or_else(|| count_instructions(radix))
}

fn count_instructions(radix: usize) -> f64 {
    let factors = prime_factors(radix);
    let prime_cost = |&prime: &usize| match prime as f64 {
        2.0 => 2.0,
        odd => (odd - 1.0) * (odd + 3.0) / odd,
    };
    let twiddled = factors.windows(2).filter(|pair| pair[0] == pair[1]);
    let twiddles: f64 = twiddled.map(|pair| if pair[0] == 2 { 0.4 } else { 1.4 }).sum();
    factors.iter().map(prime_cost).sum::<f64>() + twiddles
}

/// No list of radices for this length is shorter.
pub fn fewest_stages(len: usize) -> u32 {
    if len <= MAX_RADIX { 1 } else { (len - 1).ilog(MAX_RADIX) + 1 }
}

/// The most even ways to write a smooth length as a product of radices, largest first: up to
/// `each` for each of the `counts` least counts of stages.
pub fn radix_lists(len: usize, counts: usize, each: usize) -> Vec<Vec<usize>> {
    if len <= MAX_UNCUT_LEN {
        return vec![vec![len]];
    }
    let usable = |&radix: &usize| radix <= MAX_COMPOSITE_RADIX || prime_factors(radix).len() == 1;
    let dividing = (2..=MAX_RADIX).filter(|&radix| len.is_multiple_of(radix));
    let radices: Vec<usize> = dividing.filter(usable).collect();
    let (mut lists, mut lengths) = (Vec::new(), 0);
    for stages in fewest_stages(len)..=len.ilog2() {
        let (before, mut list) = (lists.len(), Vec::new());
        descending_products(len, stages, &radices, &mut list, &mut |list| {
            lists.push(list.to_vec());
            lists.len() - before < each
        });
        lengths += usize::from(lists.len() > before);
        if lengths == counts {
            break;
        }
    }
    lists
}

/// Continues `list` with `count` of the ascending `radices`, in order of their largest, and shows
/// each result to `wants_more` for as long as that says yes.
fn descending_products(
    len: usize,
    count: u32,
    radices: &[usize],
    list: &mut Vec<usize>,
    wants_more: &mut impl FnMut(&[usize]) -> bool,
) -> bool {
    if count == 0 {
        return len > 1 || wants_more(list);
    }
    let can_lead = |radix: usize| radix.saturating_pow(count) >= len && len.is_multiple_of(radix);
    (0..radices.len()).filter(|&index| can_lead(radices[index])).all(|index| {
        list.push(radices[index]);
        let (rest, smaller) = (len / radices[index], &radices[..=index]);
        let goes_on = descending_products(rest, count - 1, smaller, list, wants_more);
        list.pop();
        goes_on
    })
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
    // Numbers that are not negative are in the order of their bits.
    firsts.sort_by_cached_key(|digit| unevenness(digit).to_bits());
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
            let lists = radix_lists(len, 3, 3);
            assert!(!lists.is_empty(), "no radices for {len}");
            for radices in lists {
                assert_eq!(radices.iter().product::<usize>(), len, "{radices:?}");
            }
        }
    }

    #[test]
    fn the_shortest_and_most_even_radices_come_first() {
        assert_eq!(radix_lists(4096, 3, 2)[0], [16, 16, 16]);
        assert_eq!(radix_lists(1001, 3, 2), [[13, 11, 7]]);
    }

    #[test]
    fn a_convolution_does_not_wrap_and_pads_little() {
        for len in (38..3000).chain([65537, 1_000_003]) {
            let padded = convolution_len(len);
            assert!((2 * len - 2..len * 5 / 2).contains(&padded), "{len} is padded to {padded}");
        }
    }
}
