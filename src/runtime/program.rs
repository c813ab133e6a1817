//! A program for hiprtc: its source, and what came of it.

use std::ffi::{CStr, CString};

use super::program_options::Options;
use crate::device::platform::{Build, Source};
use crate::device::{Bitcode, platform};
use crate::error::{Error, Refusal, Result};

pub struct Program {
    source: Source,
    build: Option<Build>,
    /// What relocatable code gives when it is linked alone, if that has been asked for.
    module: Option<Vec<u8>>,
}

impl Program {
    pub fn new(name: String, text: String, headers: Vec<(String, String)>) -> Self {
        let source = Source { name, text, headers, ..Source::default() };
        Self { source, build: None, module: None }
    }

    pub fn add_expression(&mut self, expression: String) -> Result<()> {
        if self.compiled().is_ok() {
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
        let built = Options::parse(options).and_then(|options| {
            (self.source.options, self.source.included) = (options.portable()?, options.included);
            self.source.is_relocatable = options.is_relocatable;
            platform()?.compile(&self.source)
        });
        let told = |error: &Error| Build { log: format!("{error}\n"), ..Build::default() };
        let (build, outcome) = match built {
            Ok(build) if build.code.is_some() => (build, Ok(())),
            Ok(build) => (build, Err(Error::Compile(self.source.name.clone()))),
            Err(error) => (told(&error), Err(error)),
        };
        (self.build, self.module) = (Some(build), None);
        outcome
    }

    pub fn log(&self) -> &str {
        self.build.as_ref().map_or("", |build| &build.log)
    }

    /// A module, to be loaded.
    pub fn code(&mut self) -> Result<&[u8]> {
        if self.source.is_relocatable && self.module.is_none() {
            self.module = Some(platform()?.link(&[Bitcode::copy_of(self.compiled()?)?])?);
        }
        self.module.as_deref().map_or_else(|| self.compiled(), Ok)
    }

    pub fn bitcode(&self) -> Result<&[u8]> {
        let not_relocatable = Error::Handle("program of -fgpu-rdc");
        if self.source.is_relocatable { self.compiled() } else { Err(not_relocatable) }
    }

    fn compiled(&self) -> Result<&[u8]> {
        let code = self.build.as_ref().and_then(|build| build.code.as_deref());
        code.ok_or(Error::Handle("compiled program"))
    }

    pub fn lowered(&self, expression: &str) -> Result<&CStr> {
        self.compiled().map_err(|_| Refusal::Uncompiled.because("the program is not compiled"))?;
        let index = self.source.expressions.iter().position(|added| added == expression);
        let name = index.and_then(|index| self.build.as_ref()?.lowered.get(index));
        let unknown = || Refusal::NotFound.because(format!("{expression:?} was not added"));
        name.map(CString::as_c_str).ok_or_else(unknown)
    }
}
