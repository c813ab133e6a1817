//! hipRAND's handles and enums, and what each value means to `rand`.

use std::ffi::{c_uint, c_ulonglong};

use crate::abi::boundary::CEnum;
use crate::abi::rocrand::{rocrand_discrete_distribution_st, rocrand_generator_base_type};
use crate::rand::{Directions, Engine, Ordering};

pub type hiprandGenerator_st = rocrand_generator_base_type;
/// The same as a `rocrand_generator`.
pub type hiprandGenerator_t = *mut hiprandGenerator_st;

pub type hiprandDiscreteDistribution_st = rocrand_discrete_distribution_st;
/// The same as a `rocrand_discrete_distribution`.
pub type hiprandDiscreteDistribution_t = *mut hiprandDiscreteDistribution_st;

/// The direction vectors of one dimension.
pub type hiprandDirectionVectors32_t = [c_uint; 32];
pub type hiprandDirectionVectors64_t = [c_ulonglong; 64];

#[allow(dead_code)]
pub const HIPRAND_DEFAULT_MAX_BLOCK_SIZE: u32 = 256;
#[allow(dead_code)]
pub const HIPRAND_DEFAULT_MIN_WARPS_PER_EU: u32 = 1;

/// The engines.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hiprandRngType {
    /// No engine: creating it is a type error.
    #[allow(dead_code)]
    HIPRAND_RNG_TEST = 0,
    /// XORWOW.
    HIPRAND_RNG_PSEUDO_DEFAULT = 400,
    HIPRAND_RNG_PSEUDO_XORWOW = 401,
    HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
    HIPRAND_RNG_PSEUDO_MTGP32 = 403,
    HIPRAND_RNG_PSEUDO_MT19937 = 404,
    HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 405,
    /// Sobol32.
    HIPRAND_RNG_QUASI_DEFAULT = 500,
    HIPRAND_RNG_QUASI_SOBOL32 = 501,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    HIPRAND_RNG_QUASI_SOBOL64 = 503,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504,
}
pub type hiprandRngType_t = hiprandRngType;

/// Every ordering that an engine accepts gives the same stream.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hiprandOrdering {
    HIPRAND_ORDERING_PSEUDO_BEST = 100,
    HIPRAND_ORDERING_PSEUDO_DEFAULT = 101,
    /// For XORWOW only.
    HIPRAND_ORDERING_PSEUDO_SEEDED = 102,
    HIPRAND_ORDERING_PSEUDO_LEGACY = 103,
    /// Not for host generators or MT19937. Its stream may change between devices and releases.
    HIPRAND_ORDERING_PSEUDO_DYNAMIC = 104,
    /// For the Sobol engines, which have no other.
    HIPRAND_ORDERING_QUASI_DEFAULT = 201,
}
pub type hiprandOrdering_t = hiprandOrdering;

/// Joe and Kuo's direction vectors for 20000 dimensions.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hiprandDirectionVectorSet {
    HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
    HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
    HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
}
pub type hiprandDirectionVectorSet_t = hiprandDirectionVectorSet;

impl CEnum for hiprandRngType {
    const NAME: &str = "hiprandRngType_t";
    const ALL: &[Self] = &[
        Self::HIPRAND_RNG_PSEUDO_DEFAULT,
        Self::HIPRAND_RNG_PSEUDO_XORWOW,
        Self::HIPRAND_RNG_PSEUDO_MRG32K3A,
        Self::HIPRAND_RNG_PSEUDO_MTGP32,
        Self::HIPRAND_RNG_PSEUDO_MT19937,
        Self::HIPRAND_RNG_PSEUDO_PHILOX4_32_10,
        Self::HIPRAND_RNG_QUASI_DEFAULT,
        Self::HIPRAND_RNG_QUASI_SOBOL32,
        Self::HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32,
        Self::HIPRAND_RNG_QUASI_SOBOL64,
        Self::HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl CEnum for hiprandOrdering {
    const NAME: &str = "hiprandOrdering_t";
    const ALL: &[Self] = &[
        Self::HIPRAND_ORDERING_PSEUDO_BEST,
        Self::HIPRAND_ORDERING_PSEUDO_DEFAULT,
        Self::HIPRAND_ORDERING_PSEUDO_SEEDED,
        Self::HIPRAND_ORDERING_PSEUDO_LEGACY,
        Self::HIPRAND_ORDERING_PSEUDO_DYNAMIC,
        Self::HIPRAND_ORDERING_QUASI_DEFAULT,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl CEnum for hiprandDirectionVectorSet {
    const NAME: &str = "hiprandDirectionVectorSet_t";
    const ALL: &[Self] = &[
        Self::HIPRAND_DIRECTION_VECTORS_32_JOEKUO6,
        Self::HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
        Self::HIPRAND_DIRECTION_VECTORS_64_JOEKUO6,
        Self::HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6,
    ];
    fn value(self) -> i32 {
        self as i32
    }
}

impl From<hiprandRngType> for Engine {
    fn from(value: hiprandRngType) -> Self {
        use hiprandRngType::*;
        match value {
            HIPRAND_RNG_PSEUDO_DEFAULT | HIPRAND_RNG_PSEUDO_XORWOW => Self::Xorwow,
            HIPRAND_RNG_PSEUDO_MRG32K3A => Self::Mrg32k3a,
            HIPRAND_RNG_PSEUDO_MTGP32 => Self::Mtgp32,
            HIPRAND_RNG_PSEUDO_MT19937 => Self::Mt19937,
            HIPRAND_RNG_PSEUDO_PHILOX4_32_10 => Self::Philox,
            HIPRAND_RNG_QUASI_DEFAULT | HIPRAND_RNG_QUASI_SOBOL32 => Self::Sobol32,
            HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 => Self::ScrambledSobol32,
            HIPRAND_RNG_QUASI_SOBOL64 => Self::Sobol64,
            HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 => Self::ScrambledSobol64,
            HIPRAND_RNG_TEST => unreachable!("it is not among `ALL`"),
        }
    }
}

impl From<hiprandOrdering> for Ordering {
    fn from(value: hiprandOrdering) -> Self {
        use hiprandOrdering::*;
        match value {
            HIPRAND_ORDERING_PSEUDO_BEST
            | HIPRAND_ORDERING_PSEUDO_DEFAULT
            | HIPRAND_ORDERING_PSEUDO_LEGACY => Self::Pseudo,
            HIPRAND_ORDERING_PSEUDO_SEEDED => Self::Seeded,
            HIPRAND_ORDERING_PSEUDO_DYNAMIC => Self::Dynamic,
            HIPRAND_ORDERING_QUASI_DEFAULT => Self::Quasi,
        }
    }
}

impl From<hiprandDirectionVectorSet> for Directions {
    fn from(value: hiprandDirectionVectorSet) -> Self {
        use hiprandDirectionVectorSet::*;
        match value {
            HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 => Self { bits: 32, scrambled: false },
            HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 => Self { bits: 32, scrambled: true },
            HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 => Self { bits: 64, scrambled: false },
            HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 => Self { bits: 64, scrambled: true },
        }
    }
}
