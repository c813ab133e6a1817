//! Turns a problem into sweeps, given how each axis is cut into digits.
//!
//! An axis of N1·N2·N3 points is an array of three digits. A sweep transforms one digit where it
//! stands and turns the result by twiddles. The digit that is slowest in time ends up fastest in
//! frequency, so exactly one sweep must reverse the digits, and it does so for all axes at once.
//! Every other sweep can run in place, which is why one intermediate buffer always suffices.

use super::digits::{Order, dense_strides};
use super::factors::is_smooth;
use super::sweep::{
    Buffer, Edge, Element, Extent, Label, Leg, Loop, Pointwise, Port, Route, Sweep,
};
use super::{bluestein, rader};
use crate::fft::problem::{Axis, Format, Precision, Problem, Transform};

/// How one axis is transformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    /// A sweep for each digit, slowest in time first.
    Digits(Vec<usize>),
    /// Bluestein's convolution, over a padded length with these digits.
    Convolved(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// One for each of `ordered_axes`.
    pub cuts: Vec<Cut>,
    /// How many leading axes, each of one digit, share a sweep.
    pub together: usize,
    /// Keeps the intermediate data in work memory with its last axis fastest. Rows of bins have an
    /// odd length, so that sweeps across them would otherwise write parts of sectors.
    pub transposed: bool,
    /// Whether prime digits take Rader's convolution where they can, rather than Bluestein's.
    pub rader: bool,
    /// Digits with a larger prime factor are convolved.
    pub max_prime: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub sweeps: Vec<Sweep>,
    /// The sizes of `Buffer::Work` and `Buffer::Padded`, in reals.
    pub work_reals: usize,
    pub padded_reals: usize,
}

/// The axes that need work, fastest first; the halved axis of a real transform always leads.
pub fn ordered_axes(problem: &Problem) -> Vec<Axis> {
    let fixed = usize::from(problem.transform.is_real());
    let mut axes = problem.axes.clone();
    axes[fixed..].sort_by_key(|axis| (axis.len == 1, spectrum_stride(problem, axis)));
    let longer_than_one = axes[fixed..].iter().filter(|axis| axis.len > 1).count();
    axes.truncate((fixed + longer_than_one).max(1));
    axes
}

/// How many complex points are transformed along `ordered_axes()[index]`.
pub fn complex_len(problem: &Problem, index: usize, axis: &Axis) -> usize {
    let paired = index == 0 && problem.transform.is_real() && axis.len.is_multiple_of(2);
    if paired { axis.len / 2 } else { axis.len }
}

/// The stride on the side whose layout the intermediate data follows.
fn spectrum_stride(problem: &Problem, axis: &Axis) -> usize {
    if problem.transform == Transform::RealInverse { axis.input_stride } else { axis.output_stride }
}

pub fn schedule(problem: &Problem, recipe: &Recipe) -> Schedule {
    let scheduler = Scheduler::new(problem, recipe);
    let mut visits = scheduler.visits();
    if visits.len() == 1 && problem.in_place && !problem.lines_coincide() {
        // Nothing may be written until all is read, so a sweep that only copies the spectrum is added.
        visits.insert(usize::from(!scheduler.backwards()), Vec::new());
    }
    let (input, output) =
        (scheduler.caller_view(Buffer::Input), scheduler.caller_view(Buffer::Output));
    let (between, work_reals) = match visits.len() {
        1 => (output.clone(), 0),
        _ => scheduler.intermediate(&input, &output),
    };

    let mut schedule = Schedule { sweeps: Vec::new(), work_reals, padded_reals: 0 };
    for (index, digits) in visits.iter().enumerate() {
        let last = index + 1 == visits.len();
        let views =
            [if index == 0 { &input } else { &between }, if last { &output } else { &between }];
        let sweep =
            Sweep { scaled: last && problem.scale != 1.0, ..scheduler.sweep(digits, views) };
        match digits.first().map(|&(axis, _)| &recipe.cuts[axis]) {
            Some(Cut::Convolved(padded)) if sweep.legs[0].len > 1 => {
                let (sweeps, reals) = bluestein::across_sweeps(&sweep, padded);
                schedule.sweeps.extend(sweeps);
                schedule.padded_reals = schedule.padded_reals.max(reals);
            }
            _ => schedule.sweeps.push(with_rough_legs_convolved(sweep, recipe)),
        }
    }
    schedule
}

fn with_rough_legs_convolved(mut sweep: Sweep, recipe: &Recipe) -> Sweep {
    let Recipe { rader, max_prime, .. } = *recipe;
    for leg in sweep.legs.iter_mut().filter(|leg| !is_smooth(leg.len, max_prime)) {
        *leg = match rader && rader::suits(leg.len, max_prime) {
            true => rader::within_tile(leg),
            false => bluestein::within_tile(leg),
        };
    }
    sweep.with_sorted_loops()
}

/// A buffer seen as an array, with a stride for each axis and then the batch.
#[derive(Clone)]
struct View {
    port: Port,
    strides: Vec<usize>,
    order: Order,
}

/// An axis and one of its digits.
type Digit = (usize, usize);

struct Scheduler<'a> {
    problem: &'a Problem,
    /// The ordered axes, then the batch.
    axes: Vec<Axis>,
    digits: Vec<Vec<usize>>,
    together: usize,
    transposed: bool,
}

impl<'a> Scheduler<'a> {
    fn new(problem: &'a Problem, recipe: &Recipe) -> Self {
        let mut axes = ordered_axes(problem);
        let digits_of = |(index, (axis, cut)): (usize, (&Axis, &Cut))| {
            let len = complex_len(problem, index, axis);
            // A convolution has no mirrored lines, so a digit of 1 does the Hermitian work for it.
            match (cut, problem.transform, index) {
                (Cut::Digits(digits), ..) => digits.clone(),
                (_, Transform::RealForward, 0) if len < axis.len => vec![len, 1],
                (_, Transform::RealInverse, 0) => vec![1, len],
                _ => vec![len],
            }
        };
        let digits = axes.iter().zip(&recipe.cuts).enumerate().map(digits_of).collect();
        axes.push(problem.batch);
        Self { problem, axes, digits, together: recipe.together, transposed: recipe.transposed }
    }

    fn backwards(&self) -> bool {
        self.problem.transform == Transform::RealInverse
    }

    fn is_halved(&self, axis: usize) -> bool {
        axis == 0 && self.problem.transform.is_real()
    }

    fn bins(&self) -> usize {
        self.axes[0].len / 2 + 1
    }

    /// The digits that each sweep transforms.
    fn visits(&self) -> Vec<Vec<Digit>> {
        let visits_of = |axis: usize| match axis {
            0 if self.together > 1 => vec![(0..self.together).map(|axis| (axis, 0)).collect()],
            _ if axis > 0 && axis < self.together => Vec::new(),
            _ => (0..self.digits[axis].len()).map(|digit| vec![(axis, digit)]).collect(),
        };
        let mut axes: Vec<usize> = (0..self.digits.len()).collect();
        if self.backwards() {
            axes.reverse();
        }
        axes.into_iter().flat_map(visits_of).collect()
    }

    fn caller_view(&self, buffer: Buffer) -> View {
        let (side, order, stride): (_, _, fn(&Axis) -> usize) = match buffer {
            Buffer::Input => (self.problem.input, Order::Time, |axis| axis.input_stride),
            _ => (self.problem.output, Order::Frequency, |axis| axis.output_stride),
        };
        // The stride of a lone element is never used, and may be anything.
        let in_reals = |axis: &Axis| {
            if axis.len == 1 { 0 } else { stride(axis) * side.format.reals_per_step() }
        };
        let mut strides: Vec<usize> = self.axes.iter().map(in_reals).collect();
        let element = match side.format {
            Format::Interleaved => Element::Interleaved,
            Format::Planar => Element::Planar,
            Format::Real if self.axes[0].len % 2 == 1 => Element::Real,
            Format::Real => {
                strides[0] *= 2;
                Element::RealPair { gap: strides[0] / 2 }
            }
        };
        View { port: Port { buffer, precision: self.problem.precision, element }, strides, order }
    }

    /// Where the data rests between sweeps, and how many reals of work memory that takes.
    fn intermediate(&self, input: &View, output: &View) -> (View, usize) {
        let problem = self.problem;
        let reverses_digits = self.digits.iter().any(|digits| digits.len() > 1);
        let stays_put = problem.in_place && problem.lines_coincide() && !reverses_digits;
        // Between its own digits an odd real axis has its whole spectrum, not half.
        let unfolded = self.is_halved(0) && self.axes[0].len % 2 == 1 && self.digits[0].len() > 1;
        if problem.precision != Precision::Half && !unfolded && !self.transposed {
            match (self.backwards(), stays_put) {
                (true, true) => return (input.clone(), 0),
                (false, _) if stays_put || !problem.in_place => return (output.clone(), 0),
                _ => {}
            }
        }
        let mut lens: Vec<usize> = self.axes.iter().map(|axis| axis.len).collect();
        if self.is_halved(0) && !unfolded {
            lens[0] = self.bins();
        }
        let mut keys: Vec<usize> =
            self.axes.iter().map(|axis| spectrum_stride(problem, axis)).collect();
        if self.transposed {
            keys[self.digits.len() - 1] = 0;
        }
        let precision = problem.precision.computed_in();
        let view = View {
            port: Port { buffer: Buffer::Work, precision, element: Element::Interleaved },
            strides: dense_strides(&lens, &keys),
            order: if self.backwards() { Order::Time } else { Order::Frequency },
        };
        (view, 2 * lens.iter().product::<usize>())
    }

    fn strides(&self, (axis, digit): Digit, views: [&View; 2]) -> [usize; 2] {
        views.map(|view| view.strides[axis] * view.order.weight(&self.digits[axis], digit))
    }

    fn sweep(&self, transformed: &[Digit], views: [&View; 2]) -> Sweep {
        let batch = self.digits.len();
        let mut loops = vec![Loop {
            label: Label::Batch,
            len: self.axes[batch].len,
            strides: views.map(|view| view.strides[batch]),
            position: 0,
        }];
        for (axis, digits) in self.digits.iter().enumerate() {
            let current =
                transformed.iter().find(|visited| visited.0 == axis).map(|visited| visited.1);
            if current.is_none() && self.is_halved(axis) {
                let strides = views.map(|view| view.strides[axis]);
                loops.push(Loop { label: Label::Bins, len: self.bins(), strides, position: 0 });
                continue;
            }
            loops.extend((0..digits.len()).filter(|&digit| Some(digit) != current).map(|digit| {
                Loop {
                    label: Label::Digit { axis, digit },
                    len: digits[digit],
                    strides: self.strides((axis, digit), views),
                    // The last sweep of an axis asks where its results go; the others, what is left.
                    position: match current {
                        Some(last) if last + 1 == digits.len() => {
                            Order::Frequency.weight(digits, digit)
                        }
                        Some(current) if digit > current => Order::Time.weight(digits, digit),
                        _ => 0,
                    },
                }
            }));
        }
        let mut legs: Vec<Leg> = transformed.iter().map(|&digit| self.leg(digit, views)).collect();
        if legs.is_empty() {
            legs.push(Leg::plain(1, [0; 2]));
        }
        Sweep {
            ports: views.map(|view| view.port),
            routes: [Route::Memory; 2],
            legs,
            backwards: self.backwards(),
            loops,
            scaled: false,
        }
    }

    fn leg(&self, (axis, digit): Digit, views: [&View; 2]) -> Leg {
        let digits = &self.digits[axis];
        let (len, whole) = (digits[digit], digits.iter().product::<usize>());
        let left: usize = digits[digit..].iter().product();
        let swap = self.problem.transform.is_inverse().then_some(Pointwise::Swap);
        let turn = (len > 1 && left > len).then_some(Pointwise::Turn { order: left });

        let extent = Extent { placed: true, weight: whole / len, count: whole };
        let even = self.axes[0].len.is_multiple_of(2);
        let mut edges = [Edge::Whole; 2];
        if self.is_halved(axis) && self.backwards() && digit == 0 {
            edges[0] = if even { Edge::Tangled(extent) } else { Edge::Folded(extent) };
        } else if self.is_halved(axis) && !self.backwards() && digit + 1 == digits.len() {
            let half = Extent { count: self.bins(), ..extent };
            edges[1] = if even { Edge::Tangled(extent) } else { Edge::Clipped(half) };
        }
        Leg {
            edges,
            before: swap.iter().cloned().collect(),
            after: turn.into_iter().chain(swap).collect(),
            ..Leg::plain(len, self.strides((axis, digit), views))
        }
    }
}
