//! A program for hiprtc: its source, the options that mean something here, and what came of it.

use std::ffi::{CStr, CString, c_void};
use std::path::PathBuf;

use crate::device::platform::{Build, Source};
use crate::device::{file_of, platform};
use crate::error::{Error, Refusal, Result};

/// They choose a GPU or tune its code, as the device's own compiler sees to.
const IGNORED: [&str; 14] = [
    "-O",
    "-f",
    "-g",
    "-m",
    "-w",
    "-W",
    "-x",
    "-arch",
    "--offload-",
    "--gpu-",
    "--amdgpu-",
    "--hip-",
    "--use_fast_math",
    "--save-temps",
];

pub struct Program {
    source: Source,
    build: Option<Build>,
}

impl Program {
    pub fn new(name: String, text: String, headers: Vec<(String, String)>) -> Self {
        Self { source: Source { name, text, headers, ..Source::default() }, build: None }
    }

    pub fn add_expression(&mut self, expression: String) -> Result<()> {
        if self.code().is_ok() {
            return Err(Refusal::Compiled.because("the program is already compiled"));
        }
        if expression.trim().is_empty() || expression.contains(char::is_control) {
            return Err(Error::Argument(format!("{expression:?} is no name")));
        }
        self.source.expressions.push(expression);
        Ok(())
    }

    /// Whatever goes wrong is also in the log.
    pub fn compile(&mut self, options: &[String]) -> Result<()> {
        let built = portable(options).and_then(|options| {
            self.source.options = options;
            platform()?.compile(&self.source)
        });
        let told = |error: &Error| Build { log: format!("{error}\n"), ..Build::default() };
        let (build, outcome) = match built {
            Ok(build) if build.code.is_some() => (build, Ok(())),
            Ok(build) => (build, Err(Error::Compile(self.source.name.clone()))),
            Err(error) => (told(&error), Err(error)),
        };
        self.build = Some(build);
        outcome
    }

    pub fn log(&self) -> &str {
        self.build.as_ref().map_or("", |build| &build.log)
    }

    pub fn code(&self) -> Result<&[u8]> {
        let code = self.build.as_ref().and_then(|build| build.code.as_deref());
        code.ok_or(Error::Handle("compiled program"))
    }

    pub fn lowered(&self, expression: &str) -> Result<&CStr> {
        self.code().map_err(|_| Refusal::Uncompiled.because("the program is not compiled"))?;
        let index = self.source.expressions.iter().position(|added| added == expression);
        let name = index.and_then(|index| self.build.as_ref()?.lowered.get(index));
        let unknown = || Refusal::NotFound.because(format!("{expression:?} was not added"));
        name.map(CString::as_c_str).ok_or_else(unknown)
    }
}

/// The options that every compiler of ours takes, each as one word.
fn portable(options: &[String]) -> Result<Vec<String>> {
    let mut standard = "-std=c++17".to_owned();
    let mut kept = vec!["-D__HIPCC_RTC__=1".to_owned()];
    let mut options = options.iter().map(|option| option.trim());
    while let Some(option) = options.next() {
        let lacking = || Error::Value(format!("{option} lacks its value"));
        match option.trim_start_matches('-') {
            "" => {}
            // Our headers' side of a module needs C++17.
            "std=c++11" | "std=c++14" | "std=c++17" => {}
            word if word.starts_with("std=") => standard = format!("-{word}"),
            "mllvm" | "x" | "arch" => _ = options.next(),
            _ if matches!(option.get(..2), Some("-D" | "-U" | "-I")) => {
                let (flag, value) = option.split_at(2);
                let value = Some(value.trim_start()).filter(|value| !value.is_empty());
                let value = value.or_else(|| options.next().filter(|value| !value.is_empty()));
                kept.push(format!("{flag}{}", value.ok_or_else(lacking)?));
            }
            _ if IGNORED.iter().any(|prefix| option.starts_with(prefix)) => {}
            _ => return Err(Error::Value(format!("{option:?} is not an option here"))),
        }
    }
    kept.extend([standard, format!("-I{}", installed_headers()?.display())]);
    Ok(kept)
}

/// `rocm/include` of the tree from which this library was loaded.
fn installed_headers() -> Result<PathBuf> {
    Ok(file_of(installed_headers as *const c_void)?.with_file_name("../rocm/include"))
}
