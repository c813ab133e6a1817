//! Tables for drawing from a finite distribution. The order of each sum is part of the streams.

use std::ffi::c_int;
use std::iter::successors;

use crate::error::Result;
use crate::heap;

/// Above this, generators round a normal instead of using a table.
pub const MAX_TABLE_LAMBDA: f64 = 4000.0;
const LEAST_POISSON_TERM: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub struct DiscreteTable {
    /// The value of the first entry.
    pub offset: u32,
    /// For `x` in [0, 1), let `i + y = x * len`. The draw is `i` if `y < probability[i]`, and
    /// otherwise `alias[i]`.
    pub probability: Vec<f64>,
    pub alias: Vec<u32>,
    /// For Sobol: the draw is the first `i` with `x <= cdf[i]`, or else the last.
    pub cdf: Vec<f64>,
}

impl DiscreteTable {
    /// No weight is negative, and their sum is positive and finite.
    pub fn new(weights: &[f64], offset: u32) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        let shares = heap::collect(weights.iter().map(|weight| weight / total))?;
        let running_sum = |sum: &mut f64, share: &f64| {
            *sum += share;
            Some(*sum)
        };
        let cdf = heap::collect(shares.iter().scan(0.0, running_sum))?;
        let (probability, alias) = alias_table(shares)?;
        Ok(Self { offset, probability, alias, cdf })
    }

    /// Holds about `15 √lambda` entries. `lambda` is positive, and every entry fits a `u32`.
    pub fn poisson(lambda: f64) -> Result<Self> {
        let log_lambda = lambda.ln();
        let term = |k: u32| {
            let k = f64::from(k);
            let term = (k * log_lambda - log_gamma(k + 1.0) - lambda).exp();
            (term >= LEAST_POISSON_TERM).then_some(term)
        };
        let mode = lambda as u32;
        let downwards =
            heap::collect(successors(Some(mode), |k| k.checked_sub(1)).map_while(term))?;
        let offset = mode + 1 - downwards.len() as u32;
        let upwards = (mode + 1..=u32::MAX).map_while(term);
        Self::new(&heap::collect(downwards.into_iter().rev().chain(upwards))?, offset)
    }
}

/// Vose's method, with stacks for work lists.
fn alias_table(mut shares: Vec<f64>) -> Result<(Vec<f64>, Vec<u32>)> {
    let len = shares.len();
    let average = 1.0 / len as f64;
    let (mut probability, mut alias) = (heap::table(len, |_| 1.0)?, heap::collect(0..len as u32)?);
    // Each step takes one from both before it gives one back, so neither grows.
    let side = |is_rich| heap::collect((0..len).filter(|&i| (shares[i] >= average) == is_rich));
    let (mut rich, mut poor) = (side(true)?, side(false)?);
    while let (Some(giver), Some(taker)) = (rich.pop(), poor.pop()) {
        probability[taker] = shares[taker] * len as f64;
        alias[taker] = giver as u32;
        shares[giver] = (shares[giver] + shares[taker]) - average;
        if shares[giver] >= average { &mut rich } else { &mut poor }.push(giver);
    }
    Ok((probability, alias))
}

/// The C library's, as rocRAND's tables use it, in the form that sets no global.
fn log_gamma(x: f64) -> f64 {
    unsafe extern "C" {
        safe fn lgamma_r(x: f64, sign: &mut c_int) -> f64;
    }
    lgamma_r(x, &mut 0)
}
