mod compilers;
mod emulated;
mod tables;

use super::source::{Variant, Work};
use super::{counter, interleaved, mtgp, sobol, twister};
use crate::rand::{Cursor, Distribution, Element, Engine, Family, Start};

const START: Start = Start {
    seed: 0xdead_beef_cafe_f00d,
    lfsr_seed: [1234, 56_789, 101_112, 131_415],
    offset: 0,
    dimensions: 1,
};
const NORMAL: Distribution = Distribution::Normal { mean: 1.5, stddev: 0.5 };
const LOG_NORMAL: Distribution = Distribution::LogNormal { mean: 0.25, stddev: 0.5 };

fn poisson(lambda: f64) -> Distribution {
    Distribution::Poisson { lambda }
}
