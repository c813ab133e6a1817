//! The caller's buffer, which threads fill in parts.

use std::slice;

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
    pub unsafe fn units(&self, first: usize, words: &[u32]) {
        let start = self.call.head + first * self.call.unit;
        // SAFETY: the caller's contract.
        self.converter.run(words, unsafe { self.part(start, self.converter.elements(words)) });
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
        self.converter.run(words, &mut bytemuck::bytes_of_mut(&mut unit)[..bytes]);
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
