//! What a problem says of a side's callback. Its data, and a pointer, come with each execution.

use std::sync::Arc;

use crate::device::Bitcode;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callback {
    /// A function that is called by its address.
    Pointer,
    Linked(Arc<Routine>),
}

/// A function in a program's bitcode.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine {
    /// An identifier, and so safe in a kernel's source.
    name: String,
    pub code: Bitcode,
    /// The one to try first.
    pub linkage: Linkage,
}

/// rocFFT asks for `extern "C"` functions, and cuFFT for C++'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linkage {
    C,
    Cxx,
}

impl Routine {
    pub fn new(name: &str, code: Bitcode, linkage: Linkage) -> Result<Self> {
        let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        match is_identifier {
            true => Ok(Self { name: name.into(), code, linkage }),
            false => Err(Error::Argument(format!("{name:?} is not the name of a C function"))),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}
