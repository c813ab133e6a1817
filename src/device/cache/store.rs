//! Where compiled code is kept: the system's folder, the user's, and failing that, memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use blake3::Hash;
use lru::LruCache;
use parking_lot::Mutex;

use super::archive;
use super::disk::Disk;
use crate::error::Result;
use crate::heap;
use crate::settings::{self, CachePlaces};

/// On disk, or in memory.
const CAPACITY: u64 = 512 << 20;

static CURRENT: Mutex<Option<Arc<KernelStore>>> = Mutex::new(None);

pub struct KernelStore {
    id: u64,
    places: CachePlaces,
    system: Option<Disk>,
    user: Option<Disk>,
    memory: Mutex<Memory>,
}

/// What the user's folder could not take.
struct Memory {
    codes: LruCache<Hash, Arc<Vec<u8>>>,
    bytes: usize,
}

impl KernelStore {
    /// The one that the environment names, opened on first use.
    pub fn current() -> Arc<Self> {
        CURRENT.lock().get_or_insert_with(|| Arc::new(Self::at(settings::cache_places()))).clone()
    }

    /// Reads the environment again, and starts afresh if it names other places.
    pub fn reopen() {
        let places = settings::cache_places();
        let mut current = CURRENT.lock();
        if current.as_ref().is_none_or(|store| store.places != places) {
            *current = Some(Arc::new(Self::at(places)));
        }
    }

    /// A program that names rocFFT's cache may delete it next, and expects its kernels gone. Any
    /// other is better served by keeping them loaded.
    pub fn close() {
        CURRENT.lock().take_if(|store| store.places.named_for_rocfft);
    }

    pub(super) fn at(places: CachePlaces) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            system: places.system.clone().and_then(|place| Disk::shared(place, CAPACITY)),
            user: places.user.clone().map(|place| Disk::private(place, CAPACITY)),
            places,
            memory: Mutex::new(Memory { codes: LruCache::unbounded(), bytes: 0 }),
        }
    }

    /// Part of the key of whatever remembers kernels, so that it forgets them with their store.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Each copy of the code, since the first may be stale.
    pub(super) fn read(&self, key: &Hash) -> impl Iterator<Item = Arc<Vec<u8>>> {
        let in_memory = self.memory.lock().codes.get(key).cloned();
        let disks = self.user.iter().chain(&self.system);
        in_memory.into_iter().chain(disks.filter_map(|disk| disk.read(key).map(Arc::new)))
    }

    pub(super) fn write(&self, key: &Hash, code: &[u8]) -> Result<()> {
        match self.user.as_ref().map(|disk| disk.write(key, code)) {
            Some(Ok(())) => return Ok(()),
            Some(Err(error)) => log::warn!("a kernel is not cached on disk: {error}"),
            None => {}
        }
        let code = Arc::new(heap::concat(&[code])?);
        let Memory { codes, bytes } = &mut *self.memory.lock();
        *bytes += code.len();
        *bytes -= codes.put(*key, code).map_or(0, |replaced| replaced.len());
        while *bytes as u64 > CAPACITY
            && let Some((_, evicted)) = codes.pop_lru()
        {
            *bytes -= evicted.len();
        }
        Ok(())
    }

    /// All but the system's kernels, in the order of their keys.
    pub fn export(&self) -> Result<Vec<u8>> {
        let in_memory = heap::collect(self.memory.lock().codes.iter().map(|(&key, _)| key))?;
        let on_disk = self.user.iter().flat_map(Disk::keys);
        let mut keys = heap::collect(in_memory.into_iter().chain(on_disk))?;
        keys.sort_unstable_by_key(|key| *key.as_bytes());
        keys.dedup();
        archive::pack(keys.iter().filter_map(|key| Some((*key, self.read(key).next()?))))
    }

    /// Kernels of other compilers and GPUs are kept too. Their keys are never asked for here.
    pub fn import(&self, archive: &[u8]) -> Result<()> {
        archive::unpack(archive)?.iter().try_for_each(|(key, code)| self.write(key, code))
    }
}
