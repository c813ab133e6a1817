//! Floating-point arithmetic on one number, on a vector, or on several vectors that take turns.
//!
//! Each operation is exact or correctly rounded, so a result does not depend on the width.

use std::f64::consts::FRAC_1_SQRT_2;

use super::coefficients::{DOUBLE, SINGLE};
use super::fits::Coefficients;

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
        }
    };
}

real!(f32, SINGLE, 8, 110.0);
real!(f64, DOUBLE, 14, 760.0);

pub trait Lanes: Copy {
    type Real: Real;
    const COUNT: usize;
    /// Whether `mul_add` rounds once. Where that would take software, it rounds twice.
    const IS_FUSED: bool;

    fn splat(value: Self::Real) -> Self;
    fn load(from: &[Self::Real]) -> Self;
    fn store(self, to: &mut [Self::Real]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn div(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// `other` if either is NaN, here and in `max`.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// Whether any lane has its sign bit set.
    fn any_sign(self) -> bool;
    /// Zero unless `test` is positive.
    fn if_positive(self, test: Self) -> Self;

    fn and_bits(self, other: Self) -> Self;
    fn xor_bits(self, other: Self) -> Self;
    fn add_bits(self, other: Self) -> Self;
    /// Shifts the exponent's field to the last place.
    fn exponent_bits(self) -> Self;
    /// Shifts the last place to the exponent's field.
    fn power_bits(self) -> Self;
    /// Shifts the last place to the sign.
    fn parity_bit(self) -> Self;

    /// The even lanes of both, and the odd, in an order that `zip` undoes.
    fn unzip(self, other: Self) -> (Self, Self);
    fn zip(self, odd: Self) -> (Self, Self);

    /// Keeps the compiler from putting this result off until after a later one.
    #[inline(always)]
    fn take_turn(self) {}

    #[inline(always)]
    fn of(value: f64) -> Self {
        Self::splat(Self::Real::nearest_to(value))
    }
}

/// Defines methods of `Lanes` from an expression for each. `$wrap` makes a value of its result.
macro_rules! operations {
    ($wrap:ident; $($method:ident: |$first:ident $(, $other:ident)*| $body:expr,)*) => {
        $(#[inline(always)]
        fn $method(self $(, $other: Self)*) -> Self {
            let $first = self;
            $wrap!($body; $first $($other)*)
        })*
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use operations;

macro_rules! as_it_is {
    ($body:expr; $($operand:ident)*) => {
        $body
    };
}

macro_rules! scalar {
    ($real:ty) => {
        impl Lanes for $real {
            type Real = Self;
            const COUNT: usize = 1;
            const IS_FUSED: bool = cfg!(target_arch = "aarch64");

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }

            #[inline(always)]
            fn load(from: &[Self]) -> Self {
                from[0]
            }

            #[inline(always)]
            fn store(self, to: &mut [Self]) {
                to[0] = self;
            }

            #[inline(always)]
            fn any_sign(self) -> bool {
                self.is_sign_negative()
            }

            operations! {
                as_it_is;
                add: |a, b| a + b,
                sub: |a, b| a - b,
                mul: |a, b| a * b,
                div: |a, b| a / b,
                sqrt: |a| a.sqrt(),
                min: |a, b| if a < b { a } else { b },
                max: |a, b| if a > b { a } else { b },
                mul_add: |a, b, c| if Self::IS_FUSED { a.mul_add(b, c) } else { a * b + c },
                if_positive: |a, test| if test > 0.0 { a } else { 0.0 },
                and_bits: |a, b| Self::from_bits(a.to_bits() & b.to_bits()),
                xor_bits: |a, b| Self::from_bits(a.to_bits() ^ b.to_bits()),
                add_bits: |a, b| Self::from_bits(a.to_bits().wrapping_add(b.to_bits())),
                exponent_bits: |a| Self::from_bits(a.to_bits() >> (Self::MANTISSA_DIGITS - 1)),
                power_bits: |a| Self::from_bits(a.to_bits() << (Self::MANTISSA_DIGITS - 1)),
                parity_bit: |a| Self::from_bits(a.to_bits() << (8 * size_of::<Self>() - 1)),
            }

            #[inline(always)]
            fn unzip(self, other: Self) -> (Self, Self) {
                (self, other)
            }

            #[inline(always)]
            fn zip(self, odd: Self) -> (Self, Self) {
                (self, odd)
            }
        }
    };
}

scalar!(f32);
scalar!(f64);

/// A processor does not look far enough ahead to overlap whole logarithms. This does it by hand.
#[derive(Clone, Copy)]
pub struct Several<L, const N: usize>([L; N]);

macro_rules! on_each {
    ($body:expr; $first:ident $($other:ident)*) => {{
        let mut result = $first;
        for index in 0..N {
            let ($first, $($other,)*) = ($first.0[index], $($other.0[index],)*);
            result.0[index] = $body;
        }
        result
    }};
}

impl<L: Lanes, const N: usize> Lanes for Several<L, N> {
    type Real = L::Real;
    const COUNT: usize = N * L::COUNT;
    const IS_FUSED: bool = L::IS_FUSED;

    #[inline(always)]
    fn splat(value: L::Real) -> Self {
        Self([L::splat(value); N])
    }

    #[inline(always)]
    fn load(from: &[L::Real]) -> Self {
        let mut all = Self::of(0.0);
        for index in 0..N {
            all.0[index] = L::load(&from[index * L::COUNT..]);
        }
        all
    }

    #[inline(always)]
    fn store(self, to: &mut [L::Real]) {
        for index in 0..N {
            self.0[index].store(&mut to[index * L::COUNT..]);
        }
    }

    #[inline(always)]
    fn any_sign(self) -> bool {
        let mut any = false;
        for part in self.0 {
            any |= part.any_sign();
        }
        any
    }

    #[inline(always)]
    fn take_turn(self) {
        for part in self.0 {
            part.take_turn();
        }
    }

    operations! {
        on_each;
        add: |a, b| a.add(b),
        sub: |a, b| a.sub(b),
        mul: |a, b| a.mul(b),
        div: |a, b| a.div(b),
        sqrt: |a| a.sqrt(),
        min: |a, b| a.min(b),
        max: |a, b| a.max(b),
        mul_add: |a, b, c| a.mul_add(b, c),
        if_positive: |a, test| a.if_positive(test),
        and_bits: |a, b| a.and_bits(b),
        xor_bits: |a, b| a.xor_bits(b),
        add_bits: |a, b| a.add_bits(b),
        exponent_bits: |a| a.exponent_bits(),
        power_bits: |a| a.power_bits(),
        parity_bit: |a| a.parity_bit(),
    }

    /// Neighbouring parts go together, since a pair may straddle them.
    #[inline(always)]
    fn unzip(mut self, mut other: Self) -> (Self, Self) {
        let both = [self.0, other.0];
        let parts = both.as_flattened();
        for index in 0..N {
            (self.0[index], other.0[index]) = parts[2 * index].unzip(parts[2 * index + 1]);
        }
        (self, other)
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> (Self, Self) {
        let mut both = [self.0, odd.0];
        let parts = both.as_flattened_mut();
        for index in 0..N {
            (parts[2 * index], parts[2 * index + 1]) = self.0[index].zip(odd.0[index]);
        }
        (Self(both[0]), Self(both[1]))
    }
}
