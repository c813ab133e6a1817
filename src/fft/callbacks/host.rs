//! Calls of a callback that is a function of the host's.

use std::ffi::c_void;
use std::mem::transmute;
use std::ptr::null_mut;

use half::f16;
use num_complex::Complex;

use super::Call;

type Load<P> = unsafe extern "C" fn(*mut u8, usize, *mut c_void, *mut c_void) -> P;
type Store<P> = unsafe extern "C" fn(*mut u8, usize, P, *mut c_void, *mut c_void);

/// An element, and a type that C passes in the same registers.
pub trait Passed: Copy {
    type As;
    fn passed(self) -> Self::As;
    fn received(passed: Self::As) -> Self;
}

impl Call {
    /// # Safety
    /// The function is a load callback of such elements, and takes this offset.
    #[inline(always)]
    pub unsafe fn load<E: Passed>(&self, offset: usize) -> E {
        // SAFETY: the caller's contract.
        unsafe {
            let load: Load<E::As> = transmute(self.function);
            E::received(load(self.buffer, offset, self.data, null_mut()))
        }
    }

    /// # Safety
    /// The function is a store callback of such elements, and takes this offset.
    #[inline(always)]
    pub unsafe fn store<E: Passed>(&self, offset: usize, element: E) {
        // SAFETY: the caller's contract.
        unsafe {
            let store: Store<E::As> = transmute(self.function);
            store(self.buffer, offset, element.passed(), self.data, null_mut())
        }
    }
}

/// An element that Rust passes as C does.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Native<E>(pub E);

impl<E: Copy> Passed for Native<E> {
    type As = E;

    #[inline(always)]
    fn passed(self) -> E {
        self.0
    }

    #[inline(always)]
    fn received(passed: E) -> Self {
        Self(passed)
    }
}

/// Stable Rust has no `_Float16`. C passes one in the low bits of a float's register.
impl Passed for f16 {
    type As = f32;

    fn passed(self) -> f32 {
        f32::from_bits(self.to_bits().into())
    }

    fn received(passed: f32) -> Self {
        Self::from_bits(passed.to_bits() as u16)
    }
}

/// Two of them share a register on x86-64.
#[cfg(target_arch = "x86_64")]
impl Passed for Complex<f16> {
    type As = f32;

    fn passed(self) -> f32 {
        f32::from_bits(u32::from(self.re.to_bits()) | u32::from(self.im.to_bits()) << 16)
    }

    fn received(passed: f32) -> Self {
        Self::new(f16::received(passed), f16::from_bits((passed.to_bits() >> 16) as u16))
    }
}

/// They have one each on AArch64.
#[cfg(not(target_arch = "x86_64"))]
impl Passed for Complex<f16> {
    type As = Complex<f32>;

    fn passed(self) -> Complex<f32> {
        Complex::new(self.re.passed(), self.im.passed())
    }

    fn received(passed: Complex<f32>) -> Self {
        Self::new(f16::received(passed.re), f16::received(passed.im))
    }
}
