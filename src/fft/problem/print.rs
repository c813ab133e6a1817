//! A problem in words, under the labels that rocFFT prints.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Axis, Callback, Format, Precision, Problem, Side, Transform};

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_shape(f)?;
        self.write_side(f, "input", &self.input, |axis| axis.input_stride)?;
        self.write_side(f, "output", &self.output, |axis| axis.output_stride)?;
        for (role, callback) in ["load", "store"].into_iter().zip(&self.callbacks) {
            if let Some(Callback::Linked(routine)) = callback {
                writeln!(f, "{role} callback: {}", routine.name())?;
            }
        }
        writeln!(f, "scale factor: {}", self.scale)
    }
}

impl Problem {
    /// What does not depend on the layout.
    pub fn write_shape(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let precision = match self.precision {
            Precision::Half => "half",
            Precision::Single => "single",
            Precision::Double => "double",
            Precision::Bfloat16 => "bfloat16",
        };
        let transform = match self.transform {
            Transform::ComplexForward => "complex forward",
            Transform::ComplexInverse => "complex inverse",
            Transform::RealForward => "real forward",
            Transform::RealInverse => "real inverse",
        };
        writeln!(f, "precision: {precision}")?;
        writeln!(f, "transform type: {transform}")?;
        writeln!(f, "result placement: {}in-place", if self.in_place { "" } else { "not " })?;
        writeln!(f, "dimensions: {}", self.axes.len())?;
        writeln!(f, "lengths: {}", list(self.axes.iter().map(|axis| axis.len)))?;
        writeln!(f, "batch size: {}", self.batch.len)
    }

    fn write_side(
        &self,
        f: &mut fmt::Formatter,
        name: &str,
        side: &Side,
        stride: fn(&Axis) -> usize,
    ) -> fmt::Result {
        let array_type = match (side.format, self.transform.is_real()) {
            (Format::Real, _) => "real",
            (Format::Interleaved, false) => "complex interleaved",
            (Format::Planar, false) => "complex planar",
            (Format::Interleaved, true) => "hermitian interleaved",
            (Format::Planar, true) => "hermitian planar",
        };
        let offsets = side.offsets.into_iter().take(side.format.planes());
        writeln!(f, "{name} array type: {array_type}")?;
        writeln!(f, "{name} offset: {}", list(offsets))?;
        writeln!(f, "{name} strides: {}", list(self.axes.iter().map(stride)))?;
        writeln!(f, "{name} distance: {}", stride(&self.batch))
    }
}

fn list(mut numbers: impl Iterator<Item = usize>) -> String {
    numbers.join(", ")
}
