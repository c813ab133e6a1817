//! Where HIP 5 and HIP 7 differ from HIP 6. `libamdhip64.so.N` prefers a name with the prefix
//! `anyrocN_` to the same name with `anyroc_`.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::allocation::hipDeviceptr_t;
use super::codes::hipError_t;
use super::pointer::{describe, hipPointer_attribute, hipPointerAttribute_t, write_attribute};
use super::status::{LAST_FAILURE, answer, boundary};
use crate::abi::boundary::out_param;
use crate::runtime::memory::Allocation;

/// 5.7.1 and 7.0.0.
const VERSION_5: c_int = 50_731_921;
const VERSION_7: c_int = 70_051_831;

/// HIP 5 has no type for managed or unknown memory, and numbers the host 0 and the device 1.
fn memory_type_5(allocation: &Allocation) -> c_int {
    (!allocation.is_on_host()).into()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc5_hipRuntimeGetVersion(version: *mut c_int) -> hipError_t {
    answer("hipRuntimeGetVersion", version, || Ok(VERSION_5))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc5_hipDriverGetVersion(version: *mut c_int) -> hipError_t {
    answer("hipDriverGetVersion", version, || Ok(VERSION_5))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc5_hipPointerGetAttributes(
    attributes: *mut hipPointerAttribute_t,
    pointer: *const c_void,
) -> hipError_t {
    boundary("hipPointerGetAttributes", || {
        let allocation = Allocation::require(pointer)?;
        out_param(attributes, "attributes")?.write(describe(pointer, allocation));
        (&raw mut (*attributes).r#type).cast::<c_int>().write(memory_type_5(&allocation));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc5_hipPointerGetAttribute(
    value: *mut c_void,
    attribute: MaybeUninit<hipPointer_attribute>,
    pointer: hipDeviceptr_t,
) -> hipError_t {
    boundary("hipPointerGetAttribute", || write_attribute(value, attribute, pointer, memory_type_5))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc7_hipRuntimeGetVersion(version: *mut c_int) -> hipError_t {
    answer("hipRuntimeGetVersion", version, || Ok(VERSION_7))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc7_hipDriverGetVersion(version: *mut c_int) -> hipError_t {
    answer("hipDriverGetVersion", version, || Ok(VERSION_7))
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc7_hipGetLastError() -> hipError_t {
    LAST_FAILURE.replace(hipError_t::hipSuccess)
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc7_hipPeekAtLastError() -> hipError_t {
    LAST_FAILURE.get()
}
