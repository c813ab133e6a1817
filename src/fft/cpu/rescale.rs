//! Scale factors that the type of the arithmetic cannot hold, though the result may be in range.

use num_complex::Complex;

use super::number::Real;
use super::pass::{Action, CpuPass, Cursor, count, merged};
use super::tuning::Tuning;
use super::view::View;
use crate::device::threads;
use crate::error::Result;
use crate::fft::problem::{Precision, Problem};
use crate::fft::schedule::{Array, Axes, Loop};

/// The factor that the schedule's last pass applies, or `None` if it is left to a pass of its own
/// or to the call of a store callback.
pub fn in_last_pass<T: Real>(problem: &Problem) -> Option<f64> {
    // A fold halves it, which must lose no bit.
    let [least, most] =
        [T::min_positive_value() + T::min_positive_value(), T::max_value()].map(widened);
    match problem.scale {
        // Beyond that range, every product rounds to the same 0 or infinity in half.
        scale if problem.precision == Precision::Half => Some(scale.clamp(-most, most)),
        scale => (scale == 0.0 || (least..=most).contains(&scale.abs())).then_some(scale),
    }
}

/// That pass, which works in place on the output.
pub fn pass(scale: f64, output: &Array, axes: &Axes) -> CpuPass {
    let has_bins = axes.fold.is_some_and(|fold| !fold.is_inverse());
    let row = if has_bins { axes.bins() } else { axes.complex_len(0) };
    let lens = [row].into_iter().chain(axes.and_batch().skip(1).map(|axis| axis.len));
    let each = |(len, &stride)| Loop { len, strides: [stride; 2], ..Loop::ONCE };
    let mut across = merged(lens.zip(&output.strides).map(each).collect());
    let along = if across.is_empty() { Loop::ONCE } else { across.remove(0) };
    let operands = [output.operand; 2];
    CpuPass {
        action: Action::Rescale,
        operands,
        along,
        across,
        scale,
        in_place: true,
        is_far: [false; 2],
    }
}

/// Multiplies in double precision.
pub struct RescalePass {
    workers: usize,
}

impl RescalePass {
    pub fn new<T: Real>(pass: &CpuPass, tuning: &Tuning<T>) -> Self {
        Self { workers: tuning.threads_for(pass.points()) }
    }

    /// # Safety
    /// The view holds the pass's elements, and nothing else uses them.
    pub unsafe fn run<T: Real>(&self, pass: &CpuPass, view: View<T>) -> Result<()> {
        let CpuPass { along, across, scale, .. } = pass;
        threads::share(self.workers, count(across), |_, share| {
            for start in share.map(|line| Cursor::at(across, line)) {
                for at in (0..along.len).map(|point| start.advanced(along, point).offsets[0]) {
                    // SAFETY: the caller's contract, and each line is in one share.
                    unsafe { view.set(at, scaled(view.get(at), *scale)) };
                }
            }
            Ok(())
        })
    }
}

pub fn scaled<T: Real>(Complex { re, im }: Complex<T>, scale: f64) -> Complex<T> {
    Complex::new(T::nearest(widened(re) * scale), T::nearest(widened(im) * scale))
}

fn widened<T: Real>(value: T) -> f64 {
    value.to_f64().expect("a double holds any float")
}
