//! Logarithm, exponential, sine and cosine without branches or calls, so that they suit vectors. Each
//! is a polynomial on a reduced argument, good to a few units in the last place.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use super::coefficients::{DOUBLE, SINGLE};
use super::lanes::Lanes;

/// Polynomials, constant term first.
pub struct Coefficients {
    /// `log2(1 + f) / f`, for `1 + f` from √½ to √2.
    pub log2: &'static [f64],
    /// `sin(2πt) / t` and `cos(2πt)` in `t²`, for `t` up to ¼.
    pub sine: &'static [f64],
    pub cosine: &'static [f64],
    /// Two fractions for Winitzki's quantile of `(1 + x) / 2`, divided by `x`. One is in `1 - x²`,
    /// from `LEAST_CENTRAL` up, and the other in `-log2(1 - x²)`.
    pub central_quantile: [&'static [f64]; 2],
    pub tail_quantile: [&'static [f64]; 2],
}

pub trait Real: Lanes<Real = Self> + bytemuck::Pod + PartialOrd {
    const COEFFICIENTS: Coefficients;
    /// How many terms of its Taylor series the exponential needs.
    const EXP_TERMS: usize;
    /// The exponential of anything larger in magnitude is zero or infinite.
    const EXP_LIMIT: f64;
    /// From here to twice as much, the last place counts ones.
    const WHOLE: f64;
    const EXPONENT_BIAS: f64;
    /// Two patterns of bits: the mantissa's field, and what leads from √½ to 1.
    const MANTISSA: Self;
    const HALF_OCTAVE: Self;

    fn nearest_to(value: f64) -> Self;
    /// `self` is a small integer.
    fn power_of_two(self) -> Self;
}

macro_rules! real {
    ($real:ty, $coefficients:expr, $exp_terms:expr, $exp_limit:expr) => {
        impl Real for $real {
            const COEFFICIENTS: Coefficients = $coefficients;
            const EXP_TERMS: usize = $exp_terms;
            const EXP_LIMIT: f64 = $exp_limit;
            const WHOLE: f64 = 1.0 / Self::EPSILON as f64;
            const EXPONENT_BIAS: f64 = (Self::MAX_EXP - 1) as f64;
            const MANTISSA: Self = Self::MIN_POSITIVE.next_down();
            const HALF_OCTAVE: Self =
                Self::from_bits(Self::to_bits(1.0) - (FRAC_1_SQRT_2 as Self).to_bits());

            #[inline(always)]
            fn nearest_to(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn power_of_two(self) -> Self {
                let biased = self + (Self::WHOLE + Self::EXPONENT_BIAS) as Self;
                Self::from_bits(biased.to_bits() << (Self::MANTISSA_DIGITS - 1))
            }
        }
    };
}

real!(f32, SINGLE, 8, 110.0);
real!(f64, DOUBLE, 14, 760.0);

const INVERSE_FACTORIALS: [f64; 14] = {
    let (mut inverses, mut factorial, mut n) = ([1.0; 14], 1.0, 1);
    while n < inverses.len() {
        factorial *= n as f64;
        inverses[n] = 1.0 / factorial;
        n += 1;
    }
    inverses
};

/// Horner's rule in `x²`, on even and odd terms side by side, which halves its latency.
#[inline(always)]
fn polynomial<L: Lanes>(x: L, coefficients: &[f64]) -> L {
    let (square, last) = (x.mul(x), coefficients.len() - 1);
    let (mut upper, mut lower) = (L::of(coefficients[last]), L::of(coefficients[last - 1]));
    // Spelled out, since the compiler would keep a loop over several vectors.
    macro_rules! terms {
        ($($n:literal)*) => {
            $(if $n < last - 1 {
                (upper, lower) = (lower, upper.mul_add(square, L::of(coefficients[$n])));
            })*
        };
    }
    assert!(last < 20);
    terms!(17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0);
    upper.mul_add(x, lower)
}

#[inline(always)]
pub fn fraction<L: Lanes>(x: L, [numerator, denominator]: [&[f64]; 2]) -> L {
    polynomial(x, numerator).div(polynomial(x, denominator))
}

/// `x` is positive and normal.
#[inline(always)]
pub fn log2<L: Lanes>(x: L) -> L {
    // The exponent's field then steps at √½ instead of 1.
    let moved = x.add_bits(L::splat(L::Real::HALF_OCTAVE));
    let biased = moved.exponent_bits().xor_bits(L::of(L::Real::WHOLE));
    let exponent = biased.sub(L::of(L::Real::WHOLE + L::Real::EXPONENT_BIAS));
    let mantissa = moved.and_bits(L::splat(L::Real::MANTISSA)).add_bits(L::of(FRAC_1_SQRT_2));
    let f = mantissa.sub(L::of(1.0));
    polynomial(f, L::Real::COEFFICIENTS.log2).mul_add(f, exponent)
}

/// `radius` times the sine and cosine of `turns` whole circles, from 0 to 1.
#[inline(always)]
pub fn scaled_sin_cos<L: Lanes>(radius: L, turns: L) -> (L, L) {
    // The last place of this sum counts half turns, each of which changes both signs.
    let large = L::of(L::Real::WHOLE / 2.0);
    let sum = turns.add(large);
    let (rest, radius) = (turns.sub(sum.sub(large)), radius.xor_bits(sum.parity_bit()));
    let (square, fit) = (rest.mul(rest), L::Real::COEFFICIENTS);
    (polynomial(square, fit.sine).mul(rest).mul(radius), polynomial(square, fit.cosine).mul(radius))
}

#[inline(always)]
pub fn exp<R: Real>(x: R) -> R {
    // The leading part is so short that its multiples are exact.
    const LN_2_LEADING: f64 = 355.0 / 512.0;
    const LN_2_REST: f64 = -2.121_944_400_546_905_8e-4;
    let (least, most, large) = (R::of(-R::EXP_LIMIT), R::of(R::EXP_LIMIT), R::of(1.5 * R::WHOLE));
    let x = if x > most { most } else { x };
    let x = if x < least { least } else { x };
    let doublings = x.mul_add(R::of(LOG2_E), large).sub(large);
    let rest = doublings.mul_add(R::of(-LN_2_REST), doublings.mul_add(R::of(-LN_2_LEADING), x));
    // Two factors, since the whole power may not be a normal number.
    let half = doublings.mul_add(R::of(0.5), large).sub(large);
    let growth = polynomial(rest, &INVERSE_FACTORIALS[..R::EXP_TERMS]);
    growth.mul(half.power_of_two()).mul(doublings.sub(half).power_of_two())
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// Errors are relative, or for sine and cosine absolute, in units of `epsilon`.
    fn assert_close_to_libm<R: Real + Into<f64>>(epsilon: f64, largest_exponent: f64) {
        for step in 1..=20_000 {
            let unit = R::of(f64::from(step) / 20_000.0);
            let tiny = R::of((-40.0 * unit.into()).exp());
            let power = R::of((2.0 * unit.into() - 1.0) * largest_exponent);
            let (sine, cosine) = scaled_sin_cos(R::of(1.0), unit);
            // The reference rounds its own angle, so that angle is kept small.
            let angle = (unit.into() - unit.into().round()) * TAU;
            for (name, got, want, scale) in [
                ("log", log2(unit), unit.into().log2(), None),
                ("log", log2(tiny), tiny.into().log2(), None),
                ("exp", exp(power), power.into().exp(), None),
                ("sin", sine, angle.sin(), Some(1.0)),
                ("cos", cosine, angle.cos(), Some(1.0)),
            ] {
                let bound = 3.0 * epsilon * scale.unwrap_or(want.abs());
                assert!((got.into() - want).abs() <= bound, "{name} at step {step}");
            }
        }
    }

    #[test]
    fn each_function_is_within_three_epsilons() {
        assert_close_to_libm::<f32>(f32::EPSILON.into(), 87.0);
        assert_close_to_libm::<f64>(f64::EPSILON, 708.0);
    }

    #[test]
    fn the_exponential_overflows_underflows_and_keeps_nan() {
        assert_eq!([89.0, f32::INFINITY, -105.0].map(exp), [f32::INFINITY, f32::INFINITY, 0.0]);
        assert_eq!([710.0, f64::NEG_INFINITY].map(exp), [f64::INFINITY, 0.0]);
        assert_eq!(exp(-100.0f32), (-100.0f32).exp());
        assert!(exp(f32::NAN).is_nan() && exp(f64::NAN).is_nan());
    }
}
