//! The floating-point mode: rounding, flushing of subnormals, and traps.
//!
//! A GPU knows nothing of the host's mode, and Rust assumes the default one. So every call runs in
//! the default mode, and the caller gets its own back.

use std::arch::asm;
use std::ffi::c_int;
use std::mem::MaybeUninit;

/// Room for a `fenv_t`.
type Environment = [u64; 4];

const FE_DFL_ENV: *const Environment = std::ptr::without_provenance(usize::MAX);

unsafe extern "C" {
    fn fegetenv(environment: *mut Environment) -> c_int;
    fn fesetenv(environment: *const Environment) -> c_int;
}

/// Runs `body` in the default mode.
#[inline(always)]
pub fn in_default_mode<T>(body: impl FnOnce() -> T) -> T {
    let mut place = MaybeUninit::uninit();
    let _callers = if is_in_default_mode() { None } else { Some(Replaced::by_default(&mut place)) };
    body()
}

/// The caller's mode, which comes back when this is dropped.
struct Replaced<'a>(&'a MaybeUninit<Environment>);

impl<'a> Replaced<'a> {
    #[cold]
    fn by_default(place: &'a mut MaybeUninit<Environment>) -> Self {
        // SAFETY: there is room for the environment.
        unsafe {
            fegetenv(place.as_mut_ptr());
            fesetenv(FE_DFL_ENV);
        }
        Self(place)
    }
}

impl Drop for Replaced<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `fegetenv` wrote it.
        unsafe { fesetenv(self.0.as_ptr()) };
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn is_in_default_mode() -> bool {
    /// Every trap masked, and nothing else set.
    const DEFAULT: u32 = 0x1f80;
    const EXCEPTIONS_SEEN: u32 = 0x3f;
    let mut control = 0u32;
    // SAFETY: this only stores the register.
    unsafe { asm!("stmxcsr [{}]", in(reg) &mut control, options(nostack, preserves_flags)) };
    control & !EXCEPTIONS_SEEN == DEFAULT
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn is_in_default_mode() -> bool {
    let control: u64;
    // SAFETY: this only reads the register.
    unsafe { asm!("mrs {}, fpcr", out(reg) control, options(nomem, nostack, preserves_flags)) };
    control == 0
}
