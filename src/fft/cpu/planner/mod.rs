//! Chooses radices and recipes by an estimate of their cycles. Nothing is timed, so a plan always
//! comes out the same.

mod cycles;
mod radices;
mod recipes;

pub use cycles::TILE;
pub use radices::plan_columns;
pub use recipes::plan_rows;
