//! The calls that hipcc writes into a program. No header declares them.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::mem::ManuallyDrop;

use super::codes::hipError_t;
use super::managed::hipMemAttachGlobal;
use super::status::boundary;
use super::stream::hipStream_t;
use super::{dim3, offer};
use crate::abi::boundary::guard;
use crate::error::Error;
use crate::runtime::memory::{self, Kind};
use crate::runtime::registration;

/// The address of the program's code objects, which are never read.
type Binary = *mut c_void;

/// The grid, the block, the shared bytes and the stream of a `<<<>>>`.
type Configuration = (dim3, dim3, usize, hipStream_t);

/// They are a stack, since a kernel's arguments may themselves come from launches.
fn with_configurations<T>(act: impl FnOnce(&mut Vec<Configuration>) -> T) -> T {
    thread_local! {
        // Exit handlers run after thread-locals are dropped, so this one is emptied instead.
        static STACK: ManuallyDrop<RefCell<Vec<Configuration>>> =
            const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    }
    STACK.with(|stack| {
        let mut stack = stack.borrow_mut();
        let result = act(&mut stack);
        stack.shrink_to_fit();
        result
    })
}

unsafe fn register(binary: Binary, stand_in: *const c_void, name: *const c_char) {
    if !name.is_null() {
        let name = CStr::from_ptr(name).to_string_lossy().into();
        registration::register(binary.into(), stand_in.addr(), name);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc___hipRegisterFatBinary(code: *mut c_void) -> Binary {
    code
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc___hipUnregisterFatBinary(binary: Binary) {
    registration::unregister(binary.into());
}

/// This and the next three are passed further arguments, which a C function may ignore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipRegisterFunction(
    binary: Binary,
    stand_in: *const c_void,
    name: *const c_char,
) {
    register(binary, stand_in, name);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipRegisterVar(
    binary: Binary,
    stand_in: *const c_void,
    name: *const c_char,
) {
    register(binary, stand_in, name);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipRegisterTexture(
    binary: Binary,
    stand_in: *const c_void,
    name: *const c_char,
) {
    register(binary, stand_in, name);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipRegisterSurface(
    binary: Binary,
    stand_in: *const c_void,
    name: *const c_char,
) {
    register(binary, stand_in, name);
}

/// The host reaches a `__managed__` variable through `pointer`, and holds its first value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipRegisterManagedVar(
    _binary: Binary,
    pointer: *mut *mut u8,
    first_value: *mut u8,
    _name: *const c_char,
    bytes: usize,
    _alignment: c_uint,
) {
    if pointer.is_null() || first_value.is_null() {
        return;
    }
    let allocate = || memory::allocate(Kind::Managed, bytes, hipMemAttachGlobal);
    // With no device, the host's own copy serves the host.
    let home = guard("__hipRegisterManagedVar", allocate).unwrap_or(first_value);
    home.copy_from(first_value, bytes);
    pointer.write(home);
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc___hipPushCallConfiguration(
    blocks: dim3,
    threads: dim3,
    shared_bytes: usize,
    stream: hipStream_t,
) -> hipError_t {
    with_configurations(|stack| stack.push((blocks, threads, shared_bytes, stream)));
    hipError_t::hipSuccess
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc___hipPopCallConfiguration(
    blocks: *mut dim3,
    threads: *mut dim3,
    shared_bytes: *mut usize,
    stream: *mut hipStream_t,
) -> hipError_t {
    boundary("__hipPopCallConfiguration", || {
        let top = with_configurations(Vec::pop);
        let top = top.ok_or_else(|| Error::Argument("no launch was configured".into()))?;
        offer(blocks, top.0);
        offer(threads, top.1);
        offer(shared_bytes, top.2);
        offer(stream, top.3);
        Ok(())
    })
}
