//! A side whose elements come from a callback, or go to one.

use anyroc_butterflies::Matrix;
use half::f16;
use num_complex::Complex;

use super::number::Real;
use super::rescale::scaled;
use super::view::Patch;
use crate::fft::callbacks::Call;
use crate::fft::callbacks::host::Native;
use crate::fft::schedule::{Form, Operand};

/// Positions count reals, as a `View`'s do. The unsafe methods call the program's function, which
/// must take the operand's elements.
#[derive(Clone, Copy)]
pub struct Callee {
    call: Call,
    /// The position of the array's start, from the caller's pointer.
    start: usize,
    form: Form,
    is_half: bool,
    /// A scale that the pass itself cannot apply.
    scale: Option<f64>,
}

impl Callee {
    /// # Safety
    /// The side is a `Call`'s.
    pub unsafe fn new(operand: Operand, side: [*mut u8; 2], scale: Option<f64>) -> Self {
        // SAFETY: the caller's contract.
        let call = unsafe { Call::of_side(side) };
        let start = side[0].addr().wrapping_sub(call.buffer.addr()) / operand.bytes();
        Self { call, start, form: operand.form, is_half: operand.precision.is_narrow(), scale }
    }

    #[inline(always)]
    pub unsafe fn get<T: Real>(&self, at: usize) -> Complex<T> {
        let (at, call, widened) = (self.start + at, &self.call, |it: f16| T::nearest(it.into()));
        // SAFETY: the caller's contract.
        unsafe {
            let real = |at| match self.is_half {
                true => widened(call.load(at)),
                false => call.load::<Native<T>>(at).0,
            };
            match self.form {
                Form::Real => Complex::new(real(at), T::zero()),
                Form::RealPair { gap } => Complex::new(real(at), real(at + gap)),
                _ if self.is_half => {
                    let Complex { re, im } = call.load(at / 2);
                    Complex::new(widened(re), widened(im))
                }
                _ => call.load::<Native<_>>(at / 2).0,
            }
        }
    }

    #[inline(always)]
    pub unsafe fn set<T: Real>(&self, at: usize, value: Complex<T>) {
        let (at, call) = (self.start + at, &self.call);
        let value = self.scale.map_or(value, |scale| scaled(value, scale));
        // SAFETY: the caller's contract.
        unsafe {
            let real = |at, part: T| match self.is_half {
                true => call.store(at, part.to_half()),
                false => call.store(at, Native(part)),
            };
            match self.form {
                Form::Real => real(at, value.re),
                Form::RealPair { gap } => {
                    real(at, value.re);
                    real(at + gap, value.im);
                }
                _ if self.is_half => {
                    call.store(at / 2, Complex::new(value.re.to_half(), value.im.to_half()))
                }
                _ => call.store(at / 2, Native(value)),
            }
        }
    }

    #[inline(never)]
    pub unsafe fn transfer<T: Real, const TO_TILE: bool>(self, patch: Patch, tile: Matrix<T>) {
        // SAFETY: the caller's contract. Each arm gets loops with no branch on what it has fixed.
        unsafe {
            match self {
                Self { form: Form::Interleaved, is_half: false, scale: None, .. } => {
                    self.walk::<T, TO_TILE>(patch, tile)
                }
                Self { form: Form::RealPair { .. }, is_half: false, scale: None, .. } => {
                    self.walk::<T, TO_TILE>(patch, tile)
                }
                _ => self.walk::<T, TO_TILE>(patch, tile),
            }
        }
    }

    #[inline(always)]
    unsafe fn walk<T: Real, const TO_TILE: bool>(self, patch: Patch, tile: Matrix<T>) {
        // SAFETY: the caller's contract.
        patch.walk(
            #[inline(always)]
            |at, row, column| unsafe {
                match TO_TILE {
                    true => tile.set(row, column, self.get(at)),
                    false => self.set(at, tile.get(row, column)),
                }
            },
        );
    }
}
