//! Each kernel of each instruction set that this processor has agrees with its definition.
//!
//! The library's own tests reach the kernels through plans. These need no more than this crate, so
//! they are quick to build for another processor and to run on an emulator.

mod copies;
mod grid;
mod lines;
mod transforms;

use anyroc_butterflies::{Kernel, Kernels, Pace, Real, Region};
use anyroc_simd::InstructionSet;

/// A test for each check, which it makes of every table of kernels.
macro_rules! tests {
    ($($module:ident::$check:ident),* $(,)?) => {
        $(#[test]
        fn $check() {
            tables::<f32>().for_each($module::$check);
            tables::<f64>().for_each($module::$check);
        })*
    };
}

tests! {
    transforms::stages_transform_columns,
    transforms::parted_stages_compose,
    transforms::heads_transform_turn_and_transpose,
    lines::lines_of_one_radix_take_a_lane_each,
    lines::lines_of_two_radices_are_transformed_whole,
    lines::lines_are_summed_by_the_definition,
    copies::copies_multiply_and_transpose,
    copies::products_are_conjugated_before_or_after,
    copies::folds_pair_mirrored_bins,
    copies::pairs_of_real_columns_are_separated_and_joined,
    copies::reflections_conjugate_and_reverse,
    copies::halves_survive_widening,
}

#[cfg(target_arch = "aarch64")]
#[test]
fn the_kernels_are_neons() {
    assert_eq!(tables::<f32>().map(|kernels| kernels.name).collect::<Vec<_>>(), ["NEON"]);
}

fn tables<T: Real>() -> impl Iterator<Item = &'static Kernels<T>> {
    InstructionSet::ALL.into_iter().filter_map(T::kernels)
}

/// # Safety
/// The documentation of the arguments holds.
unsafe fn run<Arguments>(kernel: Kernel<Arguments>, arguments: Arguments) {
    let rows = [Region { width: 128, stride: 4096 }; 2];
    // A prefetch never faults, even of nothing.
    let mut ahead = Pace::new(rows, 1, 64).starting_at([std::ptr::null(); 2]).warming(true);
    // SAFETY: the caller's contract.
    unsafe { kernel(&arguments, &mut ahead) }
}
