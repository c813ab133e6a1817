//! Every family of kernel goes through the vendors' real compilers, which need no GPU.

use super::packed;
use crate::device::{AmdResources, Compiler, KernelSource, Limits};
use crate::fft::gpu::planner::plan;
use crate::fft::gpu::source::kernel_source;
use crate::fft::problem::Precision::{Double, Half, Single};
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::problem::{Format, Problem};
use crate::settings::Vendor;

fn families() -> Vec<Problem> {
    let mut planar = packed(ComplexInverse, Single, false, &[1001], 10_000);
    (planar.input.format, planar.output.format, planar.scale) =
        (Format::Planar, Format::Planar, 0.5);
    vec![
        planar,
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
    ]
}

fn sources(limits: &Limits) -> Vec<(Problem, KernelSource)> {
    let of_problem = |problem: Problem| {
        let kernels = plan(&problem, limits).unwrap().kernels;
        kernels.into_iter().map(move |kernel| (problem.clone(), kernel_source(&kernel).0))
    };
    families().into_iter().flat_map(of_problem).collect()
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_every_family_without_spilling() {
    let compiler = Compiler::for_tests(Vendor::Amd);
    for (architecture, warp_lanes) in [("gfx90a", 64), ("gfx942", 64), ("gfx1100", 32)] {
        for (problem, source) in sources(&Limits { warp_lanes, ..Limits::AMD }) {
            let code = compiler.compile(&source, architecture);
            let used = AmdResources::of(&code.unwrap_or_else(|error| panic!("{problem}{error}")));
            assert_eq!((used.spills, used.scratch_bytes), (0, 0), "{architecture}\n{problem}");
        }
    }
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC"]
fn nvrtc_compiles_every_family() {
    let compiler = Compiler::for_tests(Vendor::Nvidia);
    for (problem, source) in sources(&Limits::NVIDIA) {
        if let Err(error) = compiler.compile(&source, "sm_90") {
            panic!("{problem}{error}");
        }
    }
}
