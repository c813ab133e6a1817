//! Where each of the engines of an interleaved stream starts.

use std::iter::successors;

use once_cell::sync::OnceCell;

use super::jump::Jump;
use super::recurrence::*;
use crate::rand::{Engine, Start};

pub const ENGINES: usize = 512 * 256;

/// Jumps by 1, 2, 4 and so on words, as far as any stream needs.
pub struct Jumps {
    by_words: Vec<Jump>,
    /// Neighbouring engines are 2 to this power words apart.
    spacing: usize,
}

impl Jumps {
    pub fn of(engine: Engine) -> &'static Self {
        static CACHE: [OnceCell<Jumps>; 4] = [const { OnceCell::new() }; 4];
        let (slot, spacing, step): (_, _, fn() -> Jump) = match engine {
            Engine::Xorwow => (0, 67, || Jump::binary(step_xorwow, 5)),
            Engine::Mrg32k3a => (1, 76, || Jump::modular(step_mrg32k3a, MRG32K3A_MODULI)),
            Engine::Mrg31k3p => (2, 72, || Jump::modular(step_mrg31k3p, MRG31K3P_MODULI)),
            Engine::Lfsr113 => (3, 55, || Jump::binary(step_lfsr113, 4)),
            _ => unreachable!("{engine:?} is not interleaved"),
        };
        CACHE[slot].get_or_init(|| {
            let powers = successors(Some(step()), |jump| Some(jump.doubled()));
            Self { by_words: powers.take(spacing + ENGINES.ilog2() as usize).collect(), spacing }
        })
    }

    /// Entry `k` leads from engine `e` to engine `e + 2^k`.
    pub fn by_engines(&self) -> &[Jump] {
        &self.by_words[self.spacing..]
    }
}

/// Applies `powers[k]` for each bit `k` of `distance`.
fn advance(powers: &[Jump], state: State, distance: u64) -> State {
    let bits = (0..u64::BITS as usize).filter(|bit| distance >> bit & 1 == 1);
    bits.fold(state, |state, bit| powers[bit].apply(state))
}

/// Engine `e` starts `e` spacings after `ahead` if it lies below `first_engine`, having served the
/// offset's last incomplete round, and otherwise as far after `behind`.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub ahead: State,
    pub behind: State,
    pub first_engine: usize,
}

impl Origin {
    pub fn new(engine: Engine, start: &Start) -> Self {
        let [a, b, c, d] = start.lfsr_seed;
        let (seeded, round_mask) = match engine {
            Engine::Xorwow => (seed_xorwow(start.seed), u64::MAX),
            Engine::Mrg32k3a => (seed_mrg32k3a(start.seed), u64::MAX),
            Engine::Mrg31k3p => (seed_mrg31k3p(start.seed), u64::MAX),
            _ => ([a, b, c, d, 0, 0], u32::MAX.into()),
        };
        let after = |rounds| advance(&Jumps::of(engine).by_words, seeded, rounds & round_mask);
        let (rounds, first_engine) =
            (start.offset / ENGINES as u64, start.offset as usize % ENGINES);
        Self { ahead: after(rounds + 1), behind: after(rounds), first_engine }
    }

    /// The states of the engines from `first` on.
    pub fn states(self, jumps: &Jumps, first: usize) -> impl Iterator<Item = State> {
        let powers = jumps.by_engines();
        let from = move |origin, engine: usize| {
            let state = advance(powers, origin, engine as u64);
            successors(Some(state), |&state| Some(powers[0].apply(state)))
        };
        let split = self.first_engine.max(first);
        from(self.ahead, first).take(split - first).chain(from(self.behind, split))
    }
}
