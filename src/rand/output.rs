//! What a call asks for, and how many engine words that takes.

use super::{Engine, Family};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    U8,
    U16,
    U32,
    U64,
    F16,
    F32,
    F64,
}

impl Element {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::F16 => 2,
            Self::U32 | Self::F32 => 4,
            Self::U64 | Self::F64 => 8,
        }
    }
}

/// Parameters are exact in the element's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// Of an integer element.
    Bits,
    /// Of a floating element, as are the next two.
    Uniform,
    Normal {
        mean: f64,
        stddev: f64,
    },
    LogNormal {
        mean: f64,
        stddev: f64,
    },
    /// Of `U32`. `lambda` is finite and positive.
    Poisson {
        lambda: f64,
    },
}

/// One use of a distribution: it takes `words` engine words and yields `outputs` elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub words: usize,
    pub outputs: usize,
}

impl Group {
    pub fn of(engine: Engine, element: Element, distribution: Distribution) -> Self {
        use Distribution::*;
        let wide = engine.word_bytes() == 8;
        let (words, outputs) = match (distribution, element) {
            _ if engine.family() == Family::Sobol => (1, 1),
            (Bits, _) | (Uniform, Element::F16) => (1, engine.word_bytes() / element.bytes()),
            (Uniform, Element::F64) if !wide && !engine.is_mrg() => (2, 1),
            (Uniform | Poisson { .. }, _) => (1, 1),
            (_, Element::F16) => (1, 2),
            (_, Element::F32) => (if wide { 1 } else { 2 }, 2),
            // Its block is too short for the four words of a pair.
            _ if engine == Engine::Threefry2x32 => (1, 1),
            _ => (if wide || engine.is_mrg() { 2 } else { 4 }, 2),
        };
        Self { words, outputs }
    }
}
