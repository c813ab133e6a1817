//! The calls that fill a buffer.

use std::ffi::{c_uchar, c_uint, c_ulonglong, c_ushort};

use super::status::{boundary, hiprandStatus_t};
use super::types::hiprandGenerator_t;
use crate::abi::random::{generate, half, log_normal, normal};
use crate::rand::Distribution::{Bits, Poisson, Uniform};

/// Writes `n` integers of 32 bits, in stream order.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerate(
    generator: hiprandGenerator_t,
    output_data: *mut c_uint,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerate", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 8 bits.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateChar(
    generator: hiprandGenerator_t,
    output_data: *mut c_uchar,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateChar", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 16 bits.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateShort(
    generator: hiprandGenerator_t,
    output_data: *mut c_ushort,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateShort", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` integers of 64 bits. The engine must have 64-bit words.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateLongLong(
    generator: hiprandGenerator_t,
    output_data: *mut c_ulonglong,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateLongLong", || unsafe { generate(generator, output_data, n, Bits) })
}

/// Writes `n` floats that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateUniform(
    generator: hiprandGenerator_t,
    output_data: *mut f32,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateUniform", || unsafe { generate(generator, output_data, n, Uniform) })
}

/// Writes `n` doubles that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateUniformDouble(
    generator: hiprandGenerator_t,
    output_data: *mut f64,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateUniformDouble", || unsafe {
        generate(generator, output_data, n, Uniform)
    })
}

/// Writes `n` halves that are uniform in (0, 1].
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateUniformHalf(
    generator: hiprandGenerator_t,
    output_data: *mut half,
    n: usize,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateUniformHalf", || unsafe {
        generate(generator, output_data, n, Uniform)
    })
}

/// Writes `n` normal floats. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateNormal(
    generator: hiprandGenerator_t,
    output_data: *mut f32,
    n: usize,
    mean: f32,
    stddev: f32,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateNormal", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` normal doubles. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateNormalDouble(
    generator: hiprandGenerator_t,
    output_data: *mut f64,
    n: usize,
    mean: f64,
    stddev: f64,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateNormalDouble", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` normal halves. `n` may be odd.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateNormalHalf(
    generator: hiprandGenerator_t,
    output_data: *mut half,
    n: usize,
    mean: half,
    stddev: half,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateNormalHalf", || unsafe {
        generate(generator, output_data, n, normal(mean, stddev))
    })
}

/// Writes `n` floats whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateLogNormal(
    generator: hiprandGenerator_t,
    output_data: *mut f32,
    n: usize,
    mean: f32,
    stddev: f32,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateLogNormal", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` doubles whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateLogNormalDouble(
    generator: hiprandGenerator_t,
    output_data: *mut f64,
    n: usize,
    mean: f64,
    stddev: f64,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateLogNormalDouble", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` halves whose logarithms have this mean and standard deviation.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGenerateLogNormalHalf(
    generator: hiprandGenerator_t,
    output_data: *mut half,
    n: usize,
    mean: half,
    stddev: half,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGenerateLogNormalHalf", || unsafe {
        generate(generator, output_data, n, log_normal(mean, stddev))
    })
}

/// Writes `n` Poisson counts. Their mean, `lambda`, must be positive and finite.
///
/// # Safety
/// `output_data` is null or holds `n` values in the generator's kind of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hiprandGeneratePoisson(
    generator: hiprandGenerator_t,
    output_data: *mut c_uint,
    n: usize,
    lambda: f64,
) -> hiprandStatus_t {
    // SAFETY: the contract above.
    boundary("hiprandGeneratePoisson", || unsafe {
        generate(generator, output_data, n, Poisson { lambda })
    })
}
