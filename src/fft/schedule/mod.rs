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
    /// How many leading axes share a pass. Only the last of several may have more than one digit,
    /// and then just one of those is in that pass.
    pub together: usize,
    /// Whether the two passes next to that one are one pass as well.
    pub joins_rest: bool,
    /// Gives the fold of a row that has several digits a pass of its own. Otherwise it joins that
    /// of a digit, which must then hold each line together with its mirror image.
    pub folds_apart: bool,
    /// Has a real inverse transform its rows before the second axis, each together with its mirror
    /// image along that axis. The columns are then pairs of reals in the output, and not bins, whose
    /// rows of n/2 + 1 start anywhere in a cache line. A row must be one digit, alone in its pass.
    pub folds_planes: bool,
    pub nesting: Nesting,
}

impl Choices {
    pub fn may_fold_planes(problem: &Problem, axes: &Axes) -> bool {
        let has_planes = axes.fold == Some(Fold::PreProcess) && axes.len() > 1;
        has_planes && !problem.in_place && output_holds_intermediates(problem)
    }
}

/// A narrow array would round them. The memory behind a callback is not ours, and may hold anything.
fn output_holds_intermediates(problem: &Problem) -> bool {
    !problem.precision.is_narrow() && problem.callbacks[End::To as usize].is_none()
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
    /// Whether it comes after the fold of a plane.
    is_on_pairs: bool,
}

impl Schedule {
    pub fn new(problem: &Problem, axes: &Axes, choices: &Choices) -> Self {
        let Problem { in_place, transform, .. } = *problem;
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
            || (in_place && problem.has_callbacks())
            || !output_holds_intermediates(problem)
            || choices.nesting == Nesting::Transposed;

        let [input, output] = [End::From, End::To].map(|side| Array::of_side(problem, axes, side));
        let intermediate = match (needs_work && visits.len() > 1, to_real) {
            (true, _) => Array::in_work(problem, axes, &lens, choices.nesting),
            (false, true) => input.clone(),
            (false, false) => output.clone(),
        };
        let before = |index: usize| match visits.get(index) {
            _ if index == 0 => &input,
            Some(visit) if !visit.is_on_pairs => &intermediate,
            _ => &output,
        };
        let pass =
            |(index, visit)| Pass::new(visit, [before(index), before(index + 1)], axes, choices);
        let passes = visits.iter().enumerate().map(pass).collect();
        Self { passes, input, output, intermediate, points: lens.iter().product(), reads_all_first }
    }

    pub fn uses_work(&self) -> bool {
        self.passes.iter().any(|pass| pass.operands[1].buffer == Buffer::Work)
    }
}

/// A real row comes first in a forward transform and last in an inverse, so the other axes see bins.
/// Only the columns of a folded plane come after it.
fn visits(axes: &Axes, choices: &Choices) -> Vec<Visit> {
    let Choices { ref digits, together, joins_rest, folds_apart, folds_planes, .. } = *choices;
    let is_inverse = axes.fold.is_some_and(Fold::is_inverse);
    // From the row outwards, which is backwards for an inverse.
    let of_axis = |axis: usize| {
        let count = digits[axis].len();
        (0..count).map(move |nth| {
            let digit = if is_inverse && axis > 0 { count - 1 - nth } else { nth };
            Visit {
                digits: vec![(axis, digit)],
                fold: None,
                is_on_pairs: folds_planes && axis == 1,
            }
        })
    };
    let mut leading: Vec<Visit> = of_axis(0).collect();
    let mut others: Vec<Visit> = (1..digits.len()).flat_map(of_axis).collect();
    leading[0].digits.extend(others.drain(..together - 1).flat_map(|visit| visit.digits));
    if joins_rest {
        let second = others.remove(1);
        others[0].digits.extend(second.digits);
    }

    if let Some(fold) = axes.fold {
        let apart = Visit { fold: Some(fold), ..Visit::default() };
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
    }
    if !is_inverse {
        return leading.into_iter().chain(others).collect();
    }
    let (after, before): (Vec<_>, Vec<_>) = others.into_iter().rev().partition(|it| it.is_on_pairs);
    before.into_iter().chain(leading).chain(after).collect()
}
