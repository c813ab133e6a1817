//! What the known answers cannot see, since they run with one instruction set.

use std::iter::zip;

use anyroc_simd::{Aligned, InstructionSet, Simd};
use bytemuck::pod_read_unaligned;
use half::f16;
use itertools::{Itertools, izip};

use super::recurrence::{Lfsr113, Recurrence};
use super::{Converter, Cpu, Scratch, Sink, Source};
use crate::device::Stream;
use crate::rand::engines::recurrence::{MRG32K3A_MODULI, seed_mrg32k3a, step_lfsr113};
use crate::rand::{Backend, Call, Cursor, Distribution, Element, Engine, Start};
use crate::settings;

const START: Start = Start {
    seed: 0x0123_4567_89ab_cdef,
    lfsr_seed: [99, 999, 9999, 99999],
    offset: 0,
    dimensions: 1,
};

type Request = (Element, Distribution, usize);

/// The bytes of each call, which `fill` makes.
fn serve(
    engine: Engine,
    start: &Start,
    requests: &[Request],
    mut fill: impl FnMut(&Call),
) -> Vec<Vec<u8>> {
    let mut cursor = Cursor::new(engine, start);
    let one = |&(element, distribution, count): &Request| {
        let bytes = count * element.bytes();
        let mut lines = vec![Aligned([0u8; 64]); bytes.div_ceil(64)];
        let call;
        (call, cursor) = cursor.call(element, distribution, lines.as_mut_ptr().cast(), count);
        fill(&call);
        lines.iter().flat_map(|line| line.0).take(bytes).collect()
    };
    requests.iter().map(one).collect()
}

fn draw(simd: Simd, engine: Engine, start: &Start, requests: &[Request]) -> Vec<Vec<u8>> {
    let mut cpu = Cpu::new(engine, simd);
    // SAFETY: the null stream is always live, and each call has its buffer.
    unsafe {
        cpu.restart(start, Stream::NULL).unwrap();
        serve(engine, start, requests, |call| cpu.generate(call, Stream::NULL).unwrap())
    }
}

/// For tests that then look into the engines.
pub fn fill_from(source: &mut dyn Source, engine: Engine, requests: &[Request]) -> Vec<Vec<u8>> {
    let scratches = [Scratch::new().into()];
    serve(engine, &START, requests, |call| {
        let converter = Converter::new(settings::simd(), engine, call, None);
        // SAFETY: each call has its buffer.
        source
            .fill(&unsafe { Sink::new(call, converter, scratches.len().into(), &scratches) })
            .unwrap();
    })
}

fn assert_sets_agree(engine: Engine, start: &Start, requests: &[Request]) {
    let mut narrower = draw(Simd::at_most(InstructionSet::Baseline), engine, start, requests);
    for (before, set) in InstructionSet::ALL.into_iter().tuple_windows() {
        let simd = Simd::at_most(set);
        if simd == Simd::at_most(before) {
            return eprintln!("skipped: this processor has no {set:?}");
        }
        let wider = draw(simd, engine, start, requests);
        for (&request, narrower, wider) in izip!(requests, &narrower, &wider) {
            let agree = narrower == wider
                || before == InstructionSet::Baseline
                    && differ_by_rounding(request, narrower, wider);
            assert!(agree, "{engine:?} with {set:?}: {request:?}");
        }
        narrower = wider;
    }
}

/// As normals may, where multiply-adds round twice.
fn differ_by_rounding((element, distribution, _): Request, these: &[u8], those: &[u8]) -> bool {
    let (read, tolerance): (fn(&[u8]) -> f64, f64) = match element {
        Element::F16 => {
            (|bytes| f16::from_bits(pod_read_unaligned(bytes)).into(), f16::EPSILON.into())
        }
        Element::F32 => {
            (|bytes| pod_read_unaligned::<f32>(bytes).into(), 32.0 * f64::from(f32::EPSILON))
        }
        _ => (pod_read_unaligned, 32.0 * f64::EPSILON),
    };
    let [these, those] = [these, those].map(|bytes| bytes.chunks(element.bytes()).map(read));
    matches!(distribution, Distribution::Normal { .. } | Distribution::LogNormal { .. })
        && zip(these, those).all(|(a, b)| (a - b).abs() <= tolerance * a.abs().max(1.0))
}

fn every_output(count: usize) -> Vec<Request> {
    use {Distribution::*, Element::*};
    let (mean, stddev) = (0.25, 1.5);
    let reals = [Uniform, Normal { mean, stddev }, LogNormal { mean, stddev }];
    let reals = reals.into_iter().flat_map(|real| [F16, F32, F64].map(|element| (element, real)));
    let counts = [10.0, 1e6].map(|lambda| (U32, Poisson { lambda }));
    let outputs = reals.chain([U8, U16, U32].map(|element| (element, Bits))).chain(counts);
    outputs.map(|(element, distribution)| (element, distribution, count)).collect()
}

#[test]
fn every_instruction_set_gives_the_same_numbers() {
    use Engine::*;
    for engine in [Xorwow, Mrg32k3a, Mrg31k3p, Lfsr113, Mtgp32, Sobol32, ScrambledSobol64] {
        assert_sets_agree(engine, &START, &every_output(3001));
    }
    // Its engines are slow to seed, so few are used.
    assert_sets_agree(Mt19937, &START, &every_output(201)[..3]);
    for engine in [Philox, Threefry2x32, Threefry2x64, Threefry4x32, Threefry4x64] {
        // The counter's low word carries within the first call.
        let offset = ((1 << 32) - 300) * engine.block_words() as u64 + 1;
        assert_sets_agree(engine, &Start { offset, ..START }, &every_output(3001));
    }
}

#[test]
fn a_seed_that_leaves_a_word_past_its_modulus_gives_the_same_bits_too() {
    let start = Start { seed: 0x0123_4567_8a4c_c942, ..START };
    assert!((0..6).any(|word| seed_mrg32k3a(start.seed)[word] >= MRG32K3A_MODULI[word / 3]));
    assert_sets_agree(Engine::Mrg32k3a, &start, &[(Element::U32, Distribution::Bits, 1000)]);
}

/// Long calls step whole tiles, and short ones also the parts at their ends.
#[test]
fn one_long_call_gives_what_many_short_ones_give() {
    use Engine::*;
    let (short, calls) = (20_000, 33);
    let normal = Distribution::Normal { mean: 0.0, stddev: 1.0 };
    for set in InstructionSet::ALL {
        let simd = Simd::at_most(set);
        for engine in [Xorwow, Mrg32k3a, Mrg31k3p, Lfsr113, Philox, Sobol32] {
            for distribution in [Distribution::Uniform, normal] {
                let request = |count| (Element::F32, distribution, count);
                let parts = draw(simd, engine, &START, &vec![request(short); calls]);
                let whole = draw(simd, engine, &START, &[request(short * calls)]);
                assert!(parts.concat() == whole[0], "{engine:?} {distribution:?} with {set:?}");
            }
        }
    }
}

#[test]
fn lfsr113_steps_as_defined_whatever_the_unused_bits_of_its_seed() {
    for low in 0..128 {
        let mut defined =
            [0x9e37_7980, 0x7f4a_7c00, 0xf39c_c080, 0x5ced_c800, 0, 0].map(|word| word | low);
        let mut ours = Lfsr113::import(defined);
        for step in 0..4 {
            let (want, got);
            ((defined, want), (ours, got)) = (step_lfsr113(defined), Lfsr113::step(ours));
            assert_eq!(got, want, "low bits {low}, step {step}");
        }
    }
}
