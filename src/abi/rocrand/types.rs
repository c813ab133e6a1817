//! rocRAND's handles and enums, and what each value means to `rand`.

use crate::abi::boundary::CEnum;
use crate::rand::{Directions, Engine, Ordering};

pub struct rocrand_generator_base_type;
/// An engine with its settings and its place in the stream. Calls on one generator take turns.
pub type rocrand_generator = *mut rocrand_generator_base_type;

#[allow(dead_code)]
pub const ROCRAND_DEFAULT_MAX_BLOCK_SIZE: u32 = 256;

/// The engines.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum rocrand_rng_type {
    /// XORWOW.
    ROCRAND_RNG_PSEUDO_DEFAULT = 400,
    ROCRAND_RNG_PSEUDO_XORWOW = 401,
    ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
    ROCRAND_RNG_PSEUDO_MTGP32 = 403,
    ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
    ROCRAND_RNG_PSEUDO_MRG31K3P = 405,
    ROCRAND_RNG_PSEUDO_LFSR113 = 406,
    ROCRAND_RNG_PSEUDO_MT19937 = 407,
    ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 = 408,
    ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 = 409,
    ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 = 410,
    ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 = 411,
    /// Sobol32.
    ROCRAND_RNG_QUASI_DEFAULT = 500,
    ROCRAND_RNG_QUASI_SOBOL32 = 501,
    ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    ROCRAND_RNG_QUASI_SOBOL64 = 504,
    ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 505,
}

/// Every ordering that an engine accepts gives the same stream.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum rocrand_ordering {
    ROCRAND_ORDERING_PSEUDO_BEST = 100,
    ROCRAND_ORDERING_PSEUDO_DEFAULT = 101,
    /// For XORWOW only.
    ROCRAND_ORDERING_PSEUDO_SEEDED = 102,
    ROCRAND_ORDERING_PSEUDO_LEGACY = 103,
    /// Not for host generators or MT19937. Its stream may change between devices and releases.
    ROCRAND_ORDERING_PSEUDO_DYNAMIC = 104,
    /// For the Sobol engines, which have no other.
    ROCRAND_ORDERING_QUASI_DEFAULT = 201,
}

/// Joe and Kuo's direction vectors for 20000 dimensions.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum rocrand_direction_vector_set {
    ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
    ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
    ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
}

impl CEnum for rocrand_rng_type {
    const NAME: &str = "rocrand_rng_type";
    const ALL: &[Self] = &[
        Self::ROCRAND_RNG_PSEUDO_DEFAULT,
        Self::ROCRAND_RNG_PSEUDO_XORWOW,
        Self::ROCRAND_RNG_PSEUDO_MRG32K3A,
        Self::ROCRAND_RNG_PSEUDO_MTGP32,
        Self::ROCRAND_RNG_PSEUDO_PHILOX4_32_10,
        Self::ROCRAND_RNG_PSEUDO_MRG31K3P,
        Self::ROCRAND_RNG_PSEUDO_LFSR113,
        Self::ROCRAND_RNG_PSEUDO_MT19937,
        Self::ROCRAND_RNG_PSEUDO_THREEFRY2_32_20,
        Self::ROCRAND_RNG_PSEUDO_THREEFRY2_64_20,
        Self::ROCRAND_RNG_PSEUDO_THREEFRY4_32_20,
        Self::ROCRAND_RNG_PSEUDO_THREEFRY4_64_20,
        Self::ROCRAND_RNG_QUASI_DEFAULT,
        Self::ROCRAND_RNG_QUASI_SOBOL32,
        Self::ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32,
        Self::ROCRAND_RNG_QUASI_SOBOL64,
        Self::ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl CEnum for rocrand_ordering {
    const NAME: &str = "rocrand_ordering";
    const ALL: &[Self] = &[
        Self::ROCRAND_ORDERING_PSEUDO_BEST,
        Self::ROCRAND_ORDERING_PSEUDO_DEFAULT,
        Self::ROCRAND_ORDERING_PSEUDO_SEEDED,
        Self::ROCRAND_ORDERING_PSEUDO_LEGACY,
        Self::ROCRAND_ORDERING_PSEUDO_DYNAMIC,
        Self::ROCRAND_ORDERING_QUASI_DEFAULT,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl CEnum for rocrand_direction_vector_set {
    const NAME: &str = "rocrand_direction_vector_set";
    const ALL: &[Self] = &[
        Self::ROCRAND_DIRECTION_VECTORS_32_JOEKUO6,
        Self::ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
        Self::ROCRAND_DIRECTION_VECTORS_64_JOEKUO6,
        Self::ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl From<rocrand_rng_type> for Engine {
    fn from(value: rocrand_rng_type) -> Self {
        use rocrand_rng_type::*;
        match value {
            ROCRAND_RNG_PSEUDO_DEFAULT | ROCRAND_RNG_PSEUDO_XORWOW => Self::Xorwow,
            ROCRAND_RNG_PSEUDO_MRG32K3A => Self::Mrg32k3a,
            ROCRAND_RNG_PSEUDO_MTGP32 => Self::Mtgp32,
            ROCRAND_RNG_PSEUDO_PHILOX4_32_10 => Self::Philox,
            ROCRAND_RNG_PSEUDO_MRG31K3P => Self::Mrg31k3p,
            ROCRAND_RNG_PSEUDO_LFSR113 => Self::Lfsr113,
            ROCRAND_RNG_PSEUDO_MT19937 => Self::Mt19937,
            ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 => Self::Threefry2x32,
            ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 => Self::Threefry2x64,
            ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 => Self::Threefry4x32,
            ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 => Self::Threefry4x64,
            ROCRAND_RNG_QUASI_DEFAULT | ROCRAND_RNG_QUASI_SOBOL32 => Self::Sobol32,
            ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 => Self::ScrambledSobol32,
            ROCRAND_RNG_QUASI_SOBOL64 => Self::Sobol64,
            ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 => Self::ScrambledSobol64,
        }
    }
}

impl From<rocrand_ordering> for Ordering {
    fn from(value: rocrand_ordering) -> Self {
        use rocrand_ordering::*;
        match value {
            ROCRAND_ORDERING_PSEUDO_BEST
            | ROCRAND_ORDERING_PSEUDO_DEFAULT
            | ROCRAND_ORDERING_PSEUDO_LEGACY => Self::Pseudo,
            ROCRAND_ORDERING_PSEUDO_SEEDED => Self::Seeded,
            ROCRAND_ORDERING_PSEUDO_DYNAMIC => Self::Dynamic,
            ROCRAND_ORDERING_QUASI_DEFAULT => Self::Quasi,
        }
    }
}

impl From<rocrand_direction_vector_set> for Directions {
    fn from(value: rocrand_direction_vector_set) -> Self {
        use rocrand_direction_vector_set::*;
        match value {
            ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 => Self { bits: 32, scrambled: false },
            ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 => Self { bits: 32, scrambled: true },
            ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 => Self { bits: 64, scrambled: false },
            ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 => Self { bits: 64, scrambled: true },
        }
    }
}
