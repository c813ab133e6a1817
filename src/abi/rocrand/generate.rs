//! The calls that fill a buffer.

use std::ffi::{c_uchar, c_uint, c_ulonglong, c_ushort};

use super::status::{boundary, rocrand_status};
use super::types::rocrand_generator;
use crate::abi::random::{generate, half, log_normal, normal};
use crate::rand::Distribution::{Bits, Poisson, Uniform};

/// Writes `n` integers of 32 bits, in stream order. Here as in the calls like it, a null
/// `output_data` initialises the generator and consumes nothing.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate(
    generator: rocrand_generator,
    output_data: *mut c_uint,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 8 bits.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_char(
    generator: rocrand_generator,
    output_data: *mut c_uchar,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_char", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 16 bits.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_short(
    generator: rocrand_generator,
    output_data: *mut c_ushort,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_short", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 64 bits. The engine must have 64-bit words.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_long_long(
    generator: rocrand_generator,
    output_data: *mut c_ulonglong,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_long_long", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` floats that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_uniform(
    generator: rocrand_generator,
    output_data: *mut f32,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_uniform", || unsafe { generate(generator, output_data, n, Uniform) })
}

/// Writes `n` doubles that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_uniform_double(
    generator: rocrand_generator,
    output_data: *mut f64,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_uniform_double", || unsafe {
        generate(generator, output_data, n, Uniform)
    })
}

/// Writes `n` halves that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_uniform_half(
    generator: rocrand_generator,
    output_data: *mut half,
    n: usize,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_uniform_half", || unsafe {
        generate(generator, output_data, n, Uniform)
    })
}

/// Writes `n` normal floats. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_normal(
    generator: rocrand_generator,
    output_data: *mut f32,
    n: usize,
    mean: f32,
    stddev: f32,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_normal", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` normal doubles. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_normal_double(
    generator: rocrand_generator,
    output_data: *mut f64,
    n: usize,
    mean: f64,
    stddev: f64,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_normal_double", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` normal halves. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_normal_half(
    generator: rocrand_generator,
    output_data: *mut half,
    n: usize,
    mean: half,
    stddev: half,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_normal_half", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` floats whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_log_normal(
    generator: rocrand_generator,
    output_data: *mut f32,
    n: usize,
    mean: f32,
    stddev: f32,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_log_normal", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` doubles whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_log_normal_double(
    generator: rocrand_generator,
    output_data: *mut f64,
    n: usize,
    mean: f64,
    stddev: f64,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_log_normal_double", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` halves whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_log_normal_half(
    generator: rocrand_generator,
    output_data: *mut half,
    n: usize,
    mean: half,
    stddev: half,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_log_normal_half", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` Poisson counts. Their mean, `lambda`, must be positive and finite.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocrand_generate_poisson(
    generator: rocrand_generator,
    output_data: *mut c_uint,
    n: usize,
    lambda: f64,
) -> rocrand_status {
    // SAFETY: the contract above.
    boundary("rocrand_generate_poisson", || unsafe {
        generate(generator, output_data, n, Poisson { lambda })
    })
}
