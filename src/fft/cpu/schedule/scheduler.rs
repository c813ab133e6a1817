//! A problem's axes as digits, the stages that transform them, and each stage's loops.

use std::iter::once;

use crate::fft::cpu::lengths::digits;
use crate::fft::cpu::number::Real;
use crate::fft::cpu::pass::{Action, Buffer, Cursor, Fold, Imaginary, Loop, Port};
use crate::fft::cpu::tuning::Tuning;
use crate::fft::problem::{Axis, Format, Precision, Problem, Transform};

/// The part of the problem that passes cover at a time.
#[derive(Clone, Copy)]
pub struct Extent {
    pub batch: usize,
    /// Along the last axis, if that is not whole.
    pub planes: Option<usize>,
    pub points: usize,
}

#[derive(Clone, Copy)]
pub enum Stage {
    Digit { axis: usize, digit: usize, fold: Option<Fold> },
    Fold(Fold),
    Copy,
}

/// An array, with its strides in reals: one for each axis and then the batch's.
pub struct Place {
    pub port: Port,
    pub strides: Vec<usize>,
    /// How many axes, from the first, have their digits in input order.
    axes_in_input_order: usize,
}

pub struct Scheduler<'a, T: Real> {
    pub problem: &'a Problem,
    pub tuning: &'a Tuning<T>,
    /// A real transform's row stays first. Other axes of length 1 are gone.
    pub axes: Vec<Axis>,
    /// Of each axis's complex transform, which for a real row of even length is half as long.
    pub digits: Vec<Vec<usize>>,
    fold: Option<Fold>,
}

/// Whether `inner` has several points, and they are closer together than those of `outer`.
pub fn is_inside(inner: &Axis, outer: &Axis) -> bool {
    inner.len > 1
        && (inner.input_stride < outer.input_stride || inner.output_stride < outer.output_stride)
}

impl<'a, T: Real> Scheduler<'a, T> {
    pub fn new(problem: &'a Problem, tuning: &'a Tuning<T>) -> Self {
        let fold = match (problem.transform, problem.axes[0].len.is_multiple_of(2)) {
            (Transform::RealForward, true) => Some(Fold::Untangle),
            (Transform::RealForward, false) => Some(Fold::Truncate),
            (Transform::RealInverse, true) => Some(Fold::Tangle),
            (Transform::RealInverse, false) => Some(Fold::Mirror),
            _ => None,
        };
        let (row, others) = problem.axes.split_at(usize::from(fold.is_some()));
        let mut others: Vec<_> = others.iter().copied().filter(|axis| axis.len > 1).collect();
        others.sort_by_key(|axis| axis.input_stride);
        let axes = [row, &others].concat();

        let paired = matches!(fold, Some(Fold::Untangle | Fold::Tangle));
        let split = |(index, axis): (usize, &Axis)| {
            let is_row = index == 0 && !is_inside(&problem.batch, axis);
            let max_whole = if is_row { tuning.max_line } else { tuning.max_column };
            let len = if index == 0 && paired { axis.len / 2 } else { axis.len };
            digits(len, max_whole, tuning.max_column)
        };
        Self { problem, tuning, digits: axes.iter().enumerate().map(split).collect(), axes, fold }
    }

    /// A real row of odd length that is split has its whole spectrum in the middle array.
    pub fn keeps_all_bins(&self) -> bool {
        matches!(self.fold, Some(Fold::Truncate | Fold::Mirror)) && self.digits[0].len() > 1
    }

    pub fn stages(&self) -> Vec<Stage> {
        let whole = |axis: usize| {
            (0..self.digits[axis].len()).map(move |digit| Stage::Digit { axis, digit, fold: None })
        };
        let Some(fold) = self.fold else { return (0..self.axes.len()).flat_map(whole).collect() };
        let row: Vec<_> = match fold {
            _ if self.digits[0].len() == 1 => {
                vec![Stage::Digit { axis: 0, digit: 0, fold: Some(fold) }]
            }
            Fold::Tangle | Fold::Mirror => once(Stage::Fold(fold)).chain(whole(0)).collect(),
            Fold::Untangle => whole(0).chain([Stage::Fold(fold)]).collect(),
            // Any pass over the bins leaves the redundant ones behind.
            Fold::Truncate => {
                whole(0).chain((self.axes.len() == 1).then_some(Stage::Copy)).collect()
            }
        };
        // The row is next to the axis that shares its planes.
        if self.problem.transform.is_inverse() {
            (1..self.axes.len()).rev().flat_map(whole).chain(row).collect()
        } else {
            row.into_iter().chain((1..self.axes.len()).flat_map(whole)).collect()
        }
    }

    pub fn side(&self, buffer: Buffer) -> Place {
        let is_input = buffer == Buffer::Input;
        let format = if is_input { self.problem.input } else { self.problem.output }.format;
        let stride = |axis: &Axis| {
            format.reals_per_step() * if is_input { axis.input_stride } else { axis.output_stride }
        };
        let mut strides: Vec<_> =
            self.axes.iter().chain([&self.problem.batch]).map(stride).collect();
        let imaginary = match (format, self.fold) {
            (Format::Interleaved, _) => Imaginary::After(1),
            (Format::Planar, _) => Imaginary::InSecondPlane,
            (Format::Real, Some(Fold::Untangle | Fold::Tangle)) => {
                strides[0] *= 2;
                Imaginary::After(strides[0] / 2)
            }
            (Format::Real, _) => Imaginary::Absent,
        };
        Place {
            port: Port { buffer, imaginary, half: self.problem.precision == Precision::Half },
            strides,
            axes_in_input_order: if is_input { self.axes.len() } else { 0 },
        }
    }

    /// A packed middle array, and the points that it holds for each transform.
    pub fn work(&self) -> (Place, usize) {
        let (mut strides, mut points) = (vec![2], 1);
        for (index, axis) in self.axes.iter().enumerate() {
            let is_bins = index == 0 && self.fold.is_some() && !self.keeps_all_bins();
            points *= if is_bins { axis.len / 2 + 1 } else { axis.len };
            strides.push(2 * points);
        }
        let port = Port { buffer: Buffer::Work, imaginary: Imaginary::After(1), half: false };
        // An inverse fold needs its row in input order, so the last pass reverses those digits.
        let axes_in_input_order = usize::from(self.problem.transform == Transform::RealInverse);
        (Place { port, strides, axes_in_input_order }, points)
    }

    pub fn action(&self, stage: Stage) -> Action {
        let (digits, fold) = match stage {
            Stage::Fold(fold) => return Action::Fold(fold),
            Stage::Copy => (&[1][..], None),
            Stage::Digit { axis, digit, fold } => (&self.digits[axis][digit..], fold),
        };
        Action::Transform {
            fold,
            twiddle_order: (digits.len() > 1).then(|| digits.iter().product()),
        }
    }

    /// The loop along a line of `stage`, and those across its lines.
    pub fn loops(
        &self,
        stage: Stage,
        from: &Place,
        to: &Place,
        extent: Extent,
    ) -> (Loop, Vec<Loop>) {
        let plain = |index: usize, len| Loop {
            len,
            step: Cursor { from: from.strides[index], to: to.strides[index], turn: 0 },
        };
        let (mut along, mut across) = (Loop::ONCE, vec![plain(self.axes.len(), extent.batch)]);
        for (index, digits) in self.digits.iter().enumerate() {
            let is_row = index == 0 && self.fold.is_some();
            let digit_loops = || {
                (0..digits.len()).map(|digit| Loop {
                    len: digits[digit],
                    step: Cursor {
                        from: from.digit_stride(index, digits, digit),
                        to: to.digit_stride(index, digits, digit),
                        turn: 0,
                    },
                })
            };
            match stage {
                Stage::Digit { axis, digit, .. } if axis == index => {
                    let mut loops: Vec<_> = digit_loops().collect();
                    for later in digit + 1..digits.len() {
                        loops[later].step.turn = digits[later + 1..].iter().product();
                    }
                    along = loops.remove(digit);
                    across.extend(loops);
                }
                Stage::Fold(_) if is_row => along = plain(0, digits.iter().product()),
                _ if is_row => across.push(plain(0, self.axes[0].len / 2 + 1)),
                _ if index == 2 && extent.planes.is_some() => {
                    across.extend(extent.planes.map(|planes| plain(2, planes)))
                }
                _ => across.extend(digit_loops()),
            }
        }
        (along, across)
    }
}

impl Place {
    fn digit_stride(&self, axis: usize, digits: &[usize], digit: usize) -> usize {
        let less_significant =
            if axis < self.axes_in_input_order { &digits[digit + 1..] } else { &digits[..digit] };
        self.strides[axis] * less_significant.iter().product::<usize>()
    }
}
