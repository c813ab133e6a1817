//! The host's C++ compiler. It builds HIP for the CPU, in three steps: it preprocesses, we rewrite,
//! and it compiles. On every platform it builds the other languages, and links.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::{fs, io};

use anyroc_rewriter::{self as rewriter, module, passes};

use super::Platform;
use super::flags::{Flag, Purpose, words};
use super::options::{Goal, Language, Options, Source};
use super::tool::{self, Call, Reported, Tool};
use crate::Result;

const MACROS: [&str; 2] = ["-D__HIPCC__=1", "-D__HIP__=1"];
const PRELUDE: [&str; 2] = ["-include", "hip/detail/cpu/prelude.h"];
const RUNTIME: [&str; 2] = ["-include", "hip/hip_runtime.h"];

/// HIP is written for clang, which inlines exported functions, knows `#pragma unroll` and the GPU's
/// attributes, and has none of the other warnings in `-Wall` or `-Wextra`.
const FOR_GCC: &str = "-fno-semantic-interposition -Wno-unknown-pragmas -Wno-attributes -Wno-psabi \
    -Wno-implicit-fallthrough -Wno-maybe-uninitialized -Wno-class-memaccess";
/// Clang spares macros these warnings, and preprocessed text has no macros.
const FOR_CLANG: &str = "-Wno-unknown-warning-option -Wno-gnu-line-marker -Wno-parentheses-equality \
    -Wno-self-assign -Wno-tautological-compare -Wno-constant-logical-operand -Wno-unused-value \
    -Wno-unknown-attributes -Wno-pass-failed -Wno-psabi";
/// CMake knows no other compiler for HIP on AMD's platform.
const AS_CLANG: &str =
    "-D__clang__=1 -D__clang_major__=19 -D__clang_minor__=0 -D__clang_patchlevel__=0";

pub struct Host<'a> {
    pub tool: Tool,
    is_clang: bool,
    /// The general flags, in this compiler's words.
    pub flags: Vec<Flag>,
    options: &'a Options,
    pub platform: Platform,
    rocm: &'a Path,
}

impl<'a> Host<'a> {
    pub fn new(options: &'a Options, platform: Platform, rocm: &'a Path) -> Result<Self> {
        let tool = Tool::named("ANYROC_CXX", "c++")?;
        let is_clang = tool.call().arg("--version").ask()?.contains("clang");
        let general = options.flags(Purpose::General);
        let flags = if is_clang {
            general.cloned().chain(["-Qunused-arguments".into()]).collect()
        } else {
            without_unknown_warnings(&tool, general.filter_map(Flag::for_gcc).collect())?
        };
        Ok(Self { tool, is_clang, flags, options, platform, rocm })
    }

    pub fn compile_plain(
        &self,
        source: &Source,
        language: &str,
        goal: Goal,
        output: &Path,
    ) -> Result<()> {
        // One command may hold C and C++, and a standard for either.
        let suits = |flag: &&Flag| {
            !flag.starts("-std=") || is_cxx_standard(flag) == language.starts_with("c++")
        };
        let call = self.tool.call().args(words(self.flags.iter().filter(suits)));
        let call = call
            .args(words(&self.preprocessor_flags(source)))
            .args(["-x", language])
            .arg(&source.path);
        stopping_at(call, goal, output).run()
    }

    pub fn compile_probe(&self, source: &Source, goal: Goal, output: &Path) -> Result<()> {
        let is_for_hip = source.path.extension().is_some_and(|extension| extension == "hip");
        let disguise = AS_CLANG.split(' ').filter(|_| is_for_hip && !self.is_clang);
        let call = self.for_hip(goal).args(MACROS).args(disguise);
        let call = call.args(words(self.options.flags(Purpose::Preprocessor)));
        stopping_at(call.args(["-x", "c++"]).arg(&source.path), goal, output).run()
    }

    pub fn compile_hip(&self, source: &Source, goal: Goal, output: &Path) -> Result<()> {
        if goal == Goal::Preprocess {
            return stopping_at(self.preprocessor(source, goal), goal, output).run();
        }
        if super::is_same_file(&source.path, output) {
            return Err(format!("the output {output:?} is the source").into());
        }
        let text = self.rewritten(source, goal)?;
        if self.options.has("-save-temps --save-temps") {
            fs::write(source.named("rewritten.ii"), &text)?;
        }
        let call = self.for_hip(goal).args(["-x", "c++-cpp-output", "-"]).reading(Some(&text));
        if goal != Goal::Module {
            return stopping_at(call, goal, output).run();
        }
        let folder = tool::temporary_folder()?;
        let call = call.args(module::link_flags(folder.path())?).args(self.runtime_flags());
        call.arg("-o").arg(output).run()
    }

    fn rewritten(&self, source: &Source, goal: Goal) -> Result<Vec<u8>> {
        let rewrite = |text: Vec<u8>| match goal {
            Goal::Module => module::rewrite(&text, &[]),
            _ => rewriter::rewrite(&text),
        };
        let piped = (source.path == Path::new("-")).then(standard_input).transpose()?;
        let preprocessed = |more: &[&str]| -> Result<Vec<u8>> {
            let expand =
                |call: Call<'static>| call.args(more).arg("-E").reading(piped.as_deref()).capture();
            let host = expand(self.preprocessor(source, goal))?;
            if goal == Goal::Module || !passes::may_differ(&host) {
                return Ok(host);
            }
            // The host's pass has listed the headers for make.
            let device = self.bare_preprocessor(source, goal);
            Ok(passes::merge(&host, &expand(device.arg(passes::DEVICE_MACRO))?)?)
        };
        let outcome = if source.language == Language::PreprocessedHip {
            let unread = |error| format!("{}: {error}", source.path.display());
            rewrite(piped.clone().map_or_else(|| fs::read(&source.path).map_err(unread), Ok)?)
        } else {
            match rewrite(preprocessed(&[])?) {
                Err(rewriter::Error::NoRuntime(_)) => rewrite(preprocessed(&RUNTIME)?),
                outcome => outcome,
            }
        };
        outcome.map_err(|error| {
            eprintln!("{error}");
            Reported(1).into()
        })
    }

    fn preprocessor(&self, source: &Source, goal: Goal) -> Call<'static> {
        self.bare_preprocessor(source, goal).args(words(&self.options.dependency_flags(source)))
    }

    fn bare_preprocessor(&self, source: &Source, goal: Goal) -> Call<'static> {
        let prelude: &[_] = if goal == Goal::Module { &module::PRELUDE } else { &[] };
        let call =
            self.for_hip(goal).args(MACROS).args(rewriter::MACROS).args(PRELUDE).args(prelude);
        call.args(words(&self.macro_flags())).args(["-x", "c++"]).arg(&source.path)
    }

    /// With the flags that the preprocessor and the compiler both need.
    fn for_hip(&self, goal: Goal) -> Call<'static> {
        let is_module = goal == Goal::Module;
        let suits = |flag: &&Flag| {
            let is_too_old =
                is_module && flag.starts("-std=c++11 -std=c++14 -std=gnu++11 -std=gnu++14");
            let is_for_c = flag.starts("-std=") && !is_cxx_standard(flag);
            // The compiler would name what it saves after its input, which is a pipe.
            !is_too_old && !is_for_c && !flag.starts("-save-temps --save-temps")
        };
        let ours = if self.is_clang { FOR_CLANG } else { FOR_GCC };
        let call =
            self.tool.call().arg("-std=gnu++17").args(words(self.flags.iter().filter(suits)));
        call.args(ours.split(' ').filter(|ours| !self.is_overruled(ours)))
            .args(module::FLAGS.iter().filter(|_| is_module))
    }

    fn is_overruled(&self, ours: &str) -> bool {
        self.flags.iter().any(|flag| flag.word == *ours.replacen("no-", "", 1))
    }

    pub fn preprocessor_flags(&self, source: &Source) -> Vec<Flag> {
        [self.macro_flags(), self.options.dependency_flags(source)].concat()
    }

    /// Those that define macros and find headers.
    fn macro_flags(&self) -> Vec<Flag> {
        let name = self.platform.macro_name();
        // Programs define it in several ways, and a second definition draws a warning.
        let platform = (!self.options.defines(name)).then(|| Flag::with_value("-D", name));
        let ours =
            platform.into_iter().chain([Flag::with_value("-isystem", self.rocm.join("include"))]);
        let theirs = self.options.flags(Purpose::Preprocessor).cloned();
        ours.chain(theirs).collect()
    }

    /// ROCm's linker finds a library's members wherever it stands, and GNU's does within a group.
    pub fn link(&self, inputs: &[OsString], libraries: &[OsString], output: &Path) -> Result<()> {
        let call = self.tool.call().args(words(&self.flags)).arg("-o").arg(output);
        if self.options.is_cmake_probe() || self.flags.contains(&"-r".into()) {
            return call.args(inputs).run();
        }
        let has_group = inputs.iter().any(|word| word.to_string_lossy().contains("-start-group"));
        let [start, end] =
            ["-Wl,--start-group", "-Wl,--end-group"].map(|it| (!has_group).then_some(it));
        call.args(start).args(inputs).args(end).args(self.runtime_flags()).args(libraries).run()
    }

    fn runtime_flags(&self) -> Vec<OsString> {
        let folder = self.rocm.join("lib");
        let flags = "-L @ -Xlinker -rpath -Xlinker @ -Wl,--push-state,--as-needed -lamdhip64 -lhiprtc \
                     -Wl,--pop-state -pthread -ldl";
        flags
            .split(' ')
            .map(|word| if word == "@" { (&folder).into() } else { word.into() })
            .collect()
    }
}

fn standard_input() -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text).map(|_| text)
}

fn is_cxx_standard(flag: &Flag) -> bool {
    flag.starts("-std=c++ -std=gnu++")
}

fn stopping_at<'a>(call: Call<'a>, goal: Goal, output: &Path) -> Call<'a> {
    match goal {
        Goal::Check => call.arg("-fsyntax-only"),
        Goal::Preprocess => call.args(["-E", "-o"]).arg(output),
        Goal::Assembly => call.args(["-S", "-o"]).arg(output),
        _ => call.args(["-c", "-o"]).arg(output),
    }
}

/// Clang goes on past a warning that it does not know, and GCC stops at each of clang's.
fn without_unknown_warnings(gcc: &Tool, mut flags: Vec<Flag>) -> Result<Vec<Flag>> {
    let is_warning = |flag: &&Flag| flag.starts("-W") && !flag.starts("-Wa, -Wp,");
    let is_known = |flag: &&Flag| ["-Wall", "-Wextra", "-Werror"].iter().any(|it| flag.word == *it);
    // GCC's driver refuses some, and only once those are gone does its compiler refuse the others.
    loop {
        let doubtful = flags.iter().filter(is_warning).filter(|flag| !is_known(flag));
        let doubtful: Vec<_> = words(doubtful).collect();
        if doubtful.is_empty() {
            return Ok(flags);
        }
        let call = gcc.call().args(doubtful).args(["-fsyntax-only", "-x", "c++", "/dev/null"]);
        let (answer, count) = (call.ask()?, flags.len());
        let errors = answer.lines().filter(|line| line.contains("error: "));
        let refused: Vec<_> = errors.filter_map(|line| line.split('\'').nth(1)).collect();
        flags.retain(|flag| !refused.iter().any(|word| flag.word == *word));
        if flags.len() == count {
            return Ok(flags);
        }
    }
}
