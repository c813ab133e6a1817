//! Becomes `rocrand/rocrand_discrete_types.h`, which kernels can include on its own.

use std::ffi::c_uint;

/// A distribution of `size` values from `offset` on. It and its arrays lie in device memory.
#[repr(C)]
pub struct rocrand_discrete_distribution_st {
    pub size: c_uint,
    pub offset: c_uint,
    /// The alias method: entry `i` yields `i` with `probability[i]`, and otherwise `alias[i]`.
    pub alias: *mut c_uint,
    pub probability: *mut f64,
    /// The probability of each entry and all before it.
    pub cdf: *mut f64,
}
pub type rocrand_discrete_distribution = *mut rocrand_discrete_distribution_st;
