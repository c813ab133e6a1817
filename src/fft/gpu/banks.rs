//! Lays each handover out in shared memory, by trying paddings on the stages' own access patterns.

use super::stages::{Handover, Operation, Place, Program, Stage};
use super::sweep::Nest;

/// Both vendors serve 32 banks of 4 bytes at a time.
const BANK_ROW_BYTES: usize = 128;
/// Patterns repeat, so the first few groups of threads speak for all.
const SAMPLED_THREADS: usize = 128;

/// Spare points: after each period of a line (or each plane of an array), and after each line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Padding {
    pub period: usize,
    pub line: usize,
}

/// A handover as one stage addresses it: the arguments of `Tile` in `places.hip`.
pub struct TileView {
    pub rows: Nest,
    pub stride: usize,
    pub period: usize,
    pub pad: usize,
}

impl TileView {
    pub fn new(handover: &Handover, padding: Padding, stage: &Stage) -> Self {
        match *handover {
            Handover::Lines { len, period } => {
                let pad = if period < len { padding.period } else { 0 };
                let pitch = len + (len / period - 1) * pad + padding.line;
                Self { rows: Nest::new([(Nest::ENDLESS, pitch)]), stride: 1, period, pad }
            }
            Handover::Array(ref extents) => {
                let mut strides = vec![1];
                for (extent, spare) in extents.iter().zip([padding.line, padding.period, 0]) {
                    strides.push(strides[strides.len() - 1] * extent + spare);
                }
                let lines = stage.other_legs().map(|leg| (extents[leg], strides[leg]));
                let rows = Nest::new(lines.chain([(Nest::ENDLESS, strides[extents.len()])]));
                Self { rows, stride: strides[stage.leg], period: 1, pad: 0 }
            }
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
    fn turns(&self, view: &TileView, lanes: usize) -> usize {
        let step = self.stage.step();
        let bank = |thread: usize| {
            let (row, first) = match self.stage.along {
                true => (thread / step, thread % step),
                false => (thread % self.rows, thread / self.rows),
            };
            view.at(row, first / self.span * self.span * self.stage.radix + first % self.span)
                % lanes
        };
        let threads = SAMPLED_THREADS.min(self.rows * step);
        let turns_from = |start: usize| {
            let mut requests = [0; BANK_ROW_BYTES / 8];
            (start..threads.min(start + lanes)).for_each(|thread| requests[bank(thread)] += 1);
            requests.into_iter().max().unwrap_or(0)
        };
        (0..threads).step_by(lanes).map(turns_from).sum()
    }
}

/// The padding of each handover and the bytes they need: at most `budget`, which the unpadded tile fits.
pub fn lay_out(
    program: &Program,
    units: usize,
    point_bytes: usize,
    budget: usize,
) -> (Vec<Padding>, usize) {
    let lanes = BANK_ROW_BYTES / point_bytes;
    let mut shared_bytes = 0;
    let mut paddings = Vec::new();
    for (index, handover) in program.handovers.iter().enumerate() {
        let accesses = accesses(program, units, Place::Tile(index));
        let ideal: usize = accesses
            .iter()
            .map(|access| SAMPLED_THREADS.min(access.rows * access.stage.step()).div_ceil(lanes))
            .sum();
        let mut best = (usize::MAX, 0, Padding::default());
        for padding in
            (0..lanes * lanes).map(|both| Padding { period: both / lanes, line: both % lanes })
        {
            let view = |access: &Access| TileView::new(handover, padding, access.stage);
            let bytes = view(&accesses[0]).rows.at(accesses[0].rows) * point_bytes;
            if bytes > budget {
                continue;
            }
            let turns = accesses.iter().map(|access| access.turns(&view(access), lanes)).sum();
            if turns < best.0 {
                best = (turns, bytes, padding);
            }
            if turns == ideal {
                break;
            }
        }
        shared_bytes = shared_bytes.max(best.1);
        paddings.push(best.2);
    }
    (paddings, shared_bytes)
}

fn accesses(program: &Program, units: usize, tile: Place) -> Vec<Access<'_>> {
    let mut accesses = Vec::new();
    for stage in &program.stages {
        let rows = units * program.lines_per_unit(stage);
        accesses.extend(stage.operations.iter().filter_map(|operation| match *operation {
            Operation::Read(place, _) if place == tile => {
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
