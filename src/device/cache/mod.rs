//! Kernels come from memory, else from the store, else from the compiler.

mod archive;
mod disk;
mod store;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use blake3::Hash;
use lru::LruCache;
use once_cell::sync::OnceCell;
use parking_lot::Mutex;

pub use self::disk::survey_cache;
pub use self::store::KernelStore;
use super::compiling::for_each_in_parallel;
use super::{Kernel, KernelSource};
use crate::error::Result;
use crate::layers::{self, Layer};
use crate::settings;

const KERNELS_IN_MEMORY: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// How one GPU turns source into something that it can launch.
pub trait Toolchain: Sync {
    /// All that the code depends on besides the source: compiler, options, prelude, architecture.
    fn identity(&self) -> &str;
    fn compile(&self, source: &KernelSource) -> Result<Vec<u8>>;
    fn load(&self, source: &KernelSource, code: &[u8]) -> Result<Arc<dyn Kernel>>;
}

/// Those who want the same kernel wait on its slot, and nobody else does.
type Slot = Arc<OnceCell<Arc<dyn Kernel>>>;

/// The kernels of one GPU. An evicted kernel lives on for as long as a plan holds it.
pub struct KernelCache {
    /// By the id of their store, and their key.
    memory: Mutex<LruCache<(u64, Hash), Slot>>,
    /// The key of what `compile` is working on, and a lock that it holds meanwhile.
    ahead: Mutex<Option<Hash>>,
    compiling_ahead: Mutex<()>,
}

impl KernelCache {
    pub fn new() -> Self {
        Self::of(KERNELS_IN_MEMORY)
    }

    fn of(kernels: NonZeroUsize) -> Self {
        let (ahead, compiling_ahead) = Default::default();
        Self { memory: Mutex::new(LruCache::new(kernels)), ahead, compiling_ahead }
    }

    pub fn load(
        &self,
        toolchain: &impl Toolchain,
        sources: &[KernelSource],
    ) -> Result<Vec<Arc<dyn Kernel>>> {
        self.load_from(&KernelStore::current(), toolchain, sources)
    }

    /// Into the store, unless it is there or would not be found there. Nothing is loaded or unloaded.
    pub fn compile(&self, toolchain: &impl Toolchain, source: &KernelSource) -> Result<()> {
        self.compile_into(&KernelStore::current(), toolchain, source)
    }

    pub fn has(&self, toolchain: &impl Toolchain, source: &KernelSource) -> bool {
        self.knows(&KernelStore::current(), key(toolchain, source))
    }

    /// Whoever has a slot has the kernel, or is fetching it.
    fn knows(&self, store: &KernelStore, key: Hash) -> bool {
        self.memory.lock().contains(&(store.id(), key)) || store.read(&key).next().is_some()
    }

    fn compile_into(
        &self,
        store: &KernelStore,
        toolchain: &impl Toolchain,
        source: &KernelSource,
    ) -> Result<()> {
        let (key, _compiling) = (key(toolchain, source), self.compiling_ahead.lock());
        *self.ahead.lock() = Some(key);
        if settings::cache_is_read() && settings::cache_is_written() && !self.knows(store, key) {
            compile_and_store(store, toolchain, source, &key)?;
        }
        Ok(())
    }

    fn fetch(
        &self,
        store: &KernelStore,
        toolchain: &impl Toolchain,
        source: &KernelSource,
        key: &Hash,
    ) -> Result<Arc<dyn Kernel>> {
        if self.ahead.lock().take_if(|ahead| ahead == key).is_some() {
            drop(self.compiling_ahead.lock());
        }
        let name = name(source, key);
        for code in settings::cache_is_read().then(|| store.read(key)).into_iter().flatten() {
            match toolchain.load(source, &code) {
                Ok(kernel) => {
                    layers::write(Layer::Rtc, || format!("// cache hit for {name}"));
                    return Ok(kernel);
                }
                Err(error) => log::debug!("the cached {name} is stale: {error}"),
            }
        }
        toolchain.load(source, &compile_and_store(store, toolchain, source, key)?)
    }

    fn load_from(
        &self,
        store: &KernelStore,
        toolchain: &impl Toolchain,
        sources: &[KernelSource],
    ) -> Result<Vec<Arc<dyn Kernel>>> {
        let keys: Vec<_> = sources.iter().map(|source| key(toolchain, source)).collect();
        let slots: Vec<_> = keys.iter().map(|&key| self.slot((store.id(), key))).collect();
        let missing: Vec<_> = (0..slots.len()).filter(|&i| slots[i].get().is_none()).collect();
        let failure = OnceCell::new();
        for_each_in_parallel(&missing, |&i| {
            if failure.get().is_none()
                && let Err(error) =
                    slots[i].get_or_try_init(|| self.fetch(store, toolchain, &sources[i], &keys[i]))
            {
                failure.get_or_init(|| error);
            }
        });
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(slots.iter().map(|slot| slot.wait().clone()).collect()),
        }
    }

    fn slot(&self, key: (u64, Hash)) -> Slot {
        let mut memory = self.memory.lock();
        if let Some(slot) = memory.get(&key) {
            return slot.clone();
        }
        let slot = Slot::default();
        let evicted = memory.push(key, slot.clone());
        // Unloading a kernel waits for the GPU, which other threads should not do with us.
        drop(memory);
        drop(evicted);
        slot
    }
}

fn name(source: &KernelSource, key: &Hash) -> String {
    format!("{}_{}", source.entry, &key.to_hex()[..16])
}

fn compile_and_store(
    store: &KernelStore,
    toolchain: &impl Toolchain,
    source: &KernelSource,
    key: &Hash,
) -> Result<Vec<u8>> {
    let name = name(source, key);
    layers::write(Layer::Rtc, || {
        format!("// ROCFFT_RTC_BEGIN {name}\n{}\n// ROCFFT_RTC_END {name}", source.text)
    });
    let start = Instant::now();
    let code = toolchain.compile(source)?;
    let took = start.elapsed();
    log::info!("compiled {} in {took:.0?}", source.entry);
    layers::write(Layer::Rtc, || format!("// {name} compile duration: {} ms", took.as_millis()));
    if settings::cache_is_written() {
        store.write(key, &code)?;
    }
    Ok(code)
}

fn key(toolchain: &impl Toolchain, source: &KernelSource) -> Hash {
    let KernelSource { entry, text, threads, shared_bytes, contracts, linked, .. } = source;
    let identity = toolchain.identity();
    let mut hasher = blake3::Hasher::new();
    for number in [identity.len(), entry.len(), *threads, *shared_bytes, usize::from(*contracts)] {
        hasher.update(&number.to_le_bytes());
    }
    linked.iter().for_each(|code| _ = hasher.update(code.digest().as_bytes()));
    hasher.update(identity.as_bytes()).update(entry.as_bytes()).update(text.as_bytes()).finalize()
}
