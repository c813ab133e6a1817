//! Every family of kernel goes through the vendors' real compilers, which need no GPU.

use itertools::Itertools;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::packed;
use super::plans::problem;
use super::race_cases::race_cases;
use crate::device::platform::Source;
use crate::device::{
    Bitcode, Compiler, KernelSource, Limits, assert_kernels_fit_amd, assert_nvrtc_compiles,
    takes_all_cases,
};
use crate::error::Error;
use crate::fft::gpu::callees::probe;
use crate::fft::gpu::general_sources;
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::source::kernel_source;
use crate::fft::problem::Precision::{Bfloat16, Double, Half, Single};
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::problem::{Callback, Format, Linkage, Problem, Routine};
use crate::fft::schedule::End;
use crate::settings::Vendor;

fn families() -> Vec<Problem> {
    let mut planar = packed(ComplexInverse, Single, false, &[1001], 10_000);
    (planar.input.format, planar.output.format, planar.scale) =
        (Format::Planar, Format::Planar, 0.5);
    let tiny_scale =
        Problem { scale: 1e-46, ..packed(RealForward, Single, false, &[1000], 10_000) };
    vec![
        planar,
        tiny_scale,
        packed(ComplexForward, Half, false, &[17], 1 << 32),
        packed(ComplexForward, Double, true, &[4096], 1000),
        packed(ComplexForward, Single, false, &[32, 32, 300], 100),
        packed(ComplexForward, Single, false, &[509], 10_000),
        packed(ComplexInverse, Double, false, &[257], 10_000),
        packed(ComplexForward, Single, true, &[1 << 15], 1000),
        packed(ComplexForward, Double, false, &[50_021], 100),
        packed(RealForward, Half, false, &[1 << 18], 100),
        packed(RealForward, Single, false, &[243], 10_000),
        packed(RealInverse, Double, true, &[1000], 10_000),
        packed(RealInverse, Single, false, &[59_049], 300),
        packed(RealForward, Bfloat16, false, &[64], 10_000),
    ]
}

fn sources(problems: &[Problem], limits: &Limits) -> Vec<(String, KernelSource)> {
    let of_problem = |problem: &Problem| {
        let Problem { transform, precision, axes, batch, .. } = problem;
        let lengths = axes.iter().map(|axis| axis.len).join("x");
        let name = format!("{transform:?} {precision:?} {lengths} batch {}", batch.len);
        let kernels = plan(problem, limits).unwrap().kernels;
        kernels.into_iter().map(move |kernel| (name.clone(), kernel_source(&kernel).0))
    };
    problems.iter().flat_map(of_problem).collect()
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_every_family_without_spilling() {
    let stride = if takes_all_cases() { 1 } else { 2 };
    assert_kernels_fit_amd(stride, |limits| sources(&families(), limits));
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_the_race_cases_without_spilling() {
    let stride = if takes_all_cases() { 1 } else { 97 };
    assert_kernels_fit_amd(stride, |limits| sources(&race_cases(), limits));
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_the_largest_radices_without_spilling() {
    let problems = [
        packed(RealInverse, Double, false, &[2 * 19 * 19], 10_000),
        packed(RealInverse, Single, false, &[2 * 31 * 31], 10_000),
        packed(ComplexForward, Double, false, &[23 * 23 * 23 * 23], 100),
        packed(ComplexForward, Double, false, &[32 * 32], 10_000),
    ];
    let stride = if takes_all_cases() { 1 } else { 2 };
    assert_kernels_fit_amd(stride, |limits| sources(&problems, limits));
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_random_problems_without_spilling() {
    let mut runner = TestRunner::deterministic();
    let draw = |_| problem().new_tree(&mut runner).unwrap().current();
    let problems = (0..if takes_all_cases() { 60 } else { 1 }).map(draw).collect_vec();
    assert_kernels_fit_amd(4, |limits| sources(&problems, limits));
}

fn sources_for_any_shape(limits: &Limits) -> Vec<(String, KernelSource)> {
    general_sources(limits).map(|source| (source.entry.into(), source)).into()
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_the_general_kernels_without_spilling() {
    assert_kernels_fit_amd(if takes_all_cases() { 1 } else { 2 }, sources_for_any_shape);
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC and ANYROC_TEST_NVRTC_12"]
fn nvrtc_compiles_every_family() {
    assert_nvrtc_compiles(|limits| {
        [sources(&families(), limits), sources_for_any_shape(limits)].concat()
    });
}

/// Callbacks for a real inverse in single precision.
fn lto_ir(compiler: &Compiler, architecture: &str) -> Bitcode {
    let text = r#"
        extern "C" __device__ float2 users_load(float2* from, size_t at, void*, void*) {
            return from[at];
        }
        extern "C" __device__ void users_store(float* to, size_t at, float x, void*, void*) {
            to[at] = x;
        }"#;
    let options =
        ["-D__HIPCC_RTC__", "-std=c++17", concat!("-I", env!("CARGO_MANIFEST_DIR"), "/include")];
    let (text, options) = (text.into(), options.map(String::from).into());
    let source = Source { text, options, is_relocatable: true, ..Source::default() };
    let build = compiler.compile_program(&source, architecture).unwrap();
    Bitcode::copy_of(&build.code.unwrap_or_else(|| panic!("{}", build.log))).unwrap()
}

fn linked_with(code: &Bitcode, names: [&str; 2], len: usize) -> Problem {
    let callback =
        |name| Some(Callback::Linked(Routine::new(name, code.clone(), Linkage::C).unwrap().into()));
    packed(RealInverse, Single, false, &[len], 1000).with_callbacks(names.map(callback)).unwrap()
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC, with nvJitLink beside it"]
fn nvjitlink_inlines_callbacks() {
    let compiler = Compiler::for_tests(Vendor::Nvidia);
    let code = lto_ir(&compiler, "sm_75");
    let problems = [243, 1 << 17].map(|len| linked_with(&code, ["users_load", "users_store"], len));
    for (name, source) in sources(&problems, &Limits::NVIDIA) {
        let cubin = compiler.compile(&source, "sm_90").unwrap_or_else(|it| panic!("{name}: {it}"));
        let has = |symbol: &[u8]| cubin.windows(symbol.len()).any(|bytes| bytes == symbol);
        assert!(!has(b"users_load\0") && !has(b"users_store\0"), "{name} has a call");
    }
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC, with nvJitLink beside it"]
fn nvjitlink_says_why_code_does_not_link() {
    let compiler = Compiler::for_tests(Vendor::Nvidia);
    let code = lto_ir(&compiler, "sm_90");
    for (code, name, architecture, reason) in [
        (&code, "absent", "sm_90", "absent"),
        (&code, "users_load", "sm_80", "newer"),
        (&Bitcode::copy_of(&[7; 64]).unwrap(), "users_load", "sm_90", "unrecognized"),
    ] {
        let source = probe(&linked_with(code, [name; 2], 8), End::From);
        let outcome = compiler.compile(&source, architecture).map(drop);
        assert!(matches!(&outcome, Err(Error::Link(log)) if log.contains(reason)), "{outcome:?}");
    }
}
