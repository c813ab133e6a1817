//! Searches the ways to cut each axis for the cheapest plan.

use std::iter::once;

use itertools::Itertools;

use super::cluster::cluster_capacity;
use super::factors::{
    convolution_len, digit_lists, is_smooth, lopsided_digit_lists, max_prime_radix, tile_len,
};
use super::fusion::Fuser;
use super::lowering::{Columns, Cut, Strategy, lower};
use super::program::GpuProgram;
use super::rader;
use super::rates::Machine;
use super::table_key::MAX_DIGITS;
use super::tiling::capacity;
use super::traffic::CACHE_LINE_BYTES;
use crate::device::Limits;
use crate::error::{Error, Result};
use crate::fft::primes::{divisors, prime_factors};
use crate::fft::problem::Problem;
use crate::fft::schedule::{Axes, Choices, End, Fold};

/// How many ways to share an axis between two passes are tried: those with the most even tiles.
const SHARED_DIGITS: usize = 3;
/// A butterfly's arithmetic grows as the square of its prime, and beyond this a convolution may win.
const MAX_CHEAP_PRIME: usize = 29;
/// In place, sharing an axis takes work memory. A caller with so much data has none to spare.
const MAX_OPTIONAL_WORK_BYTES: usize = 1 << 30;

pub fn plan(problem: &Problem, limits: &Limits) -> Result<GpuProgram> {
    search(problem, &Machine::new(limits))
}

pub fn search(problem: &Problem, machine: &Machine) -> Result<GpuProgram> {
    let limits = &machine.limits;
    let max_prime = max_prime_radix(problem.precision, limits);
    let (axes, fuser) =
        (&Axes::new(problem, End::of_spectrum(problem)), Fuser::new(problem, machine));
    let mut planner = Planner {
        problem,
        axes,
        limits,
        max_prime,
        fuser,
        best: None,
        to_beat: f64::INFINITY,
        least_work_bytes: usize::MAX,
    };
    let lens: Vec<usize> = (0..axes.len()).map(|axis| axes.complex_len(axis)).collect();
    planner.try_convolutions(&lens);
    if planner.best.as_ref().is_some_and(has_dear_prime) {
        planner.max_prime = MAX_CHEAP_PRIME;
        planner.try_convolutions(&lens);
    }
    let mut best =
        planner.best.ok_or(Error::Unsupported("a transform of this size on this device"))?;
    if let [kernel] = &mut best.kernels[..]
        && let Some(shared) = planner.fuser.shared_by_batches(kernel)
    {
        *kernel = shared;
    }
    Ok(best.calling(problem))
}

fn has_dear_prime(program: &GpuProgram) -> bool {
    let mut dfts = program.tilings().flat_map(|tiling| &tiling.pass.dfts);
    dfts.any(|dft| !is_smooth(dft.butterfly_len(), MAX_CHEAP_PRIME))
}

struct Planner<'a> {
    problem: &'a Problem,
    axes: &'a Axes,
    limits: &'a Limits,
    max_prime: usize,
    fuser: Fuser<'a>,
    best: Option<GpuProgram>,
    /// Its cycles.
    to_beat: f64,
    /// Of all that have been the best.
    least_work_bytes: usize,
}

impl Planner<'_> {
    fn capacity(&self) -> usize {
        capacity(self.problem.precision, self.limits)
    }

    /// Bluestein's for every prime above `max_prime`, and then Rader's for those that it suits.
    fn try_convolutions(&mut self, lens: &[usize]) {
        self.try_layouts(lens, false);
        let mut primes = lens.iter().flat_map(|&len| prime_factors(len));
        if primes.any(|prime| rader::suits(prime, self.max_prime)) {
            self.try_layouts(lens, true);
        }
    }

    /// The ways to share the axes out among passes, and to lay out what rests between those.
    fn try_layouts(&mut self, lens: &[usize], rader: bool) {
        let (max_prime, columns) = (self.max_prime, Columns::AsSpectrum);
        let plain = Strategy {
            cuts: Vec::new(),
            together: 1,
            joins_rest: false,
            columns,
            rader,
            max_prime,
        };
        let most_together = self.most_together(lens);
        for together in (1..=most_together).rev() {
            self.try_cuts(lens, Strategy { together, ..plain.clone() });
        }
        for together in 2..=lens.len().min(most_together + 1) {
            self.try_shared_axis(lens, Strategy { together, ..plain.clone() });
        }
        // Smooth axes can be shared, which aligns the columns for less.
        let is_rough = !lens.iter().all(|&len| is_smooth(len, max_prime));
        if self.problem.transform.is_real() && lens.len() > 1 && is_rough {
            self.try_cuts(lens, Strategy { columns: Columns::Transposed, ..plain.clone() });
        }
        if Choices::may_fold_planes(self.problem, self.axes) && lens[0] <= self.capacity() {
            let cuts = vec![Cut::Digits(vec![lens[0]])];
            self.try_cuts(lens, Strategy { cuts, columns: Columns::Paired, ..plain });
        }
    }

    /// How many leading axes could share a tile.
    fn most_together(&self, lens: &[usize]) -> usize {
        let fits = |count: &usize| {
            let smooth = lens[..*count].iter().all(|&len| is_smooth(len, self.max_prime));
            smooth && lens[..*count].iter().product::<usize>() <= self.capacity()
        };
        (2..=lens.len()).take_while(fits).last().unwrap_or(1)
    }

    /// The cuts worth trying, from the boldest to one that is sure to fit.
    fn cuts(&self, len: usize, rader: bool) -> Vec<Cut> {
        let (precision, max_prime) = (self.problem.precision, self.max_prime);
        // With sixteen lines to a tile, one pass is as good as a copy in any direction.
        if len <= self.capacity() / 16 {
            return vec![Cut::Digits(vec![len])];
        }
        let fits = |digit: usize| match rader && rader::suits(digit, max_prime) {
            true => digit <= self.capacity(),
            false => tile_len(digit, max_prime) <= self.capacity(),
        };
        let lists = |len: usize, least: u32| {
            let by_count = (least..=MAX_DIGITS as u32).map(|count| digit_lists(len, count, &fits));
            by_count.filter(|lists| !lists.is_empty()).take(2).flatten().collect::<Vec<_>>()
        };
        let mut cuts = Vec::new();
        if prime_factors(len).into_iter().all(fits) {
            let mut digits = lists(len, 1);
            if len <= cluster_capacity(precision, self.limits) {
                // Where one digit is a single butterfly, the handover is its only exchange.
                let uneven = lopsided_digit_lists(len, &fits).filter(|list| !digits.contains(list));
                let place = usize::from(fits(len));
                digits.splice(place..place, uneven.collect::<Vec<_>>());
            }
            cuts.extend(digits.into_iter().map(Cut::Digits));
        }
        // That takes work memory, so only where butterflies cannot serve.
        if !is_smooth(len, max_prime_radix(precision, self.limits)) || cuts.is_empty() {
            // The last digit's pass runs along memory, and once where the others run twice.
            let mut padded = lists(convolution_len(len), 2);
            padded.retain(|digits| digits.last() == digits.iter().max());
            let fewest = padded.iter().take_while(|digits| digits.len() == padded[0].len()).count();
            cuts.extend(padded.into_iter().take(fewest + 1).map(Cut::Convolved));
        }
        cuts
    }

    /// Cuts the last of the axes that are together in two, so that one digit fills the tile of the
    /// others. What is left is shorter, and so has room for more columns or for another axis.
    fn try_shared_axis(&mut self, lens: &[usize], uncut: Strategy) {
        let (axis, capacity) = (uncut.together - 1, self.capacity());
        let (len, inner) = (lens[axis], lens[..axis].iter().product::<usize>());
        let smooth = |len: usize| is_smooth(len, uncut.max_prime);
        if !lens[..axis].iter().all(|&len| smooth(len)) || len * inner <= capacity / 16 {
            return;
        }
        let columns = CACHE_LINE_BYTES / (2 * self.problem.precision.computed_in().bytes());
        let next = lens.get(axis + 1).copied().filter(|&next| smooth(next) && smooth(len));
        for next in once(None).chain(next.map(Some)) {
            let tiles = |digit: usize| [digit * inner, len / digit * next.unwrap_or(1) * columns];
            let fits = |&digit: &usize| {
                let [first, second] = tiles(digit);
                digit > 1 && digit < len && smooth(digit) && first.max(second / 2) <= capacity
            };
            let digits = divisors(len).into_iter().filter(fits);
            for digit in
                digits.k_smallest_by_key(SHARED_DIGITS, |&digit| tiles(digit).into_iter().max())
            {
                let mut cut = vec![digit, len / digit];
                if self.axes.fold.is_some_and(Fold::is_inverse) {
                    cut.reverse();
                }
                let whole = |&len: &usize| Cut::Digits(vec![len]);
                let cuts = lens[..axis].iter().map(whole).chain([Cut::Digits(cut)]);
                let cuts = cuts.chain(next.iter().map(whole)).collect();
                self.try_cuts(lens, Strategy { cuts, joins_rest: next.is_some(), ..uncut.clone() });
            }
        }
    }

    /// Settles the axes that have no cut yet one at a time, since the cut of one hardly affects the
    /// cost of another.
    fn try_cuts(&mut self, lens: &[usize], uncut: Strategy) -> Option<()> {
        let together = uncut.together;
        let cuts_of = |(axis, &len): (usize, &usize)| match uncut.cuts.get(axis) {
            Some(settled) => vec![settled.clone()],
            None if together > 1 && axis < together => vec![Cut::Digits(vec![len])],
            None => self.cuts(len, uncut.rader),
        };
        let choices: Vec<Vec<Cut>> = lens.iter().enumerate().map(cuts_of).collect();
        let strategy_of = |pick: fn(&[Cut]) -> Option<&Cut>| {
            let cuts = choices.iter().map(|cuts| pick(cuts).cloned()).collect::<Option<_>>()?;
            Some(Strategy { cuts, ..uncut.clone() })
        };
        let mut strategy = strategy_of(<[_]>::first)?;
        if !self.try_strategy(&strategy) && self.best.is_none() {
            strategy = strategy_of(<[_]>::last)?;
            self.try_strategy(&strategy);
        }
        for (axis, cuts) in choices.into_iter().enumerate() {
            let tried = strategy.cuts[axis].clone();
            for cut in cuts.into_iter().filter(|cut| *cut != tried) {
                let mut other = strategy.clone();
                other.cuts[axis] = cut;
                if self.try_strategy(&other) {
                    strategy = other;
                }
            }
        }
        Some(())
    }

    /// Keeps the strategy's plan if it is the best yet, and says whether it is.
    fn try_strategy(&mut self, strategy: &Strategy) -> bool {
        let (passes, reals) = lower(self.problem, self.axes, strategy);
        let Some((kernels, cycles)) = self.fuser.cheapest(&passes, self.to_beat) else {
            return false;
        };
        let program = GpuProgram::new(kernels, reals);
        self.least_work_bytes = self.least_work_bytes.min(program.work_bytes());
        let optional = program.work_bytes() - self.least_work_bytes;
        if strategy.together > 1 && optional > MAX_OPTIONAL_WORK_BYTES {
            return false;
        }
        (self.best, self.to_beat) = (Some(program), cycles);
        true
    }
}
