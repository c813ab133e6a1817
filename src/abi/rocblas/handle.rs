//! Our own handles, and how a call learns its stream and pointer mode from any handle.

use std::cell::{Cell, UnsafeCell};
use std::collections::BTreeMap;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};

use super::foreign;
use super::state::State;
use super::status::rocblas_status_::{rocblas_status_size_unchanged, rocblas_status_success};
use super::status::{boundary, boundary_with_status, rocblas_status};
use super::types::*;
use crate::abi::boundary::out_param;
use crate::blas::{Queue, Workspace};
use crate::device;
use crate::error::{Error, Result};

const UNKNOWN: Error = Error::Handle("handle");

pub(super) struct Handle {
    pub(super) queue: Queue,
    pub(super) atomics_mode: rocblas_atomics_mode,
    pub(super) math_mode: rocblas_math_mode,
    pub(super) metric: rocblas_performance_metric,
    /// During a size query, the most that any call has asked for.
    pub(super) queried_bytes: Option<usize>,
    /// Apart, so that allocating for one handle does not hold up calls on others.
    pub(super) workspace: Arc<Mutex<Workspace>>,
    _address: Address,
}

/// What a handle points to. Being real memory, it cannot be mistaken for a real rocBLAS's handle.
/// We never read it: rocBLAS's own tests write there, at the offsets of its private fields.
struct Address(Box<UnsafeCell<[u64; 128]>>);

// SAFETY: only the program touches the contents.
unsafe impl Sync for Address {}

static LIVE: RwLock<BTreeMap<usize, Handle>> = RwLock::new(BTreeMap::new());
/// Counts the changes to `LIVE`, under its lock.
static REVISION: AtomicU64 = AtomicU64::new(1);

thread_local! {
    /// The size of workspace with which the thread's next handle starts.
    pub(super) static NEXT_HANDLE_BYTES: Cell<usize> = const { Cell::new(0) };
    /// The lock costs as much as a short rotation, and far more when threads contend for it. So each
    /// thread remembers the last handle that it used, until the revision changes.
    static LAST: Cell<Option<(rocblas_handle, u64, State)>> = const { Cell::new(None) };
}

#[inline(always)]
fn remembered(handle: rocblas_handle, revision: u64) -> Option<State> {
    let (last, seen, state) = LAST.get()?;
    ((last, seen) == (handle, revision)).then_some(state)
}

/// Whether it is known without a lock to be a live handle of ours, with no size query under way.
#[inline(always)]
pub(super) fn is_remembered(handle: rocblas_handle) -> bool {
    remembered(handle, REVISION.load(Ordering::Acquire)).is_some_and(|state| !state.is_query)
}

#[inline(always)]
fn own_state(handle: rocblas_handle) -> Option<State> {
    let revision = REVISION.load(Ordering::Acquire);
    if let Some(state) = remembered(handle, revision) {
        return Some(state);
    }
    let look = |own: &Handle| State { queue: own.queue, is_query: own.queried_bytes.is_some() };
    let state = read(handle, look).ok()?;
    LAST.set(Some((handle, revision, state)));
    Some(state)
}

fn change_live<T>(change: impl FnOnce(&mut BTreeMap<usize, Handle>) -> T) -> T {
    let mut live = LIVE.write();
    REVISION.fetch_add(1, Ordering::Release);
    change(&mut live)
}

pub(super) fn read<T>(handle: rocblas_handle, look: impl FnOnce(&Handle) -> T) -> Result<T> {
    LIVE.read().get(&handle.addr()).map(look).ok_or(UNKNOWN)
}

pub(super) fn update<T>(
    handle: rocblas_handle,
    change: impl FnOnce(&mut Handle) -> Result<T>,
) -> Result<T> {
    change_live(|live| change(live.get_mut(&handle.addr()).ok_or(UNKNOWN)?))
}

/// Runs the getter `call`.
pub(super) unsafe fn get<T>(
    call: &str,
    handle: rocblas_handle,
    result: *mut T,
    look: impl FnOnce(&Handle) -> T,
) -> rocblas_status {
    boundary(call, || {
        let value = read(handle, look)?;
        out_param(result, "the place for the result")?.write(value);
        Ok(())
    })
}

/// Runs the routine `call`, on a handle of ours or of the real rocBLAS. No routine needs workspace.
#[inline]
pub(super) unsafe fn on_queue(
    call: &str,
    handle: rocblas_handle,
    work: impl FnOnce(Queue) -> Result<()>,
) -> rocblas_status {
    boundary_with_status(call, || {
        let Some(State { queue, is_query }) =
            own_state(handle).or_else(|| foreign::inspect(handle))
        else {
            return Err(UNKNOWN);
        };
        if is_query {
            return Ok(rocblas_status_size_unchanged);
        }
        work(queue).map(|()| rocblas_status_success)
    })
}

/// Opens the device, and creates a handle with the null stream and host pointer mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_create_handle(
    handle: *mut rocblas_handle,
) -> rocblas_status {
    create(handle, rocblas_atomics_mode::rocblas_atomics_not_allowed)
}

pub(super) unsafe fn create(
    handle: *mut rocblas_handle,
    atomics_mode: rocblas_atomics_mode,
) -> rocblas_status {
    boundary("rocblas_create_handle", || {
        let handle = out_param(handle, "handle").map_err(|_| UNKNOWN)?.write(null_mut());
        device::current()?;
        let address = Address(Box::new([0; _].into()));
        *handle = address.0.get().cast();
        let new = Handle {
            queue: Queue::default(),
            atomics_mode,
            math_mode: rocblas_math_mode::rocblas_default_math,
            metric: rocblas_performance_metric::rocblas_default_performance_metric,
            queried_bytes: None,
            workspace: Arc::new(Workspace::growing_from(NEXT_HANDLE_BYTES.take()).into()),
            _address: address,
        };
        change_live(|live| live.insert(handle.addr(), new));
        Ok(())
    })
}

/// Destroys a handle. Work that is already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_destroy_handle(handle: rocblas_handle) -> rocblas_status {
    // Freeing its workspace waits for the device, so it is dropped after the lock is released.
    let remove = || change_live(|live| live.remove(&handle.addr())).map(drop).ok_or(UNKNOWN);
    boundary("rocblas_destroy_handle", remove)
}
