//! Log lines go to stderr, at the level that `ANYROC_LOG` sets.

use std::io::Write;
use std::sync::Once;

use log::{LevelFilter, Log, Metadata, Record};

use crate::settings;

struct Stderr;

impl Log for Stderr {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        let level = record.level().as_str().to_ascii_lowercase();
        // One write keeps threads' lines whole, and a closed stderr must not fail the call.
        let _ =
            std::io::stderr().write_all(format!("anyroc {level}: {}\n", record.args()).as_bytes());
    }

    fn flush(&self) {}
}

/// Costs one atomic load after the first call.
#[inline]
pub fn init() {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        if log::set_logger(&Stderr).is_ok() {
            log::set_max_level(LevelFilter::Error);
            match settings::log_level() {
                Ok(level) => log::set_max_level(level),
                Err(error) => log::error!("{error}"),
            }
        }
    });
}
