//! Writes a kernel's plan as the template arguments of the code in `kernels/fft`.

use itertools::Itertools;

use super::banks::{SharedLayout, TileView};
use super::callees::{self, Callee};
use super::cluster::{Cluster, Reach};
use super::cost::Occupancy;
use super::operations::{Barrier, Operation, Place, Stage};
use super::pass::{Extent, Nest, Pointwise, Storage};
use super::program::{Fusion, GpuKernel};
use super::relay::Relay;
use super::table_key::TableKey;
use super::tiling::Tiling;
use crate::device::{KernelSource, same_layout};
use crate::fft::callbacks::Call;
use crate::fft::schedule::{Buffer, End, Form, Label};

pub const TEMPLATES: &str = concat!(
    include_str!("../../../kernels/complex.hip"),
    include_str!("../../../kernels/early.hip"),
    include_str!("../../../kernels/fft/roots.hip"),
    include_str!("../../../kernels/fft/butterfly.hip"),
    include_str!("../../../kernels/fft/stage.hip"),
    include_str!("../../../kernels/fft/places.hip"),
    include_str!("../../../kernels/fft/operations.hip"),
    include_str!("../../../kernels/fft/real.hip"),
    include_str!("../../../kernels/fft/rader.hip"),
    include_str!("../../../kernels/fft/split.hip"),
);
const RELAY: &str = include_str!("../../../kernels/fft/relay.hip");
/// Only a device that has clusters can compile this.
const CLUSTER: &str = include_str!("../../../kernels/fft/cluster.hip");
const CALLBACK: &str = include_str!("../../../kernels/fft/callback.hip");

const ENTRY: &str = "anyroc_fft";
pub const MAX_TABLES: usize = 16;

/// The kernel's one argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments {
    pub buffers: [*mut u8; 6],
    pub tables: [*const u8; MAX_TABLES],
    pub counters: *mut u8,
    pub clearing: u64,
    pub first_block: u64,
    pub units: u64,
    pub scale: f64,
}

/// That of a kernel that calls a callback. Any other reads only its start.
#[repr(C)]
pub struct CallingArguments {
    pub common: Arguments,
    pub calls: [Call; 2],
}

/// The kernel, and the tables that it expects among its arguments.
pub fn kernel_source(kernel: &GpuKernel) -> (KernelSource, Vec<TableKey>) {
    let (mut tables, (layouts, shared_bytes)) = (Vec::new(), kernel.shared_layouts());
    let pass_type = |(index, tiling): (usize, &Tiling)| {
        let (first_table, tables, layouts) = (tables.len(), &mut tables, &layouts);
        let written = Writer { kernel, layouts, index, tiling, tables, first_table }.pass();
        match kernel.groups() {
            Some(groups) => format!("GroupPass<{written}, {}>", tiling.pass.units() / groups),
            None => written,
        }
    };
    let passes = kernel.tilings.iter().enumerate().map(pass_type).join(",\n");
    let (fusion, work, attribute) = match kernel.fusion {
        Fusion::Alone => ("", format!("Alone<{passes}>"), String::new()),
        Fusion::Relay(Relay { lag, ring, .. }) => {
            let ring = ring.map_or(0, |ring| ring.groups);
            (RELAY, format!("Relay<{lag}, {ring},\n{passes}>"), String::new())
        }
        Fusion::Cluster(Cluster { blocks, .. }) => (
            CLUSTER,
            format!("Cluster<{blocks},\n{passes}>"),
            format!("__cluster_dims__({blocks}, 1, 1)"),
        ),
    };
    let cluster_blocks = kernel.cluster_blocks();
    let Occupancy { threads, resident } = kernel.occupancy;
    let check = same_layout!(
        "Arguments",
        Arguments,
        [buffers, tables, counters, clearing, first_block, units, scale]
    );
    let (callees, parameters, arguments) = match &kernel.callees[..] {
        [] => (String::new(), "const Arguments arguments", "arguments".into()),
        callees => {
            let check = same_layout!("CallingArguments", CallingArguments, [common, calls]);
            let text = callees::definitions(callees) + CALLBACK + &check;
            (text, "CALLING_PARAMETERS", format!("CALLING_ARGUMENTS({threads}).common"))
        }
    };
    let is_crowded = kernel.tilings.iter().any(Tiling::fills_the_registers);
    let crowded = if is_crowded { "#define NO_SPARE_REGISTERS\n" } else { "" };
    let text = format!(
        "{crowded}{TEMPLATES}{fusion}{check}{callees}
using Work = {work};

extern \"C\" __global__ void LAUNCH_BOUNDS({threads}, {resident}) {attribute}
{ENTRY}({parameters}) {{
    HIP_DYNAMIC_SHARED(Complex<double>, tile)
    wait_for_the_last_kernel();
    Work::run({arguments}, tile);
}}
"
    );
    (
        KernelSource {
            shared_bytes,
            cluster_blocks,
            contracts: false,
            linked: callees::bitcode(&kernel.callees),
            ..KernelSource::new(ENTRY, text, threads)
        },
        tables,
    )
}

struct Writer<'a> {
    kernel: &'a GpuKernel,
    layouts: &'a [SharedLayout],
    index: usize,
    tiling: &'a Tiling,
    tables: &'a mut Vec<TableKey>,
    /// Passes share no argument, or the compiler would spill what one loads to keep it for the next.
    first_table: usize,
}

impl Writer<'_> {
    fn pass(&mut self) -> String {
        let Tiling { stages, units, .. } = self.tiling;
        if stages.is_split {
            return self.split_pass();
        }
        let stages = stages.iter().map(|stage| self.stage(stage, &stage.operations)).join(",\n");
        format!("Pass<{units},\n{stages}>")
    }

    /// The accesses to the tile move out of their stages, and take the barriers with them.
    fn split_pass(&mut self) -> String {
        let (mut parts, mut written) = (Vec::new(), None);
        for stage in self.tiling.stages.iter() {
            let mut own = stage.operations.clone();
            if let Some(write) = written {
                own.retain(|each| !matches!(each, Operation::Barrier(_)));
                parts.push(format!("  InTurn<{write}, {}>", self.operation(stage, &own.remove(0))));
            }
            let write = own.pop_if(|last| matches!(last.target(), Some(Place::Tile(_))));
            parts.push(self.stage(stage, &own));
            written = write.map(|write| self.operation(stage, &write));
        }
        format!("SplitPass<{},\n{}>", self.tiling.units, parts.join(",\n"))
    }

    fn stage(&mut self, stage: &Stage, operations: &[Operation]) -> String {
        let mut parts = vec![self.shape(stage)];
        // Every round's reads are issued before any is waited for.
        let in_one_phase = |before: &Operation, after: &Operation| {
            !matches!(before, Operation::Read(..) | Operation::Gather(_) | Operation::Barrier(_))
                && !matches!(after, Operation::Barrier(_))
        };
        for phase in operations.chunk_by(in_one_phase) {
            let operations: Vec<String> =
                phase.iter().map(|each| self.operation(stage, each)).collect();
            let joined = operations.join(", ");
            parts.push(if matches!(phase[0], Operation::Barrier(_)) {
                joined
            } else {
                format!("Each<{joined}>")
            });
        }
        format!("  Stage<{}>", parts.join(",\n    "))
    }

    fn shape(&self, stage: &Stage) -> String {
        let Tiling { pass, stages, units, .. } = self.tiling;
        let lines = stages.lines_per_unit(stage);
        let index = if self.needs_wide_index(lines) { "i64" } else { "int" };
        let rows = match pass.mirror_width() {
            Some(width) => format!("Mirrored<{index}, {units}, {width}>"),
            None => {
                let ragged = !self.tiles_are_full();
                let positions = nest(&pass.positions());
                let apart = pass.is_side_by_side();
                format!("Consecutive<{index}, {units}, {lines}, {apart}, {ragged}, {positions}>")
            }
        };
        let (real, threads) = (pass.precision().hip_type(), self.kernel.occupancy.threads);
        let direction = if stage.along { "ALONG" } else { "ACROSS" };
        format!("Shape<{real}, {threads}, {}, {}, {direction}, {rows}>", stage.len, stage.radix)
    }

    /// Whether that is so for any batch count, which must not change the kernel.
    fn tiles_are_full(&self) -> bool {
        let Tiling { pass, units, .. } = self.tiling;
        let batches =
            pass.loops.last().filter(|each| each.label == Label::Batch).map_or(1, |each| each.len);
        let repeated = pass.units() / self.kernel.groups().unwrap_or(batches);
        repeated.is_multiple_of(units * self.kernel.cluster_blocks())
    }

    /// Line numbers and positions are 32 bits wide where that suffices, since they get divided.
    fn needs_wide_index(&self, lines_per_unit: usize) -> bool {
        let pass = &self.tiling.pass;
        let reach: usize = pass.loops.iter().map(|each| each.len * each.position).sum();
        (pass.units() * lines_per_unit).max(reach * pass.dfts[0].len) >= 1 << 30
    }

    fn operation(&mut self, stage: &Stage, operation: &Operation) -> String {
        let table = stage.table(operation).map(|key| self.table(key)).unwrap_or_default();
        match *operation {
            Operation::Read(place, storage) => {
                let name = match storage {
                    Storage::EvenReal(_) => "PreProcess",
                    Storage::OddReal(_) => "ReadMirrored",
                    Storage::Whole | Storage::Clipped(_) => "Read",
                };
                format!("{name}<{}, {}>", self.place(stage, place), within(storage))
            }
            Operation::ReadBins { place, pairs } => {
                format!("ReadBins<{}, {table}, Known<{pairs}>>", self.place(stage, place))
            }
            Operation::Write { place, storage, .. } if self.shares_bins(stage, place) => {
                let (from, to) = (self.global(stage, End::From), self.place(stage, place));
                let bins = storage.own_bins().map(extent).unwrap_or_default();
                format!("Share<{from}, {to}, {bins}, {}>", matches!(storage, Storage::EvenReal(_)))
            }
            Operation::Write { place, storage, span } => {
                format!("Write<{}, Known<{span}>, {}>", self.place(stage, place), within(storage))
            }
            Operation::PostProcess { exchange, place, storage } => {
                let exchange = self.place(stage, Place::Tile(exchange));
                format!(
                    "PostProcess<{exchange}, {}, {}>",
                    self.place(stage, place),
                    within(storage)
                )
            }
            Operation::Twiddle { span, sparse } => {
                format!("Twiddle<{table}, Known<{span}>, {sparse}>")
            }
            Operation::Pointwise(Pointwise::Multiply(_, points)) => {
                format!("Multiply<{table}, {}>", extent(points))
            }
            Operation::Pointwise(Pointwise::OuterTwiddle { order }) => {
                format!("OuterTwiddle<Known<{order}>>")
            }
            Operation::Pointwise(Pointwise::Swap) => "Swap".into(),
            Operation::Butterfly => "Butterfly".into(),
            Operation::Gather(place) => {
                format!("Gather<{}, {table}, {}>", self.place(stage, place), self.origins())
            }
            Operation::Convolve(_) => format!("Convolve<{table}, {}>", self.origins()),
            Operation::Scatter(place) => {
                format!("Scatter<{}, {table}, {}>", self.place(stage, place), self.origins())
            }
            Operation::Barrier(Barrier::Block) => "Barrier".into(),
            Operation::Barrier(Barrier::Arrive { remote }) => format!("Arrive<{remote}>"),
            Operation::Barrier(Barrier::Wait) => "Wait".into(),
        }
    }

    /// Whether the stage itself reads the tile that it writes here, for a real inverse.
    fn shares_bins(&self, stage: &Stage, tile: Place) -> bool {
        let reads = |each: &Operation| matches!(each, Operation::Read(from, _) if *from == tile);
        stage.operations.iter().any(reads)
    }

    fn origins(&self) -> String {
        let tile_points = self.layouts[self.index].tile_bytes / self.tiling.pass.point_bytes();
        format!("Origins<{tile_points}>")
    }

    fn table(&mut self, key: TableKey) -> String {
        let mut own = self.first_table..self.tables.len();
        let index = own.find(|&index| self.tables[index] == key).unwrap_or_else(|| {
            self.tables.push(key);
            self.tables.len() - 1
        });
        format!("Table<{index}>")
    }

    fn place(&self, stage: &Stage, place: Place) -> String {
        match place {
            Place::Global(end) => self.global(stage, end),
            Place::Tile(index) => {
                let Tiling { stages, units, .. } = self.tiling;
                let padding = self.layouts[self.index].paddings[index];
                let TileView { rows, stride, period, pad } =
                    TileView::new(&stages.handovers[index], padding, *units, stage);
                let shifts =
                    self.layouts[self.index].swizzles[index].into_iter().filter(|&it| it > 0);
                let swizzle: String = shifts.map(|shift| format!(", {shift}")).collect();
                format!("Tile<{}, {stride}, {period}, {pad}{swizzle}>", nest(&rows))
            }
            Place::Neighbours(end) => {
                let owner = if end == End::To { self.index + 1 } else { self.index - 1 };
                let (owner, layout) = (&self.kernel.tilings[owner], &self.layouts[owner]);
                let Reach { units, stride, offsets, pitch } = Reach::new(
                    &self.tiling.pass,
                    end,
                    owner,
                    layout,
                    self.kernel.groups().unwrap_or(1),
                );
                let (units, offsets) = (nest(&units), nest(&offsets));
                format!("Neighbours<{units}, {stride}, {offsets}, {}, {pitch}>", owner.units)
            }
        }
    }

    fn global(&self, stage: &Stage, end: End) -> String {
        let pass = &self.tiling.pass;
        let operand = pass.operands[end as usize];
        let (format, gap) = match operand.form {
            Form::Interleaved => ("INTERLEAVED", 1),
            Form::Planar => ("PLANAR", 0),
            Form::Real => ("REAL", 0),
            Form::RealPair { gap } => ("REAL_PAIRS", gap),
        };
        let handed_over = end == End::To && self.index + 1 < self.kernel.tilings.len();
        let streaming = self.kernel.relay().is_some() && !handed_over;
        let ringed = self.kernel.relay().and_then(|relay| relay.ringed(pass, end));
        let lines = |reals: usize| {
            let mut loops = stage.loops(ringed.as_ref().unwrap_or(pass), end);
            loops.iter_mut().flatten().for_each(|(_, stride)| *stride /= reals);
            let all = Nest::new(loops.concat());
            match loops[0].is_empty() || (all.0.len() == 1 && !pass.is_side_by_side()) {
                true => nest(&all),
                false => format!("ByUnit<{}>", loops.map(|it| nest(&Nest::new(it))).join(", ")),
            }
        };
        let (stored, buffer) = (operand.precision.hip_type(), argument_index(operand.buffer));
        let stride = pass.dfts[stage.dft].strides[end as usize];
        let scaling = pass.scaling.filter(|_| end == End::To);
        let scaled = scaling == Some(pass.precision());
        let global = if operand.has_callback() {
            let reals = if operand.form == Form::Interleaved { 2 } else { 1 };
            let (callee, lines, stride) = (Callee::name(end), lines(reals), stride / reals);
            format!("Called<{callee}, {stored}, {format}, {gap}, {lines}, {stride}, {scaled}>")
        } else {
            let lines = lines(1);
            format!(
                "Global<{stored}, {format}, {gap}, {buffer}, {lines}, {stride}, {streaming}, {scaled}>"
            )
        };
        if scaling.is_some() && !scaled { format!("ScaledInDouble<{global}>") } else { global }
    }
}

/// Among the kernel's `buffers`. A planar side also takes the next one.
fn argument_index(buffer: Buffer) -> usize {
    match buffer {
        Buffer::Input => 0,
        Buffer::Output => 2,
        Buffer::Work => 4,
        Buffer::Padded => 5,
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

fn within(storage: Storage) -> String {
    storage.extent().map_or_else(|| "Whole".into(), extent)
}
