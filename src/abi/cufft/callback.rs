//! Load and store callbacks, which are served only as LTO-IR.

use std::ffi::{c_char, c_int, c_void};

use super::plan::{PLANS, key};
use super::status::{Status, boundary};
use crate::abi::callback::{self, POINTER_ON_NVIDIA, Role};
use crate::error::{Error, Result};
use crate::fft::Linkage;

/// What a function is called if it is given no name, by `cufftXtCallbackType`.
const DEFAULT_NAMES: [&std::ffi::CStr; 8] = [
    c"cufftJITCallbackLoadComplex",
    c"cufftJITCallbackLoadDoubleComplex",
    c"cufftJITCallbackLoadReal",
    c"cufftJITCallbackLoadDoubleReal",
    c"cufftJITCallbackStoreComplex",
    c"cufftJITCallbackStoreDoubleComplex",
    c"cufftJITCallbackStoreReal",
    c"cufftJITCallbackStoreDoubleReal",
];

fn index_of(kind: c_int) -> Result<usize> {
    let known = usize::try_from(kind).ok().filter(|&index| index < DEFAULT_NAMES.len());
    known.ok_or_else(|| Error::Value(format!("{kind} is not a cufftXtCallbackType")))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc_cufftXtSetJITCallback(
    plan: c_int,
    name: *const c_char,
    code: *const c_void,
    bytes: usize,
    kind: c_int,
    data: *const *mut c_void,
) -> Status {
    boundary("cufftXtSetJITCallback", || {
        if PLANS.get(key(plan))?.made.is_some() {
            return Err(Error::Handle("unmade plan"));
        }
        let index = index_of(kind)?;
        let name = if name.is_null() || *name == 0 { DEFAULT_NAMES[index].as_ptr() } else { name };
        let linked = callback::linked(name, code, bytes, Linkage::Cxx)?
            .ok_or_else(|| Error::Argument("the callback has no code".into()))?;
        let role = Role::of(index as u8);
        PLANS.update(key(plan), |plan| {
            plan.callbacks.set(role, Some(linked));
            plan.hooks[role.side].data = callback::first_of(data);
        })
    })
}

/// What CUDA 12's header makes of that name.
#[unsafe(no_mangle)]
unsafe extern "C" fn anyroc___cufftXtSetJITCallback_12_7(
    plan: c_int,
    name: *const c_char,
    code: *const c_void,
    bytes: usize,
    kind: c_int,
    data: *const *mut c_void,
) -> Status {
    anyroc_cufftXtSetJITCallback(plan, name, code, bytes, kind, data)
}

#[unsafe(no_mangle)]
extern "C" fn anyroc_cufftXtSetCallback(
    plan: c_int,
    _: *const *mut c_void,
    _: c_int,
    _: *const *mut c_void,
) -> Status {
    boundary("cufftXtSetCallback", || PLANS.get(key(plan)).and(Err(POINTER_ON_NVIDIA)))
}

#[unsafe(no_mangle)]
extern "C" fn anyroc_cufftXtSetCallbackSharedSize(
    plan: c_int,
    kind: c_int,
    bytes: usize,
) -> Status {
    boundary("cufftXtSetCallbackSharedSize", || {
        PLANS.get(key(plan)).and(index_of(kind))?;
        if bytes == 0 { Ok(()) } else { Err(Error::Unsupported("shared memory for a callback")) }
    })
}
