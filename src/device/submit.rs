//! The one way in which a library gives work to a stream.
//!
//! A GPU's driver keeps the order of its streams, so there the work runs at once and queues its
//! kernels. On the host the work is the computation itself. It too runs at once, unless the stream
//! is being captured or is held up by a host function: then it is kept for later.

use std::borrow::Borrow;
use std::sync::Arc;

use super::Stream;
use super::host::{Hindrance, Task, order};
use super::platform::NodeKind;
use crate::aside::aside;
use crate::error::Result;

/// What work borrows from its call, and must own if it is to outlive the call.
pub trait Keep {
    type Kept: Borrow<Self> + 'static;

    fn keep(&self) -> Result<Self::Kept>;
}

impl Keep for () {
    type Kept = Self;

    fn keep(&self) -> Result<Self> {
        Ok(())
    }
}

impl<T: ?Sized + 'static> Keep for Arc<T> {
    type Kept = Self;

    fn keep(&self) -> Result<Self> {
        Ok(self.clone())
    }
}

/// Whether work is done on the host, and no stream keeps it for later.
#[inline(always)]
pub fn runs_at_once() -> bool {
    Hindrance::none()
}

/// Runs `work` in the stream's order. It must queue everything on the stream that it is given.
///
/// # Safety
/// `work` and the kept input may be used and dropped on any thread, and the work may run again at
/// each launch of a graph.
#[inline(always)]
pub unsafe fn submit<I: Keep>(
    stream: Stream,
    input: &I,
    work: impl Fn(&I, Stream) -> Result<()> + 'static,
) -> Result<()> {
    match if runs_at_once() { Some(Stream::AT_ONCE) } else { route(stream) } {
        Some(stream) => work(input, stream),
        // SAFETY: the caller's contract.
        None => aside(move || unsafe { keep_for_later(stream, input, work) }),
    }
}

/// The stream to give work that runs now, or `None` if it has to wait.
#[inline(never)]
fn route(stream: Stream) -> Option<Stream> {
    match Hindrance::OtherDevice.is_present() {
        true => Some(stream),
        false => order::is_clear(stream).then_some(Stream::AT_ONCE),
    }
}

/// # Safety
/// As for `submit`.
#[cold]
unsafe fn keep_for_later<I: Keep>(
    stream: Stream,
    input: &I,
    work: impl Fn(&I, Stream) -> Result<()> + 'static,
) -> Result<()> {
    let kept = input.keep()?;
    // SAFETY: the caller's contract.
    let task = unsafe { Task::new(move || work(kept.borrow(), Stream::AT_ONCE)) };
    order::put(order::work(NodeKind::Kernel, task), stream)
}
