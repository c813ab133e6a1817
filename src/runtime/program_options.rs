//! hiprtc's options, which are clang's, in the words that NVRTC and the host's compiler share.

use std::ffi::c_void;
use std::path::{self, Path};

use crate::device::file_of;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
enum Meaning {
    Define,
    Undefine,
    Folder,
    SystemFolder,
    Include,
    Standard,
    Nothing,
}

/// A value follows each: directly, after `=` or a space, or as the next option. The first that
/// matches holds.
const VALUED: [(&str, Meaning); 7] = [
    ("-D --define-macro", Meaning::Define),
    ("-U --undefine-macro", Meaning::Undefine),
    ("-I --include-path --include-directory -iquote", Meaning::Folder),
    ("-isystem -idirafter", Meaning::SystemFolder),
    ("-include --include --pre-include", Meaning::Include),
    ("-std --std", Meaning::Standard),
    ("-x -mllvm -Xclang -Xarch_device -arch --gpu-architecture --offload-arch", Meaning::Nothing),
];

/// The starts of options that choose a GPU or tune its code, as the device's own compiler sees to.
const IGNORED: &str = "-O -f -g -m -w -W -R -v -nogpu -nostdinc -stdlib -hip- -use_fast_math -lineinfo \
    -save-temps -default-device -pedantic -Qunused --offload- --no-offload- --gpu- --amdgpu- --hip- \
    --rocm- --cuda- --use_fast_math --save-temps --device-as-default --fmad --ftz";

#[derive(Default)]
pub struct Options {
    macros: Vec<String>,
    folders: Vec<String>,
    system_folders: Vec<String>,
    pub included: Vec<String>,
    standard: Option<String>,
    pub is_relocatable: bool,
}

impl Options {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut words = words.iter().map(|word| word.trim());
        while let Some(word) = words.next() {
            match word {
                "-fgpu-rdc" => options.is_relocatable = true,
                "-fno-gpu-rdc" => options.is_relocatable = false,
                // AMD's hiprtc gives SPIR-V as bitcode.
                _ => options.is_relocatable |= word.ends_with("amdgcnspirv"),
            }
            if matches!(word, "" | "-c")
                || IGNORED.split(' ').any(|start| word.starts_with(start)) && !is_valued(word)
            {
                continue;
            }
            let mut names = VALUED
                .iter()
                .flat_map(|&(names, meaning)| names.split(' ').map(move |it| (it, meaning)));
            let (rest, meaning) = names
                .find_map(|(name, meaning)| Some((word.strip_prefix(name)?, meaning)))
                .ok_or_else(|| Error::Value(format!("{word:?} is not an option here")))?;
            let value =
                if rest.is_empty() { words.next() } else { rest.strip_prefix('=').or(Some(rest)) };
            let value = value.map(str::trim_start).filter(|value| !value.is_empty());
            options.add(
                meaning,
                value.ok_or_else(|| Error::Value(format!("{word} lacks its value")))?,
            )?;
        }
        Ok(options)
    }

    fn add(&mut self, meaning: Meaning, value: &str) -> Result<()> {
        match meaning {
            Meaning::Define => self.macros.push(format!("-D{value}")),
            Meaning::Undefine => self.macros.push(format!("-U{value}")),
            Meaning::Folder => self.folders.push(format!("-I{value}")),
            Meaning::SystemFolder => self.system_folders.push(format!("-I{value}")),
            Meaning::Include => self.included.push(included(value)?),
            // Our headers' side of a module needs C++17.
            Meaning::Standard => {
                let standard = value.replace("gnu++", "c++");
                let is_older = matches!(&*standard, "c++11" | "c++14");
                self.standard = (!is_older).then_some(standard);
            }
            Meaning::Nothing => {}
        }
        Ok(())
    }

    /// Each is one word. Our headers come first, since programs add the folder of AMD's.
    pub fn portable(&self) -> Result<Vec<String>> {
        let headers = file_of(included as *const c_void)?.with_file_name("../rocm/include");
        let standard = self.standard.as_deref().unwrap_or("c++17");
        let ours = [
            "-D__HIPCC_RTC__=1".into(),
            format!("-std={standard}"),
            format!("-I{}", headers.display()),
        ];
        Ok([&ours[..], &self.macros, &self.folders, &self.system_folders].concat())
    }
}

fn is_valued(word: &str) -> bool {
    VALUED.iter().any(|(names, _)| names.split(' ').any(|name| name == word))
}

/// The name to write between quotes. `-include` looks in the current folder first.
fn included(name: &str) -> Result<String> {
    let here = Path::new(name).is_file().then(|| path::absolute(name).ok()).flatten();
    let name = here.map_or(name.into(), |path| path.display().to_string());
    if name.contains(['"', '\n', '\r']) {
        return Err(Error::Value(format!("{name:?} cannot be included")));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Options> {
        Options::parse(&line.split('|').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn every_spelling_gives_the_same_words() {
        for line in [
            "-isystem|s|-DA=1|-Ia b|-include|h.h|-std=c++20",
            "-isystems|-D|A=1|-I|a b|-includeh.h|--std|gnu++20|-mllvm|-Dx|-Xclang|-Ix|-nogpuinc",
            "-isystem s|--define-macro=A=1|--include-path=a b|--pre-include=h.h|--std=c++20|-O3|",
        ] {
            let options = parsed(line).unwrap();
            let words = options.portable().unwrap();
            assert_eq!(words[1], "-std=c++20", "{line}");
            assert_eq!(words[3..], ["-DA=1", "-Ia b", "-Is"], "{line}");
            assert_eq!(options.included, ["h.h"], "{line}");
        }
    }

    #[test]
    fn what_is_unknown_incomplete_or_no_file_name_is_refused() {
        for line in ["--nonsense", "-I", "-D|", "-include|a\"b", "-include|a\n#b", "a.cpp"] {
            assert!(matches!(parsed(line), Err(Error::Value(_))), "{line}");
        }
    }
}
