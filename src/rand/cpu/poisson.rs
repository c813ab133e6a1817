//! Poisson counts from a table. Where doubles would be exact, integers give the same answer sooner.

use std::hint::select_unpredictable;
use std::iter::zip;

use super::uniform::{TWO_TO_32, to_u32};
use crate::error::Result;
use crate::rand::DiscreteTable;

/// Of the top bits of a Sobol word. Few of so many parts hold a step of the running sum.
const GUIDE_BITS: u32 = 10;

/// One entry of the alias table.
#[derive(Clone, Copy)]
pub struct Cell {
    /// A 32-bit fraction below this draws `counts[0]`.
    threshold: u64,
    counts: [u32; 2],
}

pub struct Poisson {
    pub lambda: f64,
    table: DiscreteTable,
    cells: Vec<Cell>,
    /// Where a search starts, for each equal part of [0, 1].
    guide: Vec<u32>,
}

impl Poisson {
    pub fn new(lambda: f64) -> Result<Self> {
        let mut table = DiscreteTable::poisson(lambda)?;
        let cells = zip(0.., zip(&table.probability, &table.alias))
            .map(|(index, (probability, alias))| Cell {
                threshold: (probability * TWO_TO_32).ceil() as u64,
                counts: [table.offset + index, table.offset + alias],
            })
            .collect();
        // Every search ends at the last entry.
        table.cdf.pop();
        table.cdf.push(f64::INFINITY);
        let starts = (0..1 << GUIDE_BITS).map(|part| f64::from(part) / f64::from(1 << GUIDE_BITS));
        let guide = starts.map(|x| table.cdf.partition_point(|&sum| sum < x) as u32).collect();
        Ok(Self { lambda, table, cells, guide })
    }

    #[inline(always)]
    pub fn pick_narrow(&self, word: u32) -> u32 {
        let scaled = self.cells.len() as u64 * u64::from(word);
        // SAFETY: the word is below 2³², and a table is never empty.
        let cell = unsafe { self.cells.get_unchecked((scaled >> 32) as usize) };
        cell.counts[usize::from(u64::from(scaled as u32) >= cell.threshold)]
    }

    /// `x` is 1 where the word rounds up.
    #[inline(always)]
    pub fn pick_wide(&self, x: f64) -> u32 {
        let len = self.cells.len() as u32;
        let scaled = f64::from(len) * x;
        let index = to_u32(scaled.floor()).min(len - 1);
        let keeps = scaled - f64::from(index) < self.table.probability[index as usize];
        let [own, alias] = self.cells[index as usize].counts;
        select_unpredictable(keeps, own, alias)
    }

    /// `top` is the first 32 bits of the word that became `x`.
    #[inline(always)]
    pub fn search(&self, top: u32, x: f64) -> u32 {
        let mut index = self.guide[(top >> (32 - GUIDE_BITS)) as usize];
        while self.table.cdf[index as usize] < x {
            index += 1;
        }
        self.table.offset + index
    }
}
