//! What the families share: a generator's kernels, its Poisson table and the launching of a call.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use once_cell::unsync::OnceCell;

use super::kernels;
use super::poisson::{Method, PoissonTable};
use super::source::{Variant, Work};
use crate::device::{Gpu, Kernel, LastUse, Launch, Limits, Stream, Table, same_layout};
use crate::error::Result;
use crate::rand::{Call, Distribution, Engine};

/// A kernel's argument may take 4 KiB.
const WRITE_WORDS: usize = 1000;
const WRITE_THREADS: usize = 128;
pub const MOST_ROWS: usize = 32;

#[derive(Default)]
#[repr(C)]
struct Parameters {
    mean: f64,
    stddev: f64,
    table: usize,
    table_words: u32,
    entries: u32,
    least: u32,
    least_alias: u32,
    alias_mask: u32,
}

#[repr(C)]
struct Output {
    data: *mut u8,
    units: u64,
    head: u32,
    tail: u32,
    parameters: Parameters,
}

#[repr(C)]
struct Arguments<Place> {
    output: Output,
    place: Place,
}

#[repr(C)]
struct Write {
    to: *const u8,
    count: u32,
    words: [u32; WRITE_WORDS],
}

/// A family's kernel for a variant.
pub type Plan = fn(Engine, Variant, &Limits) -> Work;

pub struct Launcher {
    pub gpu: Arc<dyn Gpu>,
    pub engine: Engine,
    kernels: HashMap<Variant, Arc<dyn Kernel>>,
    writer: OnceCell<Arc<dyn Kernel>>,
    /// The last that was sent.
    poisson: Option<PoissonTable>,
    poisson_memory: OnceCell<PoissonMemory>,
    /// Whether a graph sends a table too, and so may replace the last one at any time.
    poisson_was_captured: bool,
    poisson_has_arrived: bool,
}

struct PoissonMemory {
    table: Arc<dyn Table>,
    /// Marks the end of the last sending.
    arrival: Option<Box<dyn LastUse>>,
}

impl Launcher {
    pub fn new(gpu: Arc<dyn Gpu>, engine: Engine) -> Self {
        let (kernels, writer, poisson, poisson_memory) = Default::default();
        Self {
            gpu,
            engine,
            kernels,
            writer,
            poisson,
            poisson_memory,
            poisson_was_captured: false,
            poisson_has_arrived: false,
        }
    }

    /// A kernel that has no distribution.
    pub fn load(&self, work: &Work) -> Result<Arc<dyn Kernel>> {
        kernels::load(&*self.gpu, self.engine, None, work.clone())
    }

    /// How many of `rows` a block should take: a power of two. A few pay for its start, so it gets
    /// those as soon as the processors are busy, and more only if they still get several waves.
    pub fn rows_per_block(&self, rows: usize) -> usize {
        let leaving = |blocks: usize| rows / (blocks * self.gpu.limits().processors);
        1 << leaving(32).max(leaving(2).min(16)).clamp(1, MOST_ROWS).ilog2()
    }

    /// # Safety
    /// As for `Backend::generate`, and `place` and `blocks` are what the plan's kernel expects.
    pub unsafe fn generate<Place>(
        &mut self,
        plan: Plan,
        call: &Call,
        place: Place,
        blocks: usize,
        stream: Stream,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        let parameters = unsafe { self.parameters(call.distribution, stream)? };
        let variant = Variant::of(self.engine, call);
        let kernel = match self.kernels.entry(variant) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let work = plan(self.engine, variant, self.gpu.limits());
                entry.insert(kernels::load(&*self.gpu, self.engine, Some(variant), work)?)
            }
        };
        let &Call { data, units, head, tail, .. } = call;
        let output =
            Output { data, units: units as u64, head: head as u32, tail: tail as u32, parameters };
        // SAFETY: the caller's contract.
        unsafe { launch(&**kernel, &Arguments { output, place }, blocks, stream) }
    }

    /// Queues a write of device memory.
    ///
    /// # Safety
    /// `stream` is live, and `to` has room for the words.
    pub unsafe fn write(&self, to: &dyn Table, words: &[u32], stream: Stream) -> Result<()> {
        let writer = self.writer.get_or_try_init(|| self.load(&writing()))?;
        for (index, chunk) in words.chunks(WRITE_WORDS).enumerate() {
            let to = to.address().wrapping_add(4 * WRITE_WORDS * index);
            let mut write = Write { to, count: chunk.len() as u32, words: [0; _] };
            write.words[..chunk.len()].copy_from_slice(chunk);
            // SAFETY: the caller's contract.
            unsafe { launch(&**writer, &write, chunk.len().div_ceil(WRITE_THREADS), stream)? };
        }
        Ok(())
    }

    unsafe fn parameters(
        &mut self,
        distribution: Distribution,
        stream: Stream,
    ) -> Result<Parameters> {
        use Distribution::*;
        let (mean, stddev) = match distribution {
            Bits | Uniform => (0.0, 0.0),
            Normal { mean, stddev } | LogNormal { mean, stddev } => (mean, stddev),
            Poisson { lambda } => match Method::of(self.engine, lambda) {
                Method::Rounding => (lambda, lambda.sqrt()),
                // SAFETY: the caller's contract.
                method => return unsafe { self.send_table(method, lambda, stream) },
            },
        };
        Ok(Parameters { mean, stddev, ..Default::default() })
    }

    /// Sending takes as long as a short call does, so a table that is sure to be there is kept.
    unsafe fn send_table(
        &mut self,
        method: Method,
        lambda: f64,
        stream: Stream,
    ) -> Result<Parameters> {
        let memory = self.poisson_memory.get_or_try_init(|| -> Result<_> {
            let table = self.gpu.reserve(4 * method.most_words(self.engine))?;
            Ok(PoissonMemory { table, arrival: self.gpu.last_use()? })
        })?;
        // SAFETY: the caller's contract.
        self.poisson_was_captured |= unsafe { self.gpu.is_capturing(stream) }?;
        let kept = self.poisson.take().filter(|table| table.lambda == lambda);
        let is_there = kept.is_some() && !self.poisson_was_captured;
        let table = kept.map_or_else(|| PoissonTable::new(self.engine, lambda), Ok)?;
        // SAFETY: the caller's contract, and an engine has only one method with a table.
        unsafe {
            if !is_there {
                self.poisson_has_arrived = false;
                self.write(&*memory.table, &table.words, stream)?;
            }
            match &memory.arrival {
                _ if self.poisson_was_captured || self.poisson_has_arrived => {}
                Some(arrival) if !is_there => arrival.mark(stream)?,
                Some(arrival) if arrival.is_over()? => self.poisson_has_arrived = true,
                Some(arrival) => _ = arrival.follow(stream)?,
                None => {}
            }
        }
        let table = self.poisson.insert(table);
        Ok(Parameters {
            table: memory.table.address().expose_provenance(),
            table_words: table.words.len() as u32,
            entries: table.entries as u32,
            least: table.least,
            least_alias: table.aliases.least,
            alias_mask: table.aliases.mask,
            ..Default::default()
        })
    }
}

pub fn writing() -> Work {
    let layout = same_layout!("Work::Argument", Write, [to, count, words]);
    Work { name: format!("Write<{WRITE_WORDS}>"), threads: WRITE_THREADS, shared_words: 0, layout }
}

/// The `layout` of a kernel that generates, given that of its family's `Place`.
pub fn layout_with<Place>(place: String) -> String {
    place
        + &same_layout!(
            "Parameters",
            Parameters,
            [mean, stddev, table, table_words, entries, least, least_alias, alias_mask]
        )
        + &same_layout!("Output", Output, [data, units, head, tail, parameters])
        + &same_layout!("Work::Argument", Arguments<Place>, [output, place])
}

/// # Safety
/// As for `Kernel::launch`, and the kernel's source came from `kernel_source`.
pub unsafe fn launch<T>(
    kernel: &dyn Kernel,
    argument: &T,
    blocks: usize,
    stream: Stream,
) -> Result<()> {
    // SAFETY: the caller's contract.
    unsafe {
        kernel.launch_early(&Launch {
            blocks,
            argument: std::ptr::from_ref(argument).cast(),
            stream,
        })
    }
}
