//! Transforms whose data lies in bricks, on several devices and in several processes.
//!
//! Every rank turns the fields into the same `Job`. `route` chooses where the data stops and which
//! axes are transformed there, `storage` the memory that holds it, and `program` the steps that one
//! rank takes. All of that is plain data. `plan` binds it to devices and MPI, and `execution` runs it.

mod array;
mod copy;
mod exchange;
mod execution;
mod factor;
mod field;
mod given;
mod hooks;
mod job;
mod motion;
mod mover;
mod mpi;
mod partition;
mod plan;
mod program;
mod region;
mod route;
mod slabs;
mod storage;
#[cfg(test)]
mod tests;

pub use array::Run;
pub use copy::StridedCopy;
pub use field::{Brick, Fields};
pub use given::GivenBricks;
pub use hooks::{HookLists, List};
pub use mpi::Communicator;
pub use plan::DistributedPlan;
pub use slabs::{End, Slabs};
