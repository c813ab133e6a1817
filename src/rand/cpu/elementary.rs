//! Logarithm, exponential, sine and cosine without branches or calls, so that loops over them
//! vectorise. Each is a Taylor series on a reduced argument, good to a few units in the last place.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, TAU};
use std::ops::{Add, Div, Mul, Neg, Sub};

pub trait Real:
    bytemuck::Pod
    + PartialOrd
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// How many terms the series of the logarithm, of sine and cosine, and of the exponential need.
    const TERMS: [usize; 3];
    /// The exponential of anything larger in magnitude is zero or infinite.
    const EXP_LIMIT: f64;

    fn of(value: f64) -> Self;
    fn sqrt(self) -> Self;
    /// The nearest integer, and the same as an `i32`. `self` is small.
    fn nearest(self) -> (Self, i32);
    /// `(m, k)` with `self = m * 2^k` and `m` in [√½, √2). `self` is positive and normal.
    fn split(self) -> (Self, Self);
    fn power_of_two(exponent: i32) -> Self;
}

macro_rules! real {
    ($real:ty, $bits:ty, $terms:expr, $exp_limit:expr) => {
        impl Real for $real {
            const TERMS: [usize; 3] = $terms;
            const EXP_LIMIT: f64 = $exp_limit;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                self.sqrt()
            }

            #[inline(always)]
            fn nearest(self) -> (Self, i32) {
                // In a sum this large, the last place counts ones.
                let large = 1.5 / Self::EPSILON;
                let sum = self + large;
                (sum - large, sum.to_bits().wrapping_sub(large.to_bits()) as i32)
            }

            #[inline(always)]
            fn split(self) -> (Self, Self) {
                let (bits, shift) = (self.to_bits() as $bits, Self::MANTISSA_DIGITS - 1);
                let exponent = (bits - Self::of(FRAC_1_SQRT_2).to_bits() as $bits) >> shift;
                (Self::from_bits((bits - (exponent << shift)) as _), exponent as i32 as Self)
            }

            #[inline(always)]
            fn power_of_two(exponent: i32) -> Self {
                let biased = exponent.wrapping_add(Self::MAX_EXP - 1) as $bits;
                Self::from_bits((biased << (Self::MANTISSA_DIGITS - 1)) as _)
            }
        }
    };
}

real!(f32, i32, [5, 5, 8], 110.0);
real!(f64, i64, [10, 9, 14], 760.0);

const INVERSE_FACTORIALS: [f64; 18] = {
    let (mut inverses, mut factorial, mut n) = ([1.0; 18], 1.0, 1);
    while n < inverses.len() {
        factorial *= n as f64;
        inverses[n] = 1.0 / factorial;
        n += 1;
    }
    inverses
};

#[inline(always)]
fn series<R: Real>(x: R, terms: usize, coefficient: impl Fn(usize) -> f64) -> R {
    let mut sum = R::of(coefficient(terms - 1));
    for n in (0..terms - 1).rev() {
        sum = sum * x + R::of(coefficient(n));
    }
    sum
}

/// `x` is positive and normal.
#[inline(always)]
pub fn log<R: Real>(x: R) -> R {
    let (mantissa, exponent) = x.split();
    let s = (mantissa - R::of(1.0)) / (mantissa + R::of(1.0));
    exponent * R::of(LN_2) + s * series(s * s, R::TERMS[0], |n| 2.0 / (2 * n + 1) as f64)
}

/// The sine and cosine of `turns` whole circles, from 0 to 1.
#[inline(always)]
pub fn sin_cos<R: Real>(turns: R) -> (R, R) {
    let (quarters, quadrant) = (turns * R::of(4.0)).nearest();
    let angle = (turns - quarters * R::of(0.25)) * R::of(TAU);
    let sine = angle * series(-angle * angle, R::TERMS[1], |n| INVERSE_FACTORIALS[2 * n + 1]);
    let cosine = series(-angle * angle, R::TERMS[1], |n| INVERSE_FACTORIALS[2 * n]);
    let (sine, cosine) = if quadrant & 1 == 0 { (sine, cosine) } else { (cosine, -sine) };
    if quadrant & 2 == 0 { (sine, cosine) } else { (-sine, -cosine) }
}

#[inline(always)]
pub fn exp<R: Real>(x: R) -> R {
    // The leading part is so short that its multiples are exact.
    const LN_2_LEADING: f64 = 355.0 / 512.0;
    const LN_2_REST: f64 = -2.121_944_400_546_905_8e-4;
    let limit = R::of(R::EXP_LIMIT);
    let x = if x > limit { limit } else { x };
    let x = if x < -limit { -limit } else { x };
    let (doublings, exponent) = (x * R::of(LOG2_E)).nearest();
    let rest = x - doublings * R::of(LN_2_LEADING) - doublings * R::of(LN_2_REST);
    // Two factors, since the whole power may not be a normal number.
    let half = exponent >> 1;
    let growth = series(rest, R::TERMS[2], |n| INVERSE_FACTORIALS[n]);
    growth * R::power_of_two(half) * R::power_of_two(exponent - half)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Errors are relative, or for sine and cosine absolute, in units of `epsilon`.
    fn assert_close_to_libm<R: Real + Into<f64>>(epsilon: f64, largest_exponent: f64) {
        for step in 1..=20_000 {
            let unit = R::of(f64::from(step) / 20_000.0);
            let tiny = R::of((-40.0 * unit.into()).exp());
            let power = R::of((2.0 * unit.into() - 1.0) * largest_exponent);
            let (sine, cosine) = sin_cos(unit);
            // The reference rounds its own angle, so that angle is kept small.
            let angle = (unit.into() - unit.into().round()) * TAU;
            for (name, got, want, scale) in [
                ("log", log(unit), unit.into().ln(), None),
                ("log", log(tiny), tiny.into().ln(), None),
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
