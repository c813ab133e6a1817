//! The engines' definitions, seeding and jumps, for both back ends.

pub mod counter;
pub mod interleaved;
pub mod jump;
pub mod mtgp;
pub mod polynomial;
pub mod recurrence;
pub mod sobol;
pub mod twister;

/// How both Mersenne twisters make a 32-bit seed.
pub fn fold_seed(seed: u64) -> u32 {
    (seed ^ seed >> 32) as u32
}
