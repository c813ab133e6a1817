//! The constant tables that kernels read: computed in double precision, and shared between plans.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use num_complex::Complex64;
use once_cell::sync::Lazy;
use parking_lot::Mutex;

use super::schedule::Order;
use crate::device::{Gpu, Table};
use crate::error::Result;
use crate::fft::cpu;
use crate::fft::problem::Precision;
use crate::fft::roots::{chirp, root};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TableKey {
    /// As `Twiddle` in `operations.hip` reads them.
    Twiddles {
        span: usize,
        radix: usize,
        sparse: bool,
    },
    Chirp {
        len: usize,
    },
    /// The spectrum of the conjugate chirp, divided by the padded length, with its bins where
    /// transforming `digits` in place leaves them.
    ChirpSpectrum {
        len: usize,
        digits: Vec<usize>,
    },
}

type Uploaded = HashMap<(u64, Precision, TableKey), Weak<dyn Table>>;

/// A table lives as long as some plan uses it.
static UPLOADED: Lazy<Mutex<Uploaded>> = Lazy::new(Mutex::default);

pub fn table(gpu: &dyn Gpu, precision: Precision, key: &TableKey) -> Result<Arc<dyn Table>> {
    let identity = (gpu.id(), precision, key.clone());
    if let Some(table) = UPLOADED.lock().get(&identity).and_then(Weak::upgrade) {
        return Ok(table);
    }
    let values = key.values()?;
    let table = if precision == Precision::Double {
        gpu.upload(bytemuck::cast_slice(&values))?
    } else {
        let narrowed =
            cpu::table(values.len(), |index| [values[index].re as f32, values[index].im as f32])?;
        gpu.upload(bytemuck::cast_slice(&narrowed))?
    };
    let mut uploaded = UPLOADED.lock();
    uploaded.retain(|_, table| table.strong_count() > 0);
    uploaded.insert(identity, Arc::downgrade(&table));
    Ok(table)
}

impl TableKey {
    pub fn len(&self) -> usize {
        match *self {
            Self::Twiddles { span, radix, sparse: true } => {
                span * ((radix - 1).ilog2() as usize + 1)
            }
            Self::Twiddles { span, radix, sparse: false } => span * (radix - 1),
            Self::Chirp { len } => len,
            Self::ChirpSpectrum { ref digits, .. } => digits.iter().product(),
        }
    }

    fn values(&self) -> Result<Vec<Complex64>> {
        match *self {
            Self::Twiddles { span, radix, sparse } => {
                let point = |row: usize| if sparse { 1 << row } else { row + 1 };
                cpu::table(self.len(), |index| {
                    root(point(index / span) * (index % span), span * radix)
                })
            }
            Self::Chirp { len } => cpu::table(len, |index| chirp(index, len)),
            Self::ChirpSpectrum { len, ref digits } => chirp_spectrum(len, digits),
        }
    }
}

fn chirp_spectrum(len: usize, digits: &[usize]) -> Result<Vec<Complex64>> {
    let padded: usize = digits.iter().product();
    let mut spectrum = cpu::table(padded, |index| match index.min(padded - index) {
        lag if lag < len => chirp(lag, len).conj() / padded as f64,
        _ => Complex64::ZERO,
    })?;
    cpu::transform(&mut spectrum)?;
    let weights: Vec<[usize; 2]> = (0..digits.len())
        .map(|digit| [Order::Time, Order::Frequency].map(|order| order.weight(digits, digit)))
        .collect();
    cpu::table(padded, |place| {
        let parts = digits
            .iter()
            .zip(&weights)
            .map(|(len, [time, frequency])| place / time % len * frequency);
        // The spectrum is even, but its rounding errors are not.
        let bin: usize = parts.sum();
        (spectrum[bin] + spectrum[(padded - bin) % padded]) / 2.0
    })
}
