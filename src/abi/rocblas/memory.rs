//! A handle's workspace: asking how much is needed, providing it, and borrowing from it.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use parking_lot::Mutex;

use super::handle::{NEXT_HANDLE_BYTES, read, update};
use super::status::rocblas_status_::{
    rocblas_status_size_increased, rocblas_status_size_unchanged,
};
use super::status::{boundary, boundary_with_status, rocblas_status};
use super::types::{rocblas_device_malloc_base, rocblas_handle};
use crate::abi::boundary::out_param;
use crate::blas::{Loan, Owner, Workspace};
use crate::error::{Error, Result};
use crate::registry::Registry;

const NO_QUERY: Error = Error::Query("no size query is under way");

static LOANS: Registry<Loan> = Registry::new("borrowed memory");

fn workspace_of(handle: rocblas_handle) -> Result<Arc<Mutex<Workspace>>> {
    read(handle, |own| own.workspace.clone())
}

fn has_owner(handle: rocblas_handle, owner: Owner) -> bool {
    workspace_of(handle).is_ok_and(|workspace| workspace.lock().owner() == owner)
}

/// If `make` fails, the old workspace stays.
fn replace_workspace(
    handle: rocblas_handle,
    make: impl FnOnce() -> Result<Workspace>,
) -> Result<()> {
    let workspace = workspace_of(handle)?;
    let mut workspace = workspace.lock();
    if workspace.is_lent() {
        return Err(Error::Failure("part of the workspace is still borrowed"));
    }
    *workspace = make()?;
    Ok(())
}

/// rocBLAS counts every fault here as one of the pointer.
unsafe fn get_part(
    call: &str,
    loan: *mut rocblas_device_malloc_base,
    result: *mut *mut c_void,
    pick: impl FnOnce(&[usize]) -> Option<usize>,
) -> rocblas_status {
    boundary(call, || {
        let part = LOANS.read(loan, |loan| pick(loan.parts())).map_err(as_bad_pointer)?;
        let address = part.ok_or_else(|| Error::Argument("there is no such part".into()))?;
        out_param(result, "res")?.write(address as *mut c_void);
        Ok(())
    })
}

fn as_bad_pointer(error: Error) -> Error {
    Error::Argument(error.to_string())
}

/// Until the query is stopped, routines do no work and only tell how much workspace they need.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_start_device_memory_size_query(
    handle: rocblas_handle,
) -> rocblas_status {
    boundary("rocblas_start_device_memory_size_query", || {
        update(handle, |own| {
            if own.queried_bytes.is_some() {
                return Err(Error::Query("a size query is already under way"));
            }
            own.queried_bytes = Some(0);
            Ok(())
        })
    })
}

/// Ends the query, and gives the most that any call needed. Rotations need none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_stop_device_memory_size_query(
    handle: rocblas_handle,
    size: *mut usize,
) -> rocblas_status {
    boundary("rocblas_stop_device_memory_size_query", || {
        update(handle, |own| {
            let bytes = own.queried_bytes.ok_or(NO_QUERY)?;
            out_param(size, "size")?.write(bytes);
            own.queried_bytes = None;
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_is_device_memory_size_query(handle: rocblas_handle) -> bool {
    read(handle, |own| own.queried_bytes.is_some()).unwrap_or(false)
}

/// Gives the size of the workspace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_device_memory_size(
    handle: rocblas_handle,
    size: *mut usize,
) -> rocblas_status {
    boundary("rocblas_get_device_memory_size", || {
        let bytes = workspace_of(handle)?.lock().bytes();
        out_param(size, "size")?.write(bytes);
        Ok(())
    })
}

/// Allocates a workspace that does not grow. A size of 0 restores the one that does.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_set_device_memory_size(
    handle: rocblas_handle,
    size: usize,
) -> rocblas_status {
    let make = || if size == 0 { Ok(Workspace::default()) } else { Workspace::sized(size) };
    boundary("rocblas_set_device_memory_size", || replace_workspace(handle, make))
}

/// Makes the program's device memory the workspace. Null or a size of 0 restores the one that grows.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_set_workspace(
    handle: rocblas_handle,
    addr: *mut c_void,
    size: usize,
) -> rocblas_status {
    let given = (!addr.is_null() && size > 0).then(|| Workspace::borrowed(addr.cast(), size));
    boundary("rocblas_set_workspace", || {
        replace_workspace(handle, || Ok(given.unwrap_or_default()))
    })
}

/// Whether the workspace grows on demand.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_is_managing_device_memory(handle: rocblas_handle) -> bool {
    has_owner(handle, Owner::Library)
}

/// Whether the workspace is from `rocblas_set_device_memory_size`.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_is_user_managing_device_memory(handle: rocblas_handle) -> bool {
    has_owner(handle, Owner::Sized)
}

/// Sets the size at which the workspace of this thread's next handle starts.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_device_malloc_set_default_memory_size(size: usize) {
    NEXT_HANDLE_BYTES.set(size);
}

/// Whether `ptr` is borrowed memory that has not been freed.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_device_malloc_success(
    ptr: *mut rocblas_device_malloc_base,
) -> bool {
    LOANS.read(ptr, |_| ()).is_ok()
}

/// Gives the address of borrowed memory that has a single part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_device_malloc_ptr(
    ptr: *mut rocblas_device_malloc_base,
    res: *mut *mut c_void,
) -> rocblas_status {
    get_part("rocblas_device_malloc_ptr", ptr, res, |parts| (parts.len() == 1).then(|| parts[0]))
}

/// Gives the address of one part, which is null if its size is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_device_malloc_get(
    ptr: *mut rocblas_device_malloc_base,
    index: usize,
    res: *mut *mut c_void,
) -> rocblas_status {
    get_part("rocblas_device_malloc_get", ptr, res, |parts| parts.get(index).copied())
}

/// Returns borrowed memory to its workspace. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_device_malloc_free(
    ptr: *mut rocblas_device_malloc_base,
) -> rocblas_status {
    boundary("rocblas_device_malloc_free", || LOANS.remove_unless_null(ptr).map_err(as_bad_pointer))
}

/// Gives the next of a C function's variadic sizes.
type NextSize = unsafe extern "C" fn(list: *mut c_void) -> usize;

/// The body of `rocblas_set_optimal_device_memory_size_impl`.
/// cbindgen:ignore
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_variadic_request(
    handle: rocblas_handle,
    count: usize,
    next: NextSize,
    list: *mut c_void,
) -> rocblas_status {
    boundary_with_status("rocblas_set_optimal_device_memory_size_impl", || {
        update(handle, |own| {
            let most = own.queried_bytes.as_mut().ok_or(NO_QUERY)?;
            let bytes = Workspace::room_for(&Vec::from_iter((0..count).map(|_| next(list))))?;
            if bytes <= *most {
                return Ok(rocblas_status_size_unchanged);
            }
            *most = bytes;
            Ok(rocblas_status_size_increased)
        })
    })
}

/// The body of `rocblas_device_malloc_alloc`.
/// cbindgen:ignore
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_variadic_borrow(
    handle: rocblas_handle,
    res: *mut *mut rocblas_device_malloc_base,
    count: usize,
    next: NextSize,
    list: *mut c_void,
) -> rocblas_status {
    boundary("rocblas_device_malloc_alloc", || {
        let workspace = workspace_of(handle)?;
        let res = out_param(res, "res")?.write(null_mut());
        if count == 0 {
            return Err(Error::Size("count is 0".into()));
        }
        let sizes = Vec::from_iter((0..count).map(|_| next(list)));
        *res = LOANS.add(workspace.lock().lend(&sizes)?).pointer();
        Ok(())
    })
}
