//! What each of hipcc's flags is for. Those that no list names go to every step as they are.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Preprocessor,
    /// Lists of headers, for make.
    Dependencies,
    /// Its place among the inputs matters.
    Linker,
    /// It chooses an AMD GPU, or tunes the code for one or the compiler that makes it.
    Amd,
    Nvcc,
    General,
}

/// The starts of flags.
const PURPOSES: [(Purpose, &str); 5] = [
    (Purpose::Preprocessor, "-D -U -I -isystem -iquote -idirafter -include -imacros"),
    (Purpose::Dependencies, "-M -Wp,-M"),
    (Purpose::Linker, "-L -Wl, -Xlinker -rpath"),
    (
        Purpose::Amd,
        "--offload- --no-offload- --amdgpu- --cuda- --no-cuda- --gpu- --no-gpu- --hip- --rocm- \
         -fgpu- -fno-gpu- -fhip- -fno-hip- -fcuda- -fno-cuda- -foffload- -fno-offload- -fatomic- \
         -fno-atomic- -munsafe-fp- -mno-unsafe-fp- -mwavefrontsize -mno-wavefrontsize -mcumode \
         -mno-cumode -mxnack -mno-xnack -msram -mno-sram -mamdgpu -mno-amdgpu -mcode-object- -mno-code-object- \
         -mprintf-kind -mcpu=gfx -mllvm -Xclang -Xarch_device -Xoffload-linker -Xopenmp-target \
         -fopenmp-targets -nogpu -parallel-jobs -Rpass --rtlib -rtlib --unwindlib -unwindlib \
         --driver-mode -hc",
    ),
    (
        Purpose::Nvcc,
        "-arch -code -gencode --generate-code -ccbin -Xptxas --ptxas-options -Xcudafe -rdc \
         --expt- --extended-lambda -lineinfo -use_fast_math --use_fast_math -fmad --fmad \
         -maxrregcount --maxrregcount --default-stream -diag- --diag- -G",
    ),
];

/// Written alone, these take the next word.
const VALUED: &str = "-o -x -D -U -I -isystem -iquote -idirafter -include -imacros -isysroot \
    --sysroot -MF -MT -MQ -L -l -u -e -z -T -B -rpath -target --param -std --std -Xlinker \
    -Xpreprocessor -Xassembler -Xclang -mllvm -Xarch_host -Xarch_device -Xoffload-linker \
    --offload-arch --gpu-architecture -arch -code -gencode --generate-code -ccbin -Xcompiler -Xptxas \
    -Xcudafe -maxrregcount --default-stream";

/// The starts of flags that only clang has, and what GCC takes for each, if anything.
const CLANGS: [(&str, &str); 5] = [
    ("-fopenmp=", "-fopenmp"),
    ("-flto=thin -flto=full", "-flto"),
    ("-gline-tables-only", "-g1"),
    ("-ffp-contract=fast-", "-ffp-contract=fast"),
    (
        "-Qunused-arguments -fcolor-diagnostics -fno-color-diagnostics -fansi-escape-codes \
         -ferror-limit -fmacro-backtrace-limit -fbracket-depth -fconstexpr-steps -ftime-trace \
         -fno-crash-diagnostics -fstandalone-debug -fno-limit-debug-info -glldb -fvectorize \
         -fno-vectorize -fslp-vectorize -fno-slp-vectorize -fdenormal-fp-math -ffp-model \
         -fapprox-func -fno-honor- -fclang-abi-compat -stdlib=libstdc++ -fuse-ld=lld \
         --gcc-toolchain --gcc-install-dir -fdeclspec -fveclib -fdiagnostics-absolute-paths \
         -fcaret-diagnostics -fno-caret-diagnostics -fdelayed-template-parsing -faddrsig \
         -fno-addrsig -fintegrated-as -fwhole-program-vtables -ffp-exception-behavior \
         -shared-libsan -shared-libasan",
        "",
    ),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub word: OsString,
    /// The next word, if it belongs to this one.
    pub value: Option<OsString>,
}

impl From<&str> for Flag {
    fn from(word: &str) -> Self {
        Self { word: word.into(), value: None }
    }
}

impl Flag {
    pub fn with_value(word: &str, value: impl Into<OsString>) -> Self {
        Self { word: word.into(), value: Some(value.into()) }
    }

    pub fn takes_value(word: &OsStr) -> bool {
        VALUED.split(' ').any(|name| word == name)
            || word.as_encoded_bytes().starts_with(b"-Xopenmp-")
    }

    pub fn words(&self) -> impl Iterator<Item = &OsStr> {
        [self.word.as_os_str()].into_iter().chain(self.value.as_deref())
    }

    /// Whether it starts with any of these, which spaces separate.
    pub fn starts(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.word.as_encoded_bytes().starts_with(name.as_bytes()))
    }

    /// The value in `-xV`, `-x=V` or `-x V`.
    pub fn value_of(&self, name: &str) -> Option<&OsStr> {
        let rest = self.word.as_encoded_bytes().strip_prefix(name.as_bytes())?;
        let joined = OsStr::from_bytes(rest.strip_prefix(b"=").unwrap_or(rest));
        Some(self.value.as_deref().unwrap_or(joined))
    }

    pub fn purpose(&self) -> Purpose {
        match PURPOSES.iter().find(|(_, names)| self.starts(names)) {
            Some(&(purpose, _)) => purpose,
            None if self.starts("-l") => Purpose::Linker,
            None => Purpose::General,
        }
    }

    pub fn for_gcc(&self) -> Option<Self> {
        match CLANGS.iter().find(|(names, _)| self.starts(names)) {
            Some(&(_, instead)) => (!instead.is_empty()).then(|| instead.into()),
            None => Some(self.clone()),
        }
    }
}

pub fn words<'a>(flags: impl IntoIterator<Item = &'a Flag>) -> impl Iterator<Item = &'a OsStr> {
    flags.into_iter().flat_map(Flag::words)
}
