//! What the runtime knows of an address.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::allocation::hipDeviceptr_t;
use super::codes::hipError_t;
use super::managed::hipInvalidDeviceId;
use super::status::{answer, boundary};
use super::{offer, variant};
use crate::abi::boundary::non_null;
use crate::error::{Error, Result};
use crate::runtime::memory::{Allocation, Kind};

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipMemoryType {
    hipMemoryTypeUnregistered = 0,
    hipMemoryTypeHost = 1,
    hipMemoryTypeDevice = 2,
    hipMemoryTypeManaged = 3,
    hipMemoryTypeArray = 10,
    hipMemoryTypeUnified = 11,
}

#[repr(C)]
pub struct hipPointerAttribute_t {
    pub r#type: hipMemoryType,
    pub device: c_int,
    pub devicePointer: *mut c_void,
    pub hostPointer: *mut c_void,
    pub isManaged: c_int,
    pub allocationFlags: c_uint,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipPointer_attribute {
    HIP_POINTER_ATTRIBUTE_CONTEXT = 1,
    HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    HIP_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
    HIP_POINTER_ATTRIBUTE_HOST_POINTER = 4,
    HIP_POINTER_ATTRIBUTE_P2P_TOKENS = 5,
    HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6,
    HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7,
    HIP_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE = 10,
    HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    HIP_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
    HIP_POINTER_ATTRIBUTE_MAPPED = 13,
    HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14,
    HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15,
    HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16,
    HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17,
}

const UNREGISTERED: hipPointerAttribute_t = hipPointerAttribute_t {
    r#type: hipMemoryType::hipMemoryTypeUnregistered,
    device: hipInvalidDeviceId,
    devicePointer: null_mut(),
    hostPointer: null_mut(),
    isManaged: 0,
    allocationFlags: 0,
};

pub(super) fn describe(pointer: *const c_void, allocation: Allocation) -> hipPointerAttribute_t {
    hipPointerAttribute_t {
        r#type: match allocation.kind {
            Kind::Device => hipMemoryType::hipMemoryTypeDevice,
            Kind::Managed => hipMemoryType::hipMemoryTypeManaged,
            Kind::Pinned | Kind::Registered(_) => hipMemoryType::hipMemoryTypeHost,
        },
        device: allocation.ordinal as c_int,
        devicePointer: allocation.on_device(pointer),
        hostPointer: if allocation.kind == Kind::Device { null_mut() } else { pointer.cast_mut() },
        isManaged: (allocation.kind == Kind::Managed).into(),
        allocationFlags: allocation.flags,
    }
}

/// `memory_type` gives the number by which the caller's release of HIP knows the kind of memory.
pub(super) unsafe fn write_attribute(
    value: *mut c_void,
    attribute: MaybeUninit<hipPointer_attribute>,
    pointer: *const c_void,
    memory_type: impl FnOnce(&Allocation) -> c_int,
) -> Result<()> {
    use hipPointer_attribute::*;
    non_null(value, "the pointer for the result")?;
    let (attribute, allocation) = (variant(attribute, 1..=17)?, Allocation::require(pointer)?);
    let whole = describe(pointer, allocation);
    let (int, word) = (value.cast::<c_int>(), value.cast::<usize>());
    match attribute {
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE => int.write(memory_type(&allocation)),
        HIP_POINTER_ATTRIBUTE_DEVICE_POINTER => word.write(whole.devicePointer as usize),
        HIP_POINTER_ATTRIBUTE_HOST_POINTER if whole.hostPointer.is_null() => {
            return Err(Error::Argument("the host cannot use device memory".into()));
        }
        HIP_POINTER_ATTRIBUTE_HOST_POINTER => word.write(whole.hostPointer as usize),
        HIP_POINTER_ATTRIBUTE_BUFFER_ID => int.write(allocation.serial as c_int),
        HIP_POINTER_ATTRIBUTE_IS_MANAGED => value.cast::<bool>().write(whole.isManaged != 0),
        HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL => int.write(whole.device),
        HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR => word.write(allocation.start),
        HIP_POINTER_ATTRIBUTE_RANGE_SIZE => int.write(allocation.bytes as c_int),
        HIP_POINTER_ATTRIBUTE_MAPPED => value.cast::<bool>().write(true),
        HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS => int.write(allocation.flags as c_int),
        _ => return Err(Error::Unsupported("this attribute of a pointer")),
    }
    Ok(())
}

/// Describes an address. One that the runtime does not know is `hipMemoryTypeUnregistered`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipPointerGetAttributes(
    attributes: *mut hipPointerAttribute_t,
    pointer: *const c_void,
) -> hipError_t {
    answer("hipPointerGetAttributes", attributes, || {
        Ok(Allocation::at(pointer).map_or(UNREGISTERED, |it| describe(pointer, it)))
    })
}

/// Gives an address, a `bool` (MAPPED, IS_MANAGED) or else, as AMD's runtime does, 32 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipPointerGetAttribute(
    value: *mut c_void,
    attribute: MaybeUninit<hipPointer_attribute>,
    pointer: hipDeviceptr_t,
) -> hipError_t {
    boundary("hipPointerGetAttribute", || {
        write_attribute(value, attribute, pointer, |&it| describe(pointer, it).r#type as c_int)
    })
}

/// Gives the start and size of the allocation that holds an address. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemGetAddressRange(
    start: *mut hipDeviceptr_t,
    bytes: *mut usize,
    pointer: hipDeviceptr_t,
) -> hipError_t {
    boundary("hipMemGetAddressRange", || {
        let allocation = Allocation::require(pointer)?;
        offer(start, pointer.with_addr(allocation.start));
        offer(bytes, allocation.bytes);
        Ok(())
    })
}

/// Gives the size of the allocation that holds an address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipMemPtrGetInfo(
    pointer: *mut c_void,
    bytes: *mut usize,
) -> hipError_t {
    answer("hipMemPtrGetInfo", bytes, || Ok(Allocation::require(pointer)?.bytes))
}
