//! Poisson tables in the forms that kernels read. Comparisons of doubles become comparisons of
//! words wherever those give the same answer for every word.

use std::iter::zip;

use bytemuck::cast_slice;

use crate::error::Result;
use crate::rand::discrete::MAX_TABLE_LAMBDA;
use crate::rand::{DiscreteTable, Engine, Family};

/// No table is longer.
const MOST_ENTRIES: usize = 864;
/// A search's guide has this many cells. Few of them hold two bounds, even in the longest table.
pub const CELLS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Alias,
    Search,
    Rounding,
}

impl Method {
    pub fn of(engine: Engine, lambda: f64) -> Self {
        match engine.family() {
            _ if lambda > MAX_TABLE_LAMBDA => Self::Rounding,
            Family::Sobol => Self::Search,
            _ => Self::Alias,
        }
    }

    /// The most that a table takes, in 32-bit words.
    pub fn most_words(self, engine: Engine) -> usize {
        match (self, engine.word_bytes()) {
            (Self::Alias, 4) => MOST_ENTRIES,
            (Self::Alias, _) => 3 * MOST_ENTRIES,
            (Self::Search, bytes) => CELLS / 2 + MOST_ENTRIES * bytes / 4,
            (Self::Rounding, _) => 0,
        }
    }
}

pub struct PoissonTable {
    pub lambda: f64,
    pub least: u32,
    pub entries: usize,
    pub aliases: Aliases,
    pub words: Vec<u32>,
}

/// A column's alias is `least` plus the bits of `mask` in its word.
#[derive(Clone, Copy, Default)]
pub struct Aliases {
    pub least: u32,
    pub mask: u32,
}

impl PoissonTable {
    pub fn new(engine: Engine, lambda: f64) -> Result<Self> {
        let table = DiscreteTable::poisson(lambda)?;
        assert!(table.cdf.len() <= MOST_ENTRIES, "the table for {lambda} is too long");
        let mut aliases = Aliases::default();
        let words = match (Method::of(engine, lambda), engine.word_bytes()) {
            (Method::Search, bytes) => guided_bounds(&table.cdf, 8 * bytes),
            (_, 4) => packed_columns(&table, &mut aliases),
            _ => [cast_slice(&table.probability), &table.alias[..]].concat(),
        };
        Ok(Self { lambda, least: table.offset, entries: table.cdf.len(), aliases, words })
    }
}

/// A word for each column, since random reads of wider entries meet in the banks of shared memory.
///
/// A draw times the number of columns has the column in its high half, and a fraction in its low
/// one. So a column's fractions are that number apart, and its threshold has low bits to spare.
/// They suffice for the alias, as only the likeliest third of the values are aliases.
fn packed_columns(table: &DiscreteTable, aliases: &mut Aliases) -> Vec<u32> {
    let count = table.alias.len() as u64;
    let column = |(index, (&share, &alias)): (u64, (&f64, &u32))| {
        let passing = (index << 32) + (share * 2f64.powi(32)).ceil() as u64;
        match u32::try_from(passing.next_multiple_of(count) - (index << 32)) {
            Ok(threshold) => (threshold, alias),
            // No draw passes it.
            Err(_) => (0, index as u32),
        }
    };
    let columns: Vec<_> = zip(0.., zip(&table.probability, &table.alias)).map(column).collect();
    let least = columns.iter().map(|&(_, alias)| alias).min().unwrap_or_default();
    let mask = (1 << count.ilog2()) - 1;
    *aliases = Aliases { least: table.offset + least, mask };
    let pack = |(threshold, alias): (u32, u32)| {
        assert!(alias - least <= mask, "the aliases of {count} columns are too far apart");
        threshold & !mask | (alias - least)
    };
    columns.into_iter().map(pack).collect()
}

/// The kernel's `PoissonBySearch::cell`, which never falls as the top of a word rises.
pub fn cell(top: u32) -> usize {
    let logarithm = |n: u32| (n as f32 + 2.0).to_bits() as usize;
    let width = (64 << 23) / CELLS;
    (logarithm(top) + CELLS / 2 * width - logarithm(!top)) / width
}

/// For each cell the first entry that it can select, in 16 bits, which are complemented if it can
/// select more than two. Then for each entry the greatest word that does not pass it.
fn guided_bounds(cdf: &[f64], bits: usize) -> Vec<u32> {
    let scale = 2f64.powi(bits as i32);
    // A 64-bit word is rounded on its way to a double, so the bound is searched for.
    let bound = |&share: &f64| {
        let raise = |word: u64, bit: usize| {
            if (word | 1 << bit) as f64 <= share * scale { word | 1 << bit } else { word }
        };
        (0..bits).rev().fold(0, raise)
    };
    // No word passes the last entry.
    let bounds: Vec<u64> = cdf[..cdf.len() - 1].iter().chain(&[1.0]).map(bound).collect();
    let cells: Vec<usize> =
        bounds.iter().map(|bound| cell((bound >> (bits - 32)) as u32)).collect();
    let guide = |cell: usize| {
        let first = cells.partition_point(|&other| other < cell);
        if cells.get(first + 1) == Some(&cell) { !(first as i16) } else { first as i16 }
    };
    let guide: [i16; CELLS] = std::array::from_fn(guide);
    let halves = |&bound: &u64| [bound as u32, (bound >> 32) as u32].into_iter().take(bits / 32);
    let guide: [u32; CELLS / 2] = bytemuck::cast(guide);
    guide.into_iter().chain(bounds.iter().flat_map(halves)).collect()
}
