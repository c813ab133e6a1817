mod allocations;
mod callbacks;
#[cfg(target_arch = "x86_64")]
mod snapshots;

use std::ptr::null_mut;

use anyroc_butterflies::{Kernels, Real};
use anyroc_simd::InstructionSet;
use itertools::iproduct;
use num_complex::Complex64;
use proptest::prelude::*;
use proptest::sample::select;

use super::engine::CpuEngine;
use super::tuning::Tuning;
use crate::device::{self, Limits, Stream};
use crate::error::{Error, Result};
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::Precision::{Double, Half, Single};
use crate::fft::problem::Transform::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::fft::problem::{Layout, Precision, Problem, Request, Transform};
use crate::fft::tests::problems::{PRECISIONS, TRANSFORMS, problems};
use crate::fft::tests::trial::{self, MAX_ERROR, Trial, error, noise};
use crate::fft::tests::{packed, reference, seeded};
use allocations::{allocations_of, bytes_kept_by};

/// The kernels and the tuning that a problem is solved with.
#[derive(Clone, Copy, Debug)]
struct Setup {
    /// `None` stands for as many lanes as AVX-512 has, in portable code. That is only compiled for
    /// single precision: the four lanes of double are those of single in AVX2.
    set: Option<InstructionSet>,
    /// Takes problems small enough for the reference down the paths that large ones take.
    tiny: bool,
    threads: usize,
}

impl Setup {
    /// One for each instruction set that this machine has, the best first.
    fn native() -> Vec<Self> {
        let sets = InstructionSet::ALL.into_iter().filter(|&set| f32::kernels(set).is_some());
        sets.rev().map(|set| Self { set: Some(set), tiny: false, threads: 4 }).collect()
    }

    fn usual() -> Self {
        Self::native()[0]
    }

    fn every_width() -> Vec<Self> {
        [Self::native(), vec![Self { set: None, ..Self::usual() }]].concat()
    }

    fn any() -> impl Strategy<Value = Self> {
        (select(Self::every_width()), any::<bool>())
            .prop_map(|(setup, tiny)| Self { tiny, ..setup })
    }

    fn prepare(self, problem: &Problem) -> Result<Box<dyn Engine>> {
        Ok(match problem.precision {
            Double => {
                let baseline = f64::kernels(InstructionSet::Baseline).unwrap();
                Box::new(CpuEngine::new(problem, &self.tuning(baseline))?)
            }
            _ => Box::new(CpuEngine::new(problem, &self.tuning::<f32>(&Kernels::WIDEST_PORTABLE))?),
        })
    }

    fn tuning<T: Real>(self, portable: &'static Kernels<T>) -> Tuning<T> {
        let kernels = self.set.map_or(portable, |set| T::kernels(set).unwrap());
        let narrower = T::kernels(InstructionSet::Avx2).filter(|avx2| avx2.lanes < kernels.lanes);
        let usual = Tuning { kernels, narrower, threads: self.threads, ..Tuning::new(1 << 34) };
        let tiny = Tuning {
            max_line: 36,
            max_column: 12,
            small_tile: 32,
            large_tile: 128,
            cached_points: 64,
            slice_points: 64,
            round_points: 200,
            points_per_thread: 32,
            warmed_points: 64,
            own_scratch: 600,
            ..usual
        };
        if self.tiny { tiny } else { usual }
    }
}

/// Whatever this machine has, the emulated device's memory is the host's.
fn run(problem: &Problem, setup: Setup, skew: usize, value: impl FnMut() -> f64) -> Trial {
    let (host, _) = device::emulated(Limits::AMD);
    trial::run(problem, &*setup.prepare(problem).unwrap(), host, skew, value)
}

proptest! {
    #![proptest_config(seeded(1300))]

    #[test]
    fn any_layout_agrees_with_the_definition(
        problem in problems(),
        setup in Setup::any(),
        skew in select(&[0, 0, 0, 1]),
        seed: u64,
    ) {
        run(&problem, setup, skew, noise(seed)).assert_solves(&problem);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn results_do_not_depend_on_the_thread_count(problem in problems(), setup in Setup::any(), seed: u64) {
        let on = |threads| run(&problem, Setup { threads, tiny: true, ..setup }, 0, noise(seed)).output;
        prop_assert_eq!(on(1), on(5));
    }

    #[test]
    fn a_scale_that_no_float_holds_gives_the_result_that_one_does(
        problem in problems(),
        setup in Setup::any(),
        scale in select(&[1e-60f64, -1e-46, 1e-44, 1e39, -1e60]),
    ) {
        let problem = Problem { scale, ..problem };
        let mut noise = noise(1);
        if problem.precision == Half {
            let value = || if scale.abs() < 1.0 { 1e4 * noise() } else { 0.0 };
            let output = run(&problem, setup, 0, value).output;
            prop_assert!(output.iter().all(|&bin| bin == Complex64::ZERO));
        } else {
            run(&problem, setup, 0, || noise() / scale.abs().sqrt()).assert_solves(&problem);
        }
    }

    #[test]
    fn results_do_not_depend_on_alignment(problem in problems(), seed: u64) {
        let at = |skew| run(&problem, Setup::usual(), skew, noise(seed)).output;
        prop_assert_eq!(at(0), at(1));
    }
}

/// The error of a forward transform, over bins that are spread through its spectrum.
fn sampled_error(
    setup: Setup,
    transform: Transform,
    precision: Precision,
    len: usize,
    samples: usize,
) -> f64 {
    let problem = packed(transform, precision, &[len], 1).check().unwrap();
    let trial = run(&problem, setup, 0, noise(len as u64));
    let roots = reference::roots(len, false);
    let (actual, expected): (Vec<_>, Vec<_>) = (0..trial.output.len())
        .step_by((len / samples) | 1)
        .map(|k| (trial.output[k], reference::bin(&trial.input, &roots, k)))
        .unzip();
    error(&problem, &actual, &expected)
}

#[test]
fn short_lines_are_accurate() {
    for (setup, precision) in iproduct!(Setup::native(), [Single, Double]) {
        for len in (1..512).chain((512..=4096).step_by(37)) {
            let error = sampled_error(setup, ComplexForward, precision, len, 48);
            assert!(error <= MAX_ERROR, "{setup:?} {precision:?} {len}: error {error}");
        }
    }
}

#[test]
fn short_lines_in_any_number_agree_with_the_definition_at_every_width() {
    let lengths = (2..=21).chain([25, 32, 47, 64, 75, 128, 158, 256, 512, 1024]);
    let batches = [(1, false), (3, true), (8, false), (13, true)];
    for (setup, precision, len) in iproduct!(Setup::every_width(), [Single, Double], lengths) {
        for (transform, (batch, in_place)) in iproduct!(TRANSFORMS, batches) {
            let batch = if len > 64 { batch.min(2) } else { batch };
            assert_solves(
                setup,
                Request { in_place, ..packed(transform, precision, &[len], batch) },
            );
        }
    }
}

#[test]
fn small_planes_and_volumes_agree_with_the_definition_at_every_width() {
    let shapes: [&[usize]; 4] = [&[8, 8], &[15, 6], &[16, 9, 4], &[9, 10, 3]];
    for (setup, precision, lengths) in iproduct!(Setup::every_width(), [Single, Double], shapes) {
        for (transform, in_place) in iproduct!(TRANSFORMS, [false, true]) {
            assert_solves(setup, Request { in_place, ..packed(transform, precision, lengths, 1) });
        }
    }
}

#[test]
fn parted_columns_agree_with_the_definition_at_every_width() {
    for setup in Setup::every_width() {
        let mut parted = 0;
        for (precision, len, columns) in
            iproduct!([Single, Double], [48, 64, 120, 128, 168, 512], [16, 31, 64])
        {
            let transform = if columns == 64 { ComplexForward } else { ComplexInverse };
            let mut request =
                Request { in_place: len < 128, ..packed(transform, precision, &[len], columns) };
            let layout = Layout { strides: vec![64], distance: Some(1), ..Layout::default() };
            (request.description.input, request.description.output) = (layout.clone(), layout);
            let plan = setup.prepare(&request.check().unwrap()).unwrap().to_string();
            parted += usize::from(plan.contains("parted"));
            assert_solves(setup, request);
        }
        let can_part = setup.set != Some(InstructionSet::Baseline);
        assert!(parted >= 5 || !can_part, "{setup:?} parts only {parted}");
    }
}

fn assert_solves(setup: Setup, request: Request) {
    let problem = request.check().unwrap();
    let trial = run(&problem, setup, 0, noise(1));
    let error = error(&problem, &trial.output, &reference::solve(&problem, &trial.input));
    assert!(error <= MAX_ERROR, "{setup:?} {problem}: error {error}");
}

#[test]
fn long_lines_are_accurate() {
    let lengths =
        [8191, 1 << 15, 65537, 2 * 32771, 3usize.pow(10), 1 << 17, 211 * 223, 7 * 11 * 13 * 15];
    for (setup, precision) in iproduct!(Setup::native(), [Single, Double]) {
        for (transform, len) in iproduct!([ComplexForward, RealForward], lengths) {
            let error = sampled_error(setup, transform, precision, len, 16);
            assert!(
                error <= MAX_ERROR,
                "{setup:?} {transform:?} {precision:?} {len}: error {error}"
            );
        }
    }
}

#[test]
fn odd_real_lines_agree_with_the_definition_at_every_width() {
    for (setup, precision) in iproduct!(Setup::every_width(), [Single, Double]) {
        for (transform, len, in_place) in
            iproduct!([RealForward, RealInverse], [135, 315, 405, 629], [false, true])
        {
            let mut request = Request { in_place, ..packed(transform, precision, &[len], 2) };
            request.description.scale = if in_place { 0.5 } else { 1.0 };
            assert_solves(setup, request);
        }
    }
}

#[test]
fn a_constant_of_a_power_of_two_points_gives_exact_zeros() {
    for (precision, len) in iproduct!(PRECISIONS, [8, 16, 32, 64]) {
        let sum = len as f64;
        for (transform, dc) in
            [(ComplexForward, Complex64::new(sum, sum)), (RealForward, sum.into())]
        {
            let problem = packed(transform, precision, &[len], 1).check().unwrap();
            let output = run(&problem, Setup::usual(), 0, || 1.0).output;
            assert_eq!(output[0], dc, "{problem}");
            assert!(output[1..].iter().all(|&bin| bin == Complex64::ZERO), "{problem}{output:?}");
        }
    }
}

#[test]
fn in_place_rows_whose_bins_reach_into_the_next_row_are_read_first() {
    let mut request = Request { in_place: true, ..packed(RealInverse, Single, &[512], 40) };
    request.description.input.distance = Some(256);
    request.description.output.distance = Some(512);
    let problem = request.check().unwrap();
    assert!(!problem.lines_coincide());
    run(&problem, Setup::usual(), 0, noise(1)).assert_solves(&problem);
}

fn work_bytes(request: &Request) -> usize {
    Setup::usual().prepare(&request.check().unwrap()).unwrap().work_bytes()
}

#[test]
fn work_memory_is_within_the_size_of_the_data() {
    let shapes: [&[usize]; 6] =
        [&[64], &[1 << 22], &[3usize.pow(14)], &[1 << 17, 6], &[6, 1 << 17], &[125, 128, 96]];
    for (transform, precision) in TRANSFORMS.into_iter().flat_map(|t| PRECISIONS.map(|p| (t, p))) {
        for (lengths, in_place) in
            shapes.into_iter().flat_map(|shape| [(shape, true), (shape, false)])
        {
            let request = Request { in_place, ..packed(transform, precision, lengths, 1) };
            let row = if transform.is_real() { lengths[0] / 2 + 1 } else { lengths[0] };
            let data = 2 * precision.bytes() * row * lengths[1..].iter().product::<usize>();
            let odd_real = transform.is_real() && lengths[0] % 2 == 1;
            let allowed = (data << usize::from(precision == Half)) << usize::from(odd_real);
            assert!(work_bytes(&request) <= allowed + (1 << 20), "{request:?}");
        }
    }
}

#[test]
fn execution_allocates_nothing_once_warm() {
    let device = device::current().unwrap();
    for (transform, lengths) in
        [(ComplexForward, &[8191][..]), (RealInverse, &[300, 200]), (RealForward, &[1 << 19])]
    {
        let request =
            Request { in_place: lengths.len() == 1, ..packed(transform, Single, lengths, 1) };
        let engine =
            Setup { threads: 1, ..Setup::usual() }.prepare(&request.check().unwrap()).unwrap();
        assert!(engine.work_bytes() > 0);
        let mut data = vec![0f32; 1 << 20];
        let input = [data.as_mut_ptr().cast::<u8>(), null_mut()];
        let output =
            [input[0].wrapping_add(if request.in_place { 0 } else { 1 << 20 }), null_mut()];
        // SAFETY: `data` holds both sides.
        let execute = || unsafe {
            engine.execute_with_own_work(Buffers { input, output }, device, Stream::NULL).unwrap()
        };
        assert!(allocations_of(execute) > 0);
        assert_eq!(allocations_of(execute), 0, "{engine}");
    }
}

#[test]
fn a_thread_keeps_under_two_mebibytes_of_scratch() {
    let shapes: [&[usize]; 7] = [
        &[1 << 16],
        &[1 << 15],
        &[3usize.pow(10)],
        &[47, 2048],
        &[23, 2048],
        &[63, 2025],
        &[9, 4096],
    ];
    let mut most = 0;
    for (setup, transform, precision, lengths) in
        iproduct!(Setup::native(), TRANSFORMS, PRECISIONS, shapes)
    {
        let problem = packed(transform, precision, lengths, 1).check().unwrap();
        let engine = Setup { threads: 1, ..setup }.prepare(&problem).unwrap();
        let execute = || {
            let mut arrays = [0; 3].map(|_| vec![0f64; 1 << 19]);
            let [input, output, work] =
                arrays.each_mut().map(|it| [it.as_mut_ptr().cast(), null_mut()]);
            assert!(engine.work_bytes() <= size_of_val(&*arrays[2]));
            // SAFETY: each array is large enough for any of the shapes.
            let execute =
                || unsafe { engine.execute(Buffers { input, output }, work[0], Stream::NULL) };
            bytes_kept_by(|| execute().unwrap()) + device::threads::scratch_bytes()
        };
        // A new thread has no scratch yet.
        most = most.max(std::thread::scope(|scope| scope.spawn(execute).join().unwrap()));
    }
    assert!((1..2 << 20).contains(&most), "{most} bytes");
}

#[test]
fn both_directions_and_placements_of_a_convolution_share_their_tables() {
    // No other test has these primes, whose tables would then be there already.
    for (len, method) in [(40_961, "Rader"), (1_000_003, "Bluestein")] {
        let mut engines = Vec::new();
        let variants = iproduct!([ComplexForward, ComplexInverse], [false, true]);
        let kept = variants.map(|(transform, in_place)| {
            let request = Request { in_place, ..packed(transform, Double, &[len], 1) };
            let prepare = || Setup::usual().prepare(&request.check().unwrap()).unwrap();
            bytes_kept_by(|| engines.push(prepare()))
        });
        let kept: Vec<_> = kept.collect();
        assert!(engines[0].to_string().contains(method), "{}", engines[0]);
        assert!(
            kept[0] > 16 * len && kept[1..].iter().all(|&more| more < kept[0] / 10),
            "{kept:?}"
        );
    }
}

#[test]
fn a_convolution_takes_its_scratch_from_the_work_buffer() {
    assert!(work_bytes(&packed(ComplexForward, Single, &[8191], 1)) > 0);
    assert_eq!(work_bytes(&packed(ComplexForward, Single, &[8192], 1)), 0);
}

#[test]
fn a_line_of_over_four_billion_points_is_planned_with_small_tables() {
    assert_eq!(work_bytes(&packed(ComplexForward, Single, &[1 << 33], 1)), 0);
}

#[test]
fn tables_larger_than_memory_are_refused() {
    let problem = packed(ComplexForward, Double, &[(1 << 32) + 15], 1).check().unwrap();
    assert!(matches!(Setup::usual().prepare(&problem), Err(Error::OutOfMemory(_))));
}
