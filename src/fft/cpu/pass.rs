//! One sweep over the data, as plain data.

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

impl Buffer {
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Work];
}

/// An array that a pass reads or writes as complex numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub buffer: Buffer,
    pub imaginary: Imaginary,
    pub half: bool,
}

impl Port {
    /// Whether elements that are `stride` reals apart form an array of `Complex`.
    pub fn is_direct(self, stride: usize) -> bool {
        !self.half && self.imaginary == Imaginary::After(1) && stride == 2
    }

    /// Of one real.
    pub fn bytes<T>(self) -> usize {
        if self.half { size_of::<half::f16>() } else { size_of::<T>() }
    }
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
    pub fn sides(self) -> [usize; 2] {
        [self.from, self.to]
    }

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

    /// Whether, on either side, this has several points and they are the closer together.
    pub fn is_inside(self, outer: Self) -> bool {
        self.len > 1 && (self.step.from < outer.step.from || self.step.to < outer.step.to)
    }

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
#[inline]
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
    Transform { fold: Option<Fold>, twiddle_order: Option<usize> },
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
    /// Whether what is read and what is written may be the same memory.
    pub in_place: bool,
    /// For each of those, whether it has to come from beyond the second-level cache.
    pub is_far: [bool; 2],
}

impl Pass {
    pub fn points(&self) -> usize {
        self.along.len * count(&self.across)
    }
}
