//! The passes that solve a problem of any rank, as plain data that suits every device.
//!
//! An axis of N1·N2·N3 points is an array of three digits (Cooley and Tukey). A pass transforms one
//! digit where it stands and multiplies the result by twiddles. The first pass reads the input, the
//! last writes the output, and the others work in place in one intermediate array.
//!
//! The digit that is slowest in time ends up fastest in frequency. That takes no pass of its own:
//! the first or the last just reads and writes with different strides.
//!
//! A device says which digits fit it, in `Choices`, and lowers the schedule to its own program.

mod arrays;
mod axes;
mod digits;
mod pass;

pub use arrays::{Array, Buffer, Form, Nesting, Operand, Route, dense_strides};
pub use axes::{Axes, Fold};
pub use digits::Order;
pub use pass::{Digit, End, Label, Loop, Pass};

use super::problem::{Problem, Transform};

/// What depends on the device.
#[derive(Clone, Debug)]
pub struct Choices {
    /// For each axis, factors of its `Axes::complex_len`, slowest in time first.
    pub digits: Vec<Vec<usize>>,
    /// How many leading axes, each of one digit, share a pass.
    pub together: usize,
    /// Gives the fold of a row that has several digits a pass of its own. Otherwise it joins that
    /// of a digit, which must then hold each line together with its mirror image.
    pub folds_apart: bool,
    pub nesting: Nesting,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub passes: Vec<Pass>,
    pub input: Array,
    pub output: Array,
    /// Where the data rests between passes: one of those two where that is safe, else work memory.
    pub intermediate: Array,
    /// How many points one transform has there.
    pub points: usize,
    /// In place, some line is written over another's input, so all must be read before any is.
    pub reads_all_first: bool,
}

/// What a pass does, before it is known on which arrays. With neither part, it copies.
#[derive(Default)]
struct Visit {
    /// Each is an axis and one of its digits.
    digits: Vec<(usize, usize)>,
    fold: Option<Fold>,
}

impl Schedule {
    pub fn new(problem: &Problem, axes: &Axes, choices: &Choices) -> Self {
        let Problem { in_place, precision, transform, .. } = *problem;
        let to_real = transform == Transform::RealInverse;
        let mut visits = visits(axes, choices);
        let reads_all_first = in_place && !problem.lines_coincide();
        if reads_all_first && visits.len() == 1 {
            // The copy is of the bins, since work memory holds complex numbers.
            visits.insert(usize::from(!to_real), Visit::default());
        }

        // Between its own digits a real row of odd length has its whole spectrum, not half.
        let has_all_bins =
            axes.fold.is_some_and(|fold| !fold.is_paired()) && choices.digits[0].len() > 1;
        let mut lens: Vec<usize> = axes.iter().map(|axis| axis.len).collect();
        if axes.fold.is_some() && !has_all_bins {
            lens[0] = axes.bins();
        }
        let reverses_digits = choices.digits.iter().any(|digits| digits.len() > 1);
        let needs_work = reads_all_first
            || has_all_bins
            || (in_place && reverses_digits)
            // A real output has no room for the bins, and the input is not ours to change.
            || (to_real && !in_place)
            // The memory behind a callback is not ours, and may hold anything.
            || problem.callbacks[End::To as usize].is_some()
            || (in_place && problem.has_callbacks())
            // A narrow array would round the intermediates.
            || precision.is_narrow()
            || choices.nesting == Nesting::Transposed;

        let [input, output] = [End::From, End::To].map(|side| Array::of_side(problem, axes, side));
        let intermediate = match (needs_work && visits.len() > 1, to_real) {
            (true, _) => Array::in_work(problem, axes, &lens, choices.nesting),
            (false, true) => input.clone(),
            (false, false) => output.clone(),
        };
        let pass = |(index, visit): (usize, &Visit)| {
            let from = if index == 0 { &input } else { &intermediate };
            let to = if index + 1 == visits.len() { &output } else { &intermediate };
            Pass::new(visit, [from, to], axes, &choices.digits)
        };
        let passes = visits.iter().enumerate().map(pass).collect();
        Self { passes, input, output, intermediate, points: lens.iter().product(), reads_all_first }
    }

    pub fn uses_work(&self) -> bool {
        self.intermediate.operand.buffer == Buffer::Work
    }
}

/// A real row comes first in a forward transform and last in an inverse: the other axes see bins.
fn visits(axes: &Axes, choices: &Choices) -> Vec<Visit> {
    let Choices { ref digits, together, folds_apart, .. } = *choices;
    let of_axis = |axis: usize| {
        (0..digits[axis].len()).map(move |digit| Visit { digits: vec![(axis, digit)], fold: None })
    };
    let mut leading: Vec<Visit> = of_axis(0).collect();
    leading[0].digits.extend((1..together).map(|axis| (axis, 0)));
    let others = together..digits.len();
    let Some(fold) = axes.fold else {
        return leading.into_iter().chain(others.flat_map(of_axis)).collect();
    };

    let apart = Visit { digits: Vec::new(), fold: Some(fold) };
    match (fold, folds_apart && leading.len() > 1) {
        (Fold::PreProcess | Fold::Mirror, false) => leading[0].fold = Some(fold),
        (Fold::PreProcess | Fold::Mirror, true) => leading.insert(0, apart),
        (Fold::PostProcess | Fold::Truncate, false) => {
            leading[digits[0].len() - 1].fold = Some(fold)
        }
        (Fold::PostProcess, true) => leading.push(apart),
        // Any pass over the bins leaves the redundant ones behind.
        (Fold::Truncate, true) => leading.extend(others.is_empty().then(Visit::default)),
    }
    match fold.is_inverse() {
        true => others.rev().flat_map(of_axis).chain(leading).collect(),
        false => leading.into_iter().chain(others.flat_map(of_axis)).collect(),
    }
}
