//! The kernels, on the emulated device, yield what the CPU's engines do.

use std::iter::zip;

use half::f16;

use super::*;
use crate::device::{Limits, Stream, emulated};
use crate::rand::engines::interleaved::ENGINES;
use crate::rand::gpu::launcher::Launcher;
use crate::rand::{Backend, cpu, gpu};
use {Distribution::*, Element::*, Engine::*};

const FILL: u8 = 0xa5;
const MARGIN: usize = 256;

/// An element, a distribution, a count, and by how many elements the buffer is misaligned.
type Request = (Element, Distribution, usize, usize);

/// The output, between two margins.
fn run(backend: &mut dyn Backend, cursor: &mut Cursor, request: Request) -> Vec<u8> {
    let (element, distribution, count, misalignment) = request;
    let (bytes, shift) = (count * element.bytes(), misalignment * element.bytes());
    let mut buffer = vec![FILL; shift + bytes + 3 * MARGIN];
    let start = buffer.as_ptr().align_offset(MARGIN) + MARGIN + shift;
    let call;
    (call, *cursor) = cursor.call(element, distribution, buffer[start..].as_mut_ptr(), count);
    // SAFETY: the buffer has the room, and both back ends are done on return.
    unsafe { backend.generate(&call, Stream::NULL) }.unwrap();
    buffer[start - MARGIN..start + bytes + MARGIN].into()
}

/// Normal numbers depend on the platform's elementary functions, and nothing else does.
fn agree(engine: Engine, (element, distribution, ..): Request, ours: &[u8], theirs: &[u8]) -> bool {
    let by_quantile = engine == Threefry2x32 || engine.family() == Family::Sobol;
    let (read, tolerance): (fn(&[u8]) -> f64, _) = match (distribution, element) {
        (Bits | Uniform | Poisson { .. }, _) => return ours == theirs,
        (_, F16) => (|bytes| f16::from_bits(bytemuck::pod_read_unaligned(bytes)).into(), 4e-3),
        (_, F32) => (|bytes| bytemuck::pod_read_unaligned::<f32>(bytes).into(), 1e-5),
        // The quantile is the root of a difference, so near the median it loses digits.
        _ if by_quantile => (bytemuck::pod_read_unaligned, 1e-10),
        _ => (bytemuck::pod_read_unaligned, 8.0 * f64::EPSILON),
    };
    ours == theirs || (read(ours) - read(theirs)).abs() <= tolerance * (1.0 + read(theirs).abs())
}

fn check(engine: Engine, start: Start, requests: &[Request]) {
    check_under(Limits::AMD, engine, start, requests);
}

fn check_under(limits: Limits, engine: Engine, start: Start, requests: &[Request]) {
    // With one processor, short calls give a block as many rows as long ones do on a real GPU.
    let (device, gpu) = emulated(Limits { processors: 1, ..limits });
    let mut backends = [gpu::backend(device, gpu, engine).unwrap(), cpu::backend(engine)];
    for backend in &mut backends {
        // SAFETY: the null stream is always live.
        unsafe { backend.restart(&start, Stream::NULL) }.unwrap();
    }
    let mut cursors = [Cursor::new(engine, &start); 2];
    for &request in requests {
        let [ours, theirs] =
            [0, 1].map(|side| run(&mut *backends[side], &mut cursors[side], request));
        let bytes = request.0.bytes();
        for (index, (ours, theirs)) in
            zip(-((MARGIN / bytes) as isize).., zip(ours.chunks(bytes), theirs.chunks(bytes)))
        {
            assert!(
                agree(engine, request, ours, theirs),
                "{engine:?} {request:?}: element {index} is {ours:x?}, not {theirs:x?}"
            );
        }
    }
}

#[test]
fn interleaved_engines_take_turns_from_any_offset_and_address() {
    let requests = [
        (U8, Bits, 2, 1),
        (U8, Bits, 4 * 3 * ENGINES + 6, 133),
        (U8, Bits, 4 * (ENGINES - 2), 8),
        (U8, Bits, 4 * 7, 4 * 5),
        (F64, NORMAL, 2 * ENGINES + 4, 1),
    ];
    check(Xorwow, Start { offset: 5 * ENGINES as u64 + 70_001, ..START }, &requests);
    check(
        Mrg32k3a,
        Start { offset: u64::MAX, ..START },
        &[(F32, NORMAL, 4 * ENGINES + 1, 3), (U32, poisson(4000.0), 9999, 1)],
    );
    check(Mrg31k3p, START, &[(F16, Uniform, 3 * ENGINES, 1)]);
    check(
        Lfsr113,
        Start { offset: (ENGINES as u64) << 32 | 3, ..START },
        &[(F64, Uniform, ENGINES + 9, 1)],
    );
}

#[test]
fn mrg32k3a_in_doubles_gives_the_words_that_integers_do() {
    let requests = [(U32, Bits, 7 * ENGINES + 5, 1), (F64, NORMAL, 2 * ENGINES + 3, 1)];
    check_under(Limits::NVIDIA, Mrg32k3a, START, &requests);
    // With a modulus for its seed, a recurrence stays at zero, and every quotient is whole.
    for seed in [4_294_967_087, 4_294_944_443] {
        check_under(
            Limits::NVIDIA,
            Mrg32k3a,
            Start { seed, ..START },
            &[(U32, Bits, 4 * ENGINES, 0)],
        );
    }
}

#[test]
fn counter_blocks_fill_buffers_that_are_aligned_to_a_group_or_not() {
    let requests = [
        (U16, Bits, 3, 0),
        (U16, Bits, (1 << 21) + 7, 5),
        (U16, Bits, (1 << 21) + 999, 2),
        (U16, Bits, 8 * 1024 + 1, 3),
        (U16, Bits, 1, 2),
        (U16, Bits, 1, 1),
    ];
    check(Philox, Start { offset: u64::MAX - 9, ..START }, &requests);
    check(Philox, START, &[(F32, LOG_NORMAL, 200_000, 0), (U32, poisson(1e7), 5001, 3)]);
    check(Philox, START, &[(U32, poisson(4000.5), 200_000, 0), (U32, poisson(3e6), 200_000, 0)]);
    check(Threefry2x32, Start { offset: (1 << 33) - 7, ..START }, &[(F64, NORMAL, 100_001, 0)]);
    check(Threefry4x32, START, &[(F32, Uniform, 1001, 2), (F64, NORMAL, 4098, 1)]);
    check(Threefry2x64, START, &[(F16, NORMAL, 1001, 3)]);
    check(Threefry4x64, START, &[(U32, poisson(77.7), 100_001, 1), (U64, Bits, 100_001, 2)]);
    check(Threefry2x64, START, &[(U32, poisson(123_456.7), 200_000, 0)]);
}

#[test]
fn mtgp_drops_unwanted_groups_and_gives_ragged_calls_a_round() {
    let requests = [
        (F32, NORMAL, 1000, 0),
        (F32, NORMAL, 2 * 256 * 1100 + 2, 1),
        (U32, poisson(0.01), 256 * 2100 + 5, 0),
    ];
    check(Mtgp32, START, &requests);
    // Here a thread makes two units, which the last call has to store apart.
    check_under(Limits::NVIDIA, Mtgp32, START, &requests[..2]);
    check_under(Limits::NVIDIA, Mtgp32, START, &[(F32, NORMAL, 2 * 256 * 1100, 2)]);
}

#[test]
fn the_twister_starts_engines_as_calls_reach_them() {
    check(Mt19937, START, &[(U8, Bits, 50, 1), (U8, Bits, 1500, 2)]);
}

#[test]
fn the_twister_deals_every_slot_of_every_engine_across_refills() {
    use crate::rand::engines::twister::{
        ENGINES, LANES, ROW, dealt_word, places, refill, seed, temper,
    };
    let mut states: Vec<_> = (0..ENGINES as u32).map(seed).collect();
    let (device, gpu) = emulated(Limits::AMD);
    let mut backend = twister::Twister::new(Launcher::new(gpu, Mt19937), device).unwrap();
    backend.set_states(&states);
    let (mut cursor, mut place) = (Cursor::new(Mt19937, &START), 0);
    // The second call ends just where a refill is due, and the last spans one.
    for words in [ROW + 77, places(1) - ROW - 77, 1001, places(1)] {
        let bytes = run(&mut backend, &mut cursor, (U8, Bits, 4 * words, 0));
        for word in bytes[MARGIN..][..4 * words].as_chunks().0 {
            if place == 0 {
                states.iter_mut().for_each(refill);
            }
            let expected = states[place % ROW / LANES][dealt_word(place / ROW, place % LANES)];
            assert_eq!(u32::from_le_bytes(*word), temper(expected), "place {place} of {words}");
            place = (place + 1) % places(1);
        }
    }
}

#[test]
fn sobol_rows_hold_for_any_first_point_and_wrap_with_the_index() {
    let start = Start { offset: (1 << 32) - 1500, dimensions: 3, ..START };
    check(Sobol32, start, &[(U8, Bits, 3 * 4099, 5), (U32, poisson(500.0), 3 * 50_001, 0)]);
    check(ScrambledSobol32, Start { dimensions: 70, ..START }, &[(F32, NORMAL, 70 * 33, 1)]);
    check(ScrambledSobol64, start, &[(U32, poisson(3.0), 3 * 5001, 1)]);
    check(Sobol64, START, &[(F64, NORMAL, 1 << 18, 1), (U32, poisson(4000.0), 1 << 18, 0)]);
}
