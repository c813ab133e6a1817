//! Code for a module, as a program hands it over: often an address with no size.

use crate::error::{Error, Refusal, Result};

const ELF: &[u8] = b"\x7fELF\x02\x01";
const ELF_CUDA: u16 = 190;
const ELF_AMD_GPU: u16 = 224;

#[derive(Clone, Copy)]
pub struct Image {
    pub start: *const u8,
    /// The most bytes that may be read. Those that the image itself claims are there if it is
    /// `usize::MAX`.
    pub room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Amd,
    Nvidia,
    Host,
    /// Text such as PTX, or no code at all.
    Unknown,
}

/// Each method requires that `start` holds a whole image, or a string.
impl Image {
    pub unsafe fn target(self) -> Result<Target> {
        // SAFETY: the caller's contract.
        unsafe {
            if self.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") || self.starts_with(b"CCOB") {
                return Ok(Target::Amd);
            }
            if !self.starts_with(ELF) {
                return Ok(Target::Unknown);
            }
            self.elf_bytes()?;
            Ok(match self.start.cast::<libc::Elf64_Ehdr>().read_unaligned().e_machine {
                ELF_AMD_GPU => Target::Amd,
                ELF_CUDA => Target::Nvidia,
                _ => Target::Host,
            })
        }
    }

    pub unsafe fn host_object<'a>(self) -> Result<&'a [u8]> {
        // SAFETY: the caller's contract.
        unsafe {
            match self.target()? {
                Target::Host => Ok(std::slice::from_raw_parts(self.start, self.elf_bytes()?)),
                Target::Unknown => Err(Refusal::Image.because("this is no code object")),
                other => Err(other.refusal()),
            }
        }
    }

    /// Stops at the first difference, so it never passes the end of a string.
    unsafe fn starts_with(self, prefix: &[u8]) -> bool {
        // SAFETY: the caller's contract.
        let matches = |(index, &byte)| unsafe { *self.start.add(index) } == byte;
        prefix.len() <= self.room && prefix.iter().enumerate().all(matches)
    }

    /// Linkers put the table of sections, or of segments, last.
    unsafe fn elf_bytes(self) -> Result<usize> {
        let header = (size_of::<libc::Elf64_Ehdr>() <= self.room)
            // SAFETY: the caller's contract.
            .then(|| unsafe { self.start.cast::<libc::Elf64_Ehdr>().read_unaligned() });
        let end =
            |at: u64, count: u16, size: u16| at.saturating_add(u64::from(count) * u64::from(size));
        let bytes = header.map(|it| {
            end(it.e_shoff, it.e_shnum, it.e_shentsize).max(end(
                it.e_phoff,
                it.e_phnum,
                it.e_phentsize,
            ))
        });
        let whole = bytes.filter(|&bytes| bytes <= self.room.min(isize::MAX as usize) as u64);
        whole
            .map(|bytes| bytes as usize)
            .ok_or_else(|| Refusal::Image.because("the code is cut short"))
    }
}

impl Target {
    pub fn refusal(self) -> Error {
        Refusal::ForeignCode.because(format!("the code is for another kind of device: {self:?}"))
    }
}
