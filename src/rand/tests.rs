//! Properties that known answers cover only at a few points.

use std::iter::successors;

use super::engines::interleaved::{ENGINES, Jumps, Origin};
use super::engines::recurrence::*;
use super::engines::{counter, twister};
use super::{Directions, Distribution, Element, Engine, Generator, Placement, Start};

const SEED: u64 = 0x0123_4567_89ab_cdef;

fn generator(engine: Engine) -> Generator {
    let mut generator = Generator::new(engine, Placement::Host);
    generator.set_seed(SEED);
    generator
}

/// Into a buffer that is aligned for any unit, so that there is no head.
fn draw(generator: &mut Generator, element: Element, count: usize) -> Vec<u8> {
    let bytes = count * element.bytes();
    let mut buffer = vec![0u8; bytes + 32];
    let start = buffer.as_ptr().align_offset(32);
    let data = buffer[start..].as_mut_ptr();
    // SAFETY: the buffer has room after `start`.
    unsafe { generator.generate(element, Distribution::Bits, data, count) }.unwrap();
    buffer[start..][..bytes].to_vec()
}

#[test]
fn an_offset_leads_to_the_state_that_stepping_reaches() {
    let steps: [(_, fn(State) -> _); 4] = [
        (Engine::Xorwow, step_xorwow),
        (Engine::Mrg32k3a, step_mrg32k3a),
        (Engine::Mrg31k3p, step_mrg31k3p),
        (Engine::Lfsr113, step_lfsr113),
    ];
    for (engine, step) in steps {
        let first_state = |rounds: usize| {
            let offset = (rounds * ENGINES) as u64;
            let start =
                Start { seed: SEED, lfsr_seed: [99, 999, 9999, 99999], offset, dimensions: 1 };
            Origin::new(engine, &start).states(Jumps::of(engine), 0).next()
        };
        let stepped = successors(first_state(0), |&state| Some(step(state).0));
        for (rounds, state) in stepped.enumerate().step_by(997).take(20) {
            assert_eq!(first_state(rounds), Some(state), "{engine:?} after {rounds} rounds");
        }
    }
}

#[test]
fn engines_give_their_authors_check_values() {
    // Random123's vectors for a zero counter and key.
    let (mut philox, mut threefry) = ([0; 4], [[0u32; 2]]);
    counter::philox(&mut philox, [0; 4]);
    counter::threefry(&mut threefry, [0; 4]);
    assert_eq!(philox, [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
    assert_eq!(threefry, [[0x6b20_0159, 0x99ba_4efe]]);
    // The 10000th output, as the C++ standard requires it.
    let mut state = twister::seed(5489);
    (0..10_000usize.div_ceil(twister::STATE_WORDS)).for_each(|_| twister::refill(&mut state));
    assert_eq!(twister::temper(state[9999 % twister::STATE_WORDS]), 4_123_659_995);
}

#[test]
fn the_twister_deals_every_word_once() {
    let slots = itertools::iproduct!(0..twister::SLOTS, 0..twister::LANES);
    let mut dealt: Vec<_> = slots.map(|(slot, lane)| twister::dealt_word(slot, lane)).collect();
    dealt.sort_unstable();
    assert!(dealt.into_iter().eq(0..twister::STATE_WORDS));
}

#[test]
fn whole_words_do_not_depend_on_how_calls_divide_them() {
    use Engine::*;
    for engine in [Xorwow, Mrg31k3p, Philox, Threefry2x32, Threefry4x64, ScrambledSobol64] {
        let element = if engine.word_bytes() == 8 { Element::U64 } else { Element::U32 };
        let counts = [1, 510, 3, 70_001, 131_072, 0, 200_003];
        let (mut divided, mut whole) = (generator(engine), generator(engine));
        let parts = counts.map(|count| draw(&mut divided, element, count)).concat();
        assert!(parts == draw(&mut whole, element, counts.iter().sum()), "{engine:?}");
    }
}

#[test]
fn sobol_points_follow_the_definition_across_the_ends_of_their_range() {
    let (dimensions, points) = (3, 2000);
    for (engine, element, bits) in
        [(Engine::Sobol32, Element::U32, 32), (Engine::Sobol64, Element::U64, 64)]
    {
        let vectors: Vec<_> = Directions { bits, scrambled: false }.vectors(dimensions).collect();
        for offset in [(1 << 32) - 777, u64::MAX - 777] {
            let mut sobol = generator(engine);
            sobol.set_dimensions(dimensions).unwrap();
            sobol.set_offset(offset).unwrap();
            let drawn = draw(&mut sobol, element, dimensions * points);
            for (index, got) in drawn.chunks(bits / 8).enumerate() {
                let number = offset.wrapping_add((index % points) as u64) & u64::MAX >> (64 - bits);
                let used = (0..bits).filter(|bit| (number ^ number >> 1) >> bit & 1 == 1);
                let want = used.fold(0, |sum, bit| sum ^ vectors[index / points * bits + bit]);
                assert_eq!(got, &want.to_le_bytes()[..bits / 8], "{engine:?} {offset} + {index}");
            }
        }
    }
}
