//! Writes a kernel's plan as the template arguments of the code in `kernels/fft`.

use super::banks::TileView;
use super::cost::Occupancy;
use super::plan::{KernelPlan, Pass};
use super::stages::{Operation, Place, Stage};
use super::sweep::{Edge, Element, End, Extent, Label, Nest, Pointwise};
use super::tables::TableKey;
use crate::device::KernelSource;
use crate::fft::problem::Precision;

const TEMPLATES: &str = concat!(
    include_str!("../../../kernels/complex.hip"),
    include_str!("../../../kernels/fft/roots.hip"),
    include_str!("../../../kernels/fft/butterfly.hip"),
    include_str!("../../../kernels/fft/stage.hip"),
    include_str!("../../../kernels/fft/places.hip"),
    include_str!("../../../kernels/fft/operations.hip"),
    include_str!("../../../kernels/fft/real.hip"),
    include_str!("../../../kernels/fft/relay.hip"),
);

const ENTRY: &str = "anyroc_fft";

/// The kernel, and the tables that it expects among its arguments.
pub fn kernel_source(kernel: &KernelPlan) -> (KernelSource, Vec<TableKey>) {
    let mut tables = Vec::new();
    let mut pass_type = |index: usize| {
        Writer { kernel, index, pass: &kernel.passes[index], tables: &mut tables }.pass()
    };
    let work = match kernel.relay {
        None => format!("Alone<{}>", pass_type(0)),
        Some(relay) => {
            let runner = |(index, pass): (usize, &Pass)| {
                format!("Runner<{}, {}>", pass_type(index), pass.sweep.units() / relay.groups)
            };
            let runners: Vec<String> = kernel.passes.iter().enumerate().map(runner).collect();
            let ring = relay.ring.map_or(0, |ring| ring.groups);
            format!("Relay<{}, {ring},\n{}>", relay.lag, runners.join(",\n"))
        }
    };
    let Occupancy { threads, resident } = kernel.occupancy;
    let text = format!(
        "{TEMPLATES}
using Work = {work};

extern \"C\" __global__ void LAUNCH_BOUNDS({threads}, {resident}) {ENTRY}(const Arguments arguments) {{
    HIP_DYNAMIC_SHARED(Complex<double>, tile)
    Work::run(arguments, tile);
}}
"
    );
    (
        KernelSource {
            entry: ENTRY,
            text,
            threads,
            shared_bytes: kernel.shared_bytes(),
            cluster_blocks: 1,
        },
        tables,
    )
}

struct Writer<'a> {
    kernel: &'a KernelPlan,
    index: usize,
    pass: &'a Pass,
    tables: &'a mut Vec<TableKey>,
}

impl Writer<'_> {
    fn pass(&mut self) -> String {
        let stages: Vec<String> =
            self.pass.program.stages.iter().map(|stage| self.stage(stage)).collect();
        format!("Pass<{},\n{}>", self.pass.units, stages.join(",\n"))
    }

    fn stage(&mut self, stage: &Stage) -> String {
        let mut parts = vec![self.shape(stage)];
        // Every round's reads are issued before any is waited for.
        let in_one_phase = |before: &Operation, after: &Operation| {
            !matches!(before, Operation::Read(..) | Operation::Barrier)
                && *after != Operation::Barrier
        };
        for phase in stage.operations.chunk_by(in_one_phase) {
            let operations: Vec<String> =
                phase.iter().map(|each| self.operation(stage, each)).collect();
            let joined = operations.join(", ");
            parts.push(if phase[0] == Operation::Barrier {
                joined
            } else {
                format!("Each<{joined}>")
            });
        }
        format!("  Stage<{}>", parts.join(",\n    "))
    }

    fn shape(&self, stage: &Stage) -> String {
        let Pass { sweep, program, units, .. } = self.pass;
        let lines = program.lines_per_unit(stage);
        let index = if self.needs_wide_index(lines) { "i64" } else { "int" };
        let rows = match sweep.mirror_width() {
            Some(width) => format!("Mirrored<{index}, {units}, {width}>"),
            None => {
                let ragged = !self.tiles_are_full();
                let positions =
                    nest(&Nest::new(sweep.loops.iter().map(|each| (each.len, each.position))));
                format!("Consecutive<{index}, {units}, {lines}, {ragged}, {positions}>")
            }
        };
        let (real, threads) = (scalar(sweep.precision()), self.kernel.occupancy.threads);
        let direction = if stage.along { "ALONG" } else { "ACROSS" };
        format!("Shape<{real}, {threads}, {}, {}, {direction}, {rows}>", stage.len, stage.radix)
    }

    /// Whether that is so for any batch count, which must not change the kernel.
    fn tiles_are_full(&self) -> bool {
        let Pass { sweep, units, .. } = self.pass;
        let batches =
            sweep.loops.last().filter(|each| each.label == Label::Batch).map_or(1, |each| each.len);
        let repeats = self.kernel.relay.map_or(batches, |relay| relay.groups);
        (sweep.units() / repeats).is_multiple_of(*units)
    }

    /// Line numbers and positions are 32 bits wide where that suffices, since they get divided.
    fn needs_wide_index(&self, lines_per_unit: usize) -> bool {
        let sweep = &self.pass.sweep;
        let reach: usize = sweep.loops.iter().map(|each| each.len * each.position).sum();
        (sweep.units() * lines_per_unit).max(reach * sweep.legs[0].len) >= 1 << 30
    }

    fn operation(&mut self, stage: &Stage, operation: &Operation) -> String {
        match *operation {
            Operation::Read(place, edge) => {
                let name = match edge {
                    Edge::Tangled(_) => "ReadTangled",
                    Edge::Folded(_) => "ReadUnfolded",
                    Edge::Whole | Edge::Clipped(_) => "Read",
                };
                format!("{name}<{}, {}>", self.place(stage, place), within(edge))
            }
            Operation::Write { place, edge, span } => {
                format!("Write<{}, {span}, {}>", self.place(stage, place), within(edge))
            }
            Operation::Untangle { exchange, place, edge } => {
                let exchange = self.place(stage, Place::Tile(exchange));
                format!("Untangle<{exchange}, {}, {}>", self.place(stage, place), within(edge))
            }
            Operation::Twiddle { span, sparse } => {
                let table = self.table(&TableKey::Twiddles { span, radix: stage.radix, sparse });
                format!("Twiddle<{table}, {span}, {sparse}>")
            }
            Operation::Pointwise(Pointwise::Multiply(ref key, points)) => {
                format!("Multiply<{}, {}>", self.table(key), extent(points))
            }
            Operation::Pointwise(Pointwise::Turn { order }) => format!("Turn<{order}>"),
            Operation::Pointwise(Pointwise::Swap) => "Swap".into(),
            Operation::Butterfly => "Butterfly".into(),
            Operation::Barrier => "Barrier".into(),
        }
    }

    fn table(&mut self, key: &TableKey) -> usize {
        self.tables.iter().position(|known| known == key).unwrap_or_else(|| {
            self.tables.push(key.clone());
            self.tables.len() - 1
        })
    }

    fn place(&self, stage: &Stage, place: Place) -> String {
        match place {
            Place::Global(end) => self.global(stage, end),
            Place::Tile(index) => {
                let view = TileView::new(
                    &self.pass.program.handovers[index],
                    self.pass.paddings[index],
                    stage,
                );
                format!(
                    "Tile<{}, {}, {}, {}>",
                    nest(&view.rows),
                    view.stride,
                    view.period,
                    view.pad
                )
            }
        }
    }

    fn global(&self, stage: &Stage, end: End) -> String {
        let sweep = &self.pass.sweep;
        let port = sweep.ports[end as usize];
        let (format, gap) = match port.element {
            Element::Interleaved => ("INTERLEAVED", 1),
            Element::Planar => ("PLANAR", 0),
            Element::Real => ("REAL", 0),
            Element::RealPair { gap } => ("REAL_PAIRS", gap),
        };
        let handed_over = end == End::To && self.index + 1 < self.kernel.passes.len();
        let streaming = self.kernel.relay.is_some() && !handed_over;
        let ringed = self.kernel.relay.and_then(|relay| relay.ringed(sweep, end));
        let lines = nest(&stage.lines(ringed.as_ref().unwrap_or(sweep), end));
        let (stored, buffer) = (scalar(port.precision), port.buffer as usize);
        let (stride, scaled) =
            (sweep.legs[stage.leg].strides[end as usize], sweep.scaled && end == End::To);
        format!(
            "Global<{stored}, {format}, {gap}, {buffer}, {lines}, {stride}, {streaming}, {scaled}>"
        )
    }
}

fn scalar(precision: Precision) -> &'static str {
    match precision {
        Precision::Half => "Half",
        Precision::Single => "float",
        Precision::Double => "double",
    }
}

fn nest(Nest(loops): &Nest) -> String {
    let one = |&(len, stride): &(usize, usize)| match len {
        Nest::ENDLESS => format!("Loop<ENDLESS, {stride}>"),
        _ => format!("Loop<{len}, {stride}>"),
    };
    format!("Nest<{}>", loops.iter().map(one).collect::<Vec<_>>().join(", "))
}

fn extent(Extent { placed, weight, count }: Extent) -> String {
    format!("Extent<{placed}, {weight}, {count}>")
}

fn within(edge: Edge) -> String {
    edge.extent().map_or_else(|| "Whole".into(), extent)
}
