//! hiprtc with the host's C++ compiler. The code is a shared object with a table of its kernels.

use std::ffi::{CString, OsStr};
use std::path::{Component, Path};
use std::{fs, io};

use anyroc_rewriter::{self as rewriter, module};

use crate::device::platform::{Build, Source};
use crate::error::{Error, Result};
use crate::{guest, settings};

const FLAGS: &str = "-O2 -fno-exceptions -Wno-psabi -Wno-attributes";

pub fn compile(source: &Source, warp_lanes: usize) -> Result<Build> {
    for (name, _) in &source.headers {
        if !Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(Error::Argument(format!(
                "the header {name:?} is not named by a plain path"
            )));
        }
    }
    build(source, warp_lanes).map_err(|error| {
        Error::Compile(format!("{:?} could not be run: {error}", settings::host_compiler()))
    })
}

fn build(source: &Source, warp_lanes: usize) -> io::Result<Build> {
    let folder = guest::temporary_folder()?;
    let [headers, input, expanded, object] =
        ["include", "program.cpp", "program.ii", "program.so"].map(|it| folder.path().join(it));
    for (name, text) in &source.headers {
        let path = headers.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&headers))?;
        fs::write(path, text)?;
    }
    let (compiler, lanes) = (settings::host_compiler(), format!("-DANYROC_WARP_SIZE={warp_lanes}"));
    let compile = |step: Vec<&OsStr>, options: &[&String]| {
        let options = options.iter().map(|option| option.as_str());
        let flags = options.chain(FLAGS.split(' ')).chain(module::FLAGS).map(OsStr::new);
        guest::run(compiler.iter().map(OsStr::new).chain(step).chain(flags))
    };
    let failed = |log| Ok(Build { log, ..Build::default() });

    let text = source.between("", &module::declare(&source.expressions));
    fs::write(&input, text.map_err(io::Error::other)?)?;
    let step = rewriter::MACROS.into_iter().chain(module::PRELUDE).chain([&lanes, "-E", "-I"]);
    let files = [headers.as_os_str(), input.as_os_str(), "-o".as_ref(), expanded.as_os_str()];
    let expansion =
        compile(step.map(OsStr::new).chain(files).collect(), &Vec::from_iter(&source.options))?;
    if !expansion.succeeded {
        return failed(expansion.printed);
    }
    let rewrite = if source.is_relocatable { module::rewrite_part } else { module::rewrite };
    match rewrite(&fs::read(&expanded)?, &source.expressions) {
        Ok(text) => fs::write(&expanded, text)?,
        Err(error) => return failed(format!("{error}\n")),
    }
    let link =
        if source.is_relocatable { vec!["-c".into()] } else { module::link_flags(folder.path())? };
    let files = [expanded.as_os_str(), "-o".as_ref(), object.as_os_str()];
    let standard: Vec<_> = source.options.iter().filter(|it| it.starts_with("-std=")).collect();
    let linked = compile(link.iter().map(AsRef::as_ref).chain(files).collect(), &standard)?;
    let log = expansion.printed + &linked.printed;
    if !linked.succeeded {
        return failed(log);
    }
    // The table knows an expression by its own text.
    let lowered = source.expressions.iter().map(|it| CString::new(it.as_str()));
    let lowered = lowered.collect::<std::result::Result<_, _>>()?;
    Ok(Build { log, code: Some(fs::read(object)?), lowered })
}
