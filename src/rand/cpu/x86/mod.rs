//! The loops that the compiler does not vectorise well, written once for every width.

pub mod alias;
pub mod halves;
pub mod mrg32k3a;
pub mod mtgp;
pub mod philox;
pub mod reals;
mod turn;
mod words;
