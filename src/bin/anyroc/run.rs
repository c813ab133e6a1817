//! `anyroc run`: the environment in which a program built for ROCm finds anyroc instead.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::{Arg, ArgMatches, value_parser};

use crate::Result;
use crate::installed::Installed;

const HELP: &str = "\
Where ROCm works, anyroc's math libraries are preloaded and AMD's runtime stays. Elsewhere, or
when ANYROC_DEVICE names another device, all of anyroc's libraries lead the library path.

Example:
  anyroc run -- ./solver --steps 100";

pub fn interface() -> clap::Command {
    let words = Arg::new("PROGRAM").help("The program, then its arguments");
    clap::Command::new("run")
        .about("Run a program that was built for ROCm on anyroc")
        .after_help(HELP)
        .arg(
            words
                .required(true)
                .num_args(1..)
                .trailing_var_arg(true)
                .value_parser(value_parser!(OsString)),
        )
}

/// Returns only if the program cannot be started, with the status that a shell would give.
pub fn replace_process(anyroc: &Installed, arguments: &ArgMatches) -> Result<ExitCode> {
    let words: Vec<&OsString> = arguments.get_many("PROGRAM").expect("clap requires it").collect();
    let rocm_serves = match (anyroc.rocm_serves)() {
        -1 => return Ok(ExitCode::FAILURE),
        answer => answer != 0,
    };
    let variables = environment(&anyroc.root, rocm_serves, |name| env::var_os(name))?;
    let error = Command::new(words[0]).args(&words[1..]).envs(variables).exec();
    eprintln!("anyroc: cannot run {}: {error}", words[0].display());
    Ok(ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 }))
}

fn environment(
    root: &Path,
    rocm_serves: bool,
    inherited: impl Fn(&str) -> Option<OsString>,
) -> Result<Vec<(&'static str, OsString)>> {
    let holds =
        |wanted: &[u8]| root.as_os_str().as_encoded_bytes().iter().any(|b| wanted.contains(b));
    if holds(b":;") {
        return Err(format!("{} has a : or ; which the loader cannot take", root.display()).into());
    }
    let ahead = |name, path: &Path| {
        let rest = inherited(name).filter(|rest| !rest.is_empty());
        let parts: Vec<_> = [path.as_os_str()].into_iter().chain(rest.as_deref()).collect();
        (name, parts.join(OsStr::new(":")))
    };
    let prefix = if rocm_serves { root.into() } else { root.join("rocm") };
    // The loader splits LD_PRELOAD at spaces, but looks for a bare name on the library path.
    let cdylib = if holds(b" ") { "libanyroc.so".into() } else { root.join("lib/libanyroc.so") };
    // Each covers what the other misses: a program with an RPATH, and one that calls dlopen.
    let mut variables =
        vec![ahead("LD_PRELOAD", &cdylib), ahead("LD_LIBRARY_PATH", &prefix.join("lib"))];
    if !rocm_serves {
        variables.push(("ROCM_PATH", prefix.into()));
    }
    Ok(variables)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(root: &str, rocm_serves: bool, inherited: &str) -> Vec<String> {
        let variables = environment(root.as_ref(), rocm_serves, |_| Some(inherited.into()));
        variables.unwrap().iter().map(|(name, text)| format!("{name}={}", text.display())).collect()
    }

    #[test]
    fn beside_rocm_our_runtime_and_rocblas_stay_out_of_sight() {
        let expected = ["LD_PRELOAD=/a/lib/libanyroc.so:old", "LD_LIBRARY_PATH=/a/lib:old"];
        assert_eq!(settings("/a", true, "old"), expected);
    }

    #[test]
    fn an_empty_variable_does_not_put_the_current_folder_on_the_path() {
        assert_eq!(settings("/a", false, "")[1], "LD_LIBRARY_PATH=/a/rocm/lib");
    }

    #[test]
    fn a_root_that_would_split_the_path_is_refused() {
        assert!(environment("/a:b".as_ref(), false, |_| None).is_err());
    }
}
