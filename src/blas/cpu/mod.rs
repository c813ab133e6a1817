//! Rotations as host code. Each function requires operands that the host can reach.

#[cfg(target_arch = "x86_64")]
mod masked;
mod mix;
mod sweep;

use anyroc_simd::{Simd, is_intel};
use half::{bf16, f16};
use num_complex::Complex;
use num_traits::Float;

use self::mix::{ComplexSine, Matrix, Mix, Widened};
use self::sweep::{mix_all, sweep};
use super::{Construction, Operand, Precision, Rotation, Variant, givens, modified};
use crate::error::Result;

pub unsafe fn rotate(rotation: &Rotation) -> Result<()> {
    // SAFETY: the caller's contract, and the precision tells the type.
    unsafe {
        match rotation.routine.precision {
            Precision::Half => rotate_widened::<f16>(rotation),
            Precision::Bfloat16 => rotate_widened::<bf16>(rotation),
            Precision::Single => rotate_in::<f32>(rotation),
            Precision::Double => rotate_in::<f64>(rotation),
        }
    }
}

/// On the calling thread. Each vector is its first element and its increment.
#[inline(always)]
pub unsafe fn rotate_reals<T: Float>(
    simd: Simd,
    count: usize,
    x: (*mut T, i64),
    y: (*mut T, i64),
    [c, s]: [*const T; 2],
) {
    // Beyond the first-level cache the second sets the pace. On Intel's cores that follows the clock,
    // which the widest vectors lower.
    const FIRST_CACHE_BYTES: usize = 48 << 10;
    let is_paced = 2 * count * size_of::<T>() > FIRST_CACHE_BYTES && (x.1, y.1) == (1, 1);
    let simd = if is_paced && is_intel() { simd.narrow() } else { simd };
    // SAFETY: the caller's contract.
    unsafe { mix_all(simd, move || Some(Matrix::rotation(*c, *s)), count, x, y) }
}

unsafe fn rotate_widened<E: Copy + Into<f32>>(rotation: &Rotation) -> Result<()>
where
    Widened: Mix<E>,
{
    // SAFETY: the caller's contract.
    unsafe {
        let [c, s] = rotation.coefficients.map(|operand| (*operand.of::<E>(0)).into());
        sweep::<E, _>(rotation, |_| Some(Widened(Matrix::rotation(c, s))))
    }
}

unsafe fn rotate_in<T: Float>(rotation: &Rotation) -> Result<()> {
    let [first, second] = &rotation.coefficients;
    // SAFETY: the caller's contract, and the variant tells the types.
    unsafe {
        let real_sine = |_| Some(Matrix::<T>::rotation(*first.of(0), *second.of(0)));
        match rotation.routine.variant {
            Variant::Real => sweep::<T, _>(rotation, real_sine),
            Variant::RealSine => sweep::<Complex<T>, _>(rotation, real_sine),
            Variant::ComplexSine => {
                sweep(rotation, |_| Some(ComplexSine::<T> { c: *first.of(0), s: *second.of(0) }))
            }
            Variant::Modified => sweep::<T, _>(rotation, |member| {
                modified::decode::<T>(*first.of(member)).map(Matrix)
            }),
        }
    }
}

/// Whether rotm would leave every member alone. Only the flags are read.
pub unsafe fn are_identities(param: Operand, members: usize, precision: Precision) -> bool {
    // SAFETY: the caller's contract, and the precision tells the type.
    let flag = |member| unsafe {
        match precision {
            Precision::Double => *param.of::<f64>(member),
            _ => f64::from(*param.of::<f32>(member)),
        }
    };
    (0..if param.is_shared() { 1 } else { members })
        .all(|member| flag(member) == modified::IDENTITY)
}

pub unsafe fn construct(construction: &Construction) -> Result<()> {
    for member in 0..construction.members {
        // SAFETY: the caller's contract, and the precision tells the type.
        unsafe {
            match construction.routine.precision {
                Precision::Double => construct_one::<f64>(construction, member),
                _ => construct_one::<f32>(construction, member),
            }
        }
    }
    Ok(())
}

unsafe fn construct_one<T: Float>(construction: &Construction, member: usize) {
    // SAFETY: the caller's contract, and the variant tells the types.
    unsafe {
        let places = construction.operands.map(|operand| operand.of::<T>(member));
        match construction.routine.variant {
            Variant::Real => {
                let [a, b, c, s, _] = places;
                [*a, *b, *c, *s] = givens::real(*a, *b);
            }
            Variant::RealSine | Variant::ComplexSine => {
                let [a, b, c, s, _] = places;
                (*a.cast(), *c, *s.cast()) = givens::complex(*a.cast(), *b.cast());
            }
            Variant::Modified => {
                let [d1, d2, x1, y1, param] = places;
                let (mut weights, y) = ([*d1, *d2], *y1);
                modified::construct(&mut weights, &mut *x1, y, &mut *param.cast());
                [*d1, *d2] = weights;
            }
        }
    }
}
