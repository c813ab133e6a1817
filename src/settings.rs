//! The environment variables. An empty one counts as unset, and words match in any letter case.

use std::ffi::OsString;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use log::LevelFilter;
use once_cell::sync::Lazy;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    Amd,
    Nvidia,
}

impl fmt::Display for Vendor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Amd => "AMD",
            Self::Nvidia => "NVIDIA",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceChoice {
    Auto,
    Gpu(Vendor),
    Cpu,
    /// Under the limits of this vendor's GPUs.
    Emulated(Vendor),
}

/// Where a value comes from: the process's environment, or a test's.
struct Environment<F>(F);

const PROCESS: Environment<fn(&str) -> Option<OsString>> =
    Environment(|name| std::env::var_os(name));

pub fn device() -> Result<DeviceChoice> {
    PROCESS.device()
}

/// How many devices the CPU or the emulator presents.
pub fn device_count() -> Result<usize> {
    PROCESS.device_count()
}

pub fn log_level() -> Result<LevelFilter> {
    PROCESS.log_level()
}

/// The most threads that one call may keep busy.
pub fn threads() -> usize {
    static THREADS: Lazy<usize> = Lazy::new(|| {
        let asked = PROCESS.threads().inspect_err(|error| log::error!("{error}")).ok().flatten();
        asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    });
    *THREADS
}

/// The folder of the kernel cache, or `None` to keep kernels in memory only.
pub fn cache_folder() -> Option<PathBuf> {
    PROCESS.cache_folder()
}

/// The words of the command that runs the host's C++ compiler.
pub fn host_compiler() -> Vec<String> {
    let command = PROCESS.text("CXX").unwrap_or_else(|| "c++".into());
    command.split_whitespace().map(String::from).collect()
}

/// Where a vendor's toolkit may be, besides the loader's own search path.
pub fn toolkit_roots(vendor: Vendor) -> Vec<PathBuf> {
    let (variables, usual): (&[&str], _) = match vendor {
        Vendor::Amd => (&["ROCM_PATH"], "/opt/rocm"),
        Vendor::Nvidia => (&["CUDA_HOME", "CUDA_PATH"], "/usr/local/cuda"),
    };
    variables.iter().filter_map(|name| PROCESS.path(name)).chain([usual.into()]).collect()
}

impl<F: Fn(&str) -> Option<OsString>> Environment<F> {
    fn path(&self, name: &str) -> Option<PathBuf> {
        self.0(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    fn text(&self, name: &str) -> Option<String> {
        let text = self.0(name)?.to_string_lossy().trim().to_owned();
        (!text.is_empty()).then_some(text)
    }

    /// The first of `words` is the default.
    fn one_of<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<T> {
        let Some(text) = self.text(name) else { return Ok(words[0].1) };
        let known = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
        known.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<_> = words.iter().map(|&(word, _)| word).collect();
            Error::Argument(format!("{name} is {text:?}, which is none of {}", words.join(", ")))
        })
    }

    fn device(&self) -> Result<DeviceChoice> {
        use {DeviceChoice::*, Vendor::*};
        let devices = [
            ("auto", Auto),
            ("amd", Gpu(Amd)),
            ("nvidia", Gpu(Nvidia)),
            ("cpu", Cpu),
            ("emulated", Emulated(Amd)),
        ];
        match self.one_of("ANYROC_DEVICE", &devices)? {
            Emulated(_) => {
                self.one_of("ANYROC_EMULATE", &[("amd", Amd), ("nvidia", Nvidia)]).map(Emulated)
            }
            other => Ok(other),
        }
    }

    fn device_count(&self) -> Result<usize> {
        let Some(text) = self.text("ANYROC_DEVICE_COUNT") else { return Ok(1) };
        text.parse().ok().filter(|count| (1..=64).contains(count)).ok_or_else(|| {
            Error::Argument(format!("ANYROC_DEVICE_COUNT is {text:?}, which is not from 1 to 64"))
        })
    }

    fn log_level(&self) -> Result<LevelFilter> {
        use LevelFilter::*;
        let levels = [
            ("error", Error),
            ("off", Off),
            ("warn", Warn),
            ("info", Info),
            ("debug", Debug),
            ("0", Off),
            ("1", Info),
        ];
        self.one_of("ANYROC_LOG", &levels)
    }

    fn threads(&self) -> Result<Option<NonZeroUsize>> {
        let Some(text) = self.text("ANYROC_THREADS") else { return Ok(None) };
        text.parse().map(Some).map_err(|_| {
            Error::Argument(format!("ANYROC_THREADS is {text:?}, which is not a count above zero"))
        })
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        if let Some(folder) = self.path("ANYROC_CACHE_DIR") {
            return (!means_no_disk(&folder)).then_some(folder);
        }
        // The file may be rocFFT's own database, so our folder goes beside it.
        if let Some(file) = self.path("ROCFFT_RTC_CACHE_PATH") {
            let mut folder = (!means_no_disk(&file)).then_some(file)?.into_os_string();
            folder.push(".anyroc");
            return Some(folder.into());
        }
        let base = self.path("XDG_CACHE_HOME").filter(|base| base.is_absolute());
        Some(base.or_else(|| Some(self.path("HOME")?.join(".cache")))?.join("anyroc"))
    }
}

fn means_no_disk(path: &std::path::Path) -> bool {
    path.as_os_str() == "/dev/null" || path.as_os_str().eq_ignore_ascii_case(":memory:")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(pairs: &[(&str, &str)]) -> Environment<impl Fn(&str) -> Option<OsString>> {
        Environment(move |name: &str| {
            pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into())
        })
    }

    #[test]
    fn words_match_in_any_case_and_empty_means_unset() {
        let emulated = with(&[("ANYROC_DEVICE", "Emulated"), ("ANYROC_EMULATE", " NVIDIA ")]);
        assert_eq!(emulated.device(), Ok(DeviceChoice::Emulated(Vendor::Nvidia)));
        assert_eq!(with(&[("ANYROC_DEVICE", "")]).device(), Ok(DeviceChoice::Auto));
        assert_eq!(with(&[("ANYROC_LOG", "WARN")]).log_level(), Ok(LevelFilter::Warn));
        assert_eq!(with(&[("ANYROC_LOG", "1")]).log_level(), Ok(LevelFilter::Info));
        assert_eq!(with(&[]).log_level(), Ok(LevelFilter::Error));
    }

    #[test]
    fn an_unknown_value_is_named_with_its_variable() {
        let message = with(&[("ANYROC_DEVICE", "Tpu")]).device().unwrap_err().to_string();
        assert!(message.starts_with(r#"ANYROC_DEVICE is "Tpu""#), "{message}");
        for count in ["0", "-1", "many"] {
            let message = with(&[("ANYROC_THREADS", count)]).threads().unwrap_err().to_string();
            assert!(message.contains(count), "{message}");
            let refusal = with(&[("ANYROC_DEVICE_COUNT", count)]).device_count().unwrap_err();
            assert!(refusal.to_string().contains(count), "{refusal}");
        }
    }

    #[test]
    fn the_most_specific_variable_places_the_cache() {
        let all = [
            ("ANYROC_CACHE_DIR", "/ours"),
            ("ROCFFT_RTC_CACHE_PATH", "/job/kernels.db"),
            ("XDG_CACHE_HOME", "/xdg"),
            ("HOME", "/user"),
        ];
        let folders = ["/ours", "/job/kernels.db.anyroc", "/xdg/anyroc", "/user/.cache/anyroc"];
        for (first, folder) in folders.into_iter().enumerate() {
            assert_eq!(with(&all[first..]).cache_folder(), Some(folder.into()));
        }
        for nowhere in ["/dev/null", ":memory:", ":MEMORY:"] {
            assert_eq!(with(&[("ROCFFT_RTC_CACHE_PATH", nowhere), all[3]]).cache_folder(), None);
        }
    }
}
