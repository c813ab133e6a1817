//! Load and store callbacks: as code in a plan's description, or as pointers in an execution info.

use std::ffi::{c_char, c_void};

use super::description::DESCRIPTIONS;
use super::execution::INFOS;
use super::status::{boundary, rocfft_status};
use super::types::{rocfft_execution_info, rocfft_plan_description};
use crate::abi::callback::{self, Info};
use crate::error::{Error, Result};
use crate::fft::Linkage;

/// cbindgen:ignore
const LOAD: usize = 0;
/// cbindgen:ignore
const STORE: usize = 1;

/// Makes plans take each input element, exactly once, from a device function that is linked into their
/// kernels: `extern "C" T load(T* buffer, size_t offset, void* data, void* shared)`, for the input's
/// element `T`. It gets the pointer that `rocfft_execute` got, an offset in elements, the data from
/// `rocfft_execution_info_set_load_callback_data`, and null.
///
/// The code is what `hiprtcGetBitcode` gives: LLVM bitcode or SPIR-V on AMD, and LTO-IR on NVIDIA. It
/// is copied, and `rocfft_plan_create` fails if it does not link. A null name, null code or a length
/// of 0 clears the callback. `shared_mem_bytes` must be 0. Planar data cannot have callbacks.
///
/// # Safety
/// `symbol_name` is null or a C string, and `bitcode_data` is null or holds its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_set_load_callback(
    description: rocfft_plan_description,
    symbol_name: *const c_char,
    bitcode_data: *const c_void,
    bitcode_len_bytes: usize,
    shared_mem_bytes: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_plan_description_set_load_callback", || unsafe {
        callback::check_shared_bytes(shared_mem_bytes)?;
        set_code(description, LOAD, symbol_name, bitcode_data, bitcode_len_bytes)
    })
}

/// The same for each output element, once scaled, with
/// `extern "C" void store(T* buffer, size_t offset, T element, void* data, void* shared)`.
///
/// # Safety
/// `symbol_name` is null or a C string, and `bitcode_data` is null or holds its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_plan_description_set_store_callback(
    description: rocfft_plan_description,
    symbol_name: *const c_char,
    bitcode_data: *const c_void,
    bitcode_len_bytes: usize,
    shared_mem_bytes: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_plan_description_set_store_callback", || unsafe {
        callback::check_shared_bytes(shared_mem_bytes)?;
        set_code(description, STORE, symbol_name, bitcode_data, bitcode_len_bytes)
    })
}

/// Gives the load callback its `data`: one pointer for each brick of the input, and so one in all if
/// that has no field. The list is copied. With a `count` of 0 the callback gets null.
///
/// # Safety
/// `cb_data` is null or holds `count` pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execution_info_set_load_callback_data(
    info: rocfft_execution_info,
    cb_data: *mut *mut c_void,
    count: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_execution_info_set_load_callback_data", || unsafe {
        set_data(info, LOAD, cb_data, count)
    })
}

/// The same for the store callback and the output.
///
/// # Safety
/// `cb_data` is null or holds `count` pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execution_info_set_store_callback_data(
    info: rocfft_execution_info,
    cb_data: *mut *mut c_void,
    count: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_execution_info_set_store_callback_data", || unsafe {
        set_data(info, STORE, cb_data, count)
    })
}

/// A load callback as the address of a device function, `cb_functions[0]`, which gets `cb_data[0]`.
/// That cannot be inlined, and NVIDIA's GPUs refuse it: `rocfft_plan_description_set_load_callback`
/// serves better. A null list or function clears the callback. `shared_mem_bytes` must be 0.
///
/// If the input has several bricks, each list has an entry for each, and is read when a plan runs.
///
/// # Safety
/// Each list is null or holds its pointers, and the function has a load callback's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execution_info_set_load_callback(
    info: rocfft_execution_info,
    cb_functions: *mut *mut c_void,
    cb_data: *mut *mut c_void,
    shared_mem_bytes: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_execution_info_set_load_callback", || unsafe {
        callback::check_shared_bytes(shared_mem_bytes)?;
        change(info, |info| info.set_pointers(LOAD, cb_functions, cb_data))
    })
}

/// The same for a store callback.
///
/// # Safety
/// Each list is null or holds its pointers, and the function has a store callback's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execution_info_set_store_callback(
    info: rocfft_execution_info,
    cb_functions: *mut *mut c_void,
    cb_data: *mut *mut c_void,
    shared_mem_bytes: usize,
) -> rocfft_status {
    // SAFETY: the contract above.
    boundary("rocfft_execution_info_set_store_callback", || unsafe {
        callback::check_shared_bytes(shared_mem_bytes)?;
        change(info, |info| info.set_pointers(STORE, cb_functions, cb_data))
    })
}

/// # Safety
/// As for `rocfft_plan_description_set_load_callback`.
unsafe fn set_code(
    description: rocfft_plan_description,
    side: usize,
    name: *const c_char,
    code: *const c_void,
    bytes: usize,
) -> Result<()> {
    // SAFETY: the caller's contract.
    let linked = unsafe { callback::linked(name, code, bytes, Linkage::C)? };
    DESCRIPTIONS.update(description, |description| description.data.callbacks[side] = linked)
}

/// # Safety
/// As for `rocfft_execution_info_set_load_callback_data`.
unsafe fn set_data(
    info: rocfft_execution_info,
    side: usize,
    list: *const *mut c_void,
    count: usize,
) -> Result<()> {
    let data = match count {
        0 => &[],
        _ if list.is_null() || count > isize::MAX as usize / size_of::<usize>() => {
            return Err(Error::Argument(format!("cb_data, {list:p}, is no list of {count}")));
        }
        // SAFETY: the caller's contract.
        _ => unsafe { std::slice::from_raw_parts(list, count) },
    };
    change(info, |info| info.copy_data(side, data))
}

/// Works on a copy, so that no lock is held while a device is opened or the program's memory is read.
fn change(info: rocfft_execution_info, change: impl FnOnce(&mut Info) -> Result<()>) -> Result<()> {
    let mut copy = INFOS.read(info, Info::clone)?;
    change(&mut copy)?;
    INFOS.replace(info, copy)
}
