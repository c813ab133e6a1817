//! The caller's buffer, which threads fill in parts.

use std::ops::Range;
use std::slice;

use parking_lot::{Mutex, MutexGuard};

use super::batch::Batch;
use super::convert::Converter;
use super::destination::Destination;
use super::scratch::Scratch;
use crate::device::threads::{self, Workers};
use crate::error::Result;
use crate::rand::Call;

/// Room for the largest unit, aligned for any element.
type Unit = [u64; 4];

pub struct Sink<'a> {
    pub call: &'a Call,
    pub converter: Converter<'a>,
    workers: Workers,
    /// One for each worker.
    scratches: &'a [Mutex<Scratch>],
}

// SAFETY: threads write disjoint parts of the buffer, as `units` requires.
unsafe impl Sync for Sink<'_> {}

impl<'a> Sink<'a> {
    /// # Safety
    /// The call's buffer is the sink's alone.
    pub unsafe fn new(
        call: &'a Call,
        converter: Converter<'a>,
        workers: Workers,
        scratches: &'a [Mutex<Scratch>],
    ) -> Self {
        Self { call, converter, workers, scratches }
    }

    /// Calls `body(share, scratch)`, on any thread, for shares that together cover `0..tasks`.
    pub fn share(
        &self,
        tasks: usize,
        body: impl Fn(Range<usize>, &mut Scratch) + Sync,
    ) -> Result<()> {
        threads::share(self.workers, tasks, |worker, share| {
            body(share, &mut self.scratches[worker].lock());
            Ok(())
        })
    }

    /// The calling thread's, between shares.
    pub fn own_scratch(&self) -> MutexGuard<'_, Scratch> {
        self.scratches[0].lock()
    }

    /// Makes the units from number `first` on, from the words of their groups.
    ///
    /// # Safety
    /// No other thread makes any of them.
    pub unsafe fn units<'b>(&self, first: usize, words: impl Into<Batch<'b>>) {
        let batch = words.into();
        let start = self.call.head + first * self.call.unit;
        // SAFETY: the caller's contract.
        self.converter
            .run(batch, unsafe { self.part(start, self.converter.elements(batch.words)) });
    }

    /// Where the units from number `first` on will go.
    pub fn destination(&self, first: usize) -> Destination {
        let (unit, width) = (self.call.unit, self.call.element.bytes());
        let start = self.call.data.wrapping_add((self.call.head + first * unit) * width);
        Destination { start, word_bytes: self.converter.bytes_per_word() }
    }

    /// Makes the head from the words of one unit.
    pub fn head(&self, words: &[u32]) {
        self.write(0, self.call.head, &self.convert(words));
    }

    pub fn tail(&self, words: &[u32]) {
        self.write(self.call.count - self.call.tail, self.call.tail, &self.convert(words));
    }

    /// Makes the tail from a unit's last elements, last first.
    pub fn reversed_tail(&self, words: &[u32]) {
        let (mut unit, width) = (self.convert(words), self.call.element.bytes());
        let bytes = &mut bytemuck::bytes_of_mut(&mut unit)[..self.call.unit * width];
        bytes.reverse();
        bytes.chunks_mut(width).for_each(<[u8]>::reverse);
        self.write(self.call.count - self.call.tail, self.call.tail, &unit);
    }

    fn convert(&self, words: &[u32]) -> Unit {
        let mut unit = Unit::default();
        let bytes = self.call.unit * self.call.element.bytes();
        self.converter.run(words.into(), &mut bytemuck::bytes_of_mut(&mut unit)[..bytes]);
        unit
    }

    fn write(&self, start: usize, count: usize, unit: &Unit) {
        // SAFETY: head and tail lie outside all units, and a call makes each of them once.
        let part = unsafe { self.part(start, count) };
        part.copy_from_slice(&bytemuck::bytes_of(unit)[..part.len()]);
    }

    /// # Safety
    /// Nothing else uses these elements meanwhile.
    #[allow(clippy::mut_from_ref)]
    unsafe fn part(&self, start: usize, count: usize) -> &mut [u8] {
        assert!(start + count <= self.call.count);
        let width = self.call.element.bytes();
        // SAFETY: the part lies in the buffer, and the caller's contract makes it ours.
        unsafe { slice::from_raw_parts_mut(self.call.data.add(start * width), count * width) }
    }
}
