//! Memory in rows and slices. A pitch is the distance between rows' starts, in bytes.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::allocation::allocation;
use super::codes::hipError_t;
use super::copy::{check_kind, complete, hipMemcpyKind, queue};
use super::given;
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use crate::abi::boundary::out_param;
use crate::device::Rows;
use crate::device::platform::{Fill, Handle, Slices};
use crate::error::{Error, Result};
use crate::runtime::memory::{self, Kind};
use crate::runtime::transfer::Transfer;
use crate::runtime::{Properties, Stream};

/// Textures' arrays, which are not offered.
pub struct hipArray;
pub type hipArray_t = *mut hipArray;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipPitchedPtr {
    pub ptr: *mut c_void,
    pub pitch: usize,
    pub xsize: usize,
    pub ysize: usize,
}

/// The width is in bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExtent {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

/// `x` is in bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipPos {
    pub x: usize,
    pub y: usize,
    pub z: usize,
}

#[repr(C)]
pub struct hipMemcpy3DParms {
    pub srcArray: hipArray_t,
    pub srcPos: hipPos,
    pub srcPtr: hipPitchedPtr,
    pub dstArray: hipArray_t,
    pub dstPos: hipPos,
    pub dstPtr: hipPitchedPtr,
    pub extent: hipExtent,
    pub kind: MaybeUninit<hipMemcpyKind>,
}

impl hipPitchedPtr {
    /// Where a box starts, and the rows in a slice. Programs leave that 0 when there is one slice.
    fn corner(self, hipPos { x, y, z }: hipPos, size: hipExtent) -> Result<(*mut u8, usize)> {
        let (right, bottom) = (x.saturating_add(size.width), y.saturating_add(size.height));
        let height = if size.depth <= 1 && z == 0 { self.ysize.max(bottom) } else { self.ysize };
        let offset =
            || z.checked_mul(height)?.checked_add(y)?.checked_mul(self.pitch)?.checked_add(x);
        match offset().and_then(|offset| self.ptr.addr().checked_add(offset)) {
            // A width beyond the pitch has an error of its own, from the transfer.
            Some(start)
                if !self.ptr.is_null() && bottom <= height && (x == 0 || right <= self.pitch) =>
            {
                Ok((self.ptr.with_addr(start).cast(), height))
            }
            _ => Err(Error::Argument("the box does not lie within its memory".into())),
        }
    }
}

impl hipExtent {
    fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0 || self.depth == 0
    }
}

/// Gives the start and the pitch.
fn allocate(width: usize, rows: usize) -> Result<(*mut u8, usize)> {
    let pitch = width.checked_next_multiple_of(Properties::ALIGNMENT).unwrap_or(usize::MAX);
    Ok((memory::allocate(Kind::Device, pitch.saturating_mul(rows), 0)?, pitch))
}

unsafe fn rows(
    (to, to_pitch): (*mut c_void, usize),
    (from, from_pitch): (*const c_void, usize),
    [bytes, count]: [usize; 2],
    kind: MaybeUninit<hipMemcpyKind>,
) -> Result<Transfer> {
    check_kind(kind)?;
    Transfer::copy(Rows { to: to.cast(), to_pitch, from: from.cast(), from_pitch, bytes, count })
}

pub(super) unsafe fn slices(copy: *const hipMemcpy3DParms) -> Result<Transfer> {
    let copy = given(copy)?;
    check_kind(copy.kind)?;
    if !copy.srcArray.is_null() || !copy.dstArray.is_null() {
        return Err(Error::Unsupported("a copy of an array"));
    }
    if copy.extent.is_empty() {
        return Ok(Transfer::NOTHING);
    }
    let (to, to_height) = copy.dstPtr.corner(copy.dstPos, copy.extent)?;
    let (from, from_height) = copy.srcPtr.corner(copy.srcPos, copy.extent)?;
    let (to_pitch, from_pitch) = (copy.dstPtr.pitch, copy.srcPtr.pitch);
    let hipExtent { width, height, depth } = copy.extent;
    let rows = Rows { to, to_pitch, from, from_pitch, bytes: width, count: height };
    Transfer::copy(Slices { rows, to_height, from_height, count: depth })
}

fn fill_rows(
    to: *mut c_void,
    pitch: usize,
    value: c_int,
    width: usize,
    height: usize,
) -> Result<Transfer> {
    let to = to.cast();
    Transfer::fill(Fill { to, pitch, value: value as u32, element_bytes: 1, width, height })
}

/// Whole slices are one set of rows. Others are filled one by one, once all have been checked.
unsafe fn fill_box(
    to: hipPitchedPtr,
    value: c_int,
    size: hipExtent,
    stream: &Stream,
) -> Result<()> {
    if size.is_empty() {
        return Ok(());
    }
    let (start, height) = to.corner(hipPos { x: 0, y: 0, z: 0 }, size)?;
    let fill = |start: *mut u8, rows| fill_rows(start.cast(), to.pitch, value, size.width, rows);
    let whole = fill(start, height.saturating_mul(size.depth - 1).saturating_add(size.height))?;
    if height == size.height {
        return whole.queue(stream);
    }
    let mut starts = (0..size.depth).map(|slice| start.wrapping_add(slice * height * to.pitch));
    starts.try_for_each(|start| fill(start, size.height)?.queue(stream))
}

/// Allocates `height` aligned rows of at least `width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMallocPitch(
    pointer: *mut *mut c_void,
    pitch: *mut usize,
    width: usize,
    height: usize,
) -> hipError_t {
    allocation("hipMallocPitch", pointer, || {
        let pitch = out_param(pitch, "pitch")?;
        let (start, bytes) = allocate(width, height)?;
        pitch.write(bytes);
        Ok(start)
    })
}

/// Allocates slices of aligned rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMalloc3D(
    memory: *mut hipPitchedPtr,
    size: hipExtent,
) -> hipError_t {
    answer("hipMalloc3D", memory, || {
        let (start, pitch) = allocate(size.width, size.height.saturating_mul(size.depth))?;
        Ok(hipPitchedPtr { ptr: start.cast(), pitch, xsize: size.width, ysize: size.height })
    })
}

/// Copies `height` rows of `width` bytes, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy2D(
    to: *mut c_void,
    to_pitch: usize,
    from: *const c_void,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    complete("hipMemcpy2D", || rows((to, to_pitch), (from, from_pitch), [width, height], kind))
}

/// `hipMemcpy2D` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy2DAsync(
    to: *mut c_void,
    to_pitch: usize,
    from: *const c_void,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: MaybeUninit<hipMemcpyKind>,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpy2DAsync", stream, || {
        rows((to, to_pitch), (from, from_pitch), [width, height], kind)
    })
}

/// Copies a box, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy3D(copy: *const hipMemcpy3DParms) -> hipError_t {
    complete("hipMemcpy3D", || slices(copy))
}

/// `hipMemcpy3D` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemcpy3DAsync(
    copy: *const hipMemcpy3DParms,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemcpy3DAsync", stream, || slices(copy))
}

/// Sets `height` rows of `width` bytes, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset2D(
    to: *mut c_void,
    pitch: usize,
    value: c_int,
    width: usize,
    height: usize,
) -> hipError_t {
    complete("hipMemset2D", || fill_rows(to, pitch, value, width, height))
}

/// `hipMemset2D` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset2DAsync(
    to: *mut c_void,
    pitch: usize,
    value: c_int,
    width: usize,
    height: usize,
    stream: hipStream_t,
) -> hipError_t {
    queue("hipMemset2DAsync", stream, || fill_rows(to, pitch, value, width, height))
}

/// Sets the bytes of a box, and waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset3D(
    to: hipPitchedPtr,
    value: c_int,
    size: hipExtent,
) -> hipError_t {
    boundary("hipMemset3D", || {
        let stream = Stream::find(Handle::default())?;
        fill_box(to, value, size, &stream).and_then(|()| stream.synchronize())
    })
}

/// `hipMemset3D` in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemset3DAsync(
    to: hipPitchedPtr,
    value: c_int,
    size: hipExtent,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipMemset3DAsync", || fill_box(to, value, size, &*Stream::find(stream)?))
}
