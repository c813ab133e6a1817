//! Callbacks, in every method and every way to slice.

use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;

use super::Setup;
use crate::device::{self, Limits};
use crate::fft::problem::Precision::Single;
use crate::fft::problem::Request;
use crate::fft::tests::calling::{Calling, with_pointers};
use crate::fft::tests::problems::{TRANSFORMS, problems};
use crate::fft::tests::trial::{self, noise};
use crate::fft::tests::{packed, seeded};

const SIDES: [[bool; 2]; 3] = [[true, false], [false, true], [true, true]];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_element_is_called_once_and_a_transforms_loads_come_first(
        problem in (problems(), select(&SIDES))
            .prop_filter_map("callable", |(problem, sides)| with_pointers(&problem, sides)),
        setup in Setup::any(),
        seed: u64,
    ) {
        let (engine, (host, _)) = (setup.prepare(&problem).unwrap(), device::emulated(Limits::AMD));
        trial::run(&problem, &Calling(&problem, &*engine), host, 0, noise(seed))
            .assert_solves(&problem);
    }
}

#[test]
fn work_memory_does_not_grow_with_the_batch() {
    let shapes = [&[1000][..], &[1 << 18], &[10_007], &[96, 80], &[64, 64, 64]];
    for (transform, lengths, in_place) in iproduct!(TRANSFORMS, shapes, [false, true]) {
        let [large, larger] = [1 << 12, 1 << 18].map(|batch| {
            let request = Request { in_place, ..packed(transform, Single, lengths, batch) };
            let problem = with_pointers(&request.check().unwrap(), [true; 2]).unwrap();
            Setup::usual().prepare(&problem).unwrap().work_bytes()
        });
        assert_eq!(large, larger, "{transform:?} {lengths:?}, in place: {in_place}");
    }
}
