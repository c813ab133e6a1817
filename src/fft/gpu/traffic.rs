//! What a tile's reads or writes of device memory cost, from the runs of bytes that they make.

use super::pass::{GpuPass, Nest};
use super::rates::Machine;
use super::stages::Stages;
use crate::fft::schedule::{End, Form};

pub const SECTOR_BYTES: usize = 32;
/// Half of a line of its L2.
const AMD_SECTOR_BYTES: usize = 64;
pub const CACHE_LINE_BYTES: usize = 128;

pub struct Load {
    pub memory_bytes: f64,
    pub l2_bytes: f64,
    /// The load-store unit serves an instruction one cache line at a time.
    pub cache_lines: f64,
}

/// One end's accesses to device memory. Lengths are in elements.
pub struct Traffic {
    end: End,
    element_bytes: usize,
    unit_elements: usize,
    /// Those that follow each other in the tile.
    lines_per_unit: usize,
    /// A line's points if they touch, and otherwise 1.
    line_run: usize,
    /// How many neighbouring threads touch neighbouring elements, if fewer than the tile's run.
    warp_run: Option<usize>,
    /// How many neighbouring lines touch, be it side by side or end to end.
    touching_lines: usize,
    /// Whether a tile's runs start on a sector, if their length allows, and whether lines do.
    aligned: bool,
    lines_aligned: bool,
}

impl Traffic {
    pub fn new(pass: &GpuPass, stages: &Stages, end: End) -> Self {
        let stage = &stages[if end == End::From { 0 } else { stages.len() - 1 }];
        let (operand, dft) = (pass.operands[end as usize], &pass.dfts[stage.dft]);
        let (unit, stride, stored) =
            (operand.unit_stride(), dft.strides[end as usize], dft.stored(end));
        let mut loops = stage.loops(pass, end);
        let lines_per_unit = loops[0].iter().map(|&(len, _)| len).product();
        let is_side_by_side = pass.is_side_by_side();
        loops.rotate_left(usize::from(is_side_by_side));
        let Nest(lines) = Nest::new(loops.into_iter().flatten());
        let line_run = if stride == unit { stored } else { 1 };
        let touching_lines = if lines[0].1 == line_run * unit { lines[0].0 } else { 1 };
        let on_sector = |stride: usize| {
            stride <= unit || (stride * operand.precision.bytes()).is_multiple_of(SECTOR_BYTES)
        };
        let planes = if operand.form == Form::Planar { 2 } else { 1 };
        let whole_lines = stage.radix == 1 || stored == 1;
        Self {
            end,
            element_bytes: unit * operand.precision.bytes(),
            unit_elements: planes * stored * stages.lines_per_unit(stage),
            lines_per_unit: if is_side_by_side { 1 } else { lines_per_unit },
            line_run,
            warp_run: match (stage.along && stage.step() > 1, line_run > 1) {
                (true, true) if whole_lines => None,
                (true, true) => Some(stage.step()),
                (false, false) => None,
                _ => Some(1),
            },
            touching_lines,
            aligned: on_sector(stride)
                && lines[usize::from(touching_lines > 1)..]
                    .iter()
                    .all(|&(_, stride)| on_sector(stride)),
            lines_aligned: on_sector(lines[0].1),
        }
    }

    /// Whether threads along a line fill cache lines, which no staging could better.
    pub fn is_coalesced(&self) -> bool {
        let full = |run: usize| run * self.element_bytes >= CACHE_LINE_BYTES;
        self.warp_run.is_some_and(full) && (self.lines_aligned || self.end == End::From)
    }

    pub fn unit_bytes(&self) -> usize {
        self.unit_elements * self.element_bytes
    }

    /// The contiguous bytes that a tile covers.
    fn tile_run(&self, units: usize) -> usize {
        self.line_run * self.touching_lines.min(units * self.lines_per_unit) * self.element_bytes
    }

    pub fn load(&self, units: usize, Machine { limits, rates }: &Machine) -> Load {
        let tile_run = self.tile_run(units);
        let warp_run = self.warp_run.map_or(tile_run, |run| run * self.element_bytes);
        let warp_run = warp_run.min(limits.warp_lanes * self.element_bytes);
        let sector = if limits.family.is_amd() { AMD_SECTOR_BYTES } else { SECTOR_BYTES };
        let tile_splits = !self.aligned || !tile_run.is_multiple_of(sector);
        let lines_split = self.warp_run.is_some() && !self.lines_aligned;
        let warp_splits = tile_splits || lines_split || !warp_run.is_multiple_of(SECTOR_BYTES);

        let bytes = (units * self.unit_bytes()) as f64;
        let (tile_runs, warp_runs) = (bytes / tile_run as f64, bytes / warp_run as f64);
        let split_stores = if warp_splits && self.end == End::To { warp_runs } else { 0.0 };
        let lines_per_run = match warp_splits {
            true => 1.0 + (warp_run - self.element_bytes) as f64 / CACHE_LINE_BYTES as f64,
            false => warp_run.div_ceil(CACHE_LINE_BYTES) as f64,
        };
        let l2_run_bytes = match (self.end, tile_splits) {
            (End::From, false) => rates.l2_read_run_bytes,
            (End::From, true) => rates.l2_split_read_run_bytes,
            (End::To, false) => rates.l2_write_run_bytes,
            (End::To, true) => rates.l2_split_write_run_bytes,
        };
        Load {
            memory_bytes: bytes
                + tile_runs * rates.memory_run_bytes * if tile_splits { 2.0 } else { 1.0 },
            l2_bytes: bytes + tile_runs * l2_run_bytes + split_stores * rates.split_store_bytes,
            cache_lines: warp_runs * lines_per_run,
        }
    }
}
