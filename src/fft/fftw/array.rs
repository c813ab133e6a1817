//! Where the elements of one side lie, in bytes from the caller's pointer.

use std::iter::zip;

use crate::device::Gpu;
use crate::error::Result;
use crate::fft::distributed::{self, StridedCopy};
use crate::fft::problem::{Element, Step, overlaps};

/// `len` elements, `stride` bytes apart.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub len: usize,
    pub stride: isize,
}

/// No run is empty, and the span fits `isize`.
#[derive(Clone, Debug)]
pub struct Array {
    pub element: Element,
    /// The transform's axes, and then its loops.
    pub runs: Vec<Run>,
}

/// Every byte from an array's lowest element to the end of its highest.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: isize,
    pub bytes: usize,
}

impl Span {
    pub fn join(self, other: Self) -> Self {
        let start = self.start.min(other.start);
        let [end, other_end] = [self, other].map(|span| span.start + span.bytes as isize);
        Self { start, bytes: end.max(other_end).abs_diff(start) }
    }
}

impl Array {
    /// Of the elements alone.
    pub fn bytes(&self) -> usize {
        self.element.bytes() * self.runs.iter().map(|run| run.len).product::<usize>()
    }

    pub fn span(&self) -> Span {
        let reaches = || self.runs.iter().map(|run| (run.len - 1) as isize * run.stride);
        let start = reaches().filter(|&reach| reach < 0).sum();
        Span {
            start,
            bytes: reaches().map(isize::unsigned_abs).sum::<usize>() + self.element.bytes(),
        }
    }

    pub fn overlaps(&self) -> bool {
        let step = |run: &Run| Step { len: run.len, stride: run.stride.unsigned_abs() };
        overlaps(&self.runs.iter().map(step).collect::<Vec<_>>())
    }

    /// The same elements end to end, the first run fastest.
    pub fn packed(&self) -> Self {
        let mut next = self.element.bytes() as isize;
        let pack = |&Run { len, .. }| {
            let stride = next;
            next *= len as isize;
            Run { len, stride }
        };
        Self { runs: self.runs.iter().map(pack).collect(), ..*self }
    }

    /// What `copy` does, on a GPU.
    pub fn copier(&self, other: &Self, gpu: &dyn Gpu) -> Result<StridedCopy> {
        let run = |(from, to): (&Run, &Run)| distributed::Run {
            len: from.len,
            from: from.stride,
            to: to.stride,
        };
        StridedCopy::new(self.element, zip(&self.runs, &other.runs).map(run).collect(), gpu)
    }

    /// Copies each element to its place in `other`, and touches nothing between them.
    ///
    /// # Safety
    /// The two have the same lengths, and lie apart at `from` and `to` in the host's memory.
    pub unsafe fn copy(&self, from: *const u8, other: &Self, to: *mut u8) {
        let mut runs: Vec<_> = zip(&self.runs, &other.runs)
            .map(|(own, theirs)| (own.len, [own.stride, theirs.stride]))
            .collect();
        let mut bytes = self.element.bytes();
        while let Some(joined) = runs.iter().position(|run| run.1 == [bytes as isize; 2]) {
            bytes *= runs.remove(joined).0;
        }
        let Ok(()) = visit(&runs, [0; 2], &mut |[source, target]| {
            // SAFETY: the caller's contract.
            unsafe { from.offset(source).copy_to_nonoverlapping(to.offset(target), bytes) };
            Ok::<_, std::convert::Infallible>(())
        });
    }
}

/// Calls `act` with the two offsets of each iteration of `loops`, of which the first is the fastest.
pub fn visit<E>(
    loops: &[(usize, [isize; 2])],
    offsets: [isize; 2],
    act: &mut impl FnMut([isize; 2]) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let Some(((len, strides), inner)) = loops.split_last() else { return act(offsets) };
    (0..*len as isize).try_for_each(|index| {
        visit(inner, [0, 1].map(|side| offsets[side] + index * strides[side]), act)
    })
}
