//! Turns preprocessed HIP into C++ that the host's compiler takes, for hipcc and hiprtc.
//!
//! Macros are already expanded, so the three constructs that C++ lacks can be found by their tokens:
//!
//! | HIP | C++ |
//! |---|---|
//! | `k<<<shape>>>(x)` | `(anyroc::Chevrons(shape), k(x))` |
//! | `__global__ void k(T x) { body }` | `void k(T y) { struct Code { static void run(T x) { body } }; launch<Code>(y); }` |
//! | `__shared__ T a[n];` | `static thread_local T (&a)[n] = ...;` |
//!
//! `hip/detail/cpu/rewritten.h` is the other half. `lanes` adds what keeps a warp together. No line moves, so the preprocessor's markers
//! still lead messages and debuggers to the user's own files.

mod declarators;
mod edits;
mod kernels;
mod lanes;
mod launches;
pub mod module;
mod parameters;
pub mod passes;
mod scopes;
mod shared;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::TryReserveError;

use self::edits::Edits;
use self::kernels::Kernel;
use self::tokens::Tokens;

/// The preprocessor needs these. A macro that names itself stays in the text.
pub const MACROS: [&str; 4] = [
    "-DANYROC_REWRITTEN",
    "-D__global__=__global__",
    "-D__device__=__device__",
    "-D__shared__=__shared__",
];

/// `rewritten.h` declares this last.
const END_OF_RUNTIME: &str = "anyroc_rewritten_h";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// In the form that compilers use.
    #[error("{place}: error: {reason}")]
    Syntax { place: String, reason: &'static str },
    /// AMD's compiler takes a kernel without that header, so the caller may add it and try again.
    #[error("{0}: error: hip/hip_runtime.h must be included before this")]
    NoRuntime(String),
    #[error("the preprocessed source is too large")]
    TooLarge,
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::TooLarge
    }
}

type Result<T> = std::result::Result<T, Error>;

/// Rewrites one file of a program, in which a call of a kernel launches it.
pub fn rewrite(text: &[u8]) -> Result<Vec<u8>> {
    let tokens = Tokens::of(text)?;
    let (mut edits, kernels) = common_passes(&tokens)?;
    for kernel in kernels {
        kernel.launch_when_called(&tokens, &mut edits)?;
    }
    edits.apply(b"")
}

/// Whether C++ lacks this token.
fn is_hip(tokens: &Tokens, token: usize) -> bool {
    matches!(tokens.bytes(token), b"__global__" | b"__shared__" | b"__device__")
        || launches::opens_shape(tokens, token)
}

/// Programs write `inline __forceinline__`, which only clang takes.
fn repeated_inlines(tokens: &Tokens) -> impl Iterator<Item = usize> {
    let is_inline =
        |token: usize| matches!(tokens.bytes(token), b"inline" | b"__inline__" | b"__inline");
    (0..tokens.len()).filter(move |&token| {
        is_inline(token) && (0..token).rev().take_while(|&it| tokens.is_word(it)).any(is_inline)
    })
}

/// What programs and modules have alike.
fn common_passes<'a>(tokens: &'a Tokens<'a>) -> Result<(Edits<'a>, Vec<Kernel>)> {
    let runtime = tokens.find(END_OF_RUNTIME).next().unwrap_or(tokens.len());
    let needs_runtime = |&token: &usize| is_hip(tokens, token) && tokens.at(token) != "__device__";
    if let Some(early) = (0..runtime).find(needs_runtime) {
        return Err(Error::NoRuntime(tokens.place(early)));
    }
    let mut edits = Edits::new(tokens);
    lanes::rewrite(tokens, &mut edits, runtime);
    edits.erase(tokens.find("__global__").chain(tokens.find("__device__")));
    edits.erase(repeated_inlines(tokens));
    shared::rewrite(tokens, &mut edits)?;
    launches::rewrite(tokens, &mut edits)?;
    Ok((edits, kernels::find(tokens)?))
}
