//! Poisson tables in the forms that kernels read. Comparisons of doubles become comparisons of
//! words wherever those give the same answer for every word.

use std::iter::zip;

use bytemuck::cast_slice;

use crate::error::Result;
use crate::rand::discrete::MAX_TABLE_LAMBDA;
use crate::rand::{DiscreteTable, Engine, Family};

/// No table is longer.
const MOST_ENTRIES: usize = 864;
pub const GUIDE_BITS: usize = 10;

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
        let bounds = MOST_ENTRIES * engine.word_bytes() / 4;
        match self {
            Self::Alias => bounds + MOST_ENTRIES,
            Self::Search => bounds + (1 << GUIDE_BITS),
            Self::Rounding => 0,
        }
    }
}

pub struct PoissonTable {
    pub lambda: f64,
    pub least: u32,
    pub entries: usize,
    pub words: Vec<u32>,
}

impl PoissonTable {
    pub fn new(engine: Engine, lambda: f64) -> Result<Self> {
        let table = DiscreteTable::poisson(lambda)?;
        assert!(table.cdf.len() <= MOST_ENTRIES, "the table for {lambda} is too long");
        let words = match (Method::of(engine, lambda), engine.word_bytes()) {
            (Method::Search, bytes) => guided_bounds(&table.cdf, 8 * bytes),
            (_, 4) => zip(0.., &table.probability)
                .flat_map(|(column, &share)| {
                    let threshold = (share * 2f64.powi(32)).ceil();
                    // No word reaches a threshold that does not fit one.
                    let alias = if threshold > u32::MAX.into() {
                        column
                    } else {
                        table.alias[column as usize]
                    };
                    [threshold as u32, alias]
                })
                .collect(),
            _ => [cast_slice(&table.probability), &table.alias[..]].concat(),
        };
        Ok(Self { lambda, least: table.offset, entries: table.cdf.len(), words })
    }
}

/// For each value of a word's top bits, the first and last entries that it can select, in the halves
/// of a word. Then for each entry the greatest word that does not pass it.
fn guided_bounds(cdf: &[f64], bits: usize) -> Vec<u32> {
    let scale = 2f64.powi(bits as i32);
    // A 64-bit word is rounded on its way to a double, so the bound is searched for.
    let bound = |&share: &f64| {
        let raise = |word: u64, bit: usize| {
            if (word | 1 << bit) as f64 <= share * scale { word | 1 << bit } else { word }
        };
        (0..bits).rev().fold(0, raise)
    };
    let bounds: Vec<u64> = cdf.iter().map(bound).collect();
    let entry =
        |word: u64| bounds[..bounds.len() - 1].partition_point(|&bound| bound < word) as u32;
    let span = 1 << (bits - GUIDE_BITS);
    let guide =
        (0..1 << GUIDE_BITS).map(|top| entry(top * span) | entry(top * span + (span - 1)) << 16);
    let halves = |&bound: &u64| [bound as u32, (bound >> 32) as u32].into_iter().take(bits / 32);
    guide.chain(bounds.iter().flat_map(halves)).collect()
}
