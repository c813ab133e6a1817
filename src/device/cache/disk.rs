//! One file for each kernel. Files appear by rename and are checked when read, so processes share
//! the folder without locks. `docs/maintainers/internals.md` gives the format.

use std::ffi::CString;
use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use blake3::Hash;

use crate::settings::CachePlace;

/// A magic word, then the format's version.
const SIGNATURE: &[u8; 8] = b"anyroc\x01\x00";
const HEADER_BYTES: usize = SIGNATURE.len() + blake3::OUT_LEN;
/// Of whole and half-written files alike. No other file in the folder is ours to delete.
const SUFFIX: &str = ".anyroc-kernel";
/// Says that rocFFT's file has stood beside the folder. If it is gone, the user has deleted it.
const TIE: &str = "tied-to-file";
/// A file's time says when it was last used, to this precision, so that most hits write nothing.
const RECENT: Duration = Duration::from_secs(3600);
/// Listing the folder is slow, so a process does it once for each such part of the capacity.
const TRIMS_PER_CAPACITY: u64 = 16;

pub struct Disk {
    folder: PathBuf,
    /// The folder lies in one that others can write to, and so must not be a link.
    is_nested: bool,
    rocfft_file: Option<PathBuf>,
    /// Never written, and its files may be anyone's.
    shared: bool,
    capacity: u64,
    /// Bytes that this process may write before it trims again.
    allowance: AtomicU64,
}

impl Disk {
    /// Deleting rocFFT's file is how its users clear their cache, so that empties the folder.
    pub fn private(place: CachePlace, capacity: u64) -> Self {
        let disk = Self::new(place, false, capacity);
        if disk.file_was_deleted()
            && let Err(error) =
                disk.trim_to(0).and_then(|()| fs::remove_file(disk.folder.join(TIE)))
        {
            log::warn!("{:?} is not cleared: {error}", disk.folder);
        }
        disk
    }

    pub fn shared(place: CachePlace, capacity: u64) -> Option<Self> {
        Some(Self::new(place, true, capacity)).filter(|disk| !disk.file_was_deleted())
    }

    fn new(CachePlace { folder, rocfft_file }: CachePlace, shared: bool, capacity: u64) -> Self {
        let nested = own_folder_in(&folder).filter(|_| !shared);
        let (is_nested, folder) = (nested.is_some(), nested.unwrap_or(folder));
        Self { folder, is_nested, rocfft_file, shared, capacity, allowance: AtomicU64::new(0) }
    }

    fn file_was_deleted(&self) -> bool {
        let is_missing = |file: &PathBuf| file.try_exists().is_ok_and(|exists| !exists);
        self.rocfft_file.as_ref().is_some_and(is_missing) && self.folder.join(TIE).exists()
    }

    /// To rocFFT an empty file is an empty database. One that exists is left as it is.
    fn tie_to_file(&self) -> io::Result<()> {
        let Some(file) = &self.rocfft_file else { return Ok(()) };
        [file, &self.folder.join(TIE)].into_iter().try_for_each(|path| {
            match File::create_new(path) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
                _ => Ok(()),
            }
        })
    }

    pub fn keys(&self) -> impl Iterator<Item = Hash> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|entry| {
            Hash::from_hex(entry.file_name().to_str()?.strip_suffix(SUFFIX)?).ok()
        })
    }

    pub fn path(&self, key: &Hash) -> PathBuf {
        self.folder.join(file_name(key))
    }

    /// Whoever can write to the folder can link a kernel's name to any file of ours, such as one
    /// that they once sent us. So the folder is held to the same rule as its files.
    fn open_folder(&self) -> io::Result<OwnedFd> {
        let links = if self.is_nested { libc::O_NOFOLLOW } else { 0 };
        let flags = libc::O_PATH | libc::O_DIRECTORY | links;
        let folder = File::options().read(true).custom_flags(flags).open(&self.folder)?;
        if !is_guarded(&folder.metadata()?, self.shared) {
            return Err(io::Error::other(format!("another user can write to {:?}", self.folder)));
        }
        Ok(folder.into())
    }

    /// From the very folder that was checked, which its path may no longer name.
    fn open_file(&self, key: &Hash) -> Option<File> {
        let (folder, name) = (self.open_folder().ok()?, CString::new(file_name(key)).ok()?);
        // Without the last flag, a pipe in the file's place would block us for ever.
        let flags = libc::O_RDONLY | libc::O_CLOEXEC | libc::O_NONBLOCK;
        // SAFETY: the name is a C string, and a new descriptor has no other owner.
        unsafe {
            let file = libc::openat(folder.as_raw_fd(), name.as_ptr(), flags);
            (file >= 0).then(|| File::from_raw_fd(file))
        }
    }

    /// `None` for a file that is missing, damaged, in another format or open to another user.
    pub fn read(&self, key: &Hash) -> Option<Vec<u8>> {
        let mut file = self.open_file(key)?;
        let metadata = file.metadata().ok()?;
        if !is_guarded(&metadata, self.shared)
            || !metadata.is_file()
            || metadata.len() > self.capacity
        {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (stored, code) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
        if checksum(key, code) != *stored {
            return None;
        }
        if !self.shared && metadata.modified().ok()?.elapsed().is_ok_and(|age| age > RECENT) {
            // A read-only cache still serves.
            let _ = file.set_modified(SystemTime::now());
        }
        bytes.drain(..HEADER_BYTES);
        Some(bytes)
    }

    pub fn write(&self, key: &Hash, code: &[u8]) -> io::Result<()> {
        let bytes = (HEADER_BYTES + code.len()) as u64;
        if bytes > file_size_limit() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        self.open_folder()?;
        // The kernel is worth keeping even where only the folder can be written.
        if let Err(error) = self.tie_to_file() {
            log::debug!("{:?} is not tied to rocFFT's file: {error}", self.folder);
        }
        // No sync: a file cut short by a crash fails its checksum.
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(&[SIGNATURE, &checksum(key, code).as_bytes()[..]].concat())?;
        file.write_all(code)?;
        file.persist(self.path(key))?;
        let spend = |left: u64| left.checked_sub(bytes);
        if self.allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_err() {
            let allowance = self.capacity / TRIMS_PER_CAPACITY;
            self.allowance.store(allowance, Ordering::Relaxed);
            self.trim_to(self.capacity - allowance)?;
        }
        Ok(())
    }

    /// Deletes the files that have gone unused for longest.
    fn trim_to(&self, bytes: u64) -> io::Result<()> {
        let mut files = kernel_files(&self.folder)?;
        files.sort_unstable();
        let mut newer_bytes = 0;
        for (_, len, path) in files.into_iter().rev() {
            newer_bytes += len;
            if newer_bytes > bytes {
                // Another process may be trimming too.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn file_name(key: &Hash) -> String {
    format!("{key}{SUFFIX}")
}

fn user() -> libc::uid_t {
    // SAFETY: `geteuid` has no preconditions.
    unsafe { libc::geteuid() }
}

/// Whether only its owner can write to it, and that is this user, unless `anyones` will do.
fn is_guarded(metadata: &Metadata, anyones: bool) -> bool {
    (anyones || metadata.uid() == user()) && metadata.mode() & 0o022 == 0
}

/// Where this user's kernels go if others can write to `folder`, as they can to a team's, or to any
/// that was made under `umask 002`.
fn own_folder_in(folder: &Path) -> Option<PathBuf> {
    let is_open = !is_guarded(&folder.metadata().ok()?, false);
    is_open.then(|| folder.join(format!("user-{}", user())))
}

/// That of `ulimit -f`. To write past it is not an error but a signal, which ends the process.
fn file_size_limit() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
    // SAFETY: the limit has its place.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    limit.rlim_cur
}

/// The time, the size and the path of each.
fn kernel_files(folder: &Path) -> io::Result<Vec<(SystemTime, u64, PathBuf)>> {
    Ok(fs::read_dir(folder)?
        .flatten()
        .filter(|entry| entry.file_name().as_encoded_bytes().ends_with(SUFFIX.as_bytes()))
        .filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        })
        .collect())
}

/// How many kernels the folder holds, and their bytes. With `clear` they are then deleted.
pub fn survey_cache(folder: &Path, clear: bool) -> io::Result<(usize, u64)> {
    let folder = own_folder_in(folder).unwrap_or_else(|| folder.into());
    let files = if folder.try_exists()? { kernel_files(&folder)? } else { Vec::new() };
    if clear {
        files.iter().try_for_each(|(_, _, path)| fs::remove_file(path))?;
    }
    Ok((files.len(), files.iter().map(|(_, bytes, _)| bytes).sum()))
}

/// Keyed, so that a file is valid under its own name only.
fn checksum(key: &Hash, code: &[u8]) -> Hash {
    blake3::keyed_hash(key.as_bytes(), code)
}
