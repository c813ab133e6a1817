//! A sweep with its tiling settled and its shared memory laid out.

use super::banks::{Padding, lay_out};
use super::stages::Program;
use super::sweep::Sweep;
use super::tiling::{Tiling, shared_budget};
use crate::device::Limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub sweep: Sweep,
    pub program: Program,
    /// In each tile.
    pub units: usize,
    pub paddings: Vec<Padding>,
    pub tile_bytes: usize,
    /// With what lies beyond the tile.
    pub shared_bytes: usize,
}

impl Pass {
    pub fn new(sweep: &Sweep, tiling: &Tiling, limits: &Limits) -> Self {
        let (sweep, program, units) =
            (sweep.clone(), Program::clone(&tiling.program), tiling.units);
        let origin_bytes = units * program.origins() * sweep.point_bytes();
        let budget = shared_budget(tiling.occupancy.resident, limits) - origin_bytes;
        let (paddings, tile_bytes) = lay_out(&sweep, &program, units, budget);
        Self {
            sweep,
            program,
            units,
            paddings,
            tile_bytes,
            shared_bytes: tile_bytes + origin_bytes,
        }
    }
}
