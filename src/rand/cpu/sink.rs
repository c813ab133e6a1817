//! The caller's buffer, which threads fill in parts.

use std::ops::Range;
use std::slice;

use anyroc_butterflies::CACHE_LINE;

use super::batch::Batch;
use super::convert::Converter;
use crate::rand::Call;

/// Room for the largest unit, aligned for any element.
type Unit = [u64; 4];

pub struct Sink<'a> {
    pub call: &'a Call,
    pub converter: Converter<'a>,
}

// SAFETY: threads write disjoint parts of the buffer, as `units` requires.
unsafe impl Sync for Sink<'_> {}

impl<'a> Sink<'a> {
    /// # Safety
    /// The call's buffer is the sink's alone.
    pub unsafe fn new(call: &'a Call, converter: Converter<'a>) -> Self {
        Self { call, converter }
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
        Destination { start, unit_bytes: unit * width }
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

/// Conversion alone is too short to hide its stores' cache misses, so engines ask for the memory as
/// they draw. They ask for little at a time, since a core can wait for only a few lines at once.
#[derive(Clone, Copy)]
pub struct Destination {
    start: *const u8,
    unit_bytes: usize,
}

impl Destination {
    #[inline(always)]
    pub fn prefetch(self, units: Range<usize>) {
        let mut offset = units.start * self.unit_bytes;
        while offset < units.end * self.unit_bytes {
            prefetch(self.start.wrapping_add(offset));
            offset += CACHE_LINE;
        }
    }
}

#[inline(always)]
fn prefetch(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accesses nothing, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
