//! Spells a sweep out as the stages and operations of `kernels/fft/stage.hip`, given its radices.

use super::sweep::{Edge, End, Leg, Nest, Pointwise, Sweep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Global(End),
    /// Shared memory, laid out for the handover with this index.
    Tile(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Read(Place, Edge),
    /// `span` is that of the transforms which the stage's butterflies merge.
    Write {
        place: Place,
        edge: Edge,
        span: usize,
    },
    Untangle {
        exchange: usize,
        place: Place,
        edge: Edge,
    },
    Twiddle {
        span: usize,
        sparse: bool,
    },
    Butterfly,
    Pointwise(Pointwise),
    Barrier,
}

impl Operation {
    pub fn reads_tile(&self) -> bool {
        matches!(self, Self::Read(Place::Tile(_), _) | Self::Untangle { .. })
    }

    pub fn writes_tile(&self) -> bool {
        matches!(
            self,
            Self::Write { place: Place::Tile(_), .. }
                | Self::Untangle { place: Place::Tile(_), .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub leg: usize,
    pub len: usize,
    pub radix: usize,
    /// How many points each leg's direction has at this stage.
    pub extents: Vec<usize>,
    /// Whether neighbouring threads hold neighbouring points of a line, not of neighbouring lines.
    pub along: bool,
    pub operations: Vec<Operation>,
}

impl Stage {
    /// The distance between a thread's points, and so also the butterflies in a line.
    pub fn step(&self) -> usize {
        self.len / self.radix
    }

    pub fn other_legs(&self) -> impl Iterator<Item = usize> {
        (0..self.extents.len()).filter(|&leg| leg != self.leg)
    }

    /// Where each of the stage's lines starts, at one end of its sweep.
    pub fn lines(&self, sweep: &Sweep, end: End) -> Nest {
        let end = end as usize;
        let within = self.other_legs().map(|leg| (self.extents[leg], sweep.legs[leg].strides[end]));
        Nest::new(within.chain(sweep.loops.iter().map(|each| (each.len, each.strides[end]))))
    }
}

/// What shared memory holds between one stage's writes and the next one's reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handover {
    /// Lines part way through a transform, as finished transforms of `period` points.
    Lines { len: usize, period: usize },
    /// Each unit as an array with these extents, to be read in another direction or by other threads.
    Array(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub stages: Vec<Stage>,
    pub handovers: Vec<Handover>,
    /// 2 where a unit is a pair of mirrored lines.
    copies: usize,
}

impl Program {
    /// `staged` says at which ends lines pass through the tile in memory order, which pays when they
    /// are too short for a warp to move them directly in long runs.
    pub fn new(sweep: &Sweep, radices: &[&[usize]], staged: [bool; 2]) -> Self {
        let copies = if sweep.mirror_width().is_some() { 2 } else { 1 };
        let mut builder = Builder {
            sweep,
            program: Self { stages: Vec::new(), handovers: Vec::new(), copies },
            extents: sweep.legs.iter().map(|leg| leg.stored(End::From)).collect(),
            source: Place::Global(End::From),
        };
        let mut order: Vec<usize> = (0..sweep.legs.len()).collect();
        if sweep.backwards {
            order.reverse();
        }
        if staged[0] {
            builder.copy(false);
        }
        for (done, &leg) in order.iter().enumerate() {
            builder.transform(leg, radices[leg], done + 1 == order.len() && !staged[1]);
        }
        if staged[1] {
            builder.copy(true);
        }
        builder.program.with_barriers()
    }

    pub fn lines_per_unit(&self, stage: &Stage) -> usize {
        self.copies * stage.other_legs().map(|leg| stage.extents[leg]).product::<usize>()
    }

    /// The points of one unit that the fullest handover holds, before padding.
    pub fn unit_points(&self) -> usize {
        let points = |stage: &Stage| {
            let written = stage.operations.iter().filter_map(|operation| match operation {
                Operation::Write { place: Place::Tile(index), .. } => Some(&self.handovers[*index]),
                _ => None,
            });
            let sizes = written.map(|handover| match handover {
                Handover::Lines { len, .. } => len * self.lines_per_unit(stage),
                Handover::Array(extents) => extents.iter().product(),
            });
            sizes.max()
        };
        self.stages.iter().filter_map(points).max().unwrap_or(0)
    }

    /// A barrier that guards the tile against the next write comes right after the read, where it
    /// leaves the compiler free to store a butterfly's results as they appear.
    fn with_barriers(mut self) -> Self {
        let all = self.stages.iter().flat_map(|stage| &stage.operations);
        let mut writes_left = all.filter(|operation| operation.writes_tile()).count();
        let mut written = false;
        for stage in &mut self.stages {
            for operation in std::mem::take(&mut stage.operations) {
                if operation.reads_tile() && std::mem::take(&mut written) {
                    stage.operations.push(Operation::Barrier);
                }
                written |= operation.writes_tile();
                writes_left -= usize::from(operation.writes_tile());
                // In place, a mirrored line is read by two threads and then overwritten by one.
                let mirrored = self.copies == 2
                    && matches!(operation, Operation::Read(_, Edge::Tangled(_) | Edge::Folded(_)));
                let guard = mirrored || (operation.reads_tile() && writes_left > 0);
                stage.operations.push(operation);
                stage.operations.extend(guard.then_some(Operation::Barrier));
            }
        }
        self
    }
}

struct Builder<'a> {
    sweep: &'a Sweep,
    program: Program,
    extents: Vec<usize>,
    /// Where the next stage finds its points.
    source: Place,
}

impl Builder<'_> {
    fn hand_over(&mut self, handover: Handover) -> usize {
        self.program.handovers.push(handover);
        self.program.handovers.len() - 1
    }

    fn destination(&mut self, last: bool) -> Place {
        if last {
            Place::Global(End::To)
        } else {
            Place::Tile(self.hand_over(Handover::Array(self.extents.clone())))
        }
    }

    fn copy(&mut self, last: bool) {
        let (len, place) = (self.extents[0], self.destination(last));
        let read = Operation::Read(std::mem::replace(&mut self.source, place), Edge::Whole);
        let operations = vec![read, Operation::Write { place, edge: Edge::Whole, span: len }];
        let extents = self.extents.clone();
        self.program.stages.push(Stage { leg: 0, len, radix: 1, extents, along: true, operations });
    }

    /// Adds a stage that begins with a read from `source`.
    fn begin(&mut self, leg: usize, radix: usize, edge: Edge, end: Option<End>) {
        let sweep = self.sweep;
        let along = match end {
            _ if sweep.legs.len() > 1 => leg == 0,
            Some(end) => sweep.runs_along(end),
            None => sweep.runs_along(End::From) || sweep.runs_along(End::To),
        };
        let (len, extents) = (sweep.legs[leg].len, self.extents.clone());
        let operations = vec![Operation::Read(self.source, edge)];
        self.program.stages.push(Stage { leg, len, radix, extents, along, operations });
    }

    fn extend(&mut self, operations: impl IntoIterator<Item = Operation>) {
        if let Some(stage) = self.program.stages.last_mut() {
            stage.operations.extend(operations);
        }
    }

    fn pointwise(&mut self, work: &[Pointwise]) {
        self.extend(work.iter().cloned().map(Operation::Pointwise));
    }

    fn transform(&mut self, index: usize, radices: &[usize], last: bool) {
        let leg = &self.sweep.legs[index];
        self.begin(index, radices[0], leg.edges[0], Some(End::From));
        self.pointwise(&leg.before);
        self.stockham(index, radices, leg.between.is_none());
        let mut final_radix = radices[radices.len() - 1];
        if let Some(between) = &leg.between {
            // With its radices reversed, the second transform starts on the points already held.
            self.pointwise(between);
            self.stockham(index, &radices.iter().rev().copied().collect::<Vec<_>>(), true);
            final_radix = radices[0];
        }
        self.pointwise(&leg.after);
        self.extents[index] = leg.stored(End::To);
        self.finish(leg, leg.len / final_radix, last);
    }

    /// Runs the first radix in the current stage, and each of the others in a new one.
    fn stockham(&mut self, leg: usize, radices: &[usize], ends_leg: bool) {
        let len = self.sweep.legs[leg].len;
        self.extend((len > 1).then_some(Operation::Butterfly));
        let mut span = 1;
        for (index, pair) in radices.windows(2).enumerate() {
            let (period, radix) = (span * pair[0], pair[1]);
            let place = Place::Tile(self.hand_over(Handover::Lines { len, period }));
            self.extend([Operation::Write { place, edge: Edge::Whole, span }]);
            (self.source, span) = (place, period);
            let is_final = ends_leg && index + 2 == radices.len();
            self.begin(leg, radix, Edge::Whole, is_final.then_some(End::To));
            let sparse = self.multiplying_beats_loading(span, radix);
            self.extend([Operation::Twiddle { span, sparse }, Operation::Butterfly]);
        }
    }

    /// A twiddle is cheaper loaded than computed only while a warp finds its own in one cache line
    /// and the table leaves L1 to the data.
    fn multiplying_beats_loading(&self, span: usize, radix: usize) -> bool {
        let row_bytes = span * self.sweep.point_bytes();
        let along = self.program.stages.last().is_some_and(|stage| stage.along);
        (along && row_bytes > 128) || row_bytes * radix > 8 << 10
    }

    fn finish(&mut self, leg: &Leg, span: usize, last: bool) {
        let place = self.destination(last);
        let edge = leg.edges[1];
        if let Edge::Tangled(extent) = edge {
            let len = extent.count / extent.weight;
            let exchange = match place {
                Place::Tile(index) => index,
                Place::Global(_) => self.hand_over(Handover::Lines { len, period: len }),
            };
            let share = Operation::Write { place: Place::Tile(exchange), edge, span };
            self.extend([share, Operation::Untangle { exchange, place, edge }]);
        }
        self.extend([Operation::Write { place, edge, span }]);
        self.source = place;
    }
}
