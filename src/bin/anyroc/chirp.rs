//! A signal whose transform is known in closed form, so that checking takes no second FFT.
//!
//! Along an axis of N points, with c ≡ N (mod 2), the chirp exp(iπ(n² + cn)/N) has the spectrum
//! √N·exp(iπ(N − (c − 2k)²)/4N), by the reciprocity of Gauss sums. Both have the same modulus
//! everywhere, so every point of the input and of the output counts alike.

use std::f64::consts::PI;

use num_complex::Complex64;

#[derive(Clone, Copy)]
pub struct Chirp<'a> {
    /// Fastest first.
    pub lengths: &'a [usize],
    /// Chooses c, so that the transforms of a batch differ.
    pub variant: usize,
}

impl Chirp<'_> {
    /// The point `x` of the `row`th line along the first axis.
    pub fn signal(self, x: usize, row: usize) -> Complex64 {
        self.product(x, row, |len, c, n| half_turns(n * (n + c), len))
    }

    /// The spectrum, divided by the root of the number of points.
    pub fn spectrum(self, x: usize, row: usize) -> Complex64 {
        self.product(x, row, bin)
    }

    /// The same for the signal's real part.
    pub fn hermitian_spectrum(self, x: usize, row: usize) -> Complex64 {
        let mirrored = self.product(x, row, |len, c, k| bin(len, c, -k));
        (self.spectrum(x, row) + mirrored.conj()) / 2.0
    }

    fn product(self, x: usize, row: usize, factor: fn(i128, i128, i128) -> Complex64) -> Complex64 {
        let mut rest = x + row * self.lengths[0];
        let along = |(axis, &len): (usize, &usize)| {
            let (index, c) = (rest % len, len % 2 + 2 * (self.variant + axis + 1));
            rest /= len;
            factor(len as i128, c as i128, index as i128)
        };
        self.lengths.iter().enumerate().map(along).product()
    }
}

fn bin(len: i128, c: i128, k: i128) -> Complex64 {
    half_turns(len - (c - 2 * k).pow(2), 4 * len)
}

/// exp(iπ·numerator/denominator). Whole turns go in integers, where they cost no accuracy.
fn half_turns(numerator: i128, denominator: i128) -> Complex64 {
    let reduced = (numerator + denominator).rem_euclid(2 * denominator) - denominator;
    Complex64::cis(PI * (reduced as f64 / denominator as f64))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn the_spectra_are_what_the_definition_gives() {
        for (width, height, variant) in iproduct!(1..=9, 1..=4, [0, 5]) {
            let chirp = Chirp { lengths: &[width, height], variant };
            let points = || iproduct!(0..width, 0..height);
            for (k, l) in points() {
                let transform = |part: fn(Complex64) -> Complex64| {
                    let term = |(x, y)| {
                        let turns = (k * x) as f64 / width as f64 + (l * y) as f64 / height as f64;
                        part(chirp.signal(x, y)) * Complex64::cis(-2.0 * PI * turns)
                    };
                    points().map(term).sum::<Complex64>() / ((width * height) as f64).sqrt()
                };
                let error = (transform(|z| z) - chirp.spectrum(k, l)).norm()
                    + (transform(|z| z.re.into()) - chirp.hermitian_spectrum(k, l)).norm();
                assert!(error < 1e-13, "{width} by {height}, bin ({k}, {l}): {error:e}");
            }
        }
    }
}
