//! Spells a pass out as the stages and operations of `kernels/fft/stage.hip`, given its radices.

use std::ops::Deref;

use itertools::Itertools;

use super::barriers;
use super::operations::{Operation, Place, Stage};
use super::pass::{Dft, GpuPass, Location, Pointwise, Storage};
use super::table_key::TableKey;
use crate::fft::schedule::End;

/// A stage that only copies a line does so in runs of whole warps, about this many points a thread.
const COPYING_LANES: usize = 32;
const COPIED_POINTS: usize = 12;
/// On a line of up to this many, whole warps would leave too many lanes idle.
const MAX_COPIED_PRIME: usize = 256;
const MAX_ROOMY_RADIX: usize = 25;
/// The planner builds hundreds of lists, and growing them would be a third of its time.
const USUAL_OPERATIONS: usize = 12;
const USUAL_STAGES: usize = 6;

/// What shared memory holds between one stage's writes and the next one's reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handover {
    /// Lines part way through a transform, as finished transforms of `period` points.
    Lines { len: usize, period: usize },
    /// Each unit as an array with these extents, to be read in another direction or by other threads.
    Array(Vec<usize>),
    /// The same, with the same point of each unit side by side.
    Across(Vec<usize>),
}

/// What a block runs for one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stages {
    list: Vec<Stage>,
    pub handovers: Vec<Handover>,
    /// 2 where a unit is a pair of mirrored lines.
    copies: usize,
    /// Whether each handover is of the real parts and then the imaginary, as in `split.hip`.
    pub is_split: bool,
}

impl Stages {
    /// `staged` says at which ends lines pass through the tile in memory order, which pays when they
    /// are too short for a warp to move them directly in long runs. `multiplies` says that the GPU
    /// has arithmetic to spare for twiddles.
    pub fn new(pass: &GpuPass, radices: &[&[usize]], staged: [bool; 2], multiplies: bool) -> Self {
        let copies = if pass.mirror_width().is_some() { 2 } else { 1 };
        let (list, handovers) =
            (Vec::with_capacity(USUAL_STAGES), Vec::with_capacity(USUAL_STAGES));
        let mut builder = Builder {
            pass,
            stages: Self { list, handovers, copies, is_split: false },
            extents: pass.dfts.iter().map(|dft| dft.stored(End::From)).collect(),
            source: Place::Global(End::From),
            multiplies,
        };
        builder.source = builder.outer_place(End::From);
        let mut order: Vec<usize> = (0..pass.dfts.len()).collect();
        if pass.backwards {
            order.reverse();
        }
        if staged[0] {
            builder.copy(false);
        }
        for (done, &dft) in order.iter().enumerate() {
            let last = done + 1 == order.len() && !staged[1];
            match pass.dfts[dft].rader {
                Some(spectrum) => builder.rader(spectrum, radices[dft]),
                None => builder.transform(dft, radices[dft], last),
            }
        }
        if staged[1] {
            builder.copy(true);
        }
        barriers::insert(&mut builder.stages.list, pass);
        builder.stages
    }

    /// Stages with the same arithmetic and no copies, for the same pass in other locations.
    pub fn again_for(&self, pass: &GpuPass) -> Self {
        let radices_of = |(index, dft): (usize, &Dft)| {
            let is_own = |stage: &&Stage| stage.dft == index && stage.len == dft.butterfly_len();
            let own =
                self.iter().filter(is_own).map(|stage| stage.radix).filter(|&radix| radix > 1);
            // A convolution goes on to take them in reverse.
            let mut left = dft.butterfly_len();
            let radices: Vec<_> = own
                .take_while(|radix| {
                    let was_left = left;
                    left /= radix;
                    was_left > 1
                })
                .collect();
            if radices.is_empty() { vec![1] } else { radices }
        };
        let radices: Vec<_> = pass.dfts.iter().enumerate().map(radices_of).collect();
        let mut again =
            Self::new(pass, &radices.iter().map(Vec::as_slice).collect_vec(), [false; 2], false);
        // Whether twiddles are loaded or multiplied follows the layout, and shows in the last bit.
        let is_twiddle = |operation: &Operation| matches!(operation, Operation::Twiddle { .. });
        let own = self.iter().flat_map(|stage| &stage.operations).filter(|it| is_twiddle(it));
        let new = again.list.iter_mut().flat_map(|stage| &mut stage.operations);
        new.filter(|it| is_twiddle(it)).zip(own).for_each(|(new, own)| *new = *own);
        again
    }

    /// Only where the tile holds nothing but what one stage writes and the next one reads.
    pub fn may_be_split(&self) -> bool {
        let mut operations = self.iter().flat_map(|stage| &stage.operations);
        let is_plain = |operation: &Operation| match operation {
            Operation::Read(Place::Tile(_), storage) => {
                matches!(storage, Storage::Whole | Storage::Clipped(_))
            }
            Operation::PostProcess { .. } | Operation::ReadBins { .. } | Operation::Gather(_) => {
                false
            }
            _ => true,
        };
        self.len() > 1 && self.handovers.len() + 1 == self.len() && operations.all(is_plain)
    }

    /// What the tile holds for each point.
    pub fn entry_bytes(&self, pass: &GpuPass) -> usize {
        pass.point_bytes() >> u32::from(self.is_split)
    }

    pub fn lines_per_unit(&self, stage: &Stage) -> usize {
        self.copies * stage.other_dfts().map(|dft| stage.extents[dft]).product::<usize>()
    }

    /// The points of one unit that the fullest handover holds, before padding.
    pub fn unit_points(&self) -> usize {
        let points = |stage: &Stage| {
            let places = stage.operations.iter().flat_map(|each| [each.source(), each.target()]);
            let handovers = places.filter_map(|place| match place? {
                Place::Tile(index) => Some(&self.handovers[index]),
                _ => None,
            });
            let sizes = handovers.map(|handover| match handover {
                Handover::Lines { len, .. } => len * self.lines_per_unit(stage),
                Handover::Array(extents) | Handover::Across(extents) => {
                    self.copies * extents.iter().product::<usize>()
                }
            });
            sizes.max()
        };
        self.iter().filter_map(points).max().unwrap_or(0)
    }

    /// How many points of a unit wait beyond the tile while the others are convolved.
    pub fn origins(&self) -> usize {
        let mut operations = self.iter().flat_map(|stage| &stage.operations);
        self.copies * usize::from(operations.any(|each| matches!(each, Operation::Convolve(_))))
    }
}

impl Deref for Stages {
    type Target = [Stage];

    fn deref(&self) -> &[Stage] {
        &self.list
    }
}

/// How the points of Rader's convolution get from one end of the pass to its stages, or back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Direct,
    /// Through the tile, a point at a time.
    Copied,
    /// Through the tile, with whole warps to a line.
    ByWarps,
}

struct Builder<'a> {
    pass: &'a GpuPass,
    stages: Stages,
    extents: Vec<usize>,
    /// Where the next stage finds its points.
    source: Place,
    multiplies: bool,
}

impl Builder<'_> {
    fn hand_over(&mut self, handover: Handover) -> usize {
        self.stages.handovers.push(handover);
        self.stages.handovers.len() - 1
    }

    fn array(&mut self) -> Place {
        let kind = if self.pass.is_side_by_side() { Handover::Across } else { Handover::Array };
        Place::Tile(self.hand_over(kind(self.extents.clone())))
    }

    fn outer_place(&mut self, end: End) -> Place {
        match self.pass.locations[end as usize] {
            Location::Global => Place::Global(end),
            Location::Remote => Place::Neighbours(end),
            Location::Local { across: false } => self.array(),
            Location::Local { across: true } => {
                Place::Tile(self.hand_over(Handover::Across(self.extents.clone())))
            }
        }
    }

    fn destination(&mut self, last: bool) -> Place {
        if last { self.outer_place(End::To) } else { self.array() }
    }

    fn copy(&mut self, last: bool) {
        let (len, place) = (self.extents[0], self.destination(last));
        let read = Operation::Read(std::mem::replace(&mut self.source, place), Storage::Whole);
        let operations = vec![read, Operation::Write { place, storage: Storage::Whole, span: len }];
        let extents = self.extents.clone();
        self.stages.list.push(Stage { dft: 0, len, radix: 1, extents, along: true, operations });
    }

    /// Adds a stage that begins with `read`. At an `end`, its threads lie as the data does there.
    fn begin(&mut self, dft: usize, [len, radix]: [usize; 2], read: Operation, end: Option<End>) {
        let pass = self.pass;
        let along = match end {
            _ if pass.dfts.len() > 1 => dft == 0 && !pass.is_side_by_side(),
            // Rader's order scatters the points of a line over the banks, but not those of a column.
            _ if len < pass.dfts[dft].len => false,
            Some(end) => pass.runs_along(end),
            None => pass.runs_along(End::From) || pass.runs_along(End::To),
        };
        let (extents, mut operations) =
            (self.extents.clone(), Vec::with_capacity(USUAL_OPERATIONS));
        match read {
            Operation::Read(place @ Place::Global(_), storage)
                if pass.operands[0].has_callback()
                    && let Some(bins) = storage.own_bins() =>
            {
                // With room for the last bin of an even length.
                let points = bins.count.div_ceil(bins.weight) + 1;
                let exchange = Place::Tile(self.hand_over(Handover::Array(vec![points])));
                operations.extend([
                    Operation::Read(place, Storage::Clipped(bins)),
                    Operation::Write { place: exchange, storage, span: len / radix },
                    Operation::Read(exchange, storage),
                ]);
            }
            _ => operations.push(read),
        }
        self.stages.list.push(Stage { dft, len, radix, extents, along, operations });
    }

    fn extend(&mut self, operations: impl IntoIterator<Item = Operation>) {
        if let Some(stage) = self.stages.list.last_mut() {
            stage.operations.extend(operations);
        }
    }

    fn pointwise(&mut self, work: &[Pointwise]) {
        self.extend(work.iter().copied().map(Operation::Pointwise));
    }

    fn transform(&mut self, index: usize, radices: &[usize], last: bool) {
        let dft = &self.pass.dfts[index];
        // Padding suits a tile to either direction, so a lone stage can follow its other end.
        let follows =
            radices.len() == 1 && matches!(self.pass.locations[0], Location::Local { .. });
        let read = match self.pairs_left_to_columns().filter(|_| index == 1) {
            Some(pairs) => Operation::ReadBins { place: self.source, pairs },
            None => Operation::Read(self.source, dft.storage[0]),
        };
        self.begin(
            index,
            [dft.len, radices[0]],
            read,
            Some(if follows { End::To } else { End::From }),
        );
        self.pointwise(&dft.before);
        self.stockham(index, radices, dft.between.is_none());
        let mut final_radix = radices[radices.len() - 1];
        if let Some(between) = &dft.between {
            self.pointwise(between);
            self.stockham_reversed(index, radices);
            final_radix = radices[0];
        }
        self.leave(index, dft.storage[1], dft.len / final_radix, last);
    }

    /// Where the points are anything but plain columns in memory, a stage of its own takes them
    /// into the tile or out of it, in their natural order.
    fn rader(&mut self, spectrum: TableKey, radices: &[usize]) {
        let (pass, dft) = (self.pass, &self.pass.dfts[0]);
        let is_short = dft.len <= MAX_COPIED_PRIME && pass.mirror_width().is_none();
        let [way_in, way_out] =
            [(End::From, &dft.before), (End::To, &dft.after)].map(|(end, work)| {
                let in_memory = pass.locations[end as usize] == Location::Global;
                let is_plain =
                    in_memory && dft.storage[end as usize] == Storage::Whole && work.is_empty();
                match (is_plain, pass.runs_along(end)) {
                    (true, false) => Way::Direct,
                    (true, true) if is_short => Way::Copied,
                    _ => Way::ByWarps,
                }
            });
        let step = (dft.len / COPIED_POINTS).max(1).next_multiple_of(COPYING_LANES);
        let shape = [dft.len.next_multiple_of(step), dft.len.div_ceil(step)];
        let [entry, exit, all] =
            [dft.storage[0], dft.storage[1], Storage::Whole].map(|storage| storage.within(dft.len));
        self.extents[0] = dft.len;
        match way_in {
            Way::Direct => {}
            Way::Copied => self.copy(false),
            Way::ByWarps => {
                self.begin(0, shape, Operation::Read(self.source, entry), Some(End::From));
                self.pointwise(&dft.before);
                self.source = self.array();
                self.extend([Operation::Write { place: self.source, storage: all, span: step }]);
            }
        }
        self.begin(0, [dft.len - 1, radices[0]], Operation::Gather(self.source), None);
        self.stockham(0, radices, false);
        self.extend([Operation::Convolve(spectrum)]);
        self.stockham_reversed(0, radices);
        self.source = self.destination(way_out == Way::Direct);
        self.extend([Operation::Scatter(self.source)]);
        match way_out {
            Way::Direct => {}
            Way::Copied => self.copy(true),
            Way::ByWarps => {
                self.begin(0, shape, Operation::Read(self.source, all), Some(End::To));
                self.leave(0, exit, step, true);
            }
        }
    }

    /// With its radices reversed, a convolution's second transform starts on the points it holds.
    fn stockham_reversed(&mut self, dft: usize, radices: &[usize]) {
        self.stockham(dft, &radices.iter().rev().copied().collect::<Vec<_>>(), true);
    }

    /// Runs the first radix in the current stage, and each of the others in a new one.
    fn stockham(&mut self, dft: usize, radices: &[usize], ends_dft: bool) {
        let len = self.pass.dfts[dft].butterfly_len();
        self.extend((len > 1).then_some(Operation::Butterfly));
        let mut span = 1;
        for (index, pair) in radices.windows(2).enumerate() {
            let (period, radix) = (span * pair[0], pair[1]);
            let place = Place::Tile(self.hand_over(Handover::Lines { len, period }));
            self.extend([Operation::Write { place, storage: Storage::Whole, span }]);
            (self.source, span) = (place, period);
            let is_final = ends_dft && index + 2 == radices.len();
            let read = Operation::Read(place, Storage::Whole);
            self.begin(dft, [len, radix], read, is_final.then_some(End::To));
            let sparse = self.multiplying_beats_loading(span, radix);
            self.extend([Operation::Twiddle { span, sparse }, Operation::Butterfly]);
        }
    }

    /// A twiddle is cheaper loaded than computed only while a warp finds its own in one cache line
    /// and the table leaves L1 to the data. Even then it is not if arithmetic is to spare, unless
    /// the butterfly leaves no registers for the products.
    fn multiplying_beats_loading(&self, span: usize, radix: usize) -> bool {
        let row_bytes = span * self.pass.point_bytes();
        let along = self.stages.list.last().is_some_and(|stage| stage.along);
        (self.multiplies && radix <= MAX_ROOMY_RADIX)
            || (along && row_bytes > 128)
            || row_bytes * radix > 8 << 10
    }

    /// How many a plane's real rows have, if it is its columns that post-process them.
    fn pairs_left_to_columns(&self) -> Option<usize> {
        let [rows, _, ..] = &self.pass.dfts[..] else { return None };
        let is_folded = matches!(rows.storage[1], Storage::EvenReal(_));
        (is_folded && !self.pass.is_side_by_side()).then_some(rows.len)
    }

    fn leave(&mut self, index: usize, storage: Storage, span: usize, last: bool) {
        let dft = &self.pass.dfts[index];
        self.pointwise(&dft.after);
        self.extents[index] = dft.stored(End::To);
        let place = self.destination(last);
        let storage = self.pairs_left_to_columns().map_or(storage, |_| Storage::Whole);
        if let Storage::EvenReal(extent) = storage {
            let len = extent.count / extent.weight;
            let exchange = match place {
                Place::Tile(index) => index,
                _ => self.hand_over(Handover::Lines { len, period: len }),
            };
            let share = Operation::Write { place: Place::Tile(exchange), storage, span };
            self.extend([share, Operation::PostProcess { exchange, place, storage }]);
        }
        self.extend([Operation::Write { place, storage, span }]);
        self.source = place;
    }
}
