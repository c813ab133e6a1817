//! The bytes that a transform reads, and how far those that it wrote are from the right ones.

use half::f16;
use num_complex::Complex64;
use rayon::prelude::*;

use crate::chirp::Chirp;

/// The values are rocFFT's.
#[derive(Clone, Copy)]
pub enum Precision {
    Single,
    Double,
    Half,
}

impl Precision {
    pub fn epsilon(self) -> f64 {
        [f32::EPSILON.into(), f64::EPSILON, f16::EPSILON.into()][self as usize]
    }

    fn bytes(self) -> usize {
        [4, 8, 2][self as usize]
    }

    fn write(self, value: f64, to: &mut [u8]) {
        match self {
            Self::Single => to.copy_from_slice(&(value as f32).to_ne_bytes()),
            Self::Double => to.copy_from_slice(&value.to_ne_bytes()),
            Self::Half => to.copy_from_slice(&f16::from_f64(value).to_ne_bytes()),
        }
    }

    fn read(self, from: &[u8]) -> f64 {
        match self {
            Self::Single => bytemuck::pod_read_unaligned::<f32>(from).into(),
            Self::Double => bytemuck::pod_read_unaligned(from),
            Self::Half => f16::from_bits(bytemuck::pod_read_unaligned(from)).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Signal,
    Spectrum,
    /// In place, each row is padded to the size of its spectrum.
    RealSignal {
        padded: bool,
    },
    HermitianSpectrum,
}

/// The input or the output of a batch, in rocFFT's default layout.
pub struct Samples<'a> {
    pub content: Content,
    pub precision: Precision,
    /// Fastest first.
    pub lengths: &'a [usize],
    pub batch: usize,
}

impl Samples<'_> {
    pub fn bytes(&self) -> usize {
        self.element_bytes() * self.pitch() * self.rows() * self.batch
    }

    pub fn fill(&self, bytes: &mut [u8]) {
        bytes.par_chunks_mut(self.element_bytes()).enumerate().for_each(|(index, element)| {
            let value = self.exact(index).unwrap_or_default();
            for (to, part) in element.chunks_mut(self.precision.bytes()).zip([value.re, value.im]) {
                self.precision.write(part, to);
            }
        });
    }

    /// The relative L2 error of `bytes`, which should hold these samples times `scale`.
    pub fn error(&self, bytes: &[u8], scale: f64) -> f64 {
        let squares = |(index, element): (usize, &[u8])| {
            let exact = self.exact(index)? * scale;
            let mut parts = element.chunks(self.precision.bytes()).map(|b| self.precision.read(b));
            let found = Complex64::new(parts.next()?, parts.next().unwrap_or(0.0));
            Some(((found - exact).norm_sqr(), exact.norm_sqr()))
        };
        let (error, whole) = (bytes.par_chunks(self.element_bytes()).enumerate())
            .filter_map(squares)
            .reduce(|| (0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        (error / whole).sqrt()
    }

    /// `None` in the padding.
    fn exact(&self, index: usize) -> Option<Complex64> {
        let (x, line) = (index % self.pitch(), index / self.pitch());
        let chirp = Chirp { lengths: self.lengths, variant: line / self.rows() };
        let row = line % self.rows();
        (x < self.lengths[0]).then(|| match self.content {
            Content::Signal => chirp.signal(x, row),
            Content::Spectrum => chirp.spectrum(x, row),
            Content::RealSignal { .. } => chirp.signal(x, row).re.into(),
            Content::HermitianSpectrum => chirp.hermitian_spectrum(x, row),
        })
    }

    fn element_bytes(&self) -> usize {
        let parts = if matches!(self.content, Content::RealSignal { .. }) { 1 } else { 2 };
        parts * self.precision.bytes()
    }

    fn pitch(&self) -> usize {
        let bins = self.lengths[0] / 2 + 1;
        match self.content {
            Content::HermitianSpectrum => bins,
            Content::RealSignal { padded: true } => 2 * bins,
            _ => self.lengths[0],
        }
    }

    fn rows(&self) -> usize {
        self.lengths[1..].iter().product()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_point_shows_in_the_error_and_padding_does_not() {
        let content = Content::RealSignal { padded: true };
        let samples = Samples { content, precision: Precision::Single, lengths: &[6, 5], batch: 2 };
        let error_with_zero_at = |index: usize| {
            let mut bytes = vec![0; samples.bytes()];
            samples.fill(&mut bytes);
            bytes[4 * index..][..4].fill(0);
            samples.error(&bytes, 1.0)
        };
        assert!(error_with_zero_at(7) < f32::EPSILON.into());
        assert!(error_with_zero_at(40) > 0.1);
    }
}
