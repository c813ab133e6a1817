//! From a caller's pointers to the elements of one side. All is worked out with the plan, since a
//! short transform takes less time than that would.

use std::ptr::null_mut;

use itertools::iproduct;

use super::problem::{Element, Format, Problem, Side, Step, last_index};
use crate::aside::aside;
use crate::device;
use crate::error::{Error, Result};

pub struct Planes {
    name: &'static str,
    is_planar: bool,
    is_interleaved: bool,
    element_bytes: usize,
    offset_bytes: [usize; 2],
    /// A GPU faults on a misaligned element, and its context does not survive that.
    alignment: usize,
    /// One plane, counted in bytes.
    steps: Vec<Step>,
    span_bytes: usize,
}

impl Planes {
    /// The input's, then the output's.
    pub fn of(problem: &Problem, is_on_gpu: bool) -> [Self; 2] {
        let planes = |name, Side { format, offsets }, mut steps: Vec<Step>| {
            let bytes = Element { precision: problem.precision, format }.bytes();
            steps.retain(|step| step.len > 1);
            steps.iter_mut().for_each(|step| step.stride *= bytes);
            steps.push(Step { len: bytes, stride: 1 });
            Self {
                name,
                is_planar: format.planes() == 2,
                is_interleaved: format == Format::Interleaved,
                element_bytes: bytes,
                offset_bytes: offsets.map(|offset| offset.wrapping_mul(bytes)),
                alignment: if is_on_gpu { bytes } else { 1 },
                span_bytes: last_index(&steps) + 1,
                steps,
            }
        };
        let [input, output] = problem.steps();
        [planes("input", problem.input, input), planes("output", problem.output, output)]
    }

    pub fn is_plain(&self) -> bool {
        !self.is_planar && self.offset_bytes[0] == 0
    }

    /// Whether these are interleaved complex values that start halfway between two aligned ones. C
    /// allows that, and AMD's GPUs take it.
    pub fn is_halfway(&self, base: *mut u8) -> bool {
        self.is_interleaved && base.addr() & (self.alignment - 1) == self.element_bytes / 2
    }

    /// The real and the imaginary part of an interleaved side's first element.
    pub fn parts(&self, base: *mut u8) -> [*mut u8; 2] {
        [0, self.element_bytes / 2].map(|part| base.wrapping_add(self.offset_bytes[0] + part))
    }

    /// The second is null unless the side is planar.
    #[inline(always)]
    pub fn first_elements(&self, [real, imaginary]: [*mut u8; 2]) -> Result<[*mut u8; 2]> {
        let first = self.first_element(0, real)?;
        Ok([first, if self.is_planar { self.first_element(1, imaginary)? } else { null_mut() }])
    }

    /// The same for a side with a callback, whose pointer may be anything.
    pub fn behind_callback(&self, base: *mut u8) -> [*mut u8; 2] {
        [base.wrapping_add(self.offset_bytes[0]), null_mut()]
    }

    pub fn elements_between(&self, base: *mut u8, first: *mut u8) -> usize {
        first.addr().wrapping_sub(base.addr()) / self.element_bytes
    }

    /// A GPU would fault on memory past an allocation, where the emulator would spoil the heap.
    pub fn check_range(&self, bases: [*mut u8; 2]) -> Result<()> {
        let check = |first: *mut u8| device::check_range(self.name, first, self.span_bytes);
        self.first_elements(bases)?.into_iter().filter(|first| !first.is_null()).try_for_each(check)
    }

    /// Whether this side and `other` may have a byte in common, given their first elements.
    #[inline(always)]
    pub fn may_meet(&self, firsts: [*mut u8; 2], other: &Self, others: [*mut u8; 2]) -> bool {
        let meet = move |(own, theirs): (*mut u8, *mut u8)| {
            !(own.is_null() || theirs.is_null())
                && self.spans_meet(own, other, theirs)
                && !interleave((own.addr(), &self.steps), (theirs.addr(), &other.steps))
        };
        (self.is_planar || other.is_planar || self.spans_meet(firsts[0], other, others[0]))
            && aside(move || iproduct!(firsts, others).any(meet))
    }

    /// Whether a plane of each, from its first element to its last, has addresses in common.
    #[inline(always)]
    pub fn spans_meet(&self, own: *mut u8, other: &Self, theirs: *mut u8) -> bool {
        theirs.addr().wrapping_sub(own.addr()) < self.span_bytes
            || own.addr().wrapping_sub(theirs.addr()) < other.span_bytes
    }

    #[inline(always)]
    fn first_element(&self, plane: usize, base: *mut u8) -> Result<*mut u8> {
        if base.is_null() || base.addr() & (self.alignment - 1) != 0 {
            return Err(self.refuse(plane, base));
        }
        Ok(base.wrapping_add(self.offset_bytes[plane]))
    }

    #[cold]
    fn refuse(&self, plane: usize, base: *mut u8) -> Error {
        let Self { name, alignment, .. } = self;
        Error::Argument(match base.is_null() {
            true => format!("{name} pointer {plane} is null"),
            false => {
                format!("{name} pointer {plane}, {base:p}, is not a multiple of {alignment} bytes")
            }
        })
    }
}

/// Whether two arrays, each a start and its steps, keep to their own parts of some stride, as two
/// fields of a struct or two blocks of a matrix do. Other ways to avoid each other go unnoticed.
fn interleave((start, steps): (usize, &[Step]), (other, others): (usize, &[Step])) -> bool {
    let periods = steps.iter().chain(others).map(|step| step.stride);
    periods.filter(|&period| period > 0).any(|period| {
        let width = |steps: &[Step]| {
            let within = steps.iter().filter(|step| step.stride % period != 0);
            within.map(|step| (step.len - 1) * step.stride).sum::<usize>() + 1
        };
        let gap = (other % period + period - start % period) % period;
        width(steps) <= gap && width(others) <= period - gap
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn array(lens: [usize; 2], strides: [usize; 2]) -> [Step; 2] {
        [0, 1].map(|axis| Step { len: lens[axis], stride: strides[axis] })
    }

    #[test]
    fn arrays_that_are_said_to_interleave_share_no_address() {
        let arrays = iproduct!(1..4, 1..4, 0..4, 4..9).map(|(m, n, s, t)| array([m, n], [s, t]));
        let addresses = |start: usize, [a, b]: [Step; 2]| -> BTreeSet<usize> {
            iproduct!(0..a.len, 0..b.len)
                .map(|(i, j)| start + i * a.stride + j * b.stride)
                .collect()
        };
        for (one, other, start) in iproduct!(arrays.clone(), arrays, 0..12) {
            assert!(
                !interleave((5, &one), (start, &other))
                    || addresses(5, one).is_disjoint(&addresses(start, other)),
                "{one:?} at 5 and {other:?} at {start}"
            );
        }
    }

    #[test]
    fn blocks_side_by_side_in_a_matrix_interleave() {
        let (left, right) = (array([30, 50], [1, 100]), array([70, 50], [1, 100]));
        assert!(interleave((0, &left), (30, &right)) && interleave((30, &right), (0, &left)));
        assert!(!interleave((0, &left), (29, &right)) && !interleave((0, &left), (31, &right)));
    }
}
