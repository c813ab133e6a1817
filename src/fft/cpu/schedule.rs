//! Which passes solve a problem, and where the data rests between them.
//!
//! The first pass reads the input and the last writes the output. The others work in place in a
//! middle array, which is the caller's own where that is safe, and work memory otherwise.
//!
//! A long axis is split into digits, a pass each (Cooley and Tukey). The first digit is the most
//! significant one of an input index and the least significant one of an output index. Reversing
//! them takes no pass of its own: one of the passes just reads and writes with different strides.

use std::iter::once;

use super::lengths::{Recipe, digits};
use super::pass::{Action, Buffer, Cursor, Fold, Imaginary, Loop, Pass, Port, merged};
use super::tuning::Tuning;
use crate::fft::problem::{Axis, Format, Precision, Problem, Transform};

#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub rounds: Vec<Round>,
    /// The size of the middle array if it is in work memory, or else 0.
    pub work_points: usize,
}

/// Passes over `batch` transforms, run `repeats` times to move through the whole batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub passes: Vec<Pass>,
    pub batch: usize,
    pub repeats: usize,
}

#[derive(Clone, Copy)]
enum Stage {
    Digit { axis: usize, digit: usize, fold: Option<Fold> },
    Fold(Fold),
    Copy,
}

/// An array, with its strides in reals: one for each axis and then the batch's.
struct Place {
    port: Port,
    strides: Vec<usize>,
    /// How many axes, from the first, have their digits in input order.
    axes_in_input_order: usize,
}

struct Scheduler<'a> {
    problem: &'a Problem,
    tuning: &'a Tuning,
    /// A real transform's row stays first. Other axes of length 1 are gone.
    axes: Vec<Axis>,
    /// Of each axis's complex transform, which for a real row of even length is half as long.
    digits: Vec<Vec<usize>>,
    fold: Option<Fold>,
}

impl Schedule {
    pub fn new(problem: &Problem, tuning: &Tuning) -> Self {
        Scheduler::new(problem, tuning).schedule()
    }
}

impl<'a> Scheduler<'a> {
    fn new(problem: &'a Problem, tuning: &'a Tuning) -> Self {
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
            digits(if index == 0 && paired { axis.len / 2 } else { axis.len }, tuning)
        };
        Self { problem, tuning, digits: axes.iter().enumerate().map(split).collect(), axes, fold }
    }

    fn schedule(&self) -> Schedule {
        let Problem { in_place, precision, transform, batch, .. } = *self.problem;
        let to_real = transform == Transform::RealInverse;
        let mut stages = self.stages();

        let tangled = in_place && !self.problem.lines_coincide();
        let reorders = in_place && self.digits.iter().any(|digits| digits.len() > 1);
        // A half output would round the intermediates, and a real one has no room for them.
        let unfit = precision == Precision::Half || (to_real && !in_place) || self.keeps_all_bins();
        let needs_work = tangled || reorders || (stages.len() > 1 && unfit);
        while stages.len() < 1 + usize::from(needs_work) {
            stages.insert(if to_real { 0 } else { stages.len() }, Stage::Copy);
        }

        let (work, points_each) = self.work();
        let middle = match (needs_work, to_real) {
            (true, _) => work,
            (false, true) => self.side(Buffer::Input),
            (false, false) => self.side(Buffer::Output),
        };
        let per_round = if needs_work && !tangled {
            (self.tuning.round_points / points_each).clamp(1, batch.len)
        } else {
            batch.len
        };
        let rounds = [(per_round, batch.len / per_round), (batch.len % per_round, 1)]
            .into_iter()
            .filter(|&(batch, _)| batch > 0)
            .map(|(batch, repeats)| Round {
                passes: self.passes(&stages, &middle, batch),
                batch,
                repeats,
            })
            .collect();
        Schedule { rounds, work_points: if needs_work { per_round * points_each } else { 0 } }
    }

    /// A real row of odd length that is split has its whole spectrum in the middle array.
    fn keeps_all_bins(&self) -> bool {
        matches!(self.fold, Some(Fold::Truncate | Fold::Mirror)) && self.digits[0].len() > 1
    }

    fn stages(&self) -> Vec<Stage> {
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
        let others: Vec<_> = (1..self.axes.len()).flat_map(whole).collect();
        if self.problem.transform.is_inverse() { [others, row] } else { [row, others] }.concat()
    }

    fn side(&self, buffer: Buffer) -> Place {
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
    fn work(&self) -> (Place, usize) {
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

    fn passes(&self, stages: &[Stage], middle: &Place, batch: usize) -> Vec<Pass> {
        let (input, output) = (self.side(Buffer::Input), self.side(Buffer::Output));
        let pass = |(index, &stage): (usize, &Stage)| {
            let from = if index == 0 { &input } else { middle };
            let (to, scale) = if index + 1 == stages.len() {
                (&output, self.problem.scale)
            } else {
                (middle, 1.0)
            };
            let (along, across) = self.loops(stage, from, to, batch);
            let action = self.action(stage);
            Pass { action, from: from.port, to: to.port, along, across: merged(across), scale }
        };
        stages.iter().enumerate().map(pass).collect()
    }

    fn action(&self, stage: Stage) -> Action {
        let (digits, fold) = match stage {
            Stage::Fold(fold) => return Action::Fold(fold),
            Stage::Copy => (&[1][..], None),
            Stage::Digit { axis, digit, fold } => (&self.digits[axis][digit..], fold),
        };
        let twiddle_order = (digits.len() > 1).then(|| digits.iter().product());
        Action::Transform { recipe: Recipe::new(digits[0], self.tuning), fold, twiddle_order }
    }

    /// The loop along a line of `stage`, and those across its lines.
    fn loops(&self, stage: Stage, from: &Place, to: &Place, batch: usize) -> (Loop, Vec<Loop>) {
        let plain = |index: usize, len| Loop {
            len,
            step: Cursor { from: from.strides[index], to: to.strides[index], turn: 0 },
        };
        let (mut along, mut across) = (Loop::ONCE, vec![plain(self.axes.len(), batch)]);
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
