//! A transform that has been checked, as plain data: no pointers, no device, no defaults left.

mod callback;
mod overlap;
mod print;
mod request;

use std::hash::{Hash, Hasher};

pub use callback::{Callback, Linkage, Routine};
pub use overlap::{Step, last_index, overlaps};
pub use request::{ArrayType, Description, Layout, MAX_RANK, Request, check_rank};

use crate::error::{Error, Result};

/// In the order of rocFFT's enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    ComplexForward,
    ComplexInverse,
    RealForward,
    RealInverse,
}

impl Transform {
    pub fn is_real(self) -> bool {
        matches!(self, Self::RealForward | Self::RealInverse)
    }

    pub fn is_inverse(self) -> bool {
        matches!(self, Self::ComplexInverse | Self::RealInverse)
    }

    /// The same kind of transform in the direction asked for.
    pub fn directed(self, inverse: bool) -> Result<Self> {
        match self {
            same if same.is_inverse() == inverse => Ok(same),
            Self::ComplexForward => Ok(Self::ComplexInverse),
            Self::ComplexInverse => Ok(Self::ComplexForward),
            real => Err(Error::Direction(format!("a {real:?} plan has one direction"))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precision {
    Half,
    Single,
    Double,
    Bfloat16,
}

impl Precision {
    /// The size of one real number.
    pub fn bytes(self) -> usize {
        match self {
            Self::Half | Self::Bfloat16 => 2,
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// Its name in kernels.
    pub fn hip_type(self) -> &'static str {
        match self {
            Self::Half => "Half",
            Self::Single => "float",
            Self::Double => "double",
            Self::Bfloat16 => "Bfloat16",
        }
    }

    /// Half and bfloat16 are only ways to store numbers: arithmetic and intermediates are in single.
    pub fn is_narrow(self) -> bool {
        matches!(self, Self::Half | Self::Bfloat16)
    }

    pub fn computed_in(self) -> Self {
        if self.is_narrow() { Self::Single } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Real,
    Interleaved,
    Planar,
}

impl Format {
    /// How many real numbers of one buffer a stride of 1 steps over.
    pub fn reals_per_step(self) -> usize {
        if self == Self::Interleaved { 2 } else { 1 }
    }

    pub fn planes(self) -> usize {
        if self == Self::Planar { 2 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub precision: Precision,
    pub format: Format,
}

impl Element {
    /// In one plane.
    pub fn bytes(self) -> usize {
        self.precision.bytes() * self.format.reals_per_step()
    }

    /// Its name in kernels.
    pub fn hip_type(self) -> String {
        let real = self.precision.hip_type();
        if self.format == Format::Real { real.into() } else { format!("Complex<{real}>") }
    }

    /// As the library's own buffers hold it.
    pub fn interleaved(self) -> Self {
        if self.format == Format::Planar {
            Self { format: Format::Interleaved, ..self }
        } else {
            self
        }
    }
}

/// Strides count each side's own elements: reals on a real side, complex values elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axis {
    pub len: usize,
    pub input_stride: usize,
    pub output_stride: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub format: Format,
    /// In elements, one for each plane. The second is 0 unless the format is planar.
    pub offsets: [usize; 2],
}

/// No length is 0, no two output elements share an address, and every byte offset fits `isize`.
#[derive(Clone, Debug)]
pub struct Problem {
    pub transform: Transform,
    pub precision: Precision,
    pub in_place: bool,
    /// At least one axis, in the caller's order. Lengths are the real side's: the Hermitian side
    /// of a real transform has `len / 2 + 1` elements along the first.
    pub axes: Vec<Axis>,
    pub batch: Axis,
    pub input: Side,
    pub output: Side,
    pub scale: f64,
    /// What loads the input, and what stores the output. Neither side is then planar.
    pub callbacks: [Option<Callback>; 2],
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Problem {}

impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Problem {
    /// Scales are compared by their bits, since 0 and -0 give different results.
    fn identity(&self) -> impl Hash + Eq {
        let Self { transform, precision, in_place, axes, batch, input, output, scale, callbacks } =
            self;
        (transform, precision, in_place, axes, batch, input, output, scale.to_bits(), callbacks)
    }

    pub fn has_callbacks(&self) -> bool {
        self.callbacks.iter().any(Option::is_some)
    }

    /// With a callback by pointer on each side whose bit is set.
    pub fn with_pointers(&self, sides: usize) -> Result<Self> {
        let mut callbacks = self.callbacks.clone();
        for side in (0..2).filter(|side| sides >> side & 1 != 0) {
            if callbacks[side].replace(Callback::Pointer).is_some() {
                return Err(Error::Argument("a side has both a pointer and code to call".into()));
            }
        }
        self.clone().with_callbacks(callbacks)
    }

    /// Out of place, with each of these interleaved sides seen as two planes that start at its first
    /// element's parts.
    pub fn as_planes(&self, sides: [bool; 2]) -> Self {
        let [from, to] = sides.map(|is_split| 1 + usize::from(is_split));
        let axis = |&Axis { len, input_stride, output_stride }: &Axis| Axis {
            len,
            input_stride: input_stride.wrapping_mul(from),
            output_stride: output_stride.wrapping_mul(to),
        };
        let side = |is_split, own| {
            if is_split { Side { format: Format::Planar, offsets: [0; 2] } } else { own }
        };
        Self {
            in_place: false,
            axes: self.axes.iter().map(axis).collect(),
            batch: axis(&self.batch),
            input: side(sides[0], self.input),
            output: side(sides[1], self.output),
            ..self.clone()
        }
    }

    pub fn with_callbacks(self, callbacks: [Option<Callback>; 2]) -> Result<Self> {
        let problem = Self { callbacks, ..self };
        let is_planar = [problem.input.format, problem.output.format].contains(&Format::Planar);
        match is_planar && problem.has_callbacks() {
            true => Err(Error::Unsupported("a callback on planar data")),
            false => Ok(problem),
        }
    }

    /// The axes and the batch of each side, in its own elements: the input's, then the output's.
    pub fn steps(&self) -> [Vec<Step>; 2] {
        let steps = |side: Side, stride: fn(&Axis) -> usize| {
            let step = |axis| Step { stride: stride(axis), len: axis.len };
            let mut steps: Vec<_> = self.axes.iter().chain([&self.batch]).map(step).collect();
            if self.transform.is_real() && side.format != Format::Real {
                steps[0].len = steps[0].len / 2 + 1;
            }
            steps
        };
        [steps(self.input, |axis| axis.input_stride), steps(self.output, |axis| axis.output_stride)]
    }

    /// Whether, in place, every line along any axis is written over its own input and no other's.
    /// Where that fails, all of the input must be read before any output is written.
    pub fn lines_coincide(&self) -> bool {
        let (from, to) = (self.input.format.reals_per_step(), self.output.format.reals_per_step());
        let same = |input: usize, output: usize| input * from == output * to;
        let kept = |axis: &Axis| axis.len == 1 || same(axis.input_stride, axis.output_stride);
        let first = &self.axes[0];
        let first_kept = if self.transform.is_real() {
            first.len == 1 || (first.input_stride, first.output_stride) == (1, 1)
        } else {
            kept(first)
        };
        first_kept
            && self.axes[1..].iter().chain([&self.batch]).all(kept)
            && (0..2).all(|plane| same(self.input.offsets[plane], self.output.offsets[plane]))
            // A Hermitian row is longer than its real row, so it can reach into the next line's output.
            && !(self.transform == Transform::RealInverse && overlaps(&self.steps()[0]))
    }
}
