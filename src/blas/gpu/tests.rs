//! Every kernel goes through the host's compiler and the vendors' real ones, which need no GPU.

use super::kernels::Job;
use crate::device::{self, Compiler, Limits, assert_kernels_fit_amd, takes_all_cases};
use crate::settings::Vendor;

#[test]
fn every_kernel_compiles_for_the_emulator_without_a_warning() {
    super::load_all(&*device::emulated(Limits::AMD).1).unwrap();
}

#[test]
#[ignore = "needs ANYROC_TEST_HIPRTC"]
fn hiprtc_compiles_every_kernel_without_spilling() {
    let named = |job: Job| (format!("{job:?}"), job.source());
    let stride = if takes_all_cases() { 1 } else { 2 };
    assert_kernels_fit_amd(stride, |_| Job::all().into_iter().map(named).collect());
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
