//! The two types that arithmetic is done in.

use num_complex::{Complex, Complex64};

use crate::fft::problem::Precision;

pub trait Real: rustfft::FftNum {
    const PRECISION: Precision;
    fn nearest(value: f64) -> Self;
    fn to_single(self) -> f32;
}

impl Real for f32 {
    const PRECISION: Precision = Precision::Single;

    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as f32
    }

    fn to_single(self) -> f32 {
        self
    }
}

impl Real for f64 {
    const PRECISION: Precision = Precision::Double;

    fn nearest(value: f64) -> Self {
        value
    }

    fn to_single(self) -> f32 {
        self as f32
    }
}

/// A forward transform's constant as `T`, conjugated for an inverse transform.
pub fn directed<T: Real>(value: Complex64, inverse: bool) -> Complex<T> {
    Complex::new(T::nearest(value.re), T::nearest(if inverse { -value.im } else { value.im }))
}
