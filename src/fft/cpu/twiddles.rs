//! The roots of unity of a large order, from two tables the size of its square root.

use std::iter::zip;

use num_complex::{Complex, Complex64};

use super::memory::table;
use super::number::{Real, directed};
use crate::error::Result;
use crate::fft::roots::root;

/// Looking a root up is slow, so `turn` does it twice for this many points and multiplies.
const BLOCK: usize = 32;

pub struct Twiddles {
    fine_bits: u32,
    fine: Vec<Complex64>,
    coarse: Vec<Complex64>,
    inverse: bool,
}

impl Twiddles {
    pub fn new(order: usize, inverse: bool) -> Result<Self> {
        let fine_bits = order.ilog2().div_ceil(2);
        Ok(Self {
            fine_bits,
            fine: table(1 << fine_bits, |power| root(power, order))?,
            coarse: table((order >> fine_bits) + 1, |power| root(power << fine_bits, order))?,
            inverse,
        })
    }

    /// `power` is below the order.
    #[inline(always)]
    pub fn get<T: Real>(&self, power: usize) -> Complex<T> {
        let fine = self.fine[power & ((1 << self.fine_bits) - 1)];
        directed(self.coarse[power >> self.fine_bits] * fine, self.inverse)
    }

    /// Multiplies `line[k]` by root `k * turn`.
    pub fn turn<T: Real>(&self, line: &mut [Complex<T>], turn: usize) {
        let mut within = [T::one().into(); BLOCK];
        for (k, root) in within.iter_mut().enumerate().take(line.len()) {
            *root = self.get(k * turn);
        }
        for (index, block) in line.chunks_mut(BLOCK).enumerate() {
            let first: Complex<T> = self.get(index * BLOCK * turn);
            zip(block, &within).for_each(|(x, root)| *x = *x * (first * root));
        }
    }
}
