//! The two types that arithmetic is done in.

pub use anyroc_butterflies::Real;
use num_complex::{Complex, Complex64};

/// A forward transform's constant as `T`, conjugated for an inverse transform.
pub fn directed<T: Real>(value: Complex64, inverse: bool) -> Complex<T> {
    Complex::new(T::nearest(value.re), T::nearest(if inverse { -value.im } else { value.im }))
}
