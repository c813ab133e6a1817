//! nvcc, which builds HIP for NVIDIA as it is, once clang's flags are put in its words.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::flags::{Flag, Purpose, words};
use super::host::Host;
use super::options::{Goal, Options, Source};
use super::tool::{Call, Tool, quoted, split_words, variable};
use crate::Result;

/// In HIP, kernels may call any `constexpr` function, and take lambdas from the host.
const AS_HIP: [&str; 5] =
    ["-x", "cu", "-D__HIPCC__=1", "--expt-relaxed-constexpr", "--extended-lambda"];

/// From CUDA 13, these would hide a kernel from other libraries, and a template's from other files.
/// They came with CUDA 12.8.
const LINKAGES: [&str; 2] =
    ["--device-entity-has-hidden-visibility", "--static-global-template-stub"];

pub struct Nvcc<'a> {
    pub tool: Tool,
    options: &'a Options,
}

pub fn find() -> Result<Tool> {
    let toolkits = ["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(variable);
    let path = variable("PATH").unwrap_or_default();
    let folders = toolkits.map(|toolkit| Path::new(&toolkit).join("bin"));
    let folders =
        folders.chain(env::split_paths(&path)).chain([PathBuf::from("/usr/local/cuda/bin")]);
    let found = folders.map(|folder| folder.join("nvcc")).find(|nvcc| nvcc.is_file());
    let absent = "building for NVIDIA needs nvcc, which is not in CUDA_HOME, CUDA_PATH, PATH or \
                  /usr/local/cuda";
    Ok(Tool(vec![found.ok_or(absent)?.into()]))
}

/// What another linker needs for nvcc's objects. Only nvcc knows where its libraries are.
///
/// The runtime is the shared one. With a copy in each library, a launch of another library's kernel
/// would give its shape to one copy and its arguments to the other.
pub fn link_flags(nvcc: &Tool) -> Result<Vec<OsString>> {
    let steps = nvcc.call().args(["--dryrun", "any.o"]).ask()?;
    let folders = steps.lines().find_map(|line| line.strip_prefix("#$ LIBRARIES="));
    let mut flags = split_words(folders.unwrap_or_default().as_bytes(), "nvcc's LIBRARIES")?;
    flags.retain(|flag| !flag.as_bytes().ends_with(b"/stubs"));
    let folders = flags.iter().filter_map(|flag| flag.as_bytes().strip_prefix(b"-L"));
    let run_paths = folders.map(|folder| OsString::from_vec([b"-Wl,-rpath,", folder].concat()));
    let libraries = ["-lcudadevrt", "-lcudart", "-lrt", "-lpthread", "-ldl"].map(OsString::from);
    Ok(flags.iter().cloned().chain(run_paths).chain(libraries).collect())
}

impl<'a> Nvcc<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        Ok(Self { tool: find()?, options })
    }

    pub fn compile(&self, host: &Host, source: &Source, goal: Goal, output: &Path) -> Result<()> {
        let only_lists = self.options.has("-M") && !self.options.has("-MD -MMD");
        let (step, output) = match goal {
            Goal::Preprocess => ((!only_lists).then_some("-E"), output),
            Goal::Check => (Some("-c"), "/dev/null".as_ref()),
            Goal::Assembly => (Some("--ptx"), output),
            Goal::Module => (Some("--fatbin"), output),
            _ => (Some("-c"), output),
        };
        let mut call = self.for_gpus(host).args(AS_HIP).args(step);
        let help = self.tool.call().arg("--help").ask()?;
        let linkages = LINKAGES.iter().filter(|flag| help.contains(**flag));
        call = call.args(linkages.map(|flag| format!("{flag}=false")));
        let standard = host.flags.iter().rfind(|flag| flag.starts("-std=c++ -std=gnu++"));
        call = call.args(standard.map(|it| it.word.to_string_lossy().replace("gnu++", "c++")));
        if self.is_relocatable() && !self.options.has("-rdc") {
            call = call.arg("-rdc=true");
        }
        for flag in host.flags.iter().chain(&host.preprocessor_flags(source)) {
            call = call.args(translated(flag)?);
        }
        if output != Path::new("-") {
            call = call.arg("-o").arg(file_name(output.as_os_str())?);
        }
        call.arg(file_name(source.path.as_os_str())?).run()
    }

    fn is_relocatable(&self) -> bool {
        let choices =
            self.options.flags(Purpose::Amd).filter(|it| it.starts("-fgpu-rdc -fno-gpu-rdc"));
        choices.last().map_or(self.options.has("-rdc=true"), |it| it.starts("-fgpu-rdc"))
    }

    /// Joins relocatable device code in one more object, if there is any.
    pub fn link_device_code(
        &self,
        host: &Host,
        inputs: &[OsString],
        folder: &Path,
    ) -> Result<Option<OsString>> {
        if !self.is_relocatable() {
            return Ok(None);
        }
        let holds_code = |word: &&OsString| {
            Path::new(word)
                .extension()
                .is_some_and(|extension| extension == "o" || extension == "a")
        };
        let searched = self.options.linker_flags().filter(|flag| flag.starts("-L -l"));
        let object = folder.join("device.o");
        let call = self.for_gpus(host).args(["-dlink", "-Xcompiler", "-fPIC", "-o"]).arg(&object);
        let files =
            inputs.iter().filter(holds_code).map(OsString::as_os_str).chain(words(searched));
        call.args(files.map(file_name).collect::<Result<Vec<_>>>()?).run()?;
        Ok(Some(object.into()))
    }

    /// For the GPUs that the flags name, or else for the machine's own.
    fn for_gpus(&self, host: &Host) -> Call<'static> {
        let lists = self.options.flags(Purpose::Amd).filter_map(|flag| {
            let names = ["--offload-arch", "--gpu-architecture", "--cuda-gpu-arch"];
            names.into_iter().find_map(|name| flag.value_of(name)?.to_str())
        });
        let numbers =
            lists.flat_map(|list| list.split(',')).filter_map(|it| it.strip_prefix("sm_"));
        let mut gpus: Vec<_> = numbers
            .map(|it| format!("-gencode=arch=compute_{it},code=[sm_{it},compute_{it}]"))
            .collect();
        if gpus.is_empty() && !self.options.has("-arch -gencode --generate-code") {
            gpus.push("-arch=native".into());
        }
        let is_named = variable("ANYROC_CXX").is_some() && !self.options.has("-ccbin");
        let compiler = [OsStr::new("-ccbin"), &host.tool.0[0]].into_iter().filter(|_| is_named);
        self.tool.call().args(compiler).args(gpus).args(words(self.options.flags(Purpose::Nvcc)))
    }
}

/// Puts a backslash before each of some bytes.
fn escaped(word: &OsStr, special: &[u8]) -> OsString {
    let escape = |byte: &u8| special.contains(byte).then_some(b'\\').into_iter().chain([*byte]);
    OsString::from_vec(word.as_bytes().iter().flat_map(escape).collect())
}

/// nvcc splits this at commas, and pastes the parts into a shell's command.
fn for_host(word: &OsStr) -> [OsString; 2] {
    ["-Xcompiler".into(), escaped(&quoted(word), b"\\,'\"")]
}

/// nvcc pastes the values of its own flags between double quotes, and escapes only those.
fn own_value(word: &OsStr) -> OsString {
    escaped(&escaped(word, b"\\$`"), b"\\,")
}

/// It has no escapes for the names of files.
fn file_name(path: &OsStr) -> Result<&OsStr> {
    if path.as_bytes().iter().any(|byte| b"$`\"\\".contains(byte)) {
        return Err(format!("nvcc would hand {path:?} to a shell as code").into());
    }
    Ok(path)
}

fn translated(flag: &Flag) -> Result<Vec<OsString>> {
    let word = flag.word.to_string_lossy();
    let valued =
        |names: &[&'static str]| names.iter().find_map(|&name| Some((name, flag.value_of(name)?)));
    if let Some((name, value)) = valued(&["-D", "-U", "-include"]) {
        return Ok(vec![name.into(), own_value(value)]);
    }
    if let Some((name, value)) = valued(&["-MF", "-MT", "-MQ"]) {
        return Ok(vec![name.replace('Q', "T").into(), file_name(value)?.into()]);
    }
    Ok(match &*word {
        "-M" | "-MM" | "-MD" | "-MMD" | "-MP" | "-w" | "-v" => vec![flag.word.clone()],
        "-ffast-math" => vec!["--use_fast_math".into(), "-Xcompiler=-ffast-math".into()],
        // The code that nvcc writes for the host is not pedantic.
        "-pedantic" | "-Wpedantic" | "-pedantic-errors" => Vec::new(),
        _ if flag.starts("-std=") => Vec::new(),
        _ => flag.words().flat_map(for_host).collect(),
    })
}
