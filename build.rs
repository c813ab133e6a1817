//! Generates the API headers into `OUT_DIR/include`. `make headers` copies them to `include/`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cbindgen::{Builder, Config, Style};

#[path = "tools/rand_tables/headers.rs"]
mod header_tables;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // The thin libraries ask for the cdylib by this name, to share one that is already loaded.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libanyroc.so");
    // Its threads and its handlers of `fork` outlive a `dlclose`.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");

    let shared = Config::from_file(watched("cbindgen.toml"))?;

    let includes = vec!["rocfft-export.h".into(), "rocfft-version.h".into()];
    generate("rocfft/rocfft.h", "src/abi/rocfft/mod.rs", Config { includes, ..shared.clone() })?;

    generate_hipfft(&shared)?;
    generate_random(&shared)?;

    let mut blas = Config {
        after_includes: Some(fs::read_to_string("src/abi/rocblas/prologue.h")?),
        trailer: Some(fs::read_to_string("src/abi/rocblas/epilogue.h")?),
        ..shared.clone()
    };
    blas.function.no_return = Some("__attribute__((noreturn))".into());
    generate("rocblas/rocblas.h", "src/abi/rocblas/mod.rs", blas)?;

    for (header, tables) in header_tables::headers() {
        write(header, "tools/rand_tables/headers.rs", &tables)?;
    }

    let version = Config { sys_includes: Vec::new(), ..shared.clone() };
    generate("hip/hip_version.h", "src/runtime/version.rs", version)?;

    let mut linker = Config { style: Style::Both, sys_includes: Vec::new(), ..shared.clone() };
    linker.export.include = vec!["hipJitOption".into(), "hipJitInputType".into()];
    generate("hip/linker_types.h", "src/abi/linker_types.rs", linker)?;

    let compiler = Config {
        style: Style::Both,
        includes: vec!["linker_types.h".into()],
        trailer: Some(fs::read_to_string("src/abi/hiprtc/epilogue.h")?),
        ..shared.clone()
    };
    generate("hip/hiprtc.h", "src/abi/hiprtc/mod.rs", compiler)?;

    let runtime = Config {
        // HIP gives a type and its tag the same name, where rocFFT has two.
        style: Style::Both,
        includes: vec!["linker_types.h".into()],
        after_includes: Some(fs::read_to_string("src/abi/hip/prologue.h")?),
        trailer: Some(fs::read_to_string("src/abi/hip/epilogue.h")?),
        ..shared
    };
    generate("hip/hip_runtime_api.h", "src/abi/hip/mod.rs", runtime)
}

fn generate_hipfft(shared: &Config) -> Result<()> {
    let source = |file| format!("src/abi/hipfft/{file}");
    let with = |includes: &[&str], unreferenced: &[&str]| {
        let mut config = shared.clone();
        config.includes = includes.iter().map(|&name| name.into()).collect();
        config.export.include = unreferenced.iter().map(|&name| name.into()).collect();
        config
    };
    generate("hipfft/hipfft-version.h", &source("version.rs"), with(&[], &[]))?;

    let mut basic = with(&["hipfft-export.h", "hipfft-version.h"], &[]);
    basic.after_includes = Some(fs::read_to_string(watched(&source("prologue.h")))?);
    generate("hipfft/hipfft.h", &source("basic/mod.rs"), basic)?;

    let descriptor = with(&[], &["hipLibXtDesc", "hipfftXtCopyType"]);
    generate("hipfft/hiplibxt.h", &source("descriptor.rs"), descriptor)?;

    let mut xt = with(&["hipfft.h", "hiplibxt.h"], &[]);
    for role in ["Load", "Store"] {
        xt.export.include.extend("CZRD".chars().map(|kind| format!("hipfftCallback{role}{kind}")));
    }
    generate("hipfft/hipfftXt.h", &source("xt/mod.rs"), xt)?;

    generate("hipfft/hipfftMp.h", &source("mp.rs"), with(&["hipfftXt.h"], &[]))?;

    let mut types = with(&[], &["hipDataType", "hipLibraryPropertyType"]);
    let under_nvcc = fs::read_to_string(watched(&source("data_type.h")))?;
    types.after_includes = Some(under_nvcc.replace("#endif", "#else"));
    types.trailer = Some("#endif".into());
    generate("hip/library_types.h", &source("data_type.rs"), Config { style: Style::Both, ..types })
}

/// rocRAND's and hipRAND's headers.
fn generate_random(shared: &Config) -> Result<()> {
    let bare = Config { sys_includes: Vec::new(), ..shared.clone() };
    let mut discrete = Config { style: Style::Both, ..bare.clone() };
    discrete.export.include.push("rocrand_discrete_distribution".into());
    generate("rocrand/rocrand_discrete_types.h", "src/abi/rocrand/discrete.rs", discrete)?;

    let rocrand_parts = ["rocrand_discrete_types.h", "rocrand_version.h", "rocrandapi.h"];
    for (name, style, parts) in [
        ("rocrand", Style::Both, &rocrand_parts[..]),
        ("hiprand", Style::Tag, &["hiprand_version.h"]),
    ] {
        let source = |file| format!("src/abi/{name}/{file}");
        generate(&format!("{name}/{name}_version.h"), &source("version.rs"), bare.clone())?;
        let mut config = Config {
            style,
            includes: parts.iter().map(|&part| part.into()).collect(),
            after_includes: Some(fs::read_to_string(source("prologue.h"))?),
            ..shared.clone()
        };
        let discrete = ["rocrand_discrete_distribution", "rocrand_discrete_distribution_st"];
        config.export.exclude.extend(discrete.map(String::from));
        config.export.exclude.push(format!("{}_VERSION", name.to_uppercase()));
        generate(&format!("{name}/{name}.h"), &source("mod.rs"), config)?;
    }
    Ok(())
}

fn watched(path: &str) -> &str {
    println!("cargo::rerun-if-changed={path}");
    path
}

/// Writes `header` from the public items of the module in the file `module`.
fn generate(header: &str, module: &str, config: Config) -> Result<()> {
    let source = watched(module.trim_end_matches("mod.rs"));
    let mut declarations = Vec::new();
    Builder::new().with_config(config).with_src(module).generate()?.write(&mut declarations);
    // The cdylib's prefixed names reach programs through a thin library, without the prefix.
    let declarations = String::from_utf8(declarations)?.replace("anyroc_", "");
    write(header, source, &declarations)
}

fn write(header: &str, source: &str, declarations: &str) -> Result<()> {
    // cbindgen's own guard would leave the trailer outside.
    let guard = format!("ANYROC_{}", header.to_uppercase().replace(['/', '.', '-'], "_"));
    let text = format!(
        "/* Generated from {source} by `make headers`. */\n/* clang-format off */\n\n\
         #ifndef {guard}\n#define {guard}\n\n{}\n\n#endif\n",
        declarations.trim()
    );

    let path = PathBuf::from(env::var("OUT_DIR")?).join("include").join(header);
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    Ok(fs::write(path, text)?)
}
