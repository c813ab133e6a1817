//! Normals from uniforms in (0, 1].

use std::f64::consts::{LN_2, PI};
use std::iter::zip;

use super::coefficients::LEAST_CENTRAL;
use super::elementary::{Real, fraction, log2, scaled_sin_cos};
use super::lanes::{Lanes, Several};
use super::simd::Simd;
#[cfg(target_arch = "x86_64")]
use super::x86::reals::*;

/// A multiple of how many values any instruction set makes at a time.
const BLOCK: usize = 128;

/// A precision's vectors.
pub trait Vectors: Real {
    type Avx2: Lanes<Real = Self>;
    type Avx512: Lanes<Real = Self>;
}

#[cfg(target_arch = "x86_64")]
impl Vectors for f32 {
    type Avx2 = F32x8;
    type Avx512 = F32x16;
}

#[cfg(target_arch = "x86_64")]
impl Vectors for f64 {
    type Avx2 = F64x4;
    type Avx512 = F64x8;
}

#[cfg(not(target_arch = "x86_64"))]
impl<R: Real> Vectors for R {
    type Avx2 = R;
    type Avx512 = R;
}

#[derive(Clone, Copy)]
pub struct Normal {
    pub mean: f64,
    pub stddev: f64,
    /// By Box–Muller, or else one at a time by the quantile.
    pub in_pairs: bool,
}

impl Normal {
    /// `out` is as long as `uniforms`.
    pub fn fill<R: Vectors>(self, simd: Simd, uniforms: &[R], out: &mut [R]) {
        let (out, rest) = out.split_at_mut(out.len() - out.len() % BLOCK);
        let (uniforms, last) = uniforms.split_at(out.len());
        self.fill_blocks(simd, uniforms, out);
        if !rest.is_empty() {
            let (mut padded, mut made) = ([R::of(0.5); BLOCK], [R::of(0.0); BLOCK]);
            padded[..last.len()].copy_from_slice(last);
            self.fill_blocks(simd, &padded, &mut made);
            rest.copy_from_slice(&made[..rest.len()]);
        }
    }

    fn fill_blocks<R: Vectors>(self, simd: Simd, uniforms: &[R], out: &mut [R]) {
        simd.choose(
            (uniforms, out),
            |(uniforms, out)| self.fill_with::<R>(uniforms, out),
            #[inline(always)]
            |(uniforms, out)| self.fill_with::<Several<R::Avx2, 4>>(uniforms, out),
            #[inline(always)]
            |(uniforms, out)| self.fill_with::<Several<R::Avx512, 4>>(uniforms, out),
        );
    }

    #[inline(always)]
    fn fill_with<L: Lanes>(self, uniforms: &[L::Real], out: &mut [L::Real]) {
        const { assert!(BLOCK.is_multiple_of(2 * L::COUNT)) };
        let (mean, stddev) = (L::of(self.mean), L::of(self.stddev));
        if !self.in_pairs {
            for (from, to) in zip(uniforms.chunks_exact(L::COUNT), out.chunks_exact_mut(L::COUNT)) {
                quantile(L::load(from)).mul_add(stddev, mean).store(to);
            }
            return;
        }
        let step = 2 * L::COUNT;
        for (from, to) in zip(uniforms.chunks_exact(step), out.chunks_exact_mut(step)) {
            let (for_radius, turns) = L::load(from).unzip(L::load(&from[L::COUNT..]));
            let radius = log2(for_radius).mul(L::of(-2.0 * LN_2)).sqrt();
            let (sine, cosine) = scaled_sin_cos(radius, turns);
            let (first, second) = sine.mul_add(stddev, mean).zip(cosine.mul_add(stddev, mean));
            first.store(to);
            second.store(&mut to[L::COUNT..]);
        }
    }
}

/// `winitzki`, with fitted fractions in place of its square roots and its cancellation. Only one
/// value in a thousand needs a logarithm.
#[inline(always)]
fn quantile<L: Lanes>(uniform: L) -> L {
    let x = uniform.mul_add(L::of(2.0), L::of(-1.0));
    let tails = x.mul_add(x.xor_bits(L::of(-0.0)), L::of(1.0));
    let (fit, margin) = (L::Real::COEFFICIENTS, tails.sub(L::of(LEAST_CENTRAL)));
    let central = x.mul(fraction(tails, fit.central_quantile));
    if !margin.any_sign() {
        return central;
    }
    let bits = log2(tails).xor_bits(L::of(-0.0));
    let far = x.mul(fraction(bits, fit.tail_quantile)).if_positive(tails);
    let is_far = margin.xor_bits(L::of(-0.0));
    central.xor_bits(central.xor_bits(far).if_positive(is_far))
}

/// Winitzki's approximation of the normal quantile. As in rocRAND, √2 has the precision of a float,
/// and where the answer would be infinite it is 0.
#[inline(always)]
pub fn winitzki(uniform: f64) -> f64 {
    const A: f64 = 0.147;
    let x = 2.0 * uniform - 1.0;
    let tails = (1.0 - x) * (1.0 + x);
    let logarithm = LN_2 * log2(if tails > 0.0 && tails < 1.0 { tails } else { 1.0 });
    let centre = 2.0 / (PI * A) + 0.5 * logarithm;
    let square = (centre * centre - 1.0 / A * logarithm).sqrt() - centre;
    (f64::from(std::f32::consts::SQRT_2) * square.sqrt()).copysign(x)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From the least uniform that does not give 0 to where the closed form starts to cancel.
    fn assert_close_to_closed_form<R: Real + Into<f64>>(epsilon: f64, tolerance: f64) {
        for step in 0..=20_000 {
            let exact = 0.48 * (epsilon / 2.0).powf(f64::from(step) / 20_000.0);
            let low = (exact / epsilon * 2.0).ceil() * epsilon / 2.0;
            for uniform in [low / 2.0, low, 1.0 - low] {
                let error = quantile(R::of(uniform)).into() - winitzki(uniform);
                assert!(error.abs() <= tolerance, "{error:e} at {uniform:e}");
            }
        }
        assert_eq!([1e-20, 0.5, 1.0].map(|uniform| quantile(R::of(uniform)).into()), [0.0; 3]);
    }

    #[test]
    fn the_fitted_quantile_follows_the_closed_form() {
        assert_close_to_closed_form::<f32>(f32::EPSILON.into(), 1e-5);
        assert_close_to_closed_form::<f64>(f64::EPSILON, 4e-12);
    }
}
