use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use super::disk::Disk;
use super::*;
use crate::device::Launch;
use crate::error::Error;
use crate::settings::{CachePlace, CachePlaces};

/// A toolchain whose code is the source text, and which records what it compiled.
#[derive(Default)]
struct Recorder {
    identity: &'static str,
    compiled: Mutex<Vec<String>>,
    /// Compiling "slow" reports that it has begun, then waits for word to go on.
    gate: Option<(mpsc::Sender<()>, Mutex<mpsc::Receiver<()>>)>,
}

struct Inert;

impl Kernel for Inert {
    unsafe fn launch(&self, _: &Launch) -> Result<()> {
        unreachable!("the cache launches nothing")
    }
}

impl Toolchain for Recorder {
    fn identity(&self) -> &str {
        self.identity
    }

    fn compile(&self, source: &KernelSource) -> Result<Vec<u8>> {
        self.compiled.lock().push(source.text.clone());
        match (source.text.as_str(), &self.gate) {
            ("broken", _) => return Err(Error::Compile("broken".into())),
            ("slow", Some((begun, go_on))) => {
                begun.send(()).unwrap();
                go_on.lock().recv_timeout(Duration::from_secs(60)).unwrap();
            }
            _ => {}
        }
        Ok(source.text.clone().into())
    }

    fn load(&self, source: &KernelSource, code: &[u8]) -> Result<Arc<dyn Kernel>> {
        assert!(code == source.text.as_bytes() || code == b"stale", "damaged code was loaded");
        if code == b"stale" { Err(Error::Compile("stale".into())) } else { Ok(Arc::new(Inert)) }
    }
}

fn source(text: &str) -> KernelSource {
    KernelSource::new("kernel", text.into(), 1)
}

/// Whatever the umask, so that kernels lie in the folder itself.
fn private_folder() -> tempfile::TempDir {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir().unwrap()
}

fn plain(folder: &Path) -> CachePlace {
    CachePlace { folder: folder.into(), rocfft_file: None }
}

fn disk(folder: &Path) -> Disk {
    Disk::private(plain(folder), 16_000)
}

fn store(user: Option<CachePlace>, system: Option<CachePlace>) -> KernelStore {
    KernelStore::at(CachePlaces { user, system, named_for_rocfft: false })
}

/// Whether a new process, with this store and compiler, would have to compile the kernel "a".
fn compiles_with(store: &KernelStore, identity: &'static str) -> bool {
    let toolchain = Recorder { identity, ..Recorder::default() };
    KernelCache::new().load_from(store, &toolchain, &[source("a")]).unwrap();
    !toolchain.compiled.into_inner().is_empty()
}

fn compiles_afresh(folder: &Path, identity: &'static str) -> bool {
    compiles_with(&store(Some(plain(folder)), None), identity)
}

#[test]
fn one_kernel_compiles_once_and_holds_up_no_other() {
    let ((begun, has_begun), (go_on, may_go_on)) = (mpsc::channel(), mpsc::channel());
    let toolchain = Recorder { gate: Some((begun, may_go_on.into())), ..Recorder::default() };
    let (cache, store) = (KernelCache::new(), store(None, None));
    let load = |text| cache.load_from(&store, &toolchain, &[source(text), source(text)]).unwrap();
    std::thread::scope(|scope| {
        let waiters = [(); 8].map(|()| scope.spawn(|| load("slow")));
        has_begun.recv().unwrap();
        load("quick");
        go_on.send(()).unwrap();
        let kernels = waiters.map(|waiter| waiter.join().unwrap()).concat();
        assert!(kernels.iter().all(|kernel| Arc::ptr_eq(kernel, &kernels[0])));
    });
    assert_eq!(*toolchain.compiled.lock(), ["slow", "quick"]);
}

#[test]
fn memory_keeps_the_most_recent_kernels_and_no_failure() {
    let (toolchain, cache) = (Recorder::default(), KernelCache::of(2.try_into().unwrap()));
    let store = store(None, None);
    let load = |text| cache.load_from(&store, &toolchain, &[source(text)]);
    let [a, b, _, _, a_again, b_again] =
        ["a", "b", "a", "c", "a", "b"].map(|text| load(text).unwrap().remove(0));
    assert!(Arc::ptr_eq(&a, &a_again) && !Arc::ptr_eq(&b, &b_again));
    assert!(load("broken").is_err() && load("broken").is_err());
    assert_eq!(*toolchain.compiled.lock(), ["a", "b", "c", "broken", "broken"]);
}

#[test]
fn the_disk_serves_later_processes_of_the_same_user_and_compiler() {
    let parent = private_folder();
    let folder = parent.path().join("cache");
    assert!(compiles_afresh(&folder, "") && !compiles_afresh(&folder, ""));
    assert!(compiles_afresh(&folder, "newer") && !compiles_afresh(&folder, ""));

    let file = disk(&folder).path(&key(&Recorder::default(), &source("a")));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&folder), mode(&file)), (0o700, 0o600));
    fs::set_permissions(&file, Permissions::from_mode(0o666)).unwrap();
    assert!(compiles_afresh(&folder, ""));
}

#[test]
fn a_folder_that_others_can_write_to_gets_a_private_one_inside_it() {
    for mode in [0o775, 0o1777] {
        let folder = private_folder();
        let folder = folder.path();
        assert!(compiles_afresh(folder, "") && compiles_afresh(folder, "older"));
        fs::set_permissions(folder, Permissions::from_mode(mode)).unwrap();
        assert!(compiles_afresh(folder, "") && !compiles_afresh(folder, ""));
        assert_eq!(survey_cache(folder, true).unwrap().0, 1);
        assert!(compiles_afresh(folder, ""));
    }
}

#[test]
fn the_private_folder_is_not_used_if_it_is_a_link_or_open_itself() {
    let [folder, elsewhere] = [(); 2].map(|()| private_folder());
    let folder = folder.path();
    fs::set_permissions(folder, Permissions::from_mode(0o777)).unwrap();
    assert!(compiles_afresh(folder, "") && compiles_afresh(elsewhere.path(), ""));
    let inner = fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    fs::set_permissions(&inner, Permissions::from_mode(0o770)).unwrap();
    assert!(compiles_afresh(folder, "") && compiles_afresh(folder, ""));
    fs::remove_dir_all(&inner).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), inner).unwrap();
    assert!(compiles_afresh(folder, "") && compiles_afresh(folder, ""));
}

#[test]
fn a_damaged_or_stale_file_is_replaced() {
    let folder = private_folder();
    let (folder, key) = (folder.path(), key(&Recorder::default(), &source("a")));
    let file = disk(folder).path(&key);
    disk(folder).write(&key, b"stale").unwrap();
    assert!(compiles_afresh(folder, ""));
    let good = fs::read(&file).unwrap();
    for at in 0..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 2;
        for damaged in [&flipped, &good[..at]] {
            fs::write(&file, damaged).unwrap();
            assert!(compiles_afresh(folder, ""), "byte {at}");
            assert_eq!(fs::read(&file).unwrap(), good);
        }
    }
}

#[test]
fn the_first_format_is_still_read() {
    let folder = private_folder();
    let key = Hash::from([7; 32]);
    let file = folder.path().join("07".repeat(32) + ".anyroc-kernel");
    let checksum = blake3::keyed_hash(&[7; 32], b"code");
    fs::write(&file, [&b"anyroc\x01\x00"[..], checksum.as_bytes(), b"code"].concat()).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    assert_eq!(disk(folder.path()).read(&key).unwrap(), b"code");
}

#[test]
fn a_folder_that_cannot_be_made_costs_only_the_compile() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(compiles_afresh(file.path(), "") && compiles_afresh(file.path(), ""));
}

#[test]
fn the_cap_evicts_what_went_unused_and_spares_other_files() {
    let folder = private_folder();
    let (disk, notes) = (disk(folder.path()), folder.path().join("notes"));
    fs::write(&notes, "").unwrap();
    let keys: Vec<_> = (0..100).map(|i| Hash::from([i; 32])).collect();
    for (age, key) in keys.iter().enumerate() {
        disk.write(key, &[0; 400]).unwrap();
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(age as u64);
        File::open(disk.path(key)).unwrap().set_modified(long_ago).unwrap();
        assert!(disk.read(&keys[0]).is_some());
        let files = fs::read_dir(&folder).unwrap();
        assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() <= 16_000);
    }
    assert!(disk.read(&keys[1]).is_none() && disk.read(&keys[80]).is_some() && notes.exists());
}

#[test]
fn deleting_rocffts_file_clears_the_folder_unless_it_never_had_one() {
    let parent = private_folder();
    let [file, folder] = ["kernels", "kernels.anyroc"].map(|name| parent.path().join(name));
    let place = || Some(CachePlace { folder: folder.clone(), rocfft_file: Some(file.clone()) });
    assert!(compiles_afresh(&folder, ""));
    assert!(!compiles_with(&store(place(), None), "") && !file.exists());

    assert!(compiles_with(&store(place(), None), "newer"));
    assert!(!compiles_with(&store(None, place()), "newer"));
    fs::remove_file(&file).unwrap();
    assert!(compiles_with(&store(None, place()), "newer") && !file.exists());

    assert!(compiles_with(&store(place(), None), ""));
    fs::write(&file, "a database").unwrap();
    assert!(compiles_with(&store(place(), None), "newer"));
    assert_eq!(fs::read(&file).unwrap(), b"a database");
}

#[test]
fn an_archive_carries_every_compilers_kernels_between_disk_and_memory() {
    let [first, last] = [(); 2].map(|()| private_folder());
    assert!(compiles_afresh(first.path(), "") && compiles_afresh(first.path(), "newer"));
    let archive = store(Some(plain(first.path())), None).export().unwrap();
    let memory = store(None, None);
    memory.import(&archive).unwrap();
    assert!(!compiles_with(&memory, "newer"));
    assert_eq!(memory.export().unwrap(), archive);
    store(Some(plain(last.path())), None).import(&archive).unwrap();
    assert!(!compiles_afresh(last.path(), "") && !compiles_afresh(last.path(), "newer"));
}

fn first_format_archive(entries: &[u8]) -> Vec<u8> {
    [&b"anyroc-kernels\x01\x00"[..], blake3::hash(entries).as_bytes(), entries].concat()
}

#[test]
fn the_first_archive_format_is_read_whole_or_not_at_all() {
    let entry = |key| [&[key; 32][..], &4u64.to_le_bytes(), b"code"].concat();
    let entries = [entry(1), entry(2)].concat();
    let (good, store) = (first_format_archive(&entries), store(None, None));
    let empty = store.export().unwrap();
    for at in 0..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 2;
        assert!(store.import(&flipped).is_err() && store.import(&good[..at]).is_err(), "byte {at}");
    }
    assert!(store.import(&first_format_archive(&entries[..entries.len() - 1])).is_err());
    assert_eq!(store.export().unwrap(), empty);
    store.import(&good).unwrap();
    assert_eq!(*store.read(&Hash::from([2; 32])).next().unwrap(), b"code");
}
