//! Keeps the lanes of a warp together as a GPU does.
//!
//! The host runs each lane by itself from one wait to the next, and must then know which lanes are at
//! the same point and which are behind. Compiled code no longer shows that, so the source is made to
//! keep count, with what `hip/detail/cpu/lockstep.h` defines:
//!
//! ```text
//! __device__ void f(volatile int* v) {     { Scope s;
//!     for (int i = t; i < n; i += 64)        s.begin(1); { Scope loop; for (...) { Turn turn{loop};
//!         x += __shfl(x, 0);                     loop.begin(2); x += __shfl(x, 0); } }
//!     v[t] += v[t + 1];                      s.begin(3); step(); v[t] += loaded(v[t + 1]); step();
//! }                                        }
//! ```
//!
//! Only what may reach a warp function or volatile memory is touched, so other kernels lose nothing.

pub mod functions;
mod marks;
mod statements;
#[cfg(test)]
mod tests;
mod volatiles;
mod waits;

use crate::edits::Edits;
use crate::tokens::Tokens;

/// `runtime` is the token from which on the header's names are known.
///
/// What cannot be parsed is left as it is, for the compiler to judge.
pub fn rewrite<'a>(tokens: &'a Tokens<'a>, edits: &mut Edits<'a>, runtime: usize) {
    let functions = functions::find(tokens);
    let volatiles = volatiles::find(tokens, &functions);
    let waits = waits::find(tokens, &functions, &volatiles);
    for function in functions.iter().filter(|it| it.head > runtime && !it.is_constexpr) {
        if let Some(body) = function.body.clone() {
            marks::Marker { tokens, edits, volatiles: &volatiles, waits: &waits }.function(body, 0);
        }
    }
}
