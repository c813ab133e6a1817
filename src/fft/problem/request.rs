//! A transform as a caller asks for it. Here its defaults are filled in and it is checked, once.

use super::overlap::{Step, last_index, overlaps};
use super::{Axis, Callback, Format, Precision, Problem, Side, Transform};
use crate::error::{Error, Result};

/// The limit of rocFFT and hipFFT, and so of bricks. A request has none.
pub const MAX_RANK: usize = 3;
/// One line this long is 128 GiB of complex singles.
pub const MAX_LENGTH: usize = 1 << 34;
/// Over the whole batch. It also bounds the time that the overlap test takes.
pub const MAX_POINTS: usize = 1 << 38;

/// In the order of rocFFT's enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayType {
    ComplexInterleaved,
    ComplexPlanar,
    Real,
    HermitianInterleaved,
    HermitianPlanar,
}

impl ArrayType {
    /// Of a side of a transform that is real, or not.
    pub fn of(format: Format, is_real: bool) -> Self {
        match (format, is_real) {
            (Format::Real, _) => Self::Real,
            (Format::Interleaved, false) => Self::ComplexInterleaved,
            (Format::Planar, false) => Self::ComplexPlanar,
            (Format::Interleaved, true) => Self::HermitianInterleaved,
            (Format::Planar, true) => Self::HermitianPlanar,
        }
    }

    pub fn format(self) -> Format {
        match self {
            Self::Real => Format::Real,
            Self::ComplexInterleaved | Self::HermitianInterleaved => Format::Interleaved,
            Self::ComplexPlanar | Self::HermitianPlanar => Format::Planar,
        }
    }
}

/// What the caller has said about one side. `None` and empty mean the default.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub array_type: Option<ArrayType>,
    pub offsets: [usize; 2],
    pub strides: Vec<usize>,
    pub distance: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Description {
    pub input: Layout,
    pub output: Layout,
    pub scale: f64,
    pub callbacks: [Option<Callback>; 2],
}

impl Default for Description {
    fn default() -> Self {
        let (input, output, callbacks) = Default::default();
        Self { input, output, scale: 1.0, callbacks }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub transform: Transform,
    pub precision: Precision,
    pub in_place: bool,
    pub lengths: Vec<usize>,
    pub batch: usize,
    pub description: Description,
}

pub fn check_rank(rank: usize) -> Result<()> {
    match rank {
        1..=MAX_RANK => Ok(()),
        _ => Err(Error::Rank(format!("the rank is {rank}, not 1 to {MAX_RANK}"))),
    }
}

impl Request {
    pub fn check(&self) -> Result<Problem> {
        if self.lengths.is_empty() {
            return Err(Error::Rank("the rank is 0".into()));
        }
        self.check_size()?;
        let [input_format, output_format] = self.formats()?;
        let Description { input, output, scale, callbacks } = &self.description;
        let (input, from) = self.place("input", input, input_format)?;
        let (output, to) = self.place("output", output, output_format)?;
        check_distinct(&to)?;

        let axis = |index: usize, len| Axis {
            len,
            input_stride: from[index].stride,
            output_stride: to[index].stride,
        };
        let problem = Problem {
            transform: self.transform,
            precision: self.precision,
            in_place: self.in_place,
            axes: self.lengths.iter().enumerate().map(|(index, &len)| axis(index, len)).collect(),
            batch: axis(self.lengths.len(), self.batch),
            input,
            output,
            scale: *scale,
            callbacks: [None, None],
        };
        problem.with_callbacks(callbacks.clone())
    }

    pub fn check_size(&self) -> Result<()> {
        let Self { lengths, batch, .. } = self;
        let points = lengths.iter().fold(*batch, |points, &len| points.saturating_mul(len));
        let fault = if points == 0 {
            "none may be 0".into()
        } else if lengths.iter().any(|&len| len > MAX_LENGTH) {
            format!("a length may be 2^{} at most", MAX_LENGTH.ilog2())
        } else if points > MAX_POINTS {
            format!("their product may be 2^{} at most", MAX_POINTS.ilog2())
        } else {
            return Ok(());
        };
        Err(Error::Argument(format!("lengths {lengths:?} and batch {batch}: {fault}")))
    }

    fn formats(&self) -> Result<[Format; 2]> {
        use ArrayType::*;
        // The first of each list is the default.
        let complex = &[ComplexInterleaved, ComplexPlanar][..];
        let hermitian = &[HermitianInterleaved, HermitianPlanar][..];
        let (inputs, outputs) = match self.transform {
            Transform::ComplexForward | Transform::ComplexInverse => (complex, complex),
            Transform::RealForward => (&[Real][..], hermitian),
            Transform::RealInverse => (hermitian, &[Real][..]),
        };
        let input = self.description.input.array_type.unwrap_or(inputs[0]);
        let output = self.description.output.array_type.unwrap_or(outputs[0]);
        let fault = if !inputs.contains(&input) || !outputs.contains(&output) {
            format!("a {:?} transform", self.transform)
        } else if self.in_place && input.format().planes() != output.format().planes() {
            "an in-place transform".into()
        } else {
            return Ok([input.format(), output.format()]);
        };
        Err(Error::ArrayType(format!("{fault} cannot take {input:?} to {output:?}")))
    }

    /// One side, with a step for each axis and then one for the batch.
    fn place(&self, name: &str, layout: &Layout, format: Format) -> Result<(Side, Vec<Step>)> {
        let mut steps = self.steps(name, layout, format)?;
        let offsets =
            if format == Format::Planar { layout.offsets } else { [layout.offsets[0], 0] };

        let addressable = isize::MAX as usize / (self.precision.bytes() * format.reals_per_step());
        let too_far = |what| format!("the {name} {what} past the end of the address space");
        if last_index(&steps[..self.lengths.len()]) >= addressable {
            return Err(Error::Strides(too_far("strides reach")));
        }
        if last_index(&steps) >= addressable {
            return Err(Error::Distance(too_far("distance reaches")));
        }
        if last_index(&steps).saturating_add(offsets[0].max(offsets[1])) >= addressable {
            return Err(Error::Offset(too_far("offset reaches")));
        }
        // What is left this large belongs to a length of 1: never taken, yet engines multiply it.
        for step in steps.iter_mut().filter(|step| step.stride >= addressable) {
            step.stride = 0;
        }
        Ok((Side { format, offsets }, steps))
    }

    fn steps(&self, name: &str, layout: &Layout, format: Format) -> Result<Vec<Step>> {
        let (rank, given) = (self.lengths.len(), layout.strides.len());
        if (1..rank).contains(&given) {
            return Err(Error::Strides(format!("{given} {name} strides for rank {rank}")));
        }
        let bins = self.lengths[0] / 2 + 1;
        let (row, room_for_row) = match format {
            Format::Real if self.in_place => (self.lengths[0], 2 * bins),
            Format::Interleaved | Format::Planar if self.transform.is_real() => (bins, bins),
            _ => (self.lengths[0], self.lengths[0]),
        };
        let mut steps = Vec::with_capacity(rank + 1);
        let mut packed = 1;
        for (index, &len) in self.lengths.iter().enumerate() {
            let (len, room) = if index == 0 { (row, room_for_row) } else { (len, len) };
            let stride = layout.strides.get(index).copied().unwrap_or(packed);
            steps.push(Step { len, stride });
            packed = stride.saturating_mul(room);
        }
        steps.push(Step { len: self.batch, stride: layout.distance.unwrap_or(packed) });
        Ok(steps)
    }
}

fn check_distinct(output: &[Step]) -> Result<()> {
    let (axes, batch) = (&output[..output.len() - 1], output[output.len() - 1]);
    let doubt = if axes.len() > MAX_RANK { ", or are too irregular to check" } else { "" };
    if overlaps(axes) {
        let strides: Vec<_> = axes.iter().map(|axis| axis.stride).collect();
        Err(Error::Strides(format!(
            "output strides {strides:?} give two elements one address{doubt}"
        )))
    } else if overlaps(output) {
        Err(Error::Distance(format!("outputs overlap at a distance of {}{doubt}", batch.stride)))
    } else {
        Ok(())
    }
}
