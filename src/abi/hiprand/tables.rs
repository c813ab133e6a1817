//! Tables for programs' own kernels, and the library's version.

use std::ffi::{c_int, c_uint, c_ulonglong};
use std::mem::MaybeUninit;

use super::status::{boundary, hiprandStatus_t};
use super::types::{
    hiprandDirectionVectorSet_t, hiprandDirectionVectors32_t, hiprandDirectionVectors64_t,
    hiprandDiscreteDistribution_t,
};
use crate::abi::boundary::out_param;
use crate::abi::random::SobolTable::{ScrambleConstants, Vectors};
use crate::abi::random::{create_distribution, decode_kind, destroy_distribution, sobol_table};
use crate::abi::rocrand::ROCRAND_VERSION;
use crate::rand::ResidentTable;

/// Builds the tables of a Poisson distribution in device memory. `lambda` is positive and below 2^31.
///
/// # Safety
/// `discrete_distribution` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandCreatePoissonDistribution(
    lambda: f64,
    discrete_distribution: *mut hiprandDiscreteDistribution_t,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandCreatePoissonDistribution", || unsafe {
        create_distribution(discrete_distribution, |device| ResidentTable::poisson(device, lambda))
    })
}

/// Frees a distribution's tables. Null is refused.
#[unsafe(no_mangle)]
pub extern "C" fn hiprandDestroyDistribution(
    discrete_distribution: hiprandDiscreteDistribution_t,
) -> hiprandStatus_t {
    boundary("hiprandDestroyDistribution", || destroy_distribution(discrete_distribution))
}

/// Gives 32 direction vectors for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `vectors` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGetDirectionVectors32(
    vectors: *mut *mut hiprandDirectionVectors32_t,
    set: MaybeUninit<hiprandDirectionVectorSet_t>,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGetDirectionVectors32", || unsafe {
        sobol_table::<c_uint>(vectors.cast(), Vectors(decode_kind(set)?.into()))
    })
}

/// Gives 64 direction vectors for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `vectors` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGetDirectionVectors64(
    vectors: *mut *mut hiprandDirectionVectors64_t,
    set: MaybeUninit<hiprandDirectionVectorSet_t>,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGetDirectionVectors64", || unsafe {
        sobol_table::<c_ulonglong>(vectors.cast(), Vectors(decode_kind(set)?.into()))
    })
}

/// Gives a 32-bit scramble constant for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `constants` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGetScrambleConstants32(
    constants: *mut *const c_uint,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGetScrambleConstants32", || unsafe {
        sobol_table(constants, ScrambleConstants)
    })
}

/// Gives a 64-bit scramble constant for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `constants` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGetScrambleConstants64(
    constants: *mut *const c_ulonglong,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGetScrambleConstants64", || unsafe {
        sobol_table(constants, ScrambleConstants)
    })
}

/// Gives the version of the library beneath, `ROCRAND_VERSION`, as ROCm's hipRAND does.
///
/// # Safety
/// `version` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGetVersion(version: *mut c_int) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGetVersion", || unsafe {
        out_param(version, "version")?.write(ROCRAND_VERSION);
        Ok(())
    })
}
