//! The memory that holds the data at each stop: the caller's where that is free, else the plan's.

use std::collections::BTreeMap;
use std::iter::zip;

use super::array::{Address, Array, NATURAL_ORDER, Place, RankBuffer};
use super::job::Job;
use super::region::{DIMS, Region};
use super::route::Stop;
use crate::fft::problem::Format;

/// Suits every vector access, and keeps arrays off each other's cache lines.
pub const ALIGNMENT: usize = 256;

/// Each array of `from` is transformed along `axes` into its fellow in `to`.
#[derive(Clone, Debug)]
pub struct StoredStop {
    pub axes: Vec<usize>,
    pub from: Vec<Array>,
    pub to: Vec<Array>,
}

pub fn stored(job: &Job, stops: &[Stop]) -> Vec<StoredStop> {
    let (last, [loads, stores]) = (stops.len() - 1, job.has_callbacks());
    // The memory behind a callback may hold anything.
    let owns_output = !(stores || loads && job.in_place);
    let store = |(index, Stop { axes, parts }): (usize, &Stop)| {
        // The output is free until the last exchange fills it.
        let may_borrow = !job.in_place && index + 2 == last && owns_output;
        let mut store = Store::new(job, axes, index % 2, may_borrow);
        let (input, output) = (&job.input, &job.output);
        // In place, one exchange cannot both read and write the caller's buffers.
        let input_stays = job.in_place && last > 1 && owns_output;
        let output_is_free =
            (!job.in_place || last > 1 || !stops[0].axes.is_empty()) && owns_output;
        let (from, to) = match index {
            _ if last == 0 => (input.clone(), output.clone()),
            0 => (input.clone(), store.beside(input, output, input_stays)),
            _ if index == last => (store.beside(output, input, output_is_free), output.clone()),
            _ => parts.iter().map(|&(place, region)| store.middle(place, region)).unzip(),
        };
        StoredStop { axes: axes.clone(), from, to }
    };
    stops.iter().enumerate().map(store).collect()
}

/// Hands out the memory of one stop.
struct Store<'a> {
    job: &'a Job,
    axes: &'a [usize],
    turn: usize,
    used: BTreeMap<Place, usize>,
    lendable: BTreeMap<Place, Vec<&'a Array>>,
}

impl<'a> Store<'a> {
    fn new(job: &'a Job, axes: &'a [usize], turn: usize, may_borrow: bool) -> Self {
        let mut lendable = BTreeMap::<_, Vec<_>>::new();
        for array in job.output.iter().filter(|_| may_borrow) {
            if array.element.format == Format::Interleaved && array.is_packed(array.order()) {
                lendable.entry(array.place).or_default().push(array);
            }
        }
        Self { job, axes, turn, used: BTreeMap::new(), lendable }
    }

    /// The far side of the transforms of the caller's `arrays`. If `in_place`, it may be in their
    /// own memory, which `other_end` may know another shape for.
    fn beside(&mut self, arrays: &[Array], other_end: &[Array], in_place: bool) -> Vec<Array> {
        if self.axes.is_empty() {
            return arrays.into();
        }
        let twins: BTreeMap<_, _> =
            other_end.iter().map(|twin| ((twin.place, twin.start.buffer), twin)).collect();
        let beside = |array: &Array| {
            if !self.job.has_real(self.axes) {
                let Array { place, region, .. } = *array;
                let mut copy = || self.take(place, region, Format::Interleaved, array.order());
                return if in_place { *array } else { copy() };
            }
            let (format, len) = match array.element.format {
                Format::Real => (Format::Interleaved, self.job.spectrum()[0]),
                _ => (Format::Real, self.job.shape[0]),
            };
            let region = array.region.with(0, 0..len);
            match twins.get(&(array.place, array.start.buffer)) {
                Some(twin) if in_place && twin.region == region && rows_coincide(array, twin) => {
                    **twin
                }
                _ => self.take(array.place, region, format, array.order()),
            }
        };
        arrays.iter().map(beside).collect()
    }

    /// Both sides of a transform in place.
    fn middle(&mut self, place: Place, region: Region) -> (Array, Array) {
        // The other dimensions stay together, as one batch. Rows stay whole, for the copies.
        let mut order = NATURAL_ORDER;
        order.sort_by_key(|dim| self.axes.contains(dim) != self.axes.contains(&0));
        let complex = self.take(place, region, Format::Interleaved, order);
        if !self.job.has_real(self.axes) {
            return (complex, complex);
        }
        let element = self.job.element(Format::Real);
        let mut real = Array { region: region.with(0, 0..self.job.shape[0]), element, ..complex };
        real.strides[0] = element.bytes() as isize;
        if self.job.runs_backwards() { (complex, real) } else { (real, complex) }
    }

    fn take(
        &mut self,
        place: Place,
        region: Region,
        format: Format,
        order: [usize; DIMS],
    ) -> Array {
        let element = self.job.element(format);
        let bytes = region.volume() * element.bytes();
        let lendable = self.lendable.entry(place).or_default();
        let start = match lendable.iter().position(|array| array.bytes() >= bytes) {
            Some(index) => lendable.remove(index).start,
            None => {
                let used = self.used.entry(place).or_default();
                let offset = used.next_multiple_of(ALIGNMENT);
                *used = offset + bytes;
                Address {
                    buffer: RankBuffer::Work { device: place.device, turn: self.turn },
                    offset,
                }
            }
        };
        Array::packed(place, region, element, start, order)
    }
}

/// Whether each row of reals starts where its bins do, and both are packed.
fn rows_coincide(one: &Array, other: &Array) -> bool {
    let is_packed = |array: &Array| array.strides[0] == array.element.bytes() as isize;
    one.start == other.start
        && [one, other].into_iter().all(is_packed)
        && zip(one.strides, other.strides).skip(1).all(|(ours, theirs)| ours == theirs)
}
