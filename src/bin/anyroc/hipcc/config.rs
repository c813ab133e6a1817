//! What build systems ask of ROCm's programs.

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../../runtime/version.rs"]
mod version;

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use clap::{Arg, ArgAction, Command};

use super::flags::words;
use super::host::Host;
use super::options::Options;
use super::{Platform, nvidia, rocm_path};
use crate::Result;

/// Build systems insist on one, and hipcc ignores it. Its wavefronts have 64 lanes, as the CPU's do.
const ARCHITECTURE: &str = "gfx90a";

fn hip_version() -> String {
    use self::version::{HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH};
    format!("{HIP_VERSION_MAJOR}.{HIP_VERSION_MINOR}.{HIP_VERSION_PATCH}-0")
}

fn target(platform: Platform) -> &'static str {
    if platform == Platform::Nvidia { "NVIDIA GPUs" } else { "the CPU" }
}

/// For a command that compiles nothing. Most questions are for the host's compiler.
pub fn answer(options: &Options, host: &Host, rocm: &Path) -> Result<()> {
    if options.has("-print-targets --print-targets") {
        eprintln!("Found HIP installation: {}, version {}", rocm.display(), hip_version());
        return Ok(());
    }
    let (name, root) = (host.platform.macro_name(), rocm.display());
    let facts = [
        ("--short-version", hip_version()),
        ("--cxxflags", format!("-D{name}=1 -isystem {root}/include")),
        ("--ldflags", format!("-L{root}/lib -Wl,-rpath,{root}/lib -lamdhip64")),
    ];
    let asked: Vec<_> =
        facts.iter().filter(|(flag, _)| options.has(flag)).map(|it| &*it.1).collect();
    if !asked.is_empty() {
        return Ok(writeln!(io::stdout(), "{}", asked.join(" "))?);
    }
    if options.has("--version") {
        let (release, target) = (env!("CARGO_PKG_VERSION"), target(host.platform));
        writeln!(io::stdout(), "HIP version: {}\nanyroc {release}, for {target}", hip_version())?;
    }
    host.tool.call().args(words(&host.flags)).run()
}

pub fn list_agents(words: &[OsString]) -> Result<()> {
    let wants_cpu = words.iter().any(|word| word.eq_ignore_ascii_case("cpu"));
    Ok(writeln!(io::stdout(), "{}", if wants_cpu { "gfx000" } else { ARCHITECTURE })?)
}

pub fn hipconfig(words: Vec<OsString>) -> Result<()> {
    let (rocm, platform) = (rocm_path()?, Platform::from_environment()?);
    let mut cpp_config = OsString::from(format!(" -D{}=1 -I", platform.macro_name()));
    cpp_config.push(rocm.join("include"));
    // The libraries have AMD's interface whatever the device, and a project that heard of another
    // platform would ask for cuFFT.
    let facts: [(char, &str, &str, OsString); 8] = [
        ('v', "version", "HIP version", hip_version().into()),
        ('p', "path", "HIP_PATH", rocm.clone().into()),
        ('R', "rocmpath", "ROCM_PATH", rocm.clone().into()),
        ('l', "hipclangpath", "HIP_CLANG_PATH", rocm.join("llvm/bin").into()),
        ('P', "platform", "HIP_PLATFORM", "amd".into()),
        ('c', "compiler", "HIP_COMPILER", "clang".into()),
        ('r', "runtime", "HIP_RUNTIME", "rocclr".into()),
        ('C', "cpp_config", "CPP_CONFIG", cpp_config),
    ];
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let asked = Command::new("hipconfig")
        .about("Show what build systems need to know of this tree")
        .no_binary_name(true)
        .args_override_self(true)
        .args(facts.iter().map(|&(short, name, label, _)| switch(name).short(short).help(label)))
        .arg(switch("cuda-libraries").help("The flags that link nvcc's objects, one on each line"))
        .arg(switch("full").short('f').alias("check").help("Every fact, with its name"))
        .arg(switch("newline").short('n').help("End with a line break"))
        .get_matches_from(words);

    let mut lines: Vec<OsString> =
        facts.iter().filter(|fact| asked.get_flag(fact.1)).map(|fact| fact.3.clone()).collect();
    if asked.get_flag("cuda-libraries") {
        lines.extend(nvidia::link_flags(&nvidia::find()?)?);
    }
    let is_full = lines.is_empty() || asked.get_flag("full");
    if is_full {
        let labelled = facts.iter().map(|(.., label, text)| (*label, text.to_string_lossy()));
        let labelled = labelled.chain([("Builds for", target(platform).into())]);
        lines = labelled.map(|(label, text)| format!("{label:14} : {text}").into()).collect();
    }
    lines.extend((is_full || asked.get_flag("newline")).then(OsString::new));
    Ok(io::stdout().write_all(lines.join("\n".as_ref()).as_bytes())?)
}
