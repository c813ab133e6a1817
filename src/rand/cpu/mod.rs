//! Generators on the CPU. Engines write batches of words in the order of their groups, and a `Sink`
//! turns them into elements. What a thread computes never depends on how work is shared out.

mod batch;
mod coefficients;
mod convert;
mod counter;
mod destination;
mod elementary;
mod fits;
mod gaussian;
mod interleaved;
mod lanes;
mod map;
mod mtgp;
mod mtgp_ring;
mod poisson;
mod recurrence;
mod scratch;
mod sink;
mod sobol;
mod source;
#[cfg(test)]
mod tests;
mod tiles;
mod twister;
mod twister_jump;
mod uniform;
#[cfg(target_arch = "x86_64")]
mod x86;

use anyroc_simd::Simd;
use parking_lot::Mutex;

use self::convert::Converter;
use self::poisson::Poisson;
use self::scratch::Scratch;
use self::sink::Sink;
use self::source::Source;
use super::discrete::MAX_TABLE_LAMBDA;
use super::{Backend, Call, Distribution, Engine, Family, Start};
use crate::device::Stream;
use crate::device::threads::{self, Workers};
use crate::error::{Error, Result};
use crate::settings;

/// The fraction for Winitzki's quantile in floats, which the GPU's kernels use too.
pub const FLOAT_QUANTILE: [&[f64]; 2] = coefficients::SINGLE.tail_quantile;

struct Cpu {
    engine: Engine,
    simd: Simd,
    source: Option<Box<dyn Source>>,
    /// For the last lambda only, so that memory is bounded.
    poisson: Option<Poisson>,
    scratches: Vec<Mutex<Scratch>>,
}

impl Cpu {
    fn new(engine: Engine, simd: Simd) -> Self {
        Self { engine, simd, source: None, poisson: None, scratches: Vec::new() }
    }
}

pub fn backend(engine: Engine) -> Box<dyn Backend> {
    Box::new(Cpu::new(engine, settings::simd()))
}

impl Backend for Cpu {
    unsafe fn restart(&mut self, start: &Start, _: Stream) -> Result<()> {
        let (engine, simd) = (self.engine, self.simd);
        if !self.source.as_ref().is_some_and(|source| source.suits(start)) {
            self.source = Some(match engine.family() {
                Family::Interleaved => interleaved::engines(simd, engine, start),
                Family::Counter => Box::new(counter::Blocks::new(simd, engine, start.seed)),
                Family::Mtgp => Box::new(mtgp::Engines::new(start.seed)),
                Family::Twister => Box::new(twister::Engines::new(start.seed)),
                Family::Sobol => Box::new(sobol::Sequences::new(engine, start.dimensions)?),
            });
        }
        Ok(())
    }

    unsafe fn generate(&mut self, call: &Call, _: Stream) -> Result<()> {
        let table = match call.distribution {
            Distribution::Poisson { lambda } if lambda <= MAX_TABLE_LAMBDA => {
                if self.poisson.as_ref().is_none_or(|last| last.lambda != lambda) {
                    self.poisson = Some(Poisson::new(lambda)?);
                }
                self.poisson.as_ref()
            }
            _ => None,
        };
        let source =
            self.source.as_mut().ok_or_else(|| Error::Internal("no engine was seeded".into()))?;
        let workers = workers(self.engine, call);
        if self.scratches.len() < workers.awake {
            self.scratches.resize_with(workers.awake, || Scratch::new().into());
        }
        let converter = Converter::new(self.simd, self.engine, call, table);
        // SAFETY: the caller's contract.
        source.fill(&unsafe { Sink::new(call, converter, workers, &self.scratches) })
    }
}

fn workers(engine: Engine, call: &Call) -> Workers {
    /// The work of about a microsecond. Drawing a byte, or making one of a normal, counts as one.
    const MICROSECOND: usize = 8192;
    let drawn = match engine.family() {
        Family::Sobol => 0,
        _ => call.count / call.group.outputs * call.group.words * engine.word_bytes(),
    };
    let made = match call.distribution {
        Distribution::Bits | Distribution::Uniform => call.count * call.element.bytes() / 4,
        _ => call.count * call.element.bytes(),
    };
    let microseconds = (drawn + made) / MICROSECOND;
    // Waking takes longer the more sleep, and handing work to those that are awake does not.
    let asleep = microseconds.isqrt().max(1);
    Workers { asleep, awake: asleep.max(microseconds / 2) }.at_most(threads::limit())
}
