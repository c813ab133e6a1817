//! Chooses recipes by an estimate of their cycles. Nothing is timed, so a plan always comes out the
//! same.

use std::collections::BTreeMap;

use anyroc_butterflies::{CACHE_LINE, MAX_PRIME};
use num_complex::Complex;

use super::lengths::is_smooth;
use super::number::Real;
use super::recipe::{Radices, Recipe};
use super::tuning::Tuning;
use crate::fft::primes::{divisors, prime_factors};

// Cycles for each vector.
const OPERATION: f64 = 0.3;
const TRIP_THROUGH_CACHE: f64 = 1.0;
const TWIDDLE: f64 = 1.1;
const SPILL: f64 = 0.5;
/// All bins of a first half are live until they are transposed, so more of them spill.
const HEAD_SPILL: f64 = 3.0;
const TRANSPOSITION: f64 = 1.0;
const REFETCH: f64 = 1.0;
// Cycles for each butterfly, each call of a kernel, and each point that is moved by itself.
const BUTTERFLY: f64 = 3.0;
const CALL: f64 = 30.0;
const SCALAR_MOVE: f64 = 1.2;

/// Rows this many bytes apart share a set of the first-level cache, which holds `CACHE_WAYS`.
const CRITICAL_STRIDE: usize = 4096;
const CACHE_WAYS: usize = 8;

/// Bluestein pads to one of these times a power of two.
const PADDING_FACTORS: [usize; 5] = [1, 3, 5, 7, 9];

type Costed<V> = (f64, V);

fn cheapest<V>(choices: impl IntoIterator<Item = Costed<V>>) -> Option<Costed<V>> {
    choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The recipe for `lines` contiguous lines at a time, and the tuning whose kernels it is for.
/// `is_real` lines are of odd length.
pub fn plan_rows<T: Real>(
    len: usize,
    lines: usize,
    is_real: bool,
    tuning: &Tuning<T>,
) -> (Recipe, Tuning<T>) {
    let narrower = tuning.narrower.filter(|_| len <= tuning.small_tile);
    let choices = [tuning.kernels].into_iter().chain(narrower).map(|kernels| {
        let tuning = Tuning { kernels, ..*tuning };
        let (cost, recipe) = Planner::new(&tuning).recipe(len, lines, is_real);
        (cost, (recipe, tuning))
    });
    cheapest(choices).expect("there is a first choice").1
}

pub struct Planner<'a, T: Real> {
    tuning: &'a Tuning<T>,
    /// For each length, what its twiddled stages cost a vector, and one of their radices.
    inner_stages: BTreeMap<usize, Costed<usize>>,
}

impl<'a, T: Real> Planner<'a, T> {
    pub fn new(tuning: &'a Tuning<T>) -> Self {
        Self { tuning, inner_stages: BTreeMap::from([(1, (0.0, 1))]) }
    }

    /// For a smooth length, whose rows are `pitches` apart where they are read and written.
    pub fn radices(&mut self, len: usize, pitches: [usize; 2]) -> Radices {
        self.columns(len, pitches).1
    }

    /// For `lines` contiguous lines at a time, which may be real and of odd length.
    fn recipe(&mut self, len: usize, lines: usize, is_real: bool) -> Costed<Recipe> {
        let (cost, complex) = self.line(len, lines);
        let widening = if is_real { 4.0 * SCALAR_MOVE * len as f64 } else { 0.0 };
        let real = is_real.then(|| self.real_split(len)).flatten();
        cheapest(real.into_iter().chain([(cost + widening, complex)]))
            .expect("there is a complex one")
    }

    fn real_split(&mut self, len: usize) -> Option<Costed<Recipe>> {
        let lanes = self.tuning.kernels.lanes;
        let fits = |rows: &usize| rows / 2 + 1 >= lanes.max(2) && len / rows >= 2 * lanes;
        let rows = if is_smooth(len) { divisors(len) } else { vec![] };
        cheapest(rows.into_iter().filter(fits).map(|rows| {
            let (columns, bins) = (len / rows, rows / 2 + 1);
            let copies = TWIDDLE + TRANSPOSITION + OPERATION + TRIP_THROUGH_CACHE;
            let first = self.bunch(rows, columns.div_ceil(2), [1; 2], copies);
            let second = self.bunch(columns, bins, [1; 2], 2.0 * TRIP_THROUGH_CACHE);
            (first.0 + second.0 + 3.0 * CALL, Recipe::RealSplit([first.1, second.1]))
        }))
    }

    /// The cost is that of one line.
    fn line(&mut self, len: usize, lines: usize) -> Costed<Recipe> {
        let choices = if !is_smooth(len) {
            vec![self.rader(len, lines), Some(self.bluestein(len, lines))]
        } else if len > self.tuning.max_line.max(MAX_PRIME) {
            // Only convolutions compare this, and a typical cost for each level of 2 will do.
            let vectors = len as f64 / self.tuning.kernels.lanes as f64;
            return (vectors * (len as f64).log2(), Recipe::Passes(len));
        } else {
            let mut splits: Vec<_> =
                divisors(len).into_iter().map(|rows| self.split(rows, len / rows, lines)).collect();
            if len <= self.tuning.small_tile || splits.iter().all(Option::is_none) {
                splits.push(Some(self.across(len, lines)));
            }
            splits
        };
        cheapest(choices.into_iter().flatten()).expect("each arm has a choice that always works")
    }

    fn across(&mut self, len: usize, lines: usize) -> Costed<Recipe> {
        let lanes = self.tuning.kernels.lanes;
        let lines = lines.min((self.tuning.small_tile / len).max(lanes));
        let copy = match len.min(lines) {
            narrow if narrow < lanes => SCALAR_MOVE * narrow as f64,
            _ => TRANSPOSITION + TRIP_THROUGH_CACHE + OPERATION,
        };
        let (cost, radices) = self.bunch(len, lines, [1; 2], 2.0 * copy);
        ((cost + 2.0 * CALL) / lines as f64, Recipe::Across(radices))
    }

    fn split(&mut self, rows: usize, columns: usize, lines: usize) -> Option<Costed<Recipe>> {
        let kernels = self.tuning.kernels;
        let fit = |len| (kernels.lanes.max(2)..=self.tuning.max_column).contains(&len);
        if !(fit(rows) && fit(columns)) {
            return None;
        }
        // A full table of twiddles would not stay in the first-level cache, and nor would a long
        // column's tile.
        let beyond =
            |points: usize| if points > 2 * self.tuning.small_tile { REFETCH } else { 0.0 };
        let strip = CACHE_LINE / size_of::<Complex<T>>();
        let (table, first_tile, second_tile) =
            (beyond(rows * columns), beyond(rows * strip), beyond(columns * strip));
        let mut turn = TWIDDLE + TRANSPOSITION + table;
        let has_head = kernels.radices.iter().any(|radix| radix.len == rows);
        if !has_head {
            turn += TRIP_THROUGH_CACHE + OPERATION + first_tile;
        } else {
            turn += HEAD_SPILL * self.spills(rows) as f64 / rows as f64;
            // It reads a stream for each row, and more of those than the cache has ways collide.
            turn += if rows > CACHE_WAYS && kernels.lanes < strip { table } else { 0.0 };
        }
        let first = self.bunch(rows, columns, [columns, 1], turn);
        let second = self.bunch(columns, rows, [rows; 2], second_tile);
        // Lines that take only two calls share them.
        let is_shared = has_head && second.1.0.len() == 1;
        let saved = if is_shared { 2.0 * CALL * (1.0 - 1.0 / lines as f64) } else { 0.0 };
        Some((first.0 + second.0 - saved, Recipe::Split([first.1, second.1])))
    }

    fn rader(&mut self, len: usize, lines: usize) -> Option<Costed<Recipe>> {
        // Its points are moved at random, which is quick only within a cache.
        let fits = len <= 8 * self.tuning.max_line;
        (fits && prime_factors(len) == [len] && is_smooth(len - 1)).then(|| {
            let (cost, inner) = self.line(len - 1, lines);
            let cost = 2.0 * (cost + SCALAR_MOVE * len as f64) + self.product(len);
            (cost, Recipe::Rader { len, inner: Box::new(inner) })
        })
    }

    fn bluestein(&mut self, len: usize, lines: usize) -> Costed<Recipe> {
        // At least 2 * len - 1 points, or the cyclic convolution wraps onto itself.
        let paddings =
            PADDING_FACTORS.map(|odd| odd * (2 * len - 1).div_ceil(odd).next_power_of_two());
        let sensible = paddings.into_iter().filter(|&padded| padded <= paddings[0]);
        let (cost, inner) =
            cheapest(sensible.map(|padded| self.line(padded, lines))).expect("1 is a factor");
        let cost = 2.0 * cost + self.product(inner.len() + 3 * len);
        (cost, Recipe::Bluestein { len, inner: Box::new(inner) })
    }

    fn product(&self, points: usize) -> f64 {
        (TRIP_THROUGH_CACHE + TWIDDLE) * points.div_ceil(self.tuning.kernels.lanes) as f64
    }

    /// The cost of `columns` transforms, with `extra` for each vector of their points.
    fn bunch(
        &mut self,
        len: usize,
        columns: usize,
        pitches: [usize; 2],
        extra: f64,
    ) -> Costed<Radices> {
        let (cost, radices) = self.columns(len, pitches);
        let vectors = len * columns.div_ceil(self.tuning.kernels.lanes);
        ((cost + extra) * vectors as f64 + CALL * radices.0.len() as f64, radices)
    }

    /// The cost is that of one vector.
    fn columns(&mut self, len: usize, pitches: [usize; 2]) -> Costed<Radices> {
        let mut ends = vec![];
        for first in self.radices_of(len) {
            let read = self.stage(first, false) + self.crowding(first, len, pitches[0]);
            if first == len {
                ends.push((read + self.crowding(len, len, pitches[1]), (first, None)));
            }
            for last in self.radices_of(len / first) {
                let write = self.stage(last, true) + self.crowding(last, len, pitches[1]);
                ends.push((read + self.inner(len / first / last).0 + write, (first, Some(last))));
            }
        }
        let Some((cost, (first, last))) = cheapest(ends) else { return (0.0, Radices(vec![])) };
        let (mut radices, mut rest) = (vec![first], len / first / last.unwrap_or(1));
        while rest > 1 {
            let radix = self.inner(rest).1;
            radices.push(radix);
            rest /= radix;
        }
        radices.extend(last);
        (cost, Radices(radices))
    }

    fn inner(&mut self, len: usize) -> Costed<usize> {
        if let Some(&known) = self.inner_stages.get(&len) {
            return known;
        }
        let radices = self.radices_of(len);
        let with = |radix| (self.stage(radix, true) + self.inner(len / radix).0, radix);
        let best = cheapest(radices.into_iter().map(with)).expect("the length is smooth");
        self.inner_stages.insert(len, best);
        best
    }

    /// The radices that divide `len`.
    fn radices_of(&self, len: usize) -> Vec<usize> {
        const LOOPED_PRIMES: [usize; 12] = [17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, MAX_PRIME];
        let written = self.tuning.kernels.radices.iter().map(|radix| radix.len);
        written.chain(LOOPED_PRIMES).filter(|&radix| len.is_multiple_of(radix)).collect()
    }

    fn stage(&self, radix: usize, twiddled: bool) -> f64 {
        let kernels = self.tuning.kernels;
        let (operations, spills) = match kernels.radices.iter().find(|each| each.len == radix) {
            Some(written) => (written.operations, self.spills(radix)),
            None => (radix * radix, 2 * radix),
        };
        let twiddles = if twiddled { radix - 1 } else { 0 };
        let cycles =
            OPERATION * operations as f64 + TWIDDLE * twiddles as f64 + SPILL * spills as f64;
        TRIP_THROUGH_CACHE + (cycles + BUTTERFLY) / radix as f64
    }

    /// A few registers hold constants and products.
    fn spills(&self, radix: usize) -> usize {
        (radix + 4).saturating_sub(self.tuning.kernels.registers)
    }

    /// If a butterfly's rows fill their cache sets, a line that holds several vectors is gone
    /// before the next of them is wanted.
    fn crowding(&self, radix: usize, len: usize, pitch: usize) -> f64 {
        let point = size_of::<Complex<T>>();
        let shared_bits =
            (len / radix * pitch * point).trailing_zeros().min(CRITICAL_STRIDE.ilog2());
        let room = CACHE_WAYS * (CRITICAL_STRIDE >> shared_bits);
        let crowded = radix > CACHE_WAYS && radix >= room;
        let shares_lines = self.tuning.kernels.lanes * point < CACHE_LINE;
        if crowded && shares_lines { REFETCH * (radix as f64 / room as f64 - 0.5) } else { 0.0 }
    }
}
