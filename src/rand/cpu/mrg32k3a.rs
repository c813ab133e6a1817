//! MRG32k3a in doubles, which hold its products exactly and reduce them in three operations.

use crate::rand::engines::recurrence::{MRG32K3A_MODULI, State, combine_mrg};

/// Whether every word is below its modulus. A few seeds break that, and rocRAND's integers then
/// wrap in a way that `steps` does not follow.
pub fn is_reduced(state: State) -> bool {
    (0..6).all(|word| state[word] < MRG32K3A_MODULI[word / 3])
}

/// Does what `step_mrg32k3a` does, for each of `words`.
#[inline(always)]
pub fn steps(mut state: State, words: &mut [u32]) -> State {
    let [m1, m2] = MRG32K3A_MODULI;
    let [mut x0, mut x1, mut x2, mut y0, mut y1, mut y2] = state.map(f64::from);
    for word in words {
        let (x, x_word) = reduce(x1.mul_add(1_403_580.0, x0 * -810_728.0), m1);
        let (y, y_word) = reduce(y2.mul_add(527_612.0, y0 * -1_370_589.0), m2);
        (x0, x1, x2, y0, y1, y2) = (x1, x2, x, y1, y2, y);
        state = [state[1], state[2], x_word, state[4], state[5], y_word];
        *word = combine_mrg(x_word, y_word, m1);
    }
    state
}

/// The residue nearest to zero, and the least that is not negative. `value` is below 2⁵³.
#[inline(always)]
fn reduce(value: f64, modulus: u32) -> (f64, u32) {
    // In a sum this large, the last place counts ones.
    const LARGE: f64 = 1.5 / f64::EPSILON;
    let quotient = value.mul_add(1.0 / f64::from(modulus), LARGE) - LARGE;
    let residue = quotient.mul_add(-f64::from(modulus), value);
    // SAFETY: the quotient is off by under 2⁻³¹, so the residue is within 2 of half the modulus.
    let signed: i32 = unsafe { residue.to_int_unchecked() };
    (residue, (signed as u32).wrapping_add(if signed < 0 { modulus } else { 0 }))
}
