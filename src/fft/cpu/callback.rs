//! A side whose elements come from a callback, or go to one.

use std::ffi::c_void;
use std::mem::transmute;
use std::ptr::null_mut;

use anyroc_butterflies::Matrix;
use half::f16;
use num_complex::Complex;

use super::number::Real;
use super::view::Patch;
use crate::fft::callbacks::Call;
use crate::fft::schedule::{Form, Operand};

type Load<E> = unsafe extern "C" fn(*mut u8, usize, *mut c_void, *mut c_void) -> E;
type Store<E> = unsafe extern "C" fn(*mut u8, usize, E, *mut c_void, *mut c_void);

/// Stable Rust has no `_Float16`. C passes one in the low bits of a float's register.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Half(f32);

/// Two of them share a register on x86-64.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
#[repr(transparent)]
struct HalfPair(f32);

#[cfg(target_arch = "x86_64")]
impl HalfPair {
    fn new(re: Half, im: Half) -> Self {
        Self(f32::from_bits(re.0.to_bits() | im.0.to_bits() << 16))
    }

    fn parts(self) -> [Half; 2] {
        [Half(self.0), Half(f32::from_bits(self.0.to_bits() >> 16))]
    }
}

/// They have one each on AArch64.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Clone, Copy)]
#[repr(C)]
struct HalfPair(Half, Half);

#[cfg(not(target_arch = "x86_64"))]
impl HalfPair {
    fn new(re: Half, im: Half) -> Self {
        Self(re, im)
    }

    fn parts(self) -> [Half; 2] {
        [self.0, self.1]
    }
}

impl Half {
    fn of<T: Real>(value: T) -> Self {
        Self(f32::from_bits(value.to_half().to_bits().into()))
    }

    fn widened<T: Real>(self) -> T {
        T::nearest(f16::from_bits(self.0.to_bits() as u16).into())
    }
}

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
    unsafe fn load<E>(&self, offset: usize) -> E {
        let Call { function, buffer, data } = self.call;
        // SAFETY: the caller's contract.
        unsafe { transmute::<*mut c_void, Load<E>>(function)(buffer, offset, data, null_mut()) }
    }

    #[inline(always)]
    unsafe fn store<E>(&self, offset: usize, element: E) {
        let Call { function, buffer, data } = self.call;
        // SAFETY: the caller's contract.
        unsafe {
            transmute::<*mut c_void, Store<E>>(function)(buffer, offset, element, data, null_mut())
        }
    }

    #[inline(always)]
    pub unsafe fn get<T: Real>(&self, at: usize) -> Complex<T> {
        let at = self.start + at;
        // SAFETY: the caller's contract.
        unsafe {
            let real =
                |at| if self.is_half { self.load::<Half>(at).widened() } else { self.load(at) };
            match self.form {
                Form::Real => Complex::new(real(at), T::zero()),
                Form::RealPair { gap } => Complex::new(real(at), real(at + gap)),
                _ if self.is_half => {
                    let [re, im] = self.load::<HalfPair>(at / 2).parts();
                    Complex::new(re.widened(), im.widened())
                }
                _ => self.load(at / 2),
            }
        }
    }

    #[inline(always)]
    pub unsafe fn set<T: Real>(&self, at: usize, value: Complex<T>) {
        let at = self.start + at;
        let value = self.scale.map_or(value, |scale| super::rescale::scaled(value, scale));
        // SAFETY: the caller's contract.
        unsafe {
            let real = |at, part: T| match self.is_half {
                true => self.store(at, Half::of(part)),
                false => self.store(at, part),
            };
            match self.form {
                Form::Real => real(at, value.re),
                Form::RealPair { gap } => {
                    real(at, value.re);
                    real(at + gap, value.im);
                }
                _ if self.is_half => {
                    self.store(at / 2, HalfPair::new(Half::of(value.re), Half::of(value.im)))
                }
                _ => self.store(at / 2, value),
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
