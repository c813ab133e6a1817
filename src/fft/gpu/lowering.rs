//! Lowers the schedule to what a GPU does in each pass: operations on single points, the forms in
//! which lines are stored, and convolutions for lengths that have no butterflies.

use super::factors::is_smooth;
use super::pass::{Dft, Extent, GpuPass, Location, Pointwise, Storage};
use super::{bluestein, rader};
use crate::fft::problem::{Precision, Problem};
use crate::fft::schedule::{Axes, Choices, Digit, Fold, Nesting, Pass, Schedule};

/// How one axis is transformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    /// A pass for each digit, slowest in time first.
    Digits(Vec<usize>),
    /// Bluestein's convolution, over a padded length with these digits.
    Convolved(Vec<usize>),
}

/// Where the passes across real rows find them. Rows of bins have an odd length, so that such a pass
/// would write parts of sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    AsSpectrum,
    /// In work memory, with the last axis fastest.
    Transposed,
    /// As pairs of reals, for the second axis: see `Choices::folds_planes`.
    Paired,
}

/// One of the ways to solve a problem that the planner compares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// One for each of the `Axes`.
    pub cuts: Vec<Cut>,
    /// As in `Choices`.
    pub together: usize,
    pub joins_rest: bool,
    pub columns: Columns,
    /// Whether prime digits take Rader's convolution where they can, rather than Bluestein's.
    pub rader: bool,
    /// Digits with a larger prime factor are convolved.
    pub max_prime: usize,
}

/// Also returns the sizes of `Buffer::Work` and `Buffer::Padded`, in reals.
pub fn lower(problem: &Problem, axes: &Axes, strategy: &Strategy) -> (Vec<GpuPass>, [usize; 2]) {
    let schedule = Schedule::new(problem, axes, &strategy.choices(axes));
    let work_reals = usize::from(schedule.uses_work()) * 2 * schedule.points * axes.batch.len;
    let (mut lowered, mut padded_reals) = (Vec::new(), 0);
    for (index, scheduled) in schedule.passes.iter().enumerate() {
        let mut dfts: Vec<Dft> =
            scheduled.digits.iter().map(|digit| dft(problem, axes, scheduled, digit)).collect();
        dfts.extend(dfts.is_empty().then(|| Dft::plain(1, [0; 2])));
        let pass = GpuPass {
            operands: scheduled.operands,
            locations: [Location::Global; 2],
            dfts,
            backwards: axes.fold.is_some_and(Fold::is_inverse),
            loops: scheduled.loops.clone(),
            scaling: scaling(problem).filter(|_| index + 1 == schedule.passes.len()),
            in_place: problem.in_place,
        };
        match scheduled.digits.first().map(|digit| &strategy.cuts[digit.axis]) {
            Some(Cut::Convolved(padded)) if pass.dfts[0].len > 1 => {
                let (passes, reals) = bluestein::across_passes(&pass, padded);
                lowered.extend(passes);
                padded_reals = padded_reals.max(reals);
            }
            _ => lowered.push(with_rough_dfts_convolved(pass, strategy)),
        }
    }
    (lowered, [work_reals, padded_reals])
}

impl Strategy {
    fn choices(&self, axes: &Axes) -> Choices {
        let digits_of = |(axis, cut): (usize, &Cut)| {
            let len = axes.complex_len(axis);
            // A convolution has no mirrored lines, so a digit of 1 carries the fold for it.
            match (cut, axis, axes.fold) {
                (Cut::Digits(digits), ..) => digits.clone(),
                (_, 0, Some(Fold::PostProcess)) => vec![len, 1],
                (_, 0, Some(Fold::PreProcess | Fold::Mirror)) => vec![1, len],
                _ => vec![len],
            }
        };
        Choices {
            digits: self.cuts.iter().enumerate().map(digits_of).collect(),
            together: self.together,
            joins_rest: self.joins_rest,
            folds_apart: false,
            folds_planes: self.columns == Columns::Paired,
            nesting: match self.columns {
                Columns::Transposed => Nesting::Transposed,
                Columns::AsSpectrum | Columns::Paired => Nesting::AsSpectrum,
            },
        }
    }
}

/// A factor that single precision cannot hold may still give results that it can.
fn scaling(&Problem { scale, precision, .. }: &Problem) -> Option<Precision> {
    let fits_single = scale == 0.0 || (scale as f32).is_normal();
    (scale != 1.0).then_some(if fits_single { precision.computed_in() } else { Precision::Double })
}

fn dft(problem: &Problem, axes: &Axes, pass: &Pass, digit: &Digit) -> Dft {
    let whole = axes.complex_len(digit.axis);
    let extent = Extent { placed: digit.len < whole, weight: whole / digit.len, count: whole };
    let storage = match pass.fold.filter(|_| digit.axis == 0) {
        None => [Storage::Whole; 2],
        Some(Fold::PreProcess) => [Storage::EvenReal(extent), Storage::Whole],
        Some(Fold::Mirror) => [Storage::OddReal(extent), Storage::Whole],
        Some(Fold::PostProcess) => [Storage::Whole, Storage::EvenReal(extent)],
        Some(Fold::Truncate) => {
            [Storage::Whole, Storage::Clipped(Extent { count: axes.bins(), ..extent })]
        }
    };
    let swap = problem.transform.is_inverse().then_some(Pointwise::Swap);
    let twiddle = digit.twiddle_order.map(|order| Pointwise::OuterTwiddle { order });
    Dft {
        storage,
        before: swap.into_iter().collect(),
        after: twiddle.into_iter().chain(swap).collect(),
        ..Dft::plain(digit.len, digit.strides)
    }
}

fn with_rough_dfts_convolved(mut pass: GpuPass, strategy: &Strategy) -> GpuPass {
    let Strategy { rader, max_prime, .. } = *strategy;
    for dft in pass.dfts.iter_mut().filter(|dft| !is_smooth(dft.len, max_prime)) {
        *dft = match rader && rader::suits(dft.len, max_prime) {
            true => rader::within_tile(dft),
            false => bluestein::within_tile(dft),
        };
    }
    pass.with_sorted_loops()
}
