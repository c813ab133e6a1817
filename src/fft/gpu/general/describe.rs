//! Turns a pass's stages into the phases that the general kernel reads.

use super::phase::{
    AnyNest, AnyOperation, Code, Divisor, HELD_TOGETHER, MAX_LOOPS, MOST_ROOTS, Memory, Parts,
    Phase, PlaceFacts, RootsFacts, Scaling, Sizes,
};
use super::source::UNROLLED_FACTORS;
use crate::device::Limits;
use crate::fft::gpu::banks::{Padding, TileView};
use crate::fft::gpu::factors::max_prime_radix;
use crate::fft::gpu::operations::{Operation, Place, Stage};
use crate::fft::gpu::pass::{Extent, GpuPass, Location, Nest, Pointwise, Storage};
use crate::fft::gpu::stages::Stages;
use crate::fft::gpu::tables::Tables;
use crate::fft::gpu::tiling::Tiling;
use crate::fft::primes::prime_factors;
use crate::fft::schedule::{End, Form};

/// The kernel counts in `int`s, and takes roots of unity of orders up to twice an axis's length.
const MAX_LINES: usize = 1 << 30;
const MAX_AXIS_POINTS: usize = 1 << 25;
/// The tile's points are shuffled within runs of this many.
const SHUFFLED_POINTS: usize = 16;

pub struct Geometry {
    pub sizes: Sizes,
    /// For all blocks, what shared memory cannot hold.
    pub overflow_bytes: usize,
}

/// The same arithmetic as the tiling's, in a launch of its own. `None` if the kernel cannot count
/// that far.
pub fn describe(
    tiling: &Tiling,
    tables: &Tables,
    limits: &Limits,
) -> Option<(Vec<Phase>, Geometry)> {
    let pass = &GpuPass { locations: [Location::Global; 2], ..GpuPass::clone(&tiling.pass) };
    let stages = &tiling.stages.again_for(pass);
    let geometry = Geometry::new(pass, stages, limits)?;
    let (units, max_prime) =
        (geometry.sizes.tile_units as usize, max_prime_radix(pass.precision(), limits));
    let describer = Describer { pass, stages, tables, units, max_prime };
    let mut phases = Vec::new();
    for stage in stages.iter() {
        let parts = stage.operations.split(|each| matches!(each, Operation::Barrier(_)));
        for operations in parts.filter(|part| !part.is_empty()) {
            phases.push(describer.phase(stage, operations)?);
        }
    }
    Some((phases, geometry))
}

impl Geometry {
    fn new(pass: &GpuPass, stages: &Stages, limits: &Limits) -> Option<Self> {
        let most = |points: fn(&Stage) -> usize| {
            stages.iter().map(|stage| stages.lines_per_unit(stage) * points(stage)).max()
        };
        let (units, lines) = (pass.units(), most(|_| 1)?);
        let held = most(|stage| stage.step() * held_points(stage.radix))?;
        // The last butterflies may be fewer than those that are held together.
        let last = HELD_TOGETHER * stages.iter().map(|stage| held_points(stage.radix)).max()?;
        let (in_tile, origins) = (stages.unit_points(), stages.origins());
        let room = limits.block_shared_bytes / pass.point_bytes();
        let fitting = room.saturating_sub(SHUFFLED_POINTS + 2 * MOST_ROOTS + last)
            / (in_tile + origins + held);
        // Blocks stay for tile after tile, so all should get equally many.
        let places =
            limits.processors * (limits.processor_shared_bytes / limits.block_shared_bytes);
        let turns = units.div_ceil(places * fitting.max(1));
        let tile_units = units.div_ceil(places * turns);
        let blocks = units.div_ceil(tile_units).min(places);
        let tile_points = (tile_units * in_tile).next_multiple_of(SHUFFLED_POINTS);
        let all_points = tile_points + 2 * MOST_ROOTS + tile_units * (origins + held) + last;
        let shared_points = [all_points, tile_points, 0].into_iter().find(|&it| it <= room)?;
        let overflow_points = all_points - shared_points;
        let sizes = Sizes {
            units: units as i32,
            tile_units: tile_units as i32,
            blocks: blocks as i32,
            tile_points: tile_points as i32,
            origin_points: (tile_units * origins) as i32,
            shared_points: shared_points as i32,
            overflow_points: overflow_points as i32,
        };
        let overflow_bytes = blocks * overflow_points * pass.point_bytes();
        (units * lines < MAX_LINES).then_some(Self { sizes, overflow_bytes })
    }
}

/// A butterfly's own, and as many spare ones as its largest factor has, if that is not unrolled.
fn held_points(radix: usize) -> usize {
    let looped = prime_factors(radix).into_iter().filter(|it| !UNROLLED_FACTORS.contains(it));
    radix + looped.max().unwrap_or(0)
}

struct Describer<'a> {
    pass: &'a GpuPass,
    stages: &'a Stages,
    tables: &'a Tables,
    /// To a tile.
    units: usize,
    max_prime: usize,
}

impl Describer<'_> {
    fn phase(&self, stage: &Stage, operations: &[Operation]) -> Option<Phase> {
        let (pass, lines_per_unit) = (self.pass, self.stages.lines_per_unit(stage));
        let mirror_width = pass.mirror_width().unwrap_or(0);
        let within = stage.other_dfts().map(|dft| (stage.extents[dft], 0));
        let mut phase = Phase {
            positions: any_nest(&Nest::new(within.chain(pass.positions().0)), 1)?,
            step: Divisor::new(stage.step()),
            rows: Divisor::new(self.units * lines_per_unit),
            mirrored_pairs: Divisor::new(mirror_width / 2 + 1),
            radix: stage.radix as i32,
            lines_per_unit: lines_per_unit as i32,
            mirror_width: mirror_width as i32,
            along: stage.along.into(),
            side_by_side: pass.is_side_by_side().into(),
            held_points: held_points(stage.radix) as i32,
            ..Phase::default()
        };
        for operation in operations {
            if let Some(place) = operation.source() {
                phase.source = self.place(stage, place)?;
            }
            if let Some(place) = operation.target() {
                phase.target = self.place(stage, place)?;
            }
            self.operation(stage, operation, &mut phase)?;
        }
        Some(phase)
    }

    fn operation(&self, stage: &Stage, operation: &Operation, phase: &mut Phase) -> Option<()> {
        let (code, extent, span) = match *operation {
            Operation::Read(_, storage) => {
                if storage != Storage::Whole {
                    phase.push(AnyOperation { code: Code::Clear, ..AnyOperation::default() })?;
                }
                let code = match storage {
                    Storage::EvenReal(_) => Code::PreProcess,
                    Storage::OddReal(_) => Code::ReadMirrored,
                    Storage::Whole | Storage::Clipped(_) => Code::Read,
                };
                (code, storage.extent(), 1)
            }
            Operation::ReadBins { pairs, .. } => (Code::ReadBins, None, pairs),
            Operation::Write { storage, span, .. } => (Code::Write, storage.extent(), span),
            Operation::PostProcess { storage, .. } => (Code::PostProcess, storage.extent(), 1),
            Operation::Twiddle { span, sparse: false } => (Code::Twiddle, None, span),
            Operation::Twiddle { span, sparse: true } => (Code::SparseTwiddle, None, span),
            Operation::Butterfly => return phase.push_factors(stage.radix, self.max_prime),
            Operation::Pointwise(Pointwise::Swap) => (Code::Swap, None, 1),
            Operation::Pointwise(Pointwise::OuterTwiddle { order }) => {
                (Code::OuterTwiddle, None, order)
            }
            Operation::Pointwise(Pointwise::Multiply(_, points)) => {
                (Code::Multiply, Some(points), 1)
            }
            Operation::Gather(_) => (Code::Gather, None, 1),
            Operation::Convolve(_) => (Code::Convolve, None, 1),
            Operation::Scatter(_) => (Code::Scatter, None, 1),
            Operation::Barrier(_) => return Some(()),
        };
        let whole = Extent { placed: false, weight: 1, count: stage.len };
        let Extent { placed, weight, count } = extent.unwrap_or(whole);
        (span.max(count).max(weight * stage.len) <= MAX_AXIS_POINTS).then_some(())?;
        if matches!(code, Code::PreProcess | Code::PostProcess) {
            let [count, step, order] =
                [stage.radix, stage.step() * weight, 2 * count].map(|it| it as i32);
            phase.roots[0] = RootsFacts { count, step, order };
        }
        phase.push(AnyOperation {
            table: stage.table(operation).map_or(0, |key| self.tables.address(key) as u64),
            weight: weight as i32,
            count: count as i32,
            span: Divisor::new(span),
            code,
            placed,
            ..AnyOperation::default()
        })
    }

    fn place(&self, stage: &Stage, place: Place) -> Option<PlaceFacts> {
        let end = match place {
            Place::Global(end) | Place::Neighbours(end) => end,
            Place::Tile(index) => {
                let handover = &self.stages.handovers[index];
                let view = TileView::new(handover, Padding::default(), self.units, stage);
                let (lines, stride) = (any_nest(&view.rows, 2)?, 2 * view.stride as i64);
                return Some(PlaceFacts { lines, stride, ..PlaceFacts::default() });
            }
        };
        let (pass, operand) = (self.pass, self.pass.operands[end as usize]);
        let (parts, gap) = match operand.form {
            Form::Interleaved => (Parts::Interleaved, 0),
            Form::Planar => (Parts::Planes, 0),
            Form::Real => (Parts::Real, 0),
            Form::RealPair { gap } => (Parts::Apart, gap as i64),
        };
        Some(PlaceFacts {
            lines: any_nest(&stage.lines(pass, end), 1)?,
            stride: pass.dfts[stage.dft].strides[end as usize] as i64,
            gap,
            memory: if end == End::From { Memory::From } else { Memory::To },
            parts,
            scaling: match pass.scaling.filter(|_| end == End::To) {
                None => Scaling::None,
                Some(precision) if precision == pass.precision() => Scaling::Own,
                Some(_) => Scaling::Double,
            },
            is_narrow: operand.precision.is_narrow(),
            unused: 0,
        })
    }
}

impl Phase {
    fn push(&mut self, operation: AnyOperation) -> Option<()> {
        *self.operations.get_mut(self.operation_count as usize)? = operation;
        self.operation_count += 1;
        Some(())
    }

    /// In the order of `composite_butterfly`, which is from the largest prime.
    fn push_factors(&mut self, radix: usize, max_len: usize) -> Option<()> {
        for powers in prime_factors(radix).chunk_by(usize::eq).rev() {
            let len: usize = powers.iter().product();
            (len <= max_len).then_some(())?;
            if !UNROLLED_FACTORS.contains(&len) {
                self.roots[1] = RootsFacts { count: len as i32, step: 1, order: len as i32 };
            }
            // Bin k belongs at the point that is k modulo `len`, and the same modulo the rest.
            let read_step = radix / len;
            let write_step = (0..radix).step_by(read_step).find(|step| step % len == 1)?;
            let (span, steps) = (Divisor::new(len), [read_step as i32, write_step as i32]);
            self.push(AnyOperation { code: Code::Factor, span, steps, ..AnyOperation::default() })?;
        }
        Some(())
    }
}

/// With its strides multiplied by `reals`.
fn any_nest(Nest(loops): &Nest, reals: usize) -> Option<AnyNest> {
    let mut nest = AnyNest { count: loops.len() as i64, ..AnyNest::default() };
    for (index, &(len, stride)) in loops.iter().enumerate().take(MAX_LOOPS) {
        (nest.lens[index], nest.strides[index]) = (Divisor::new(len), (stride * reals) as i64);
    }
    (loops.len() <= MAX_LOOPS).then_some(nest)
}
