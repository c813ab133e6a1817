//! How one line is transformed, as plain data.

use std::fmt::{self, Display};

use anyroc_butterflies::{Domain, Kernels};
use itertools::Itertools;

/// The stages of a transform down the columns of a matrix, in the order that they run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Radices {
    pub stages: Vec<usize>,
    /// Whether they work on pairs of vectors, with the real and the imaginary parts apart.
    pub is_parted: bool,
}

impl Radices {
    pub fn len(&self) -> usize {
        self.stages.iter().product()
    }

    /// How many columns a butterfly takes.
    pub fn lanes<T>(&self, kernels: &Kernels<T>) -> usize {
        kernels.lanes << usize::from(self.is_parted)
    }
}

/// How one call of a kernel transforms whole lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OneKernel {
    /// As `Recipe::Across`, with one radix. A real line is twice as long.
    Across(usize, Domain),
    /// As `Recipe::Split`, with one radix for each half.
    Pair([usize; 2]),
    /// So many points by the definition.
    Direct(usize, Domain),
}

impl OneKernel {
    /// In points, which may be real.
    pub fn len(self) -> usize {
        match self {
            Self::Across(len, Domain::Complex) | Self::Direct(len, _) => len,
            Self::Across(radix, _) => 2 * radix,
            Self::Pair([height, width]) => height * width,
        }
    }

    fn domain(self) -> Domain {
        match self {
            Self::Across(_, domain) | Self::Direct(_, domain) => domain,
            Self::Pair(_) => Domain::Complex,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    Short(OneKernel),
    /// Several lines at once, one in each lane.
    Across(Radices),
    /// As a matrix: down its columns, then down those of its transpose.
    Split([Radices; 2]),
    /// The same for a real line of odd length, with half of the columns each time.
    RealSplit([Radices; 2]),
    Rader {
        len: usize,
        inner: Box<Recipe>,
    },
    Bluestein {
        len: usize,
        inner: Box<Recipe>,
    },
    /// Too long for the cache, so it has a schedule of its own.
    Nested(usize),
}

impl Recipe {
    pub fn len(&self) -> usize {
        match self {
            Self::Short(kernel) => kernel.len(),
            Self::Across(radices) => radices.len(),
            Self::Split(halves) | Self::RealSplit(halves) => halves[0].len() * halves[1].len(),
            Self::Rader { len, .. } | Self::Bluestein { len, .. } | Self::Nested(len) => *len,
        }
    }

    /// What does the arithmetic: itself, or the transform inside a convolution.
    pub fn core(&self) -> &Self {
        match self {
            Self::Rader { inner, .. } | Self::Bluestein { inner, .. } => inner.core(),
            _ => self,
        }
    }

    /// Whether each line takes a lane.
    pub fn is_across(&self) -> bool {
        matches!(self.core(), Self::Across(_) | Self::Short(OneKernel::Across(..)))
    }

    /// Whether it needs no fold, since it reads or writes the reals itself.
    pub fn is_real(&self) -> bool {
        match self {
            Self::Short(kernel) => kernel.domain() != Domain::Complex,
            _ => matches!(self, Self::RealSplit(_)),
        }
    }

    pub fn is_convolution(&self) -> bool {
        matches!(self, Self::Rader { .. } | Self::Bluestein { .. })
    }
}

impl Display for Radices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let form = if self.is_parted { " parted" } else { "" };
        write!(f, "[{}{form}]", self.stages.iter().format(" "))
    }
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let real = if self.is_real() { "real " } else { "" };
        match self {
            Self::Short(OneKernel::Across(radix, _)) => {
                write!(f, "{real}radix {radix} in one kernel")
            }
            Self::Short(OneKernel::Pair([first, second])) => {
                write!(f, "radices {first} {second} in one kernel")
            }
            Self::Short(OneKernel::Direct(..)) => write!(f, "the {real}definition"),
            Self::Across(radices) => write!(f, "radices {radices} across lines"),
            Self::Split([first, second]) => write!(f, "radices {first} {second}"),
            Self::RealSplit([first, second]) => write!(f, "real radices {first} {second}"),
            Self::Rader { inner, .. } => write!(f, "Rader on {inner}"),
            Self::Bluestein { inner, .. } => write!(f, "Bluestein on {inner}"),
            Self::Nested(len) => write!(f, "{len} points in passes"),
        }
    }
}
