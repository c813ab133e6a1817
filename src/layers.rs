//! rocFFT's logs, which `ROCFFT_LAYER` turns on. `docs/reference/rocfft.md` gives their formats.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use crate::settings;

/// Each is its bit in `ROCFFT_LAYER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Trace = 1,
    Bench = 2,
    Profile = 4,
    Plan = 8,
    Rtc = 32,
}

const LAYERS: [Layer; 5] = [Layer::Trace, Layer::Bench, Layer::Profile, Layer::Plan, Layer::Rtc];

struct Log {
    layer: Layer,
    path: Option<PathBuf>,
    /// `None` stands for standard error.
    file: Option<File>,
}

/// The bits of those in `LOGS`, so that a log which is off costs one load.
static ENABLED: AtomicU32 = AtomicU32::new(0);
static LOGS: Mutex<Vec<Log>> = Mutex::new(Vec::new());

/// Reads the variables. A log that is already open at the same path keeps its lines.
pub fn open() {
    let asked = settings::rocfft_layer().inspect_err(|error| log::error!("{error}")).unwrap_or(0);
    let layers = LAYERS.into_iter().filter(|&layer| asked & layer as u32 != 0);
    let enabled = layers.clone().map(|layer| layer as u32).sum();
    if asked != enabled {
        log::warn!("ROCFFT_LAYER: the logs of {:#x} are not implemented", asked - enabled);
    }
    let mut logs = LOGS.lock();
    let mut earlier = std::mem::take(&mut *logs);
    logs.extend(layers.map(|layer| {
        let path = settings::rocfft_log_path(&format!("{layer:?}"));
        let same = earlier.iter().position(|log| log.layer == layer && log.path == path);
        same.map(|index| earlier.swap_remove(index)).unwrap_or_else(|| Log {
            layer,
            file: path.as_deref().and_then(create),
            path,
        })
    }));
    ENABLED.store(enabled, Ordering::Relaxed);
}

pub fn close() {
    let mut logs = LOGS.lock();
    logs.clear();
    ENABLED.store(0, Ordering::Relaxed);
}

/// Appending lets several logs, or processes, share a file.
fn create(path: &Path) -> Option<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true).custom_flags(libc::O_APPEND);
    let complain = |error: &_| log::error!("the log {path:?} goes to standard error: {error}");
    options.open(path).inspect_err(complain).ok()
}

#[inline]
pub fn any() -> bool {
    ENABLED.load(Ordering::Relaxed) != 0
}

#[inline]
pub fn is_on(layer: Layer) -> bool {
    ENABLED.load(Ordering::Relaxed) & layer as u32 != 0
}

/// Writes the text and a newline in one piece, if the layer is on.
#[inline]
pub fn write(layer: Layer, text: impl FnOnce() -> String) {
    if is_on(layer) {
        append(layer, text() + "\n");
    }
}

#[cold]
fn append(layer: Layer, text: String) {
    let mut logs = LOGS.lock();
    let written = match logs.iter_mut().find(|log| log.layer == layer) {
        Some(Log { file: Some(file), .. }) => file.write_all(text.as_bytes()),
        Some(_) => io::stderr().write_all(text.as_bytes()),
        None => Ok(()),
    };
    if let Err(error) = written {
        log::warn!("the {layer:?} log lost a line: {error}");
    }
}
