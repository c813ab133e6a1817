//! Engines in tiles that are seeded when first used, so that a short call pays for few of them.

use std::ops::Range;

use anyroc_butterflies::CACHE_LINE;
use parking_lot::Mutex;

use super::batch::BATCH;
use super::scratch::Scratch;
use super::simd::prefetch;
use super::sink::Sink;
use crate::device::threads;
use crate::error::Result;
use crate::settings;

/// How much of the next tile is asked for at each turn: a core can wait for only a few lines.
const LINES_AHEAD: usize = 12;

/// The tiles take turns, each serving `BATCH` consecutive places.
pub struct Tiles<T> {
    tiles: Vec<Mutex<Option<Box<T>>>>,
    seed: Box<dyn Fn(usize) -> Box<T> + Send + Sync>,
}

impl<T: Send> Tiles<T> {
    /// For a stream that comes back to the same engine after `period` places.
    pub fn new(period: usize, seed: impl Fn(usize) -> Box<T> + Send + Sync + 'static) -> Self {
        let tiles = (0..period / BATCH).map(|_| Mutex::new(None)).collect();
        Self { tiles, seed: Box::new(seed) }
    }

    /// Calls `serve(tile, places, scratch)` for each turn within `span`. All turns of a tile follow
    /// each other, while it is in the cache.
    pub fn serve(
        &self,
        sink: &Sink,
        span: Range<usize>,
        serve: impl Fn(&mut T, Range<usize>, &mut Scratch) + Sync,
    ) -> Result<()> {
        if span.is_empty() {
            return Ok(());
        }
        let (turns, count) = (span.start / BATCH..span.end.div_ceil(BATCH), self.tiles.len());
        let used = turns.len().min(count);
        // Seeding a tile is always worth a thread.
        if used > 1 && self.tiles[(turns.start + used - 1) % count].lock().is_none() {
            threads::share(settings::threads(), used, |_, share| {
                share.for_each(|task| self.with_tile(turns.start + task, |_| ()));
                Ok(())
            })?;
        }
        sink.share(used, |share, scratch| {
            let firsts = turns.start + share.start..turns.start + share.end;
            for first in firsts.clone() {
                let next = firsts.contains(&(first + 1)).then(|| self.lines(first + 1));
                let mut ahead = next.into_iter().flatten();
                self.with_tile(first, |tile| {
                    for start in (first..turns.end).step_by(count).map(|turn| turn * BATCH) {
                        ahead.by_ref().take(LINES_AHEAD).for_each(prefetch);
                        serve(tile, span.start.max(start)..span.end.min(start + BATCH), scratch);
                    }
                });
            }
        })
    }

    fn lines(&self, turn: usize) -> impl Iterator<Item = *const u8> {
        let start = self.with_tile(turn, |tile| (&raw const *tile).cast::<u8>());
        (0..size_of::<T>() / CACHE_LINE).map(move |line| start.wrapping_add(line * CACHE_LINE))
    }

    fn with_tile<U>(&self, turn: usize, act: impl FnOnce(&mut T) -> U) -> U {
        let index = turn % self.tiles.len();
        act(self.tiles[index].lock().get_or_insert_with(|| (self.seed)(index)))
    }
}
