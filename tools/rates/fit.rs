//! Fits the logarithms of the rates to those of the times, by Gauss–Newton on Huber's loss.

use itertools::Itertools;
use rayon::prelude::*;

use crate::fft::gpu::counts::UnitCost;
use crate::fft::gpu::program::GpuProgram;
use crate::fft::gpu::rates::Machine;
use crate::timings::{self, Timed};
use crate::{Result, text};

/// These are known. They also say what a cycle is, so that the clock need not be.
const FIXED: [&str; 2] = ["lanes_per_cycle", "on_chip_bytes_per_cycle"];
/// An error that a problem's plans have in common misleads no choice, and counts only this much.
const COMMON_ERROR_WEIGHT: f64 = 0.3;
/// Larger errors count in proportion, not as their squares.
const OUTLYING_ERROR: f64 = 0.03;
/// Holds a rate where it was if the timings say nothing of it. To move by a factor of e costs as
/// much as an error of this size in one plan.
const RELUCTANCE: f64 = 0.15;
const DIFFERENCE_STEP: f64 = 0.01;
const MAX_ITERATIONS: usize = 40;

/// The machine with each rate that is free multiplied by e to its power.
fn adjusted(mut machine: Machine, powers: &[f64]) -> Machine {
    for ((name, rate), power) in text::rates(&mut machine.rates).into_iter().zip(powers) {
        *rate *= if FIXED.contains(&name) { 1.0 } else { power.exp() };
    }
    machine
}

fn cycles(plan: &GpuProgram, machine: &Machine) -> f64 {
    let mut kernels = plan.kernels.clone();
    for kernel in &mut kernels {
        for tiling in &mut kernel.tilings {
            let unit = UnitCost::new(&tiling.pass, &tiling.stages, machine);
            let cost = unit.of_block(tiling.units, machine);
            tiling.cost =
                unit.shared_out(cost, tiling.units, kernel.occupancy.threads, &machine.rates);
        }
    }
    kernels.iter().map(|kernel| kernel.cycles(machine)).sum()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

/// The megahertz that suit the timings best, and then the logarithm of each predicted time over
/// the measured one.
fn errors(problems: &[Timed], machine: &Machine) -> (f64, Vec<Vec<f64>>) {
    let clocks = |plans: &Timed| {
        plans.iter().map(|(plan, time)| (cycles(plan, machine) / time).ln()).collect_vec()
    };
    let mut errors: Vec<_> = problems.par_iter().map(clocks).collect();
    let clock = mean(errors.iter().flatten().copied());
    errors.iter_mut().flatten().for_each(|error| *error -= clock);
    (clock.exp(), errors)
}

/// Their squares add up to the loss.
fn residuals(problems: &[Timed], start: &Machine, powers: &[f64]) -> Vec<f64> {
    let huber = |error: f64| match error.abs() {
        size if size <= OUTLYING_ERROR => error,
        size => (OUTLYING_ERROR * (2.0 * size - OUTLYING_ERROR)).sqrt().copysign(error),
    };
    let of_problem = |errors: Vec<f64>| {
        let discount = (1.0 - COMMON_ERROR_WEIGHT) * mean(errors.iter().copied());
        errors.into_iter().map(move |error| huber(error - discount))
    };
    let (_, errors) = errors(problems, &adjusted(*start, powers));
    errors.into_iter().flat_map(of_problem).chain(powers.iter().map(|it| RELUCTANCE * it)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The combination of the columns that is nearest to the target, by Gauss–Jordan on the normal
/// equations. `RELUCTANCE` keeps them well conditioned.
fn least_squares(columns: &[Vec<f64>], target: &[f64]) -> Vec<f64> {
    let row =
        |own: &Vec<f64>| columns.iter().map(|it| dot(own, it)).chain([dot(own, target)]).collect();
    let mut rows: Vec<Vec<f64>> = columns.iter().map(row).collect();
    for index in 0..rows.len() {
        let pivot = rows[index].iter().map(|it| it / rows[index][index]).collect_vec();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(it, pivot)| *it -= factor * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[columns.len()]).collect()
}

fn fit(problems: &[Timed], mut start: Machine) -> Machine {
    let mut powers = vec![0.0; text::rates(&mut start.rates).len()];
    let at = |powers: &[f64]| residuals(problems, &start, powers);
    for _ in 0..MAX_ITERATIONS {
        let here = at(&powers);
        let slopes = |index: usize| {
            let mut moved = powers.clone();
            moved[index] += DIFFERENCE_STEP;
            at(&moved).iter().zip(&here).map(|(new, old)| (new - old) / DIFFERENCE_STEP).collect()
        };
        let step = least_squares(&(0..powers.len()).map(slopes).collect_vec(), &here);
        let stepped =
            |share: f64| powers.iter().zip(&step).map(|(it, by)| it - share * by).collect();
        let improves = |powers: &Vec<f64>| {
            let there = at(powers);
            dot(&there, &there) < 0.9999 * dot(&here, &here)
        };
        match [1.0, 0.5, 0.25, 0.1].map(stepped).into_iter().find(improves) {
            Some(better) => powers = better,
            None => break,
        }
    }
    adjusted(start, &powers)
}

fn judge(name: &str, problems: &[Timed], machine: &Machine) {
    let (megahertz, errors) = errors(problems, machine);
    let error = 100.0 * mean(errors.iter().flatten().map(|error| error.abs()));
    let regret = |plans: &Timed| {
        let predicted = |(plan, _): &&(GpuProgram, f64)| cycles(plan, machine);
        let chosen = plans.iter().min_by(|a, b| predicted(a).total_cmp(&predicted(b)));
        let fastest = plans.iter().map(|(_, time)| *time).fold(f64::INFINITY, f64::min);
        chosen.map_or(0.0, |(_, time)| (time / fastest).ln())
    };
    let regret = 100.0 * mean(problems.iter().map(regret)).exp_m1();
    eprintln!(
        "{name}: {megahertz:.0} MHz, a mean error of {error:.1}%, and choices {regret:.1}% slower \
         than the fastest plans timed"
    );
}

pub fn report(file: &str) -> Result<()> {
    let (start, problems) = timings::read(file)?;
    let mut fitted = fit(&problems, start);
    for (_, rate) in text::rates(&mut fitted.rates) {
        *rate = format!("{rate:.2e}").parse()?;
    }
    judge("the file's rates", &problems, &start);
    judge("the fitted rates", &problems, &fitted);
    print!("{}", text::write(text::rates(&mut fitted.rates)));
    Ok(())
}
