//! Descriptors as callers hand them in: checked against the plan before they are used.

use std::iter::zip;
use std::mem::MaybeUninit;
use std::slice;

use crate::abi::boundary::{c_enum, decode, non_null};
use crate::abi::hipfft::descriptor::hipLibXtDesc;
use crate::device::{self, Stream, Tour};
use crate::error::{Error, Result};
use crate::fft::distributed::Slabs;

/// Which side of a transform an array is laid out for.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum hipfftXtSubFormat_t {
    HIPFFT_XT_FORMAT_INPUT = 0,
    HIPFFT_XT_FORMAT_OUTPUT = 1,
    HIPFFT_XT_FORMAT_INPLACE = 2,
    HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
    HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
    HIPFFT_FORMAT_UNDEFINED = 5,
}
pub type hipfftXtSubFormat = hipfftXtSubFormat_t;

c_enum!(hipfftXtSubFormat: HIPFFT_XT_FORMAT_INPUT, HIPFFT_XT_FORMAT_OUTPUT, HIPFFT_XT_FORMAT_INPLACE,
    HIPFFT_XT_FORMAT_INPLACE_SHUFFLED, HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED, HIPFFT_FORMAT_UNDEFINED);

/// A caller's descriptor, which lies on the plan's devices.
pub(super) struct Pieces<'a> {
    pub(super) format: hipfftXtSubFormat,
    ordinals: &'a [usize],
    pub(super) data: &'a [*mut u8],
    sizes: &'a [usize],
}

impl<'a> Pieces<'a> {
    /// # Safety
    /// `desc` and its `descriptor` are null or live.
    pub(super) unsafe fn of(desc: *const hipLibXtDesc, slabs: &'a Slabs) -> Result<Self> {
        let (ordinals, count) = (&slabs.ordinals, slabs.ordinals.len());
        non_null(desc, "the descriptor")?;
        // SAFETY: the caller's contract. The format is an integer, as `decode` wants.
        let (pieces, format) = unsafe {
            non_null((*desc).descriptor, "the descriptor's list of pieces")?;
            let format = (&raw const (*desc).subFormat).cast::<MaybeUninit<_>>().read();
            (&*(*desc).descriptor, decode(format)?)
        };
        if pieces.nGPUs as usize != count
            || zip(pieces.GPUs, ordinals).any(|(a, &b)| a as usize != b)
        {
            return Err(Error::Argument(format!("the descriptor is not on devices {ordinals:?}")));
        }
        // SAFETY: all thin pointers have one layout.
        let data = unsafe { slice::from_raw_parts(pieces.data.as_ptr().cast(), count) };
        Ok(Self { format, ordinals, data, sizes: &pieces.size[..count] })
    }

    pub(super) fn must_hold(&self, needed: &[usize]) -> Result<()> {
        if zip(self.sizes, needed).all(|(size, needed)| size >= needed) {
            return Ok(());
        }
        Err(Error::Argument(format!("the descriptor has {:?} bytes, not {needed:?}", self.sizes)))
    }

    /// # Safety
    /// Both describe live memory.
    pub(super) unsafe fn copy_to(&self, other: &Self) -> Result<()> {
        other.must_hold(self.sizes)?;
        let tour = Tour::new(device::current()?)?;
        self.ordinals.iter().enumerate().try_for_each(|(index, &ordinal)| {
            let device = tour.visit(ordinal)?;
            // SAFETY: the caller's contract.
            unsafe {
                device.copy(
                    other.data[index],
                    self.data[index],
                    self.sizes[index],
                    Stream::NULL,
                )?;
                device.synchronize_stream(Stream::NULL)
            }
        })
    }
}
