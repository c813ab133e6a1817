//! The cheapest recipe for contiguous lines.

use anyroc_butterflies::{Domain, MAX_PRIME};

use super::cycles::{
    CALL, Costed, FAR_DATA, FAR_TABLE, FIXED_STRIDES, FOLD_BYTE, FOLD_ROW, OPERATION, PRODUCT,
    SCALAR_MOVE, SUM_WAIT, Stages, TILE, TRANSPOSITION, TRIP_THROUGH_CACHE, TWIDDLE, cheapest,
};
use super::radices::{Bunch, Searches};
use crate::fft::cpu::lengths::is_smooth;
use crate::fft::cpu::memory::{CACHE_WAYS, points_per_cache_line};
use crate::fft::cpu::number::Real;
use crate::fft::cpu::recipe::{OneKernel, Recipe};
use crate::fft::cpu::tuning::Tuning;
use crate::fft::primes::{divisors, prime_factors};

/// Bluestein pads to one of these times a power of two.
const PADDING_FACTORS: [usize; 5] = [1, 3, 5, 7, 9];

/// The recipe for `lines` contiguous lines at a time, and the tuning whose kernels it is for.
pub fn plan_rows<T: Real>(
    len: usize,
    lines: usize,
    domain: Domain,
    tuning: &Tuning<T>,
) -> (Recipe, Tuning<T>) {
    let narrower = tuning.narrower.filter(|_| complex_len(len, domain) <= tuning.small_tile);
    let choices = [tuning.kernels].into_iter().chain(narrower).map(|kernels| {
        let tuning = Tuning { kernels, ..*tuning };
        let costs = Stages { kernels, is_parted: false };
        let mut planner = Planner { tuning, costs, radices: Searches::new(kernels) };
        let (cost, recipe) = planner.recipe(len, lines, domain);
        (cost, (recipe, tuning))
    });
    cheapest(choices).expect("there is a first choice").1
}

/// Of the complex transform that a fold would follow or precede.
fn complex_len(len: usize, domain: Domain) -> usize {
    if domain != Domain::Complex && len.is_multiple_of(2) { len / 2 } else { len }
}

/// Each cost is that of one line.
struct Planner<T: Real> {
    tuning: Tuning<T>,
    costs: Stages<T>,
    radices: Searches<T>,
}

impl<T: Real> Planner<T> {
    fn recipe(&mut self, len: usize, lines: usize, domain: Domain) -> Costed<Recipe> {
        let (cost, complex) = self.line(complex_len(len, domain), lines);
        let (fold, real) = match domain {
            Domain::Complex => (0.0, None),
            _ if len % 2 == 1 => (4.0 * SCALAR_MOVE * len as f64, self.real_split(len)),
            _ => (self.fold(len / 2, lines), self.short_across(len / 2, lines, domain)),
        };
        let choices = [real, Some((cost + fold, complex)), self.direct(len, lines, domain)];
        cheapest(choices.into_iter().flatten()).expect("there is a complex one")
    }

    /// It is the same beside any kernels, so as not to sway the choice between them.
    fn fold(&self, len: usize, lines: usize) -> f64 {
        FOLD_ROW + FOLD_BYTE * (len * size_of::<T>()) as f64 + CALL / lines as f64
    }

    /// Not for a power of two: butterflies give its constant input exact zeros, and programs test that.
    fn direct(&self, len: usize, lines: usize, domain: Domain) -> Option<Costed<Recipe>> {
        let (kernels, terms) = (self.tuning.kernels, len / 2 + 1);
        kernels.direct(len, domain)?;
        let vectors = (len / 2).div_ceil(kernels.lanes);
        // Its table has to stay in the first-level cache.
        if len.is_power_of_two() || terms * vectors * kernels.lanes > 4 * self.tuning.small_tile {
            return None;
        }
        let (sequences, moves) = match domain {
            Domain::Complex => (2, 2 * vectors),
            Domain::FromReals => (1, vectors),
            Domain::ToReals => (1, len),
        };
        let term = PRODUCT * (sequences * (vectors + 2)) as f64 + SUM_WAIT / sequences as f64;
        let cost = term * terms as f64 + SCALAR_MOVE * moves as f64 + CALL / lines as f64;
        Some((cost, Recipe::Short(OneKernel::Direct(len, domain))))
    }

    fn real_split(&mut self, len: usize) -> Option<Costed<Recipe>> {
        let lanes = self.tuning.kernels.lanes;
        let fits = |rows: &usize| rows / 2 + 1 >= lanes.max(2) && len / rows >= 2 * lanes;
        let rows = if is_smooth(len) { divisors(len) } else { vec![] };
        cheapest(rows.into_iter().filter(fits).map(|rows| {
            let (columns, bins) = (len / rows, rows / 2 + 1);
            let copies = TWIDDLE + TRANSPOSITION + OPERATION + TRIP_THROUGH_CACHE;
            let first = self.radices.interleaved(in_tiles(rows, columns.div_ceil(2), copies));
            let second =
                self.radices.interleaved(in_tiles(columns, bins, 2.0 * TRIP_THROUGH_CACHE));
            (first.0 + second.0 + 3.0 * CALL, Recipe::RealSplit([first.1, second.1]))
        }))
    }

    fn line(&mut self, len: usize, lines: usize) -> Costed<Recipe> {
        let choices = if !is_smooth(len) {
            vec![self.rader(len, lines), Some(self.bluestein(len, lines))]
        } else if len > self.tuning.max_line.max(MAX_PRIME) {
            // Only convolutions compare this, and a typical cost for each level of 2 will do.
            let vectors = len as f64 / self.tuning.kernels.lanes as f64;
            return (1.2 * vectors * (len as f64).log2(), Recipe::Nested(len));
        } else {
            let mut splits: Vec<_> =
                divisors(len).into_iter().map(|rows| self.split(rows, len / rows, lines)).collect();
            if len <= self.tuning.small_tile || splits.iter().all(Option::is_none) {
                splits.push(Some(self.across(len, lines)));
            }
            splits.push(self.short_across(len, lines, Domain::Complex));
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
        let (cost, radices) = self.radices.interleaved(in_tiles(len, lines, 2.0 * copy));
        ((cost + 2.0 * CALL) / lines as f64, Recipe::Across(radices))
    }

    fn short_across(&self, len: usize, lines: usize, domain: Domain) -> Option<Costed<Recipe>> {
        let kernels = self.tuning.kernels;
        kernels.across(len, domain)?;
        let transpositions = 2.0 * TRANSPOSITION * len.next_multiple_of(kernels.lanes) as f64;
        let fold = if domain == Domain::Complex { 0.0 } else { TWIDDLE + OPERATION };
        let each =
            (self.costs.first(len) + self.costs.spills(len) + fold) * len as f64 + transpositions;
        let cost = each * lines.div_ceil(kernels.lanes) as f64 + CALL;
        Some((cost / lines as f64, Recipe::Short(OneKernel::Across(len, domain))))
    }

    fn split(&mut self, rows: usize, columns: usize, lines: usize) -> Option<Costed<Recipe>> {
        let kernels = self.tuning.kernels;
        let fit = |len| (kernels.lanes.max(2)..=self.tuning.max_column).contains(&len);
        if !(fit(rows) && fit(columns)) {
            return None;
        }
        // A full table of twiddles would not stay in the first-level cache, and nor would a long
        // column's tile.
        let (len, strip) = (rows * columns, points_per_cache_line::<T>());
        let far = |points, cost| if points > 2 * self.tuning.small_tile { cost } else { 0.0 };
        let has_head = kernels.radix(rows).is_some();
        let transposing = match has_head {
            // All of its bins are live until then. It reads a stream for each row, and more of
            // those than the cache has ways collide.
            true if rows > CACHE_WAYS && kernels.lanes < strip => {
                self.costs.spills(rows) + far(len, FAR_DATA)
            }
            true => self.costs.spills(rows),
            false => TRIP_THROUGH_CACHE + OPERATION + far(rows * strip, FAR_DATA),
        };
        let turn = TWIDDLE + far(len, FAR_TABLE) + TRANSPOSITION + transposing;
        if kernels.pair([rows, columns]).is_some() {
            let each = self.costs.first(rows) + turn + self.costs.first(columns) - FIXED_STRIDES;
            let cost = each * (len / kernels.lanes) as f64 + CALL / lines as f64;
            return Some((cost, Recipe::Short(OneKernel::Pair([rows, columns]))));
        }
        let first =
            Bunch { len: rows, columns, pitches: [columns, TILE], is_far: false, extra: turn };
        let extra = far(columns * strip, FAR_DATA);
        let second =
            Bunch { len: columns, columns: rows, pitches: [rows; 2], is_far: false, extra };
        let first = if has_head { self.radices.lone(first) } else { self.radices.any(first) };
        let second = self.radices.any(second);
        // Lines that take only two calls share them.
        let is_shared = has_head && second.1.stages.len() == 1;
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
}

fn in_tiles(len: usize, columns: usize, extra: f64) -> Bunch {
    Bunch { len, columns, pitches: [TILE; 2], is_far: false, extra }
}
