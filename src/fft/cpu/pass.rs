//! A pass as the CPU takes it: one loop along a line, and as few as possible across the lines.

use anyroc_butterflies::{Lines, Matrix};

use crate::fft::schedule::{Axes, Fold, Form, Label, Loop, Operand, Pass};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Transform {
        fold: Option<Fold>,
        twiddle_order: Option<usize>,
    },
    /// For a row that is split into digits, and so is never whole in a tile.
    Fold(Fold),
    /// For a scale that the last transform cannot apply.
    Rescale,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CpuPass {
    pub action: Action,
    pub operands: [Operand; 2],
    /// Runs along one line, whose length is that of its complex transform.
    pub along: Loop,
    /// Run over all lines, tightest first.
    pub across: Vec<Loop>,
    pub scale: f64,
    /// Whether what is read and what is written may be the same memory.
    pub in_place: bool,
    /// For each of those, whether it has to come from beyond the second-level cache.
    pub is_far: [bool; 2],
}

impl CpuPass {
    /// Unscaled, out of place and in the cache. A copy is a transform of length 1.
    pub fn new(Pass { operands, digits, fold, mut loops }: Pass, axes: &Axes) -> Self {
        let twiddle_order = digits.first().and_then(|digit| digit.twiddle_order);
        let transform = Action::Transform { fold, twiddle_order };
        let (action, len, strides) = match (digits.first(), fold) {
            (Some(digit), _) => (transform, digit.len, digit.strides),
            (None, None) => (transform, 1, [0; 2]),
            // The loop over the row's bins follows the batch's.
            (None, Some(fold)) => {
                (Action::Fold(fold), axes.complex_len(0), loops.remove(1).strides)
            }
        };
        if twiddle_order.is_none() {
            loops.iter_mut().for_each(|each| each.position = 0);
        }
        let (along, across) = (Loop { len, strides, ..Loop::ONCE }, merged(loops));
        Self { action, operands, along, across, scale: 1.0, in_place: false, is_far: [false; 2] }
    }

    pub fn points(&self) -> usize {
        self.along.len * count(&self.across)
    }
}

impl Operand {
    /// Whether points that are `stride` reals apart form an array of the kernels' own numbers.
    pub(super) fn is_direct(self, stride: usize) -> bool {
        self.holds_own_numbers() && self.is_interleaved() && stride == 2
    }

    /// Whether the kernels can use its reals where they lie.
    pub(super) fn holds_own_numbers(self) -> bool {
        !self.precision.is_narrow() && !self.has_callback()
    }

    pub(super) fn is_interleaved(self) -> bool {
        matches!(self.form, Form::Interleaved | Form::RealPair { gap: 1 })
    }

    /// Of one real.
    pub(super) fn bytes(self) -> usize {
        self.precision.bytes()
    }
}

impl Loop {
    pub(super) const ONCE: Self =
        Self { label: Label::Batch, len: 1, strides: [0; 2], position: 0 };

    /// A row for each of its points, in arrays that start there.
    #[inline(always)]
    pub(super) fn rows<T>(&self, starts: [*mut T; 2]) -> Lines<T> {
        let side = |side: usize| Matrix { start: starts[side], stride: self.strides[side] };
        Lines { from: side(0), to: side(1), count: self.len }
    }

    /// Whether, on either side, this has several points and they are the closer together.
    pub(super) fn is_inside(self, outer: Self) -> bool {
        self.len > 1 && (0..2).any(|side| self.strides[side] < outer.strides[side])
    }
}

/// Where a line is: its offsets in what is read and in what is written, and its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub offsets: [usize; 2],
    pub position: usize,
}

impl Cursor {
    /// Of line number `index` of `loops`, the first of which runs fastest.
    #[inline]
    pub fn at(loops: &[Loop], mut index: usize) -> Self {
        let mut cursor = Self::default();
        for each in loops {
            cursor = cursor.advanced(each, index % each.len);
            index /= each.len;
        }
        cursor
    }

    #[inline(always)]
    pub fn advanced(self, along: &Loop, count: usize) -> Self {
        let offset = |side: usize| self.offsets[side] + along.strides[side] * count;
        Self { offsets: [offset(0), offset(1)], position: self.position + along.position * count }
    }
}

/// The same lines in as few loops as possible, tightest first.
pub fn merged(mut loops: Vec<Loop>) -> Vec<Loop> {
    loops.retain(|each| each.len > 1);
    loops.sort_by_key(|each| each.strides[0].min(each.strides[1]));
    loops.dedup_by(|outer, inner| {
        let start = Cursor::default();
        let continues = start.advanced(outer, 1) == start.advanced(inner, inner.len);
        if continues {
            inner.len *= outer.len;
        }
        continues
    });
    loops
}

pub fn count(loops: &[Loop]) -> usize {
    loops.iter().map(|each| each.len).product()
}
