//! Every kernel goes through the host's compiler and the vendors' real ones, which need no GPU.

use super::kernels::Job;
use crate::device::{self, AmdResources, Compiler, Limits};
use crate::settings::Vendor;

#[test]
fn every_kernel_compiles_for_the_emulator_without_a_warning() {
    super::load_all(&*device::emulated(Limits::AMD).1).unwrap();
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_every_kernel_without_spilling() {
    let compiler = Compiler::for_tests(Vendor::Amd);
    for (architecture, job) in itertools::iproduct!(["gfx90a", "gfx942", "gfx1100"], Job::all()) {
        let code = compiler.compile(&job.source(), architecture);
        let used = AmdResources::of(&code.unwrap_or_else(|error| panic!("{job:?}: {error}")));
        assert_eq!((used.spills, used.scratch_bytes), (0, 0), "{job:?} on {architecture}");
    }
}

#[test]
#[ignore = "needs ANYROC_TEST_NVRTC"]
fn nvrtc_compiles_every_kernel() {
    let compiler = Compiler::for_tests(Vendor::Nvidia);
    for job in Job::all() {
        if let Err(error) = compiler.compile(&job.source(), "sm_90") {
            panic!("{job:?}: {error}");
        }
    }
}
