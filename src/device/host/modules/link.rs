//! hiprtc's linker on the host, where bitcode is a relocatable object.

use std::ffi::OsStr;
use std::mem::offset_of;
use std::{fs, io};

use anyroc_rewriter::module;

use crate::device::Bitcode;
use crate::device::platform::Image;
use crate::error::{Error, Result};
use crate::{guest, settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Relocatable,
    Module,
}

impl Form {
    pub fn of(code: &Bitcode) -> Result<Self> {
        let image = Image { start: code.bytes().as_ptr(), room: code.bytes().len() };
        // SAFETY: the image has its room.
        let object = unsafe { image.host_object() }.map_err(|it| Error::Link(it.to_string()))?;
        let kind = object[offset_of!(libc::Elf64_Ehdr, e_type)];
        Ok(if u16::from(kind) == libc::ET_REL { Self::Relocatable } else { Self::Module })
    }
}

pub fn link(parts: &[Bitcode]) -> Result<Vec<u8>> {
    for part in parts {
        if Form::of(part)? == Form::Module {
            return Err(Error::Link("a part was not compiled with -fgpu-rdc".into()));
        }
    }
    run_linker(parts).map_err(|error| Error::Link(error.to_string().trim_end().into()))
}

fn run_linker(parts: &[Bitcode]) -> io::Result<Vec<u8>> {
    let folder = guest::temporary_folder()?;
    let (linked, mut words) = (folder.path().join("module.so"), module::link_flags(folder.path())?);
    for (index, part) in parts.iter().enumerate() {
        let file = folder.path().join(format!("part{index}.o"));
        fs::write(&file, part.bytes())?;
        words.push(file.into());
    }
    words.extend(module::table_of_parts(folder.path())?);
    words.extend(["-o".into(), linked.clone().into()]);
    let compiler = settings::host_compiler();
    let outcome =
        guest::run(compiler.iter().map(OsStr::new).chain(words.iter().map(AsRef::as_ref)))?;
    if outcome.succeeded { fs::read(linked) } else { Err(io::Error::other(outcome.printed)) }
}
