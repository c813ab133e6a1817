//! Lays each handover out in shared memory, by trying paddings on the stages' own access patterns.
//! Where there is no room for one that helps, it tries swizzles.

use std::iter::{once, repeat};

use itertools::{Itertools, iproduct};

use super::operations::{Operation, Place, Stage};
use super::pass::{Location, Nest};
use super::stages::{Handover, Stages};
use super::tiling::Tiling;
use super::traffic::SECTOR_BYTES;

/// Both vendors serve 32 banks of 4 bytes at a time.
pub const BANK_ROW_BYTES: usize = 128;
/// Patterns repeat, so the first few groups of threads speak for all.
const SAMPLED_THREADS: usize = 128;
/// A swizzle's arithmetic is worth it if it saves this many of the turns that there are at best.
const SWIZZLE_SAVING: f64 = 0.75;

/// Spare points: after each period of a line (or each plane of an array), and after each line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Padding {
    pub period: usize,
    pub line: usize,
}

/// A point's place within its row of banks is XORed with its offset, shifted right by each of these
/// that is not 0. That takes no room, but an address is no longer a register plus a constant.
pub type Swizzle = [u32; 2];

/// A handover as one stage addresses it: the arguments of `Tile` in `places.hip`.
pub struct TileView {
    pub rows: Nest,
    pub stride: usize,
    pub period: usize,
    pub pad: usize,
}

/// The distance between the points of each DFT of an array in a tile, and then between its units.
pub fn array_strides(handover: &Handover, padding: Padding, units: usize) -> Vec<usize> {
    match *handover {
        Handover::Lines { len, period } => {
            vec![1, len + (len / period - 1) * padding.period + padding.line]
        }
        Handover::Array(ref extents) => padded_strides(extents, padding),
        Handover::Across(ref extents) => {
            let mut strides = padded_strides(&[&[units], &extents[..]].concat(), padding);
            strides.pop();
            strides.rotate_left(1);
            strides
        }
    }
}

/// Of an array with these extents, and then its size.
fn padded_strides(extents: &[usize], padding: Padding) -> Vec<usize> {
    let mut strides = vec![1];
    let spares = [padding.line, padding.period].into_iter().chain(repeat(0));
    for (extent, spare) in extents.iter().zip(spares) {
        strides.push(strides[strides.len() - 1] * extent + spare);
    }
    strides
}

impl TileView {
    pub fn new(handover: &Handover, padding: Padding, units: usize, stage: &Stage) -> Self {
        let strides = array_strides(handover, padding, units);
        let outermost = (Nest::ENDLESS, strides[strides.len() - 1]);
        let (rows, stride) = match handover {
            Handover::Array(extents) => {
                let lines = stage.other_dfts().map(|dft| (extents[dft], strides[dft]));
                (Nest::new(lines.chain([outermost])), strides[stage.dft])
            }
            Handover::Across(extents) => {
                let lines = stage.other_dfts().map(|dft| (extents[dft], strides[dft]));
                (Nest::new(once((units, 1)).chain(lines)), strides[stage.dft])
            }
            Handover::Lines { .. } => (Nest::new([outermost]), strides[0]),
        };
        match *handover {
            Handover::Lines { len, period } if period < len => {
                Self { rows, stride, period, pad: padding.period }
            }
            _ => Self { rows, stride, period: 1, pad: 0 },
        }
    }

    fn at(&self, row: usize, point: usize) -> usize {
        self.rows.at(row) + point * self.stride + point / self.period * self.pad
    }
}

/// One stage's reads or writes of a handover.
struct Access<'a> {
    stage: &'a Stage,
    rows: usize,
    span: usize,
}

impl Access<'_> {
    /// How many turns the banks take to serve the sampled threads.
    fn turns(&self, view: &TileView, swizzle: Swizzle, lanes: usize) -> usize {
        let step = self.stage.step();
        let bank = |thread: usize| {
            let (row, first) = match self.stage.along {
                true => (thread / step, thread % step),
                false => (thread % self.rows, thread / self.rows),
            };
            let point = first / self.span * self.span * self.stage.radix + first % self.span;
            let (offset, shifts) =
                (view.at(row, point), swizzle.iter().filter(|&&shift| shift > 0));
            shifts.fold(offset, |bank, shift| bank ^ (offset >> shift)) % lanes
        };
        let threads = SAMPLED_THREADS.min(self.rows * step);
        let turns_from = |start: usize| {
            let mut requests = [0; BANK_ROW_BYTES / 4];
            (start..threads.min(start + lanes)).for_each(|thread| requests[bank(thread)] += 1);
            requests.into_iter().max().unwrap_or(0)
        };
        (0..threads).step_by(lanes).map(turns_from).sum()
    }
}

pub struct SharedLayout {
    /// One for each handover.
    pub paddings: Vec<Padding>,
    pub swizzles: Vec<Swizzle>,
    pub tile_bytes: usize,
    /// With what lies beyond the tile.
    pub bytes: usize,
}

impl SharedLayout {
    /// It takes at most `budget` bytes, in which the unpadded tile fits.
    pub fn new(&Tiling { ref pass, ref stages, units, .. }: &Tiling, budget: usize) -> Self {
        let entry_bytes = stages.entry_bytes(pass);
        let origin_bytes = units * stages.origins() * entry_bytes;
        let mut layout =
            Self { paddings: Vec::new(), swizzles: Vec::new(), tile_bytes: 0, bytes: 0 };
        for (index, handover) in stages.handovers.iter().enumerate() {
            let mut ends = pass.locations.into_iter().zip([0, stages.handovers.len() - 1]);
            let search = Search {
                handover,
                accesses: accesses(stages, units, Place::Tile(index)),
                units,
                entry_bytes,
                most_bytes: budget - origin_bytes,
                is_local: ends
                    .any(|(at, end)| matches!(at, Location::Local { .. }) && end == index),
            };
            let padded = search.best_padding();
            let best = search.better_swizzle(padded.turns).unwrap_or(padded);
            layout.tile_bytes = layout.tile_bytes.max(best.bytes);
            layout.paddings.push(best.padding);
            layout.swizzles.push(best.swizzle);
        }
        Self { bytes: layout.tile_bytes + origin_bytes, ..layout }
    }
}

/// For the layout of one handover.
struct Search<'a> {
    handover: &'a Handover,
    accesses: Vec<Access<'a>>,
    units: usize,
    entry_bytes: usize,
    most_bytes: usize,
    /// Whether the blocks of a cluster reach into it.
    is_local: bool,
}

#[derive(Clone, Copy, Default)]
struct Tried {
    padding: Padding,
    swizzle: Swizzle,
    bytes: usize,
    turns: usize,
}

impl Search<'_> {
    /// The entries in a row of banks.
    fn lanes(&self) -> usize {
        BANK_ROW_BYTES / self.entry_bytes
    }

    fn fewest_turns(&self) -> usize {
        let threads = |access: &Access| SAMPLED_THREADS.min(access.rows * access.stage.step());
        self.accesses.iter().map(|access| threads(access).div_ceil(self.lanes())).sum()
    }

    /// `None` if it does not fit.
    fn try_out(&self, padding: Padding, swizzle: Swizzle) -> Option<Tried> {
        let view =
            |access: &Access| TileView::new(self.handover, padding, self.units, access.stage);
        let (first, lanes) = (view(&self.accesses[0]), self.lanes());
        let points = match self.handover {
            Handover::Across(extents) => {
                let last = extents.len() - 1;
                extents[last] * array_strides(self.handover, padding, self.units)[last]
            }
            _ => first.rows.at(self.accesses[0].rows),
        };
        let bytes =
            points.next_multiple_of(if swizzle[0] > 0 { lanes } else { 1 }) * self.entry_bytes;
        let turns = self.accesses.iter().map(|access| access.turns(&view(access), swizzle, lanes));
        (bytes <= self.most_bytes).then(|| Tried { padding, swizzle, bytes, turns: turns.sum() })
    }

    fn best_padding(&self) -> Tried {
        let has_period = match self.handover {
            Handover::Lines { len, period } => period < len,
            Handover::Array(extents) | Handover::Across(extents) => extents.len() > 1,
        };
        // Neighbours reach a tile by sectors, so there it matters more that rows start on one.
        let splits_sectors = |&stride: &usize| {
            stride > 1 && !(stride * self.entry_bytes).is_multiple_of(SECTOR_BYTES)
        };
        let (lanes, fewest) = (self.lanes(), self.fewest_turns());
        let mut best = ((true, usize::MAX), Tried::default());
        for (period, line) in iproduct!(0..if has_period { lanes } else { 1 }, 0..lanes) {
            let padding = Padding { period, line };
            let Some(tried) = self.try_out(padding, Swizzle::default()) else { continue };
            let strides = || array_strides(self.handover, padding, self.units);
            let faults = (self.is_local && strides().iter().any(splits_sectors), tried.turns);
            if faults < best.0 {
                best = (faults, tried);
            }
            if faults == (false, fewest) {
                break;
            }
        }
        best.1
    }

    fn better_swizzle(&self, turns: usize) -> Option<Tried> {
        let fewest = self.fewest_turns();
        let most = turns.checked_sub((fewest as f64 * SWIZZLE_SAVING).ceil() as usize)?;
        (most >= fewest && !self.is_local).then_some(())?;
        let shifts = self.lanes().ilog2()..(self.most_bytes / self.entry_bytes).ilog2() + 1;
        let pairs = shifts.clone().tuple_combinations().map(|(low, high)| [low, high]);
        let swizzles = shifts.map(|shift| [shift, 0]).chain(pairs);
        let tried = swizzles.filter_map(|swizzle| self.try_out(Padding::default(), swizzle));
        tried.min_by_key(|tried| tried.turns).filter(|tried| tried.turns <= most)
    }
}

fn accesses(stages: &Stages, units: usize, tile: Place) -> Vec<Access<'_>> {
    let mut accesses = Vec::new();
    for stage in stages.iter() {
        let rows = units * stages.lines_per_unit(stage);
        accesses.extend(stage.operations.iter().filter_map(|operation| match *operation {
            Operation::Read(place, _)
            | Operation::ReadBins { place, .. }
            | Operation::Gather(place)
            | Operation::Scatter(place)
                if place == tile =>
            {
                Some(Access { stage, rows, span: stage.step() })
            }
            Operation::Write { place, span, .. } if place == tile => {
                Some(Access { stage, rows, span })
            }
            _ => None,
        }));
    }
    accesses
}
