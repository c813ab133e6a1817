//! A program's own device code, which is yet to be linked.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::error::Result;
use crate::heap;

/// LTO-IR on NVIDIA, LLVM bitcode or SPIR-V on AMD, and an ELF object on the host.
#[derive(Clone)]
pub struct Bitcode {
    bytes: Arc<Vec<u8>>,
    digest: blake3::Hash,
}

impl Bitcode {
    pub fn copy_of(bytes: &[u8]) -> Result<Self> {
        Ok(Self { bytes: heap::concat(&[bytes])?.into(), digest: blake3::hash(bytes) })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn digest(&self) -> blake3::Hash {
        self.digest
    }
}

impl PartialEq for Bitcode {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Bitcode {}

impl Hash for Bitcode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Debug for Bitcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes of bitcode", self.bytes.len())
    }
}
