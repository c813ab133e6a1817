//! Streams on the host. Work runs at once, unless its stream is being captured: then it becomes a
//! node of a graph. Only the host's own streams are ever captured here, so on a GPU `is_recording`
//! is always false.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::graph::{Graph, Work};
use crate::device::Stream;
use crate::device::platform::{CaptureStatus, Handle, NodeKind};
use crate::error::{Refusal, Result};

/// `hipStreamPerThread`.
const PER_THREAD: usize = 2;

static CAPTURES: Mutex<Vec<Capture>> = Mutex::new(Vec::new());
/// Whether `CAPTURES` holds any. This one load is all that ordinary work pays for graphs.
static ANY: AtomicBool = AtomicBool::new(false);

struct Capture {
    id: Handle,
    graph: Graph,
    origin: usize,
    /// For each stream that has joined, the nodes that its next one comes after.
    tips: BTreeMap<usize, BTreeSet<Handle>>,
    spoiled: bool,
}

/// What an event stands for when it is recorded in a capture.
#[derive(Clone)]
pub(super) struct Mark {
    capture: Handle,
    tips: BTreeSet<Handle>,
}

#[inline(always)]
pub fn is_recording(stream: Stream) -> bool {
    ANY.load(Ordering::Relaxed) && status(stream) != CaptureStatus::None
}

/// Runs `task` now, or while `stream` is being captured, at each launch of the graph instead.
///
/// # Safety
/// `task` may be called and dropped on any thread. What it queues goes to the null stream.
#[inline(always)]
pub unsafe fn queue(stream: Stream, task: impl Fn() -> Result<()> + 'static) -> Result<()> {
    // SAFETY: the caller's contract.
    unsafe { queue_as(NodeKind::Kernel, stream, task) }
}

/// # Safety
/// As for `queue`.
#[inline(always)]
pub(super) unsafe fn queue_as(
    kind: NodeKind,
    stream: Stream,
    task: impl Fn() -> Result<()> + 'static,
) -> Result<()> {
    // SAFETY: the caller's contract.
    if is_recording(stream) { record(stream, unsafe { Work::new(kind, task) }) } else { task() }
}

#[cold]
pub(super) fn record(stream: Stream, work: Work) -> Result<()> {
    let recorded = with_capture(stream, |capture, key| {
        capture.check()?;
        let after = capture.tips[&key].clone();
        capture.tips.insert(key, [capture.graph.add(work, after)].into());
        Ok(())
    });
    recorded
        .unwrap_or_else(|| Err(Refusal::CaptureInvalidated.because("the capture has just ended")))
}

#[cold]
pub(super) fn status(stream: Stream) -> CaptureStatus {
    let status = with_capture(stream, |capture, _| match capture.spoiled {
        false => CaptureStatus::Active { id: capture.id.0 as u64 },
        true => CaptureStatus::Invalidated,
    });
    status.unwrap_or(CaptureStatus::None)
}

pub(super) fn begin(stream: Stream) -> Result<()> {
    let (origin, mut captures) = (key(stream), CAPTURES.lock());
    if origin < PER_THREAD {
        return Err(Refusal::CaptureUnsupported.because("the null stream cannot be captured"));
    }
    if captures.iter().any(|capture| capture.tips.contains_key(&origin)) {
        return Err(Refusal::IllegalState.because("the stream is already being captured"));
    }
    let tips = [(origin, BTreeSet::new())].into();
    captures.push(Capture {
        id: Handle::fresh(),
        graph: Graph::default(),
        origin,
        tips,
        spoiled: false,
    });
    ANY.store(true, Ordering::Relaxed);
    Ok(())
}

pub(super) fn end(stream: Stream) -> Result<Graph> {
    let (key, mut captures) = (key(stream), CAPTURES.lock());
    let index = captures.iter().position(|capture| capture.tips.contains_key(&key));
    let index = index.ok_or_else(|| Refusal::IllegalState.because("the stream is not captured"))?;
    if captures[index].origin != key {
        return captures[index].spoil(Refusal::CaptureUnmatched, "the capture began elsewhere");
    }
    let capture = captures.swap_remove(index);
    ANY.store(!captures.is_empty(), Ordering::Relaxed);
    drop(captures);

    capture.check()?;
    if !capture.graph.leaves().is_subset(&capture.tips[&key]) {
        return Err(Refusal::CaptureUnjoined.because("the first stream did not wait for a fork"));
    }
    Ok(capture.graph)
}

/// For a stream that is destroyed. A capture that began in it is dropped.
pub(super) fn forget(stream: Stream) {
    if with_capture(stream, |capture, key| capture.origin == key) == Some(true) {
        drop(end(stream));
    }
}

/// For calls that wait for a stream or ask about it, which a graph cannot hold.
pub(super) fn refuse_to_wait(stream: Stream) -> Result<()> {
    let spoil = |capture: &mut Capture, _| {
        capture.spoil(Refusal::CaptureUnsupported, "a captured stream cannot be awaited")
    };
    with_capture(stream, spoil).unwrap_or(Ok(()))
}

/// The same for an event.
pub(super) fn refuse_to_wait_for(mark: &Mark) -> Result<()> {
    match CAPTURES.lock().iter_mut().find(|capture| capture.id == mark.capture) {
        Some(capture) => {
            capture.spoil(Refusal::CapturedEvent, "a captured event cannot be awaited")
        }
        None => Ok(()),
    }
}

pub(super) fn mark(stream: Stream) -> Option<Mark> {
    with_capture(stream, |capture, key| Mark {
        capture: capture.id,
        tips: capture.tips[&key].clone(),
    })
}

/// Puts a stream's later work after the mark, and so draws the stream into the mark's capture.
pub(super) fn follow(stream: Stream, mark: &Mark) -> Result<()> {
    let (key, mut captures) = (key(stream), CAPTURES.lock());
    let elsewhere = captures.iter().any(|it| it.id != mark.capture && it.tips.contains_key(&key));
    let Some(capture) = captures.iter_mut().find(|it| it.id == mark.capture) else { return Ok(()) };
    if elsewhere {
        return capture.spoil(Refusal::CaptureMerge, "the stream is in another capture");
    }
    if key < PER_THREAD {
        return capture.spoil(Refusal::CaptureUnsupported, "the null stream cannot be captured");
    }
    capture.check()?;
    capture.tips.entry(key).or_default().extend(&mark.tips);
    Ok(())
}

impl Capture {
    fn check(&self) -> Result<()> {
        if self.spoiled {
            return Err(Refusal::CaptureInvalidated.because("an earlier call spoiled the capture"));
        }
        Ok(())
    }

    fn spoil<T>(&mut self, refusal: Refusal, reason: &str) -> Result<T> {
        self.spoiled = true;
        Err(refusal.because(reason))
    }
}

fn with_capture<T>(stream: Stream, act: impl FnOnce(&mut Capture, usize) -> T) -> Option<T> {
    if !ANY.load(Ordering::Relaxed) {
        return None;
    }
    let (key, mut captures) = (key(stream), CAPTURES.lock());
    let capture = captures.iter_mut().find(|capture| capture.tips.contains_key(&key))?;
    Some(act(capture, key))
}

fn key(stream: Stream) -> usize {
    thread_local!(static OWN: Handle = Handle::fresh());
    match stream.0.addr() {
        PER_THREAD => OWN.with(|own| own.0),
        handle => handle,
    }
}
