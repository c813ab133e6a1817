//! Engines in tiles that are seeded when first used, so that a short call pays for few of them.

use std::ops::Range;

use parking_lot::Mutex;

use super::simd::Aligned;
use super::workers;
use crate::device::threads;
use crate::error::Result;
use crate::settings;

/// The tiles take turns, each serving `width` consecutive places.
pub struct Tiles<T> {
    tiles: Vec<Mutex<Option<Box<T>>>>,
    width: usize,
    seed: Box<dyn Fn(usize) -> Box<T> + Send + Sync>,
}

impl<T: Send> Tiles<T> {
    pub fn new(
        count: usize,
        width: usize,
        seed: impl Fn(usize) -> Box<T> + Send + Sync + 'static,
    ) -> Self {
        let tiles = (0..count).map(|_| Mutex::new(None)).collect();
        Self { tiles, width, seed: Box::new(seed) }
    }

    /// Calls `serve(tile, places, scratch)` for each turn within `span`, in order for any one tile.
    pub fn serve(
        &self,
        span: Range<usize>,
        serve: impl Fn(&mut T, Range<usize>, &mut Scratch) + Sync,
    ) -> Result<()> {
        self.serve_ahead(span, |tile, places, scratch| {
            serve(tile, places, scratch);
            1
        })
    }

    /// As `serve`, but a call may serve the tile's next turns too. It returns how many it served.
    pub fn serve_ahead(
        &self,
        span: Range<usize>,
        serve: impl Fn(&mut T, Range<usize>, &mut Scratch) -> usize + Sync,
    ) -> Result<()> {
        if span.is_empty() {
            return Ok(());
        }
        let (count, width) = (self.tiles.len(), self.width);
        let turns = span.start / width..span.end.div_ceil(width);
        let used = turns.len().min(count);
        // Seeding a tile is always worth a thread.
        let unseeded = self.tiles[(turns.start + used - 1) % count].lock().is_none();
        let workers = if unseeded { settings::threads() } else { workers(span.len()) };
        threads::share(workers.min(used), used, |_, share| {
            let scratch = &mut Aligned([0; _]).0;
            for mut turn in share.map(|task| turns.start + task) {
                let index = turn % count;
                let mut slot = self.tiles[index].lock();
                let tile = slot.get_or_insert_with(|| (self.seed)(index));
                while turn < turns.end {
                    let places = span.start.max(turn * width)..span.end.min((turn + 1) * width);
                    turn += count * serve(tile, places, scratch);
                }
            }
            Ok(())
        })
    }
}

/// Room for the words of a batch of the largest groups.
pub type Scratch = [u32; 4 * super::BATCH];
