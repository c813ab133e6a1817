//! The file of timings. After the GPU's limits and rates, each line has a problem's seed, its
//! description, and `variant/digest/microseconds` for each of its plans, all between tabs.
//!
//! A plan is not stored but found again: variant 0 is the planner's choice, and each other what it
//! chooses for a machine that is a little different. The digest tells whether it still does.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use crate::device::Limits;
use crate::draws::Draws;
use crate::fft::gpu::planner::search;
use crate::fft::gpu::program::{GpuKernel, GpuProgram};
use crate::fft::gpu::rates::Machine;
use crate::measure::Stopwatch;
use crate::problems::{describe, problem};
use crate::{Result, text};

const VARIANTS: u64 = 16;
const PLANS_PER_PROBLEM: usize = 7;

/// The plans of one problem, each with its microseconds.
pub type Timed = Vec<(GpuProgram, f64)>;

fn variant(machine: &Machine, seed: u64, number: u64) -> Option<GpuProgram> {
    let (Machine { mut limits, mut rates }, mut draws) = (*machine, Draws::new(&[seed, number]));
    if number > 0 {
        // Later variants stray further, since they are reached only where few plans are close.
        let octaves = 0.5 + number as f64 / 6.0;
        for (_, rate) in text::rates(&mut rates) {
            *rate *= draws.exp2(-octaves, octaves);
        }
        limits.coherent_l2 &= draws.below(4) > 0;
        limits.cluster_blocks = limits.cluster_blocks.min(draws.one_of(&[1, 4, 16, 16]));
    }
    search(&problem(seed), &Machine { limits, rates }).ok()
}

pub fn digest(plan: &GpuProgram) -> String {
    let numbers = |kernel: &GpuKernel| {
        let mut numbers =
            vec![kernel.blocks(), kernel.occupancy.threads, kernel.occupancy.resident];
        for tiling in &kernel.tilings {
            numbers.push(tiling.units);
            numbers.extend(tiling.stages.iter().flat_map(|stage| [stage.len, stage.radix]));
        }
        numbers
    };
    let numbers = plan.kernels.iter().flat_map(numbers).chain(plan.work_parts).collect_vec();
    blake3::hash(bytemuck::cast_slice(&numbers)).to_hex()[..6].into()
}

fn labelled_plans(machine: &Machine, seed: u64) -> Vec<(String, GpuProgram)> {
    let plans = (0..VARIANTS).filter_map(|number| Some((number, variant(machine, seed, number)?)));
    let distinct = plans.unique_by(|(_, plan)| digest(plan)).take(PLANS_PER_PROBLEM);
    distinct.map(|(number, plan)| (format!("{number}/{}", digest(&plan)), plan)).collect()
}

pub fn collect(seeds: Range<u64>) -> Result<()> {
    let stopwatch = Stopwatch::new()?;
    let mut machine = Machine::new(stopwatch.gpu.limits());
    println!("gpu: {},", stopwatch.name()?);
    print!("{}", text::write(text::sizes(&mut machine.limits)));
    print!("{}", text::write(text::switches(&mut machine.limits)));
    print!("{}", text::write(text::rates(&mut machine.rates)));
    let plans_of = |seed| Ok(labelled_plans(&machine, seed));
    stopwatch.time(seeds, plans_of, |seed, times| {
        let mut cells = times.iter().map(|(label, time)| format!("{label}/{time:.2}"));
        println!("{seed}\t{}\t{}", describe(seed), cells.join("\t"));
    })
}

/// The machine, and those plans that the planner still finds.
pub fn read(file: &str) -> Result<(Machine, Vec<Timed>)> {
    let mut machine = Machine::new(&Limits::NVIDIA);
    text::read(file, text::sizes(&mut machine.limits))?;
    text::read(file, text::switches(&mut machine.limits))?;
    text::read(file, text::rates(&mut machine.rates))?;
    let parse = |line: &str| {
        let mut cells = line.split('\t');
        let seed = cells.next()?.parse().ok()?;
        let replan = |cell: &str| {
            let [number, expected, time] = cell.split('/').collect_array()?;
            let time = time.parse().ok().filter(|&time: &f64| time.is_normal() && time > 0.0)?;
            let plan = variant(&machine, seed, number.parse().ok()?);
            Some(plan.filter(|plan| digest(plan) == expected).map(|plan| (plan, time)))
        };
        cells.skip(1).map(replan).collect::<Option<Vec<_>>>()
    };
    let lines = file.par_lines().filter(|line| line.contains('\t'));
    let lines = lines.map(|line| parse(line).ok_or_else(|| format!("this is no timing: {line}")));
    let problems: Vec<_> = lines.collect::<std::result::Result<_, _>>()?;
    let (all, found) =
        (problems.iter().flatten().count(), problems.iter().flatten().flatten().count());
    eprintln!("{found} of the {all} plans of {} problems were found again", problems.len());
    if 2 * found <= all {
        return Err("that is too few: collect the timings anew".into());
    }
    let problems = problems.into_iter().map(|plans| plans.into_iter().flatten().collect_vec());
    Ok((machine, problems.filter(|plans| !plans.is_empty()).collect()))
}
