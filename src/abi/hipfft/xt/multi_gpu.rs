//! Transforms over several GPUs.

use std::array;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::iter::zip;
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::slice;
use std::sync::Arc;

use parking_lot::Mutex;

use self::hipfftXtSubFormat_t::*;
use crate::abi::boundary::{c_enum, decode, non_null, out_param};
use crate::abi::hipfft::basic::execution::is_inverse;
use crate::abi::hipfft::basic::handle::{HANDLES, change};
use crate::abi::hipfft::basic::status::{boundary, execution_boundary, hipfftResult};
use crate::abi::hipfft::basic::types::hipfftHandle;
use crate::abi::hipfft::descriptor::hipfftXtCopyType_t::*;
use crate::abi::hipfft::descriptor::hiplibFormat_t::HIPLIB_FORMAT_HIPFFT;
use crate::abi::hipfft::descriptor::{
    MAX_HIP_DESCRIPTOR_GPUS, hipLibXtDesc, hipXtDesc, hipfftXtCopyType,
};
use crate::device::{self, Memory, Stream, Table, Tour, reserve};
use crate::error::{Error, Result};
use crate::fft::distributed::{End, Slabs};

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
c_enum!(hipfftXtCopyType: HIPFFT_COPY_HOST_TO_DEVICE, HIPFFT_COPY_DEVICE_TO_HOST,
    HIPFFT_COPY_DEVICE_TO_DEVICE, HIPFFT_COPY_UNDEFINED);

/// The memory behind each descriptor that `hipfftXtMalloc` has made, by the descriptor's address.
static ALLOCATED: Mutex<BTreeMap<usize, Vec<Arc<dyn Table>>>> = Mutex::new(BTreeMap::new());

/// Both halves of a descriptor, as one allocation.
#[repr(C)]
struct Descriptor(hipLibXtDesc, hipXtDesc);

/// Spreads a plan that has not been made yet over `count` devices, 1 to 64. It cuts the batch if
/// there is one, and else the slowest dimension. Such a plan runs only on descriptors, allocates its
/// own work memory, and reports a work size of 0.
///
/// # Safety
/// `gpus` is null or holds `count` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtSetGPUs(
    plan: hipfftHandle,
    count: c_int,
    gpus: *mut c_int,
) -> hipfftResult {
    boundary("hipfftXtSetGPUs", || {
        change(plan, |handle| {
            let Ok(length @ 1..=MAX_HIP_DESCRIPTOR_GPUS) = usize::try_from(count) else {
                return Err(Error::Argument(format!("the count is {count}, not 1 to 64")));
            };
            non_null(gpus, "gpus")?;
            let device = device::current()?;
            // SAFETY: the contract above.
            let gpus = unsafe { slice::from_raw_parts(gpus, length) };
            handle.spread_over(gpus.iter().map(|&gpu| device.index(gpu)).collect::<Result<_>>()?)
        })
    })
}

/// Allocates the plan's input, its output, or one array for both, with a packed piece on each
/// device. In place, rows of reals are padded as usual. The shuffled formats are not implemented.
///
/// # Safety
/// `desc` is null or writable, and `format` is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtMalloc(
    plan: hipfftHandle,
    desc: *mut *mut hipLibXtDesc,
    format: MaybeUninit<hipfftXtSubFormat>,
) -> hipfftResult {
    boundary("hipfftXtMalloc", || {
        let handle = HANDLES.get(plan)?;
        let slabs = handle.slabs()?;
        // SAFETY: the contract above.
        let (desc, format) = unsafe { (out_param(desc, "desc")?, decode(format)?) };
        let sizes = match format {
            HIPFFT_XT_FORMAT_INPUT => slabs.sizes(End::Input, false),
            HIPFFT_XT_FORMAT_OUTPUT => slabs.sizes(End::Output, false),
            HIPFFT_XT_FORMAT_INPLACE => {
                let [input, output] = [End::Input, End::Output].map(|end| slabs.sizes(end, true));
                zip(input, output).map(|(input, output)| input.max(output)).collect()
            }
            _ => return Err(Error::Unsupported("a shuffled or undefined format")),
        };

        let mut pieces = hipXtDesc {
            version: 0,
            nGPUs: sizes.len() as c_int,
            GPUs: array::from_fn(|index| slabs.ordinals.get(index).map_or(0, |&it| it as c_int)),
            data: [null_mut(); MAX_HIP_DESCRIPTOR_GPUS],
            size: array::from_fn(|index| sizes.get(index).copied().unwrap_or(0)),
            hipXtState: null_mut(),
        };
        let (tour, mut memory) = (Tour::new(device::current()?)?, Vec::new());
        for (index, &bytes) in sizes.iter().enumerate().filter(|(_, bytes)| **bytes > 0) {
            let piece = reserve(tour.visit(slabs.ordinals[index])?, Memory::Device, bytes)?;
            pieces.data[index] = piece.address().cast_mut().cast();
            memory.push(piece);
        }
        let header = hipLibXtDesc {
            version: 0,
            descriptor: null_mut(),
            library: HIPLIB_FORMAT_HIPFFT,
            subFormat: format as c_int,
            libDescriptor: null_mut(),
        };
        let both = Box::into_raw(Box::new(Descriptor(header, pieces)));
        // SAFETY: it has just been allocated.
        unsafe { (*both).0.descriptor = &raw mut (*both).1 };
        ALLOCATED.lock().insert(desc.write(both.cast()).addr(), memory);
        Ok(())
    })
}

/// Frees what `hipfftXtMalloc` made. Null succeeds.
#[unsafe(no_mangle)]
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "it is looked up first")]
pub extern "C" fn hipfftXtFree(desc: *mut hipLibXtDesc) -> hipfftResult {
    boundary("hipfftXtFree", || {
        if !desc.is_null() {
            let memory = ALLOCATED.lock().remove(&desc.addr());
            memory.ok_or_else(|| Error::Argument("the descriptor is not allocated".into()))?;
            // SAFETY: `hipfftXtMalloc` leaked this box, and it was still live.
            drop(unsafe { Box::from_raw(desc.cast::<Descriptor>()) });
        }
        Ok(())
    })
}

/// Copies from a host array to a descriptor, the reverse, or between two like descriptors, and
/// waits. A host array has the plan's layout: its input's on the way to the devices, and its
/// output's on the way back, unless the descriptor can only hold the other side.
///
/// # Safety
/// `dest` and `src` are null or what `type` says, and that is initialised, to any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtMemcpy(
    plan: hipfftHandle,
    dest: *mut c_void,
    src: *mut c_void,
    r#type: MaybeUninit<hipfftXtCopyType>,
) -> hipfftResult {
    // SAFETY: the contract above.
    boundary("hipfftXtMemcpy", || unsafe {
        let handle = HANDLES.get(plan)?;
        let slabs = handle.slabs()?;
        non_null(dest, "dest")?;
        non_null(src, "src")?;
        let (pieces, host, to_host) = match decode(r#type)? {
            HIPFFT_COPY_HOST_TO_DEVICE => (Pieces::of(dest.cast(), slabs)?, src, false),
            HIPFFT_COPY_DEVICE_TO_HOST => (Pieces::of(src.cast(), slabs)?, dest, true),
            HIPFFT_COPY_DEVICE_TO_DEVICE => {
                return Pieces::of(src.cast(), slabs)?.copy_to(&Pieces::of(dest.cast(), slabs)?);
            }
            HIPFFT_COPY_UNDEFINED => return Err(Error::Unsupported("an undefined copy")),
        };
        let by_direction = if to_host { End::Output } else { End::Input };
        let (end, in_place) = match pieces.format {
            HIPFFT_XT_FORMAT_INPLACE => (by_direction, true),
            _ if !slabs.transform().is_real() => (by_direction, false),
            HIPFFT_XT_FORMAT_INPUT => (End::Input, false),
            _ => (End::Output, false),
        };
        pieces.must_hold(&slabs.sizes(end, in_place))?;
        slabs.copy((end, in_place), host.cast(), pieces.data, to_host)
    })
}

/// A caller's descriptor, which lies on the plan's devices.
struct Pieces<'a> {
    format: hipfftXtSubFormat,
    ordinals: &'a [usize],
    data: &'a [*mut u8],
    sizes: &'a [usize],
}

impl<'a> Pieces<'a> {
    /// # Safety
    /// `desc` and its `descriptor` are null or live.
    unsafe fn of(desc: *const hipLibXtDesc, slabs: &'a Slabs) -> Result<Self> {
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

    fn must_hold(&self, needed: &[usize]) -> Result<()> {
        if zip(self.sizes, needed).all(|(size, needed)| size >= needed) {
            return Ok(());
        }
        Err(Error::Argument(format!("the descriptor has {:?} bytes, not {needed:?}", self.sizes)))
    }

    /// # Safety
    /// Both describe live memory.
    unsafe fn copy_to(&self, other: &Self) -> Result<()> {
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

/// # Safety
/// As for `hipfftXtExecDescriptor`.
unsafe fn execute(
    call: &str,
    plan: hipfftHandle,
    [input, output]: [*mut hipLibXtDesc; 2],
    inverse: impl FnOnce(&Slabs) -> Result<bool>,
) -> hipfftResult {
    // SAFETY: the caller's contract.
    execution_boundary(call, || unsafe {
        let handle = HANDLES.get(plan)?;
        let (slabs, in_place) = (handle.slabs()?, input == output);
        let (input, output) = (Pieces::of(input, slabs)?, Pieces::of(output, slabs)?);
        input.must_hold(&slabs.sizes(End::Input, in_place))?;
        output.must_hold(&slabs.sizes(End::Output, in_place))?;
        let reals = if slabs.transform().is_inverse() { output.format } else { input.format };
        if slabs.transform().is_real() && matches!(reals, HIPFFT_XT_FORMAT_INPLACE) != in_place {
            return Err(Error::Argument(format!("reals in {reals:?} do not suit this placement")));
        }
        let plan = slabs.plan(in_place, inverse(slabs)?)?;
        plan.execute(input.data.as_ptr(), output.data.as_ptr(), Ok(handle.execution))
    })
}

/// Runs a plan of any type after the work on its stream, and waits for it. It runs in place if the
/// two descriptors are one. A real transform ignores `direction`.
///
/// # Safety
/// Each descriptor is null or describes live memory, which nothing else uses meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptor(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    let inverse = |slabs: &Slabs| match slabs.transform() {
        real if real.is_real() => Ok(real.is_inverse()),
        _ => is_inverse(direction),
    };
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptor", plan, [input, output], inverse) }
}

/// The same for complex floats.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorC2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftXtExecDescriptorC2C", plan, [input, output], |_| is_inverse(direction))
    }
}

/// The same from real floats, forward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorR2C(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptorR2C", plan, [input, output], |_| Ok(false)) }
}

/// The same to real floats, backward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorC2R(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptorC2R", plan, [input, output], |_| Ok(true)) }
}

/// The same for complex doubles.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorZ2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
    direction: c_int,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe {
        execute("hipfftXtExecDescriptorZ2Z", plan, [input, output], |_| is_inverse(direction))
    }
}

/// The same from real doubles, forward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorD2Z(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptorD2Z", plan, [input, output], |_| Ok(false)) }
}

/// The same to real doubles, backward.
///
/// # Safety
/// As for `hipfftXtExecDescriptor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipfftXtExecDescriptorZ2D(
    plan: hipfftHandle,
    input: *mut hipLibXtDesc,
    output: *mut hipLibXtDesc,
) -> hipfftResult {
    // SAFETY: the contract above.
    unsafe { execute("hipfftXtExecDescriptorZ2D", plan, [input, output], |_| Ok(true)) }
}
