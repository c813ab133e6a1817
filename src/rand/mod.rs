//! Random numbers: a `Generator` resolves each request into a `Call`, which a `Backend` runs.

#![allow(dead_code, unused_imports)]

mod backend;
mod call;
mod discrete;
mod engine;
mod engines;
mod gpu;
mod output;

use backend::{Backend, Start};
use call::{Call, Cursor, LEADER_PERIOD, Position};
pub use discrete::DiscreteTable;
pub use engine::Engine;
use engine::Family;
use output::Group;
pub use output::{Distribution, Element};
