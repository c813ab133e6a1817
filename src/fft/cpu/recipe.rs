//! How one line is transformed, as plain data.

use std::fmt::{self, Display};

use itertools::Itertools;

/// The stages of a transform down the columns of a matrix, in the order that they run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Radices(pub Vec<usize>);

impl Radices {
    pub fn len(&self) -> usize {
        self.0.iter().product()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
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
    Passes(usize),
}

impl Recipe {
    pub fn len(&self) -> usize {
        match self {
            Self::Across(radices) => radices.len(),
            Self::Split(halves) | Self::RealSplit(halves) => halves[0].len() * halves[1].len(),
            Self::Rader { len, .. } | Self::Bluestein { len, .. } | Self::Passes(len) => *len,
        }
    }

    pub fn is_convolution(&self) -> bool {
        matches!(self, Self::Rader { .. } | Self::Bluestein { .. })
    }
}

impl Display for Radices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}]", self.0.iter().format(" "))
    }
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Across(radices) => write!(f, "radices {radices} across lines"),
            Self::Split([first, second]) => write!(f, "radices {first} {second}"),
            Self::RealSplit([first, second]) => write!(f, "real radices {first} {second}"),
            Self::Rader { inner, .. } => write!(f, "Rader on {inner}"),
            Self::Bluestein { inner, .. } => write!(f, "Bluestein on {inner}"),
            Self::Passes(len) => write!(f, "{len} points in passes"),
        }
    }
}
