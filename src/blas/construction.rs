//! A request to construct rotations.

use super::{Operand, Routine};

/// rotg, whose complex form is `Variant::ComplexSine`, or rotmg, which is `Variant::Modified`.
#[derive(Clone, Copy)]
pub struct Construction {
    pub routine: Routine,
    /// a, b, c and s, or d1, d2, x1, y1 and param.
    pub operands: [Operand; 5],
    pub members: usize,
}
