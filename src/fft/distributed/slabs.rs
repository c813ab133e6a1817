//! One shape that the library itself cuts into a slab for each device, as hipFFT does. Its direction
//! and placement are learnt only when it runs.

use std::iter::zip;

use once_cell::sync::OnceCell;

use super::array::{Array, NATURAL_ORDER, Place, Run};
use super::field::{Brick, Fields};
use super::job::Share;
use super::plan::DistributedPlan;
use super::region::{BATCH, DIMS};
use crate::device::{Device, Rows, Stream, Tour};
use crate::error::Result;
use crate::fft::callbacks;
use crate::fft::problem::{Format, Request, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Input,
    Output,
}

pub struct Slabs {
    device: &'static dyn Device,
    pub ordinals: Vec<usize>,
    request: Request,
    /// Each end as one array on the host: out of place, then in place.
    wholes: [[Array; 2]; 2],
    /// For each placement: forward, then inverse.
    plans: [[OnceCell<DistributedPlan>; 2]; 2],
}

impl Slabs {
    /// The request's layout is that of the host's arrays. Slabs are packed.
    pub fn new(
        request: Request,
        ordinals: Vec<usize>,
        device: &'static dyn Device,
    ) -> Result<Self> {
        let wholes = |in_place| -> Result<_> {
            let share =
                Share::new(Request { in_place, ..request.clone() }, &Fields::default(), 1, 0)?;
            Ok([0, 1].map(|side| share.whole_side(side)))
        };
        callbacks::bind(&request.check()?, device, device.gpu()?.as_deref())?;
        let wholes = [wholes(false)?, wholes(true)?];
        Ok(Self { device, ordinals, request, wholes, plans: Default::default() })
    }

    pub fn transform(&self) -> Transform {
        self.request.transform
    }

    /// What each device needs.
    pub fn sizes(&self, end: End, in_place: bool) -> Vec<usize> {
        self.slabs(end, in_place).map(|(_, bytes)| bytes).collect()
    }

    pub fn plan(&self, in_place: bool, inverse: bool) -> Result<&DistributedPlan> {
        self.plans[usize::from(in_place)][usize::from(inverse)].get_or_try_init(|| {
            let mut request = Request { in_place, ..self.request.clone() };
            request.transform = request.transform.directed(inverse)?;
            let [input, output] = [End::Input, End::Output]
                .map(|end| self.slabs(end, in_place).map(|(slab, _)| self.brick(&slab)).collect());
            DistributedPlan::new(Ok(request), &Fields { input, output, communicator: None })
        })
    }

    /// Copies one end between the host and its slabs, and waits.
    ///
    /// # Safety
    /// `host` holds that end as the request lays it out, and `slabs` have the `sizes`.
    pub unsafe fn copy(
        &self,
        (end, in_place): (End, bool),
        host: *mut u8,
        slabs: &[*mut u8],
        to_host: bool,
    ) -> Result<()> {
        let tour = Tour::new(self.device)?;
        for ((slab, _), &base) in zip(self.slabs(end, in_place), slabs) {
            if slab.region.volume() == 0 {
                continue;
            }
            let part = self.whole(end, in_place).part(slab.region);
            let (on_host, on_device) = ((part, host.wrapping_add(part.start.offset)), (slab, base));
            let (from, to) = if to_host { (on_device, on_host) } else { (on_host, on_device) };
            let device = tour.visit(slab.place.device)?;
            // SAFETY: the caller's contract.
            unsafe {
                rows(from, to).try_for_each(|rows| match rows.count {
                    1 => device.copy(rows.to, rows.from, rows.bytes, Stream::NULL),
                    _ => device.copy_rows(rows, Stream::NULL),
                })?;
                device.synchronize_stream(Stream::NULL)?;
            }
        }
        Ok(())
    }

    fn whole(&self, end: End, in_place: bool) -> Array {
        self.wholes[usize::from(in_place)][end as usize]
    }

    /// Each with its bytes. A batch is cut if there is one, and else the slowest axis. The last
    /// device takes what is left over.
    fn slabs(&self, end: End, in_place: bool) -> impl Iterator<Item = (Array, usize)> {
        let Array { region: whole, element, start, .. } = self.whole(end, in_place);
        let dim = if whole.len(BATCH) > 1 { BATCH } else { self.request.lengths.len() - 1 };
        let (count, len) = (self.ordinals.len(), whole.len(dim));
        let edge = move |index| if index == count { len } else { index * (len / count) };
        self.ordinals.iter().enumerate().map(move |(index, &device)| {
            let region = whole.with(dim, edge(index)..edge(index + 1));
            let is_padded = in_place && element.format == Format::Real && dim > 0;
            let room = if is_padded { region.with(0, 0..whole.len(0) / 2 * 2 + 2) } else { region };
            let room =
                Array::packed(Place { rank: 0, device }, room, element, start, NATURAL_ORDER);
            (Array { region, ..room }, room.bytes())
        })
    }

    fn brick(&self, slab: &Array) -> Brick {
        let dims = || (0..self.request.lengths.len()).chain([BATCH]);
        Brick {
            lower: dims().map(|dim| slab.region.lower[dim]).collect(),
            upper: dims().map(|dim| slab.region.upper[dim]).collect(),
            strides: dims().map(|dim| slab.strides[dim] as usize / slab.element.bytes()).collect(),
            device: slab.place.device as i32,
        }
    }
}

/// As few 2D copies as take one array to another, each given with its first element.
fn rows(from: (Array, *mut u8), to: (Array, *mut u8)) -> impl Iterator<Item = Rows> {
    let mut runs = Run::merged(0..DIMS, &from.0, &to.0);
    let mut take_if = |suits: &dyn Fn(&Run) -> bool| {
        runs.iter().position(suits).map_or(Run::ONCE, |run| runs.remove(run))
    };
    let element = to.0.element.bytes() as isize;
    let bytes = element * take_if(&|run| [run.from, run.to] == [element; 2]).len as isize;
    let pitches = take_if(&|run| run.from.min(run.to) >= bytes);
    (0..Run::iterations(&runs)).map(move |iteration| {
        let offsets = Run::offsets(&runs, iteration);
        Rows {
            from: from.1.wrapping_offset(offsets.0),
            from_pitch: pitches.from as usize,
            to: to.1.wrapping_offset(offsets.1),
            to_pitch: pitches.to as usize,
            bytes: bytes as usize,
            count: pitches.len,
        }
    })
}
