//! The cheapest radices for transforms down the columns of a matrix.

use std::collections::BTreeMap;

use anyroc_butterflies::{Kernels, MAX_PRIME};

use super::cycles::{CALL, Costed, PARTING, Stages, cheapest};
use crate::fft::cpu::number::Real;
use crate::fft::cpu::recipe::Radices;

const LOOPED_PRIMES: [usize; 12] = [17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, MAX_PRIME];

/// Columns that are transformed together.
#[derive(Clone, Copy)]
pub struct Bunch {
    /// It is smooth.
    pub len: usize,
    pub columns: usize,
    /// From one row to the next, where they are read and where they are written.
    pub pitches: [usize; 2],
    /// Whether either is beyond the second-level cache.
    pub is_far: bool,
    /// What else is done to each vector of their points.
    pub extra: f64,
}

pub fn plan_columns<T: Real>(
    len: usize,
    columns: usize,
    pitches: [usize; 2],
    is_far: bool,
    kernels: &'static Kernels<T>,
) -> Radices {
    Searches::new(kernels).any(Bunch { len, columns, pitches, is_far, extra: 0.0 }).1
}

/// A search in each form of operand. Each cost is that of a whole bunch.
pub struct Searches<T: Real> {
    interleaved: Search<T>,
    parted: Search<T>,
}

impl<T: Real> Searches<T> {
    pub fn new(kernels: &'static Kernels<T>) -> Self {
        let search =
            |is_parted| Search { costs: Stages { kernels, is_parted }, middles: BTreeMap::new() };
        Self { interleaved: search(false), parted: search(true) }
    }

    pub fn any(&mut self, bunch: Bunch) -> Costed<Radices> {
        let interleaved = self.interleaved(bunch);
        let may_part = bunch.columns >= 2 * self.parted.costs.kernels.lanes;
        let parted = may_part.then(|| self.parted.several(bunch)).flatten();
        parted.filter(|parted| parted.0 < interleaved.0).unwrap_or(interleaved)
    }

    pub fn interleaved(&mut self, bunch: Bunch) -> Costed<Radices> {
        let is_radix = self.interleaved.radices_of(bunch.len).any(|radix| radix == bunch.len);
        let lone = is_radix.then(|| self.lone(bunch));
        cheapest(lone.into_iter().chain(self.interleaved.several(bunch)))
            .unwrap_or_else(|| self.interleaved.total(bunch, 0.0, vec![]))
    }

    /// The length is a radix.
    pub fn lone(&self, bunch: Bunch) -> Costed<Radices> {
        let (costs, radix) = (self.interleaved.costs, bunch.len);
        let [read, write] =
            bunch.pitches.map(|pitch| costs.access(radix, radix, pitch, bunch.is_far));
        self.interleaved.total(bunch, costs.first(radix) + read + write, vec![radix])
    }
}

struct Search<T: Real> {
    costs: Stages<T>,
    /// For each length, what it costs a vector in stages within a tile, and one of their radices.
    middles: BTreeMap<usize, Option<Costed<usize>>>,
}

impl<T: Real> Search<T> {
    /// In two stages or more.
    fn several(&mut self, bunch: Bunch) -> Option<Costed<Radices>> {
        let (costs, Bunch { len, pitches, is_far, .. }) = (self.costs, bunch);
        let mut ends = vec![];
        for first in self.radices_of(len) {
            let read = costs.first(first) + costs.access(first, len, pitches[0], is_far);
            for last in self.radices_of(len / first) {
                let write = costs.twiddled(last) + costs.writing(last, len, pitches[1], is_far);
                let middle = self.middle(len / first / last);
                ends.extend(middle.map(|(middle, _)| (read + middle + write, [first, last])));
            }
        }
        let (each, [first, last]) = cheapest(ends)?;
        let (mut stages, mut rest) = (vec![first], len / first / last);
        while rest > 1 {
            let radix = self.middle(rest)?.1;
            stages.push(radix);
            rest /= radix;
        }
        stages.push(last);
        Some(self.total(bunch, each + if costs.is_parted { PARTING } else { 0.0 }, stages))
    }

    fn middle(&mut self, len: usize) -> Option<Costed<usize>> {
        if len == 1 {
            return Some((0.0, 1));
        }
        if let Some(&known) = self.middles.get(&len) {
            return known;
        }
        let (costs, radices) = (self.costs, self.radices_of(len));
        let with = |radix| Some((costs.twiddled(radix) + self.middle(len / radix)?.0, radix));
        let best = cheapest(radices.filter_map(with));
        self.middles.insert(len, best);
        best
    }

    /// The radices that divide `len`.
    fn radices_of(&self, len: usize) -> impl Iterator<Item = usize> + use<T> {
        let Stages { kernels, is_parted } = self.costs;
        let written = kernels.radices.iter().filter(move |it| !is_parted || it.parted.is_some());
        let looped = LOOPED_PRIMES.into_iter().filter(move |_| !is_parted);
        written.map(|it| it.len).chain(looped).filter(move |&radix| len.is_multiple_of(radix))
    }

    /// For stages that cost `each` vector so much.
    fn total(&self, bunch: Bunch, each: f64, stages: Vec<usize>) -> Costed<Radices> {
        let Stages { kernels, is_parted } = self.costs;
        let radices = Radices { stages, is_parted };
        let vectors =
            |lanes| (bunch.len * bunch.columns.next_multiple_of(lanes) / kernels.lanes) as f64;
        let work = each * vectors(radices.lanes(kernels)) + bunch.extra * vectors(kernels.lanes);
        (work + CALL * radices.stages.len() as f64, radices)
    }
}
