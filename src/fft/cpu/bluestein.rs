//! A transform of any length as a convolution with a chirp, since jk = (j² + k² - (k - j)²) / 2.

use std::iter::zip;
use std::sync::Arc;

use num_complex::Complex;

use super::line::Line;
use super::memory::{reserved, whole_lines};
use super::number::{Real, directed};
use super::tuning::Tuning;
use crate::error::{Error, Result};
use crate::fft::roots::chirp;

pub struct Bluestein<T: Real> {
    chirp: Vec<Complex<T>>,
    /// Of the conjugate chirp, wrapped around the padded length and divided by it.
    spectrum: Vec<Complex<T>>,
    /// Forward, of the padded length. Between two conjugations it is the inverse too.
    padded: Arc<dyn Line<T>>,
}

impl<T: Real> Bluestein<T> {
    pub fn new(
        len: usize,
        inverse: bool,
        padded_len: usize,
        padded: Arc<dyn Line<T>>,
        tuning: &Tuning,
    ) -> Result<Self> {
        // An overcommitting kernel grants each table, and kills the process as they are filled.
        let bytes = (len + padded_len + padded.scratch_len()) * size_of::<Complex<T>>();
        if bytes > tuning.memory_bytes {
            return Err(Error::OutOfMemory(bytes));
        }
        let (mut chirps, mut spectrum, mut scratch) =
            (reserved(len)?, reserved(padded_len)?, reserved(padded.scratch_len())?);

        chirps.extend((0..len).map(|index| directed::<T>(chirp(index, len), inverse)));
        spectrum.resize(padded_len, T::zero().into());
        for (index, chirp) in chirps.iter().enumerate() {
            spectrum[index] = chirp.conj().unscale(T::nearest(padded_len as f64));
            spectrum[(padded_len - index) % padded_len] = spectrum[index];
        }
        scratch.resize(padded.scratch_len(), T::zero().into());
        padded.run(&mut spectrum, &mut scratch)?;
        // The chirp is even, so its spectrum is too, and averaging the halves cancels some error.
        for low in 1..padded_len.div_ceil(2) {
            let mean = (spectrum[low] + spectrum[padded_len - low]).scale(T::nearest(0.5));
            (spectrum[low], spectrum[padded_len - low]) = (mean, mean);
        }
        Ok(Self { chirp: chirps, spectrum, padded })
    }
}

impl<T: Real> Line<T> for Bluestein<T> {
    fn scratch_len(&self) -> usize {
        whole_lines::<T>(self.spectrum.len()) + self.padded.scratch_len()
    }

    fn run(&self, lines: &mut [Complex<T>], scratch: &mut [Complex<T>]) -> Result<()> {
        let (wide, scratch) = scratch.split_at_mut(whole_lines::<T>(self.spectrum.len()));
        let wide = &mut wide[..self.spectrum.len()];
        for line in lines.chunks_exact_mut(self.chirp.len()) {
            zip(&mut *wide, zip(&*line, &self.chirp)).for_each(|(y, (x, chirp))| *y = x * chirp);
            wide[line.len()..].fill(T::zero().into());
            self.padded.run(wide, scratch)?;
            zip(&mut *wide, &self.spectrum).for_each(|(y, bin)| *y = (*y * bin).conj());
            self.padded.run(wide, scratch)?;
            zip(line, zip(&*wide, &self.chirp)).for_each(|(x, (y, chirp))| *x = y.conj() * chirp);
        }
        Ok(())
    }
}
