//! Launches `kernels/rand/sobol.hip`.

use std::iter::zip;
use std::sync::Arc;

use super::launcher::{Launcher, MOST_ROWS, layout_with};
use super::source::{Variant, Work};
use crate::device::{Limits, Stream, Table, same_layout};
use crate::error::Result;
use crate::heap;
use crate::rand::engines::sobol::{Directions, MAX_DIMENSIONS};
use crate::rand::{Backend, Call, Element, Engine, Position, Start};

const THREADS: usize = 256;
/// Rows are aligned to the stores of this many threads.
const ALIGNED_THREADS: usize = 32;
/// The high parts, of up to 64 bits, of a block's rows and of the one after them.
const SHARED_WORDS: usize = 2 * (MOST_ROWS + 1);

#[repr(C)]
struct Place {
    directions: *const u8,
    first_point: u64,
    points: u64,
    blocks_per_dimension: u32,
    rows: u32,
}

/// How many points a thread stores at once.
fn width(element: Element) -> usize {
    (16 / element.bytes()).min(8)
}

pub fn plan(_: Engine, variant: Variant, _: &Limits) -> Work {
    let width = width(variant.element);
    let row_bits = (THREADS * width).ilog2();
    let name = format!("SobolRows<Engine, Distribution, {width}, {row_bits}, {SHARED_WORDS}>");
    let layout = layout_with::<Place>(same_layout!(
        "Work::Place",
        Place,
        [directions, first_point, points, blocks_per_dimension, rows]
    ));
    Work { name, threads: THREADS, shared_words: SHARED_WORDS, layout }
}

pub struct Sobol {
    launcher: Launcher,
    /// The last serves. A graph may still use the others, which are few since lengths double.
    tables: Vec<Arc<dyn Table>>,
    dimensions: usize,
}

impl Sobol {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, tables: Vec::new(), dimensions: 0 }
    }
}

impl Backend for Sobol {
    unsafe fn restart(&mut self, start: &Start, _: Stream) -> Result<()> {
        if start.dimensions <= self.dimensions {
            return Ok(());
        }
        let dimensions = start.dimensions.next_power_of_two().min(MAX_DIMENSIONS);
        let (engine, bytes) = (self.launcher.engine, self.launcher.engine.word_bytes());
        let directions = Directions { bits: 8 * bytes, scrambled: engine.is_scrambled() };
        let vectors = heap::collect(directions.vectors(dimensions))?;
        let words = zip(vectors.chunks(directions.bits), directions.masks(dimensions))
            .flat_map(|(vectors, mask)| vectors.iter().copied().chain([mask]));
        let table =
            heap::collect(words.flat_map(|word| word.to_le_bytes().into_iter().take(bytes)))?;
        self.tables.push(self.launcher.gpu.upload(&table)?);
        self.dimensions = dimensions;
        Ok(())
    }

    unsafe fn generate(&mut self, call: &Call, stream: Stream) -> Result<()> {
        let (Position::Sobol { point, dimensions }, Some(table)) =
            (call.position, self.tables.last())
        else {
            unreachable!("{call:?} is not for a Sobol generator that has started");
        };
        let (points, width) = (call.count / dimensions, width(call.element));
        let rows_per_dimension = (points + ALIGNED_THREADS * width - 1).div_ceil(THREADS * width);
        let rows = self.launcher.rows_per_block(dimensions * rows_per_dimension);
        let blocks_per_dimension = rows_per_dimension.div_ceil(rows);
        let place = Place {
            directions: table.address(),
            first_point: point,
            points: points as u64,
            blocks_per_dimension: blocks_per_dimension as u32,
            rows: rows as u32,
        };
        // SAFETY: the caller's contract, and the table covers the dimensions.
        unsafe {
            self.launcher.generate(plan, call, place, dimensions * blocks_per_dimension, stream)
        }
    }
}
