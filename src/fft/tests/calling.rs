//! Runs an engine with callbacks that only move elements, and checks what is promised of their calls.

use std::fmt::{self, Display};
use std::ptr::{from_ref, null_mut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use num_complex::{Complex32, Complex64};

use crate::device::Stream;
use crate::error::Result;
use crate::fft::callbacks::Call;
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::{Callback, Element, Format, Precision, Problem, last_index, overlaps};

/// `None` if the problem cannot have them, or is in a precision that Rust cannot pass.
pub fn with_pointers(problem: &Problem, sides: [bool; 2]) -> Option<Problem> {
    let callbacks = sides.map(|is_called| is_called.then_some(Callback::Pointer));
    problem.clone().with_callbacks(callbacks).ok().filter(|it| !it.precision.is_narrow())
}

/// The engine is given null for each side with a callback, so that it cannot touch that itself.
pub struct Calling<'a>(pub &'a Problem, pub &'a dyn Engine);

struct Watched<'a> {
    base: *mut u8,
    /// By offset: how many calls are yet to come, and the transform that has the element.
    calls_left: Vec<AtomicUsize>,
    owners: Vec<usize>,
    /// By transform, if that is known of each load.
    loads_left: Option<&'a [AtomicUsize]>,
    early_stores: AtomicUsize,
}

unsafe extern "C" fn load<E>(_: *mut u8, offset: usize, side: &Watched, _: *mut u8) -> E {
    side.calls_left[offset].fetch_sub(1, SeqCst);
    side.loads_left.inspect(|left| _ = left[side.owners[offset]].fetch_sub(1, SeqCst));
    // SAFETY: the offset is within the side.
    unsafe { side.base.cast::<E>().add(offset).read_unaligned() }
}

unsafe extern "C" fn store<E>(_: *mut u8, offset: usize, element: E, side: &Watched, _: *mut u8) {
    side.calls_left[offset].fetch_sub(1, SeqCst);
    let is_early = side.loads_left.is_some_and(|left| left[side.owners[offset]].load(SeqCst) > 0);
    side.early_stores.fetch_add(is_early.into(), SeqCst);
    // SAFETY: the offset is within the side.
    unsafe { side.base.cast::<E>().add(offset).write_unaligned(element) }
}

fn functions<E>() -> [*const (); 2] {
    [load::<E> as *const (), store::<E> as *const ()]
}

impl Engine for Calling<'_> {
    fn work_bytes(&self) -> usize {
        self.1.work_bytes()
    }

    unsafe fn execute(&self, buffers: Buffers, work: *mut u8, stream: Stream) -> Result<()> {
        let Self(problem, engine) = *self;
        let (steps, mut sides) = (problem.steps(), [buffers.input, buffers.output]);
        let loads = steps[0].iter().map(|step| step.len).product::<usize>() / problem.batch.len;
        let loads_left = Vec::from_iter((0..problem.batch.len).map(|_| AtomicUsize::new(loads)));
        let is_ordered = problem.callbacks[0].is_some() && !overlaps(&steps[0]);
        let watch = |index: usize| {
            let side = [problem.input, problem.output][index];
            let mut offsets = vec![side.offsets[0]];
            for step in &steps[index] {
                let moved = |by: usize| offsets.iter().map(move |at| at + by * step.stride);
                offsets = (0..step.len).flat_map(moved).collect();
            }
            let len = side.offsets[0] + last_index(&steps[index]) + 1;
            let (mut calls, mut owners) = (vec![0; len], vec![0; len]);
            for (number, &offset) in offsets.iter().enumerate() {
                calls[offset] += 1;
                owners[offset] = number * problem.batch.len / offsets.len();
            }
            let element = Element { precision: problem.precision, format: side.format };
            let function = match (element.precision, element.format) {
                (Precision::Single, Format::Real) => functions::<f32>(),
                (Precision::Single, _) => functions::<Complex32>(),
                (_, Format::Real) => functions::<f64>(),
                _ => functions::<Complex64>(),
            };
            let first = side.offsets[0] * element.bytes();
            let watched = Box::new(Watched {
                base: sides[index][0].wrapping_sub(first),
                calls_left: calls.into_iter().map(AtomicUsize::new).collect(),
                owners,
                loads_left: is_ordered.then_some(&loads_left),
                early_stores: AtomicUsize::new(0),
            });
            let (function, data) = (function[index] as *mut _, from_ref(&*watched) as *mut _);
            (watched, Call { function, buffer: null_mut(), data, first: side.offsets[0] }, first)
        };
        let watches = [0, 1].map(|index| problem.callbacks[index].as_ref().map(|_| watch(index)));
        for (side, watch) in sides.iter_mut().zip(&watches) {
            *side = watch.as_ref().map_or(*side, |(_, call, first)| call.as_side(*first as _));
        }
        // SAFETY: the caller's contract, and the callbacks reach the same memory.
        unsafe { engine.execute(Buffers { input: sides[0], output: sides[1] }, work, stream)? };
        for (watched, ..) in watches.iter().flatten() {
            let wrong = watched.calls_left.iter().position(|left| left.load(SeqCst) != 0);
            assert_eq!(wrong, None, "an offset is not called once in\n{problem}{engine}");
            assert_eq!(watched.early_stores.load(SeqCst), 0, "early stores in\n{problem}{engine}");
        }
        Ok(())
    }
}

impl Display for Calling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.1.fmt(f)
    }
}
