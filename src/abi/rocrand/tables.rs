//! Tables for programs' own kernels, and the library's version.

use std::ffi::{c_int, c_uint, c_ulonglong};
use std::mem::MaybeUninit;

use super::discrete::rocrand_discrete_distribution;
use super::status::{boundary, rocrand_status};
use super::types::rocrand_direction_vector_set;
use super::version::ROCRAND_VERSION;
use crate::abi::boundary::{decode, non_null, out_param};
use crate::abi::random::SobolTable::{ScrambleConstants, Vectors};
use crate::abi::random::{create_distribution, destroy_distribution, sobol_table};
use crate::rand::ResidentTable;

/// Builds the tables of a Poisson distribution in device memory. `lambda` is positive and below 2^31.
///
/// # Safety
/// `discrete_distribution` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_create_poisson_distribution(
    lambda: f64,
    discrete_distribution: *mut rocrand_discrete_distribution,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_create_poisson_distribution", || unsafe {
        create_distribution(discrete_distribution, |device| ResidentTable::poisson(device, lambda))
    })
}

/// Builds tables in device memory in which value `offset + i` has the weight `probabilities[i]`. No
/// weight is negative, and their sum is positive and finite.
///
/// # Safety
/// `probabilities` is null or holds `size` values in host memory, and
/// `discrete_distribution` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_create_discrete_distribution(
    probabilities: *const f64,
    size: c_uint,
    offset: c_uint,
    discrete_distribution: *mut rocrand_discrete_distribution,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_create_discrete_distribution", || unsafe {
        non_null(probabilities, "probabilities")?;
        let weights = std::slice::from_raw_parts(probabilities, size as usize);
        create_distribution(discrete_distribution, |device| {
            ResidentTable::weighted(device, weights, offset)
        })
    })
}

/// Frees a distribution's tables. Null is refused.
#[unsafe(no_mangle)]
pub extern "C" fn rocrand_destroy_discrete_distribution(
    discrete_distribution: rocrand_discrete_distribution,
) -> rocrand_status {
    boundary("rocrand_destroy_discrete_distribution", || {
        destroy_distribution(discrete_distribution)
    })
}

/// Gives 32 direction vectors for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `vectors` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_get_direction_vectors32(
    vectors: *mut *const c_uint,
    set: MaybeUninit<rocrand_direction_vector_set>,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_get_direction_vectors32", || unsafe {
        sobol_table(vectors, Vectors(decode(set)?.into()))
    })
}

/// Gives 64 direction vectors for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `vectors` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_get_direction_vectors64(
    vectors: *mut *const c_ulonglong,
    set: MaybeUninit<rocrand_direction_vector_set>,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_get_direction_vectors64", || unsafe {
        sobol_table(vectors, Vectors(decode(set)?.into()))
    })
}

/// Gives a 32-bit scramble constant for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `constants` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_get_scramble_constants32(
    constants: *mut *const c_uint,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_get_scramble_constants32", || unsafe {
        sobol_table(constants, ScrambleConstants)
    })
}

/// Gives a 64-bit scramble constant for each of 20000 dimensions, in host memory that stays valid.
///
/// # Safety
/// `constants` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_get_scramble_constants64(
    constants: *mut *const c_ulonglong,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_get_scramble_constants64", || unsafe {
        sobol_table(constants, ScrambleConstants)
    })
}

/// Gives `ROCRAND_VERSION`.
///
/// # Safety
/// `version` is null or valid for one write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_get_version(version: *mut c_int) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_get_version", || unsafe {
        out_param(version, "version")?.write(ROCRAND_VERSION);
        Ok(())
    })
}
