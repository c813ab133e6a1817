//! One sweep over the data, as plain data.

use std::fmt::{self, Display};

use super::lengths::Recipe;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    Input,
    Output,
    Work,
}

/// Where an element's imaginary part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imaginary {
    /// This many reals after its real part. A real row of even length is read in pairs this way.
    After(usize),
    InSecondPlane,
    /// It reads as 0, and is dropped on writing.
    Absent,
}

/// An array that a pass reads or writes as complex numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub buffer: Buffer,
    pub imaginary: Imaginary,
    pub half: bool,
}

/// A position within a pass, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// In reals, in the array that is read.
    pub from: usize,
    /// In reals, in the array that is written.
    pub to: usize,
    /// Bin k of the line here is multiplied by root k · `turn` of the pass's twiddle order.
    pub turn: usize,
}

impl Cursor {
    pub fn advanced(self, step: Self, count: usize) -> Self {
        Self {
            from: self.from + step.from * count,
            to: self.to + step.to * count,
            turn: self.turn + step.turn * count,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub len: usize,
    pub step: Cursor,
}

impl Loop {
    pub const ONCE: Self = Self { len: 1, step: Cursor { from: 0, to: 0, turn: 0 } };

    pub fn least_stride(&self) -> usize {
        self.step.from.min(self.step.to)
    }
}

/// The same positions in as few loops as possible, tightest first.
pub fn merged(mut loops: Vec<Loop>) -> Vec<Loop> {
    loops.retain(|each| each.len > 1);
    loops.sort_by_key(Loop::least_stride);
    loops.dedup_by(|outer, inner| {
        let continues = outer.step == Cursor::default().advanced(inner.step, inner.len);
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

/// Position number `index` of `loops`, the first of which runs fastest.
pub fn position(loops: &[Loop], mut index: usize) -> Cursor {
    let mut cursor = Cursor::default();
    for each in loops {
        cursor = cursor.advanced(each.step, index % each.len);
        index /= each.len;
    }
    cursor
}

/// What turns a complex transform of a row into a real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// Forward, even length n: the spectrum of n/2 pairs becomes the n/2 + 1 bins.
    Untangle,
    /// Inverse, even length: the reverse of that.
    Tangle,
    /// Forward, odd length: the redundant bins are dropped.
    Truncate,
    /// Inverse, odd length: the redundant bins are filled in.
    Mirror,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// `twiddle_order` is set where this is a digit of a longer axis, other than its last.
    Transform { recipe: Recipe, fold: Option<Fold>, twiddle_order: Option<usize> },
    /// For a row that is split into digits, and so is never whole in a tile.
    Fold(Fold),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub action: Action,
    pub from: Port,
    pub to: Port,
    /// Runs along one line, whose length is that of its complex transform.
    pub along: Loop,
    /// Run over all lines, tightest first.
    pub across: Vec<Loop>,
    pub scale: f64,
}

impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} -> {:?}: {} x ", self.from.buffer, self.to.buffer, count(&self.across))?;
        match &self.action {
            Action::Fold(fold) => write!(f, "{fold:?} of {} points", self.along.len),
            Action::Transform { recipe, fold, twiddle_order } => {
                write!(f, "{recipe}")?;
                fold.iter().try_for_each(|fold| write!(f, ", {fold:?}"))?;
                twiddle_order.iter().try_for_each(|order| write!(f, ", twiddles of order {order}"))
            }
        }
    }
}
