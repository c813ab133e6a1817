//! Writes a pass's stages and their operations.

use itertools::Itertools;

use super::Writer;
use super::places::{argument_index, nest};
use crate::fft::gpu::operations::{Barrier, Operation, Place, Stage};
use crate::fft::gpu::pass::{Extent, Pointwise, Storage};
use crate::fft::gpu::table_key::TableKey;
use crate::fft::gpu::tiling::Tiling;
use crate::fft::schedule::{End, Form, Label};

impl Writer<'_> {
    pub fn pass(&mut self) -> String {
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
        // Every round's reads are issued before any is waited for. A lone round goes straight on,
        // or the compiler would merge its points with the zeros of the threads that have none.
        let is_lone = self.rounds(stage) == 1 && !self.is_tested_once(stage);
        let in_one_phase = |before: &Operation, after: &Operation| match (before, after) {
            (Operation::Barrier(_), _) | (_, Operation::Barrier(_)) => false,
            (Operation::Read(..) | Operation::Gather(_), _) => is_lone,
            _ => true,
        };
        for phase in operations.chunk_by(in_one_phase) {
            let joined = phase.iter().map(|each| self.operation(stage, each)).join(", ");
            parts.push(match phase[0] {
                Operation::Barrier(_) => joined,
                Operation::Read(Place::Global(_), _) if self.is_tested_once(stage) => {
                    let Tiling { pass, units, .. } = self.tiling;
                    let (buffer, precision) = (pass.operands[0].buffer, pass.operands[0].precision);
                    let (buffer, pair_bytes) = (argument_index(buffer), 2 * precision.bytes());
                    format!("TestedOnce<{units}, {buffer}, {pair_bytes}, Each<{joined}>>")
                }
                _ => format!("Each<{joined}>"),
            });
        }
        format!("  Stage<{}>", parts.join(",\n    "))
    }

    fn rounds(&self, stage: &Stage) -> usize {
        let Tiling { stages, units, .. } = self.tiling;
        (units * stages.lines_per_unit(stage) * stage.step())
            .div_ceil(self.kernel.occupancy.threads)
    }

    /// Whether the stage reads halves from memory under tests that `TestedOnce` can spare it.
    fn is_tested_once(&self, stage: &Stage) -> bool {
        let (pass, operand) = (&self.tiling.pass, self.tiling.pass.operands[0]);
        let of_loops = pass.loops.iter().map(|each| each.strides[0]);
        let mut strides = pass.dfts.iter().map(|dft| dft.strides[0]).chain(of_loops);
        let can_spare = match operand.form {
            Form::RealPair { gap: 1 } => strides.all(|stride| stride % 2 == 0),
            _ => self.rounds(stage) > 1 && !self.tiles_are_full(),
        };
        operand.precision.is_narrow()
            && !operand.has_callback()
            && stage.reaches_memory(End::From)
            && can_spare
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
}

fn extent(Extent { placed, weight, count }: Extent) -> String {
    format!("Extent<{placed}, {weight}, {count}>")
}

fn within(storage: Storage) -> String {
    storage.extent().map_or_else(|| "Whole".into(), extent)
}
