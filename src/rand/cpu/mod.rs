//! Generators on the CPU. Engines write batches of words in the order of their groups, and a `Sink`
//! turns them into elements. What a thread computes never depends on how work is shared out.

mod batch;
mod coefficients;
mod convert;
mod counter;
mod elementary;
mod gaussian;
mod interleaved;
mod lanes;
mod mrg32k3a;
mod mtgp;
mod poisson;
mod simd;
mod sink;
mod sobol;
#[cfg(test)]
mod tests;
mod tiles;
mod twister;
mod twister_jump;
mod uniform;
#[cfg(target_arch = "x86_64")]
mod x86;

use self::convert::Converter;
use self::poisson::Poisson;
use self::simd::Simd;
use self::sink::Sink;
use super::discrete::MAX_TABLE_LAMBDA;
use super::{Backend, Call, Distribution, Engine, Family, Start};
use crate::device::Stream;
use crate::error::{Error, Result};
use crate::settings;

/// The units converted at a time: their words and elements stay in the first-level cache.
const BATCH: usize = 512;
/// Fewer units than this take about as long as waking a thread.
const UNITS_PER_WORKER: usize = 1 << 15;

/// The engines of one family.
trait Source: Send {
    fn fill(&mut self, sink: &Sink) -> Result<()>;

    /// Whether these engines serve from the new start as they are.
    fn suits(&self, _: &Start) -> bool {
        false
    }
}

struct Cpu {
    engine: Engine,
    simd: Simd,
    source: Option<Box<dyn Source>>,
    /// For the last lambda only, so that memory is bounded.
    poisson: Option<Poisson>,
}

pub fn backend(engine: Engine) -> Box<dyn Backend> {
    Box::new(Cpu { engine, simd: Simd::at_most(settings::simd()), source: None, poisson: None })
}

impl Backend for Cpu {
    unsafe fn restart(&mut self, start: &Start, _: Stream) -> Result<()> {
        let (engine, simd) = (self.engine, self.simd);
        if !self.source.as_ref().is_some_and(|source| source.suits(start)) {
            self.source = Some(match engine.family() {
                Family::Interleaved => Box::new(interleaved::Engines::new(simd, engine, start)),
                Family::Counter => Box::new(counter::Blocks::new(simd, engine, start.seed)),
                Family::Mtgp => Box::new(mtgp::Engines::new(start.seed)),
                Family::Twister => Box::new(twister::Engines::new(simd, start.seed)),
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
        // SAFETY: the caller's contract.
        source
            .fill(&unsafe { Sink::new(call, Converter::new(self.simd, self.engine, call, table)) })
    }
}

fn workers(units: usize) -> usize {
    settings::threads().min(units / UNITS_PER_WORKER)
}
