//! What a tile's reads or writes of device memory cost, from the runs of bytes that they make.

use super::pass::{GpuPass, Nest};
use super::rates::Machine;
use super::stages::Stages;
use crate::fft::schedule::{End, Form};

pub const SECTOR_BYTES: usize = 32;
/// Half of a line of its L2.
const AMD_SECTOR_BYTES: usize = 64;
pub const CACHE_LINE_BYTES: usize = 128;
/// The most that a load can ask L2 to fetch from memory.
const WIDEST_FETCH_BYTES: usize = 256;

pub struct Load {
    pub memory_bytes: f64,
    pub l2_bytes: f64,
    /// The load-store unit serves an instruction one cache line at a time.
    pub cache_lines: f64,
    /// Of the cache lines that it reads more than once, and so expects to find in L1.
    pub gathered_bytes: f64,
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
    /// The bytes on multiples of which a tile's runs start, if their length allows, and its lines.
    alignment: usize,
    line_alignment: usize,
    times_read: f64,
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
        let apart = lines[usize::from(touching_lines > 1)..].iter().map(|&(_, stride)| stride);
        let apart = apart.chain([stride]).filter(|&stride| stride > unit);
        let real_bytes = operand.precision.bytes();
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
            times_read: if stage.reads_images_from_memory() { 2.0 } else { 1.0 },
            alignment: alignment_of(apart.map(|stride| stride * real_bytes)),
            line_alignment: alignment_of([lines[0].1 * real_bytes]),
        }
    }

    /// Whether threads along a line fill cache lines, which no staging could better.
    pub fn is_coalesced(&self) -> bool {
        let full = |run: usize| run * self.element_bytes >= CACHE_LINE_BYTES;
        let is_aligned = self.line_alignment >= SECTOR_BYTES;
        self.warp_run.is_some_and(full) && (is_aligned || self.end == End::From)
    }

    /// Whether a tile's runs are so short that the next tiles take much of each fetch.
    pub fn shares_fetches(&self, units: usize) -> bool {
        let all = (self.line_run * self.element_bytes).saturating_mul(self.touching_lines);
        self.tile_run(units) < 2 * WIDEST_FETCH_BYTES && all >= WIDEST_FETCH_BYTES
    }

    pub fn unit_bytes(&self) -> usize {
        self.unit_elements * self.element_bytes
    }

    /// The contiguous bytes that a tile covers.
    fn tile_run(&self, units: usize) -> usize {
        self.line_run * self.touching_lines.min(units * self.lines_per_unit) * self.element_bytes
    }

    /// L2 serves a request for each cache line that it is asked for, and it is these that it runs
    /// out of. L1 gathers a tile's loads, but passes each warp's stores on as they come.
    pub fn load(&self, units: usize, Machine { limits, rates }: &Machine) -> Load {
        let (element, lanes, run) = (self.element_bytes, limits.warp_lanes, self.tile_run(units));
        let bytes = (units * self.unit_bytes()) as f64;
        let alignment = alignment_of([self.alignment, run]);
        let tile = Runs { bytes, count: bytes / run as f64, alignment };
        // A warp ends some of the threads' runs early.
        let threads = self.warp_run.unwrap_or(run / element);
        let least = alignment_of([threads, lanes]);
        let of_line = self.warp_run.map_or(0, |_| self.line_alignment);
        let warp = Runs {
            bytes,
            count: bytes * (lanes + threads - least) as f64 / (threads * lanes * element) as f64,
            alignment: alignment_of([alignment, of_line, least * element]),
        };

        let sector = if limits.family.is_amd() { AMD_SECTOR_BYTES } else { SECTOR_BYTES };
        let cache_lines = warp.touched(CACHE_LINE_BYTES);
        let (in_memory, l2_bytes) = match self.end {
            End::From => {
                // L1 cannot keep a line for each thread, so it asks for some of them again.
                let times = if self.warp_run == Some(1) && self.line_run > 1 { 2.0 } else { 1.0 };
                let requests = tile.touched(CACHE_LINE_BYTES) * rates.l2_read_request_bytes;
                (0.0, times * (tile.touched(sector) * sector as f64 + requests))
            }
            End::To => {
                let split = warp.extra(SECTOR_BYTES) * rates.l2_split_sector_bytes;
                let in_l2 = bytes + split + cache_lines * rates.l2_write_request_bytes;
                (tile.extra(sector) * rates.memory_split_sector_bytes, in_l2)
            }
        };
        let memory_bytes = bytes + tile.count * rates.memory_run_bytes + in_memory;
        let spared = cache_lines * self.times_read - tile.touched(CACHE_LINE_BYTES);
        let gathered_bytes =
            f64::from(self.end == End::From) * spared.max(0.0) * CACHE_LINE_BYTES as f64;
        Load { memory_bytes, l2_bytes, cache_lines, gathered_bytes }
    }
}

/// Runs of contiguous bytes, each of which starts on a multiple of `alignment`.
struct Runs {
    bytes: f64,
    count: f64,
    alignment: usize,
}

impl Runs {
    /// How many sectors or cache lines of this size they touch, on average.
    fn touched(&self, size: usize) -> f64 {
        self.bytes / size as f64 + self.extra(size)
    }

    /// Beyond those that the bytes would fill.
    fn extra(&self, size: usize) -> f64 {
        self.count * size.saturating_sub(self.alignment) as f64 / size as f64
    }
}

/// The largest power of two that divides all of these, up to a cache line.
fn alignment_of(numbers: impl IntoIterator<Item = usize>) -> usize {
    1 << numbers.into_iter().fold(CACHE_LINE_BYTES, |bits, number| bits | number).trailing_zeros()
}
