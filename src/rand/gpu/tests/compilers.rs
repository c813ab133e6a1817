//! Every family of kernel goes through the vendors' real compilers, which need no GPU.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::*;
use crate::device::{
    Compiler, KernelSource, Limits, assert_kernels_fit_amd, assert_nvrtc_compiles, takes_all_cases,
};
use crate::rand::gpu::launcher::writing;
use crate::rand::gpu::source::kernel_source;
use crate::settings::Vendor;

fn generating(
    limits: &Limits,
    engine: Engine,
    element: Element,
    distribution: Distribution,
) -> (String, KernelSource) {
    generating_at(limits, 0, engine, element, distribution)
}

fn generating_at(
    limits: &Limits,
    address: usize,
    engine: Engine,
    element: Element,
    distribution: Distribution,
) -> (String, KernelSource) {
    let plan = match engine.family() {
        Family::Interleaved => interleaved::plan,
        Family::Counter => counter::plan,
        Family::Mtgp => mtgp::plan,
        Family::Twister => twister::plan,
        Family::Sobol => sobol::plan,
    };
    let (call, _) = Cursor::new(engine, &START).call(
        element,
        distribution,
        std::ptr::without_provenance_mut(address),
        1,
    );
    let variant = Variant::of(engine, &call);
    (
        format!("{engine:?} {variant:?}"),
        kernel_source(engine, Some(variant), &plan(engine, variant, limits)),
    )
}

/// Each engine, each distribution and each kernel at least once.
fn sources(limits: &Limits) -> Vec<(String, KernelSource)> {
    use {Distribution::*, Element::*, Engine::*};
    let helper = |engine, work: Work| (work.name.clone(), kernel_source(engine, None, &work));
    vec![
        generating(limits, Xorwow, U8, Bits),
        generating(limits, Mrg32k3a, F32, NORMAL),
        generating(limits, Mrg31k3p, F16, Uniform),
        generating(limits, Lfsr113, U32, poisson(10.0)),
        generating(limits, Philox, F16, LOG_NORMAL),
        generating_at(limits, 1, Threefry4x64, U8, Bits),
        generating_at(limits, 8, Philox, F64, NORMAL),
        generating(limits, Threefry2x32, U32, poisson(1e6)),
        generating(limits, Threefry4x64, U32, poisson(10.0)),
        generating(limits, Mtgp32, F32, Uniform),
        generating(limits, Mt19937, F64, NORMAL),
        generating(limits, Sobol32, F32, NORMAL),
        generating(limits, ScrambledSobol64, F64, LOG_NORMAL),
        generating(limits, Sobol64, U32, poisson(10.0)),
        helper(Xorwow, interleaved::seeding()),
        helper(Mrg32k3a, interleaved::seeding()),
        helper(Mtgp32, mtgp::seeding()),
        helper(Mt19937, twister::jumping()),
        helper(Mt19937, writing()),
    ]
}

/// On AMD, 16 KiB of it would leave room for 3 blocks on a processor instead of 8.
#[test]
fn philox_takes_shared_memory_only_for_a_misaligned_buffer() {
    let shared_bytes = |address| {
        generating_at(&Limits::AMD, address, Engine::Philox, Element::F32, NORMAL).1.shared_bytes
    };
    assert_eq!([0, 4].map(shared_bytes), [0, 16400]);
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_every_family_without_spilling() {
    assert_kernels_fit_amd(if takes_all_cases() { 1 } else { 2 }, sources);
}

/// `None` for a row that draws no numbers.
fn race_case(limits: &Limits, row: &str) -> Option<(String, KernelSource)> {
    use {Distribution::*, Element::*, Engine::*};
    let [name, _, operation, kind, _, _] = row.split('\t').collect_array()?;
    let word = operation.trim_end_matches("-startup");
    let engine = [Xorwow, Mrg32k3a, Mtgp32, Mt19937, Philox, Sobol32, Sobol64]
        .into_iter()
        .find(|engine| format!("{engine:?}").eq_ignore_ascii_case(word))?;
    let real = |width| if width == "f64" { F64 } else { F32 };
    let (element, distribution) = match kind.split_once('-') {
        None => (if kind == "u64" { U64 } else { U32 }, Bits),
        Some(("uniform", width)) => (real(width), Uniform),
        Some(("normal", width)) => (real(width), NORMAL),
        Some((_, lambda)) => (U32, poisson(lambda.parse().unwrap())),
    };
    Some((name.into(), generating(limits, engine, element, distribution).1))
}

/// The kernels that start the engines are among `sources`.
#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_the_race_cases_without_spilling() {
    let cases = include_str!("../../../../benches/cases.tsv");
    let stride = if takes_all_cases() { 1 } else { 50 };
    assert_kernels_fit_amd(stride, |limits| {
        cases.lines().filter_map(|row| race_case(limits, row)).collect()
    });
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC and ANYROC_TEST_NVRTC_12"]
fn nvrtc_compiles_every_family() {
    assert_nvrtc_compiles(sources);
}

/// The file, with each of our headers in place of the line that first includes it.
fn with_includes(file: &Path, seen: &mut HashSet<PathBuf>) -> String {
    if !seen.insert(file.canonicalize().unwrap()) {
        return String::new();
    }
    let expand = |line: &str| match line.strip_prefix("#include ").map(|name| name.split_at(1)) {
        Some(("\"", name)) => with_includes(&file.with_file_name(name.trim_end_matches('"')), seen),
        Some((_, name)) if name.starts_with("hiprand/") => {
            with_includes(&Path::new("include").join(name.trim_end_matches('>')), seen)
        }
        _ => format!("{line}\n"),
    };
    std::fs::read_to_string(file).unwrap().lines().map(expand).collect()
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC and ANYROC_TEST_NVRTC"]
fn both_compilers_take_every_function_of_the_device_api() {
    let mut text =
        with_includes("ctests/rand_kernel/every_function.h".as_ref(), &mut HashSet::new());
    text += "extern \"C\" __global__ void draw(Sources sources, hiprandStateMtgp32_t* mtgp, Results* out) {
        __shared__ hiprandStateMtgp32_t state;
        hiprand_mtgp32_block_copy(mtgp, &state);
        draw_everything(sources, &state, out[threadIdx.x]);
    }";
    let source = KernelSource::new("draw", text, 256);
    for (vendor, architecture) in [(Vendor::Amd, "gfx942"), (Vendor::Nvidia, "sm_90")] {
        if let Err(error) = Compiler::for_tests(vendor).compile(&source, architecture) {
            panic!("{error}");
        }
    }
}
