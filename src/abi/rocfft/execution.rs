//! Running plans, and the execution info that says where and with what memory.

use std::ffi::c_void;
use std::ptr::null_mut;

use super::plan::{AnyPlan, PLANS, with_plan};
use super::status::{boundary, rocfft_status};
use super::trace::trace;
use super::types::{rocfft_execution_info, rocfft_plan};
use crate::abi::boundary::{non_null, out_param};
use crate::abi::callback::Info;
use crate::aside::aside;
use crate::device::Stream;
use crate::error::{Error, Result};
use crate::fft::{Buffers, Execution, Side, WorkBuffer};
use crate::registry::Registry;
use crate::{guest, layers};

pub(super) static INFOS: Registry<Info> = Registry::new("execution info");

/// Queues the plan's transforms on the info's stream. On the CPU they are done on return.
///
/// `in_buffer` and `out_buffer` each list one device pointer, or two for planar data: real parts,
/// then imaginary. In place, `out_buffer` is ignored and may be null. Out of place, the input is
/// left as it was. On a GPU, each pointer must be aligned to one real number.
///
/// A side that has a field lists a pointer for each brick instead, and the transform is then done on
/// return.
///
/// A null `info` means the null stream and automatic work memory.
///
/// # Safety
/// Each list is null or holds its pointers. Those and the work buffer are null or reach all the
/// memory that the plan describes, and nothing else writes to it until the transform is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execute(
    plan: rocfft_plan,
    in_buffer: *mut *mut c_void,
    out_buffer: *mut *mut c_void,
    info: rocfft_execution_info,
) -> rocfft_status {
    // SAFETY: the contract above.
    unsafe {
        if shortcut(plan, [in_buffer, out_buffer], info).is_some() {
            return rocfft_status::rocfft_status_success;
        }
        aside(move || boundary("rocfft_execute", || execute(plan, in_buffer, out_buffer, info)))
    }
}

/// `None` if nothing has been done.
///
/// # Safety
/// As for `rocfft_execute`.
#[inline(always)]
unsafe fn shortcut(
    plan: rocfft_plan,
    [in_buffer, out_buffer]: [*mut *mut c_void; 2],
    info: rocfft_execution_info,
) -> Option<()> {
    let plan = PLANS.bookmarked(plan)?;
    let Some(AnyPlan::Single(plan)) = &*plan else { return None };
    let given = if info.is_null() { None } else { Some(INFOS.bookmarked(info)?) };
    let execution = given.as_ref().map_or(&Execution::DEFAULT, |info| &info.execution);
    let out_buffer = if plan.problem().in_place { in_buffer } else { out_buffer };
    // SAFETY: the caller's contract.
    unsafe {
        let sides = [in_buffer.as_ref()?.cast(), out_buffer.as_ref()?.cast()];
        (guest::is_in_default_mode() && plan.shortcut(sides, execution)).then_some(())
    }
}

/// # Safety
/// As for `rocfft_execute`.
#[inline(always)]
unsafe fn execute(
    plan: rocfft_plan,
    in_buffer: *mut *mut c_void,
    out_buffer: *mut *mut c_void,
    info: rocfft_execution_info,
) -> Result<()> {
    if layers::any() {
        trace!(
            "rocfft_execute,plan,{plan:p},in_buffer,{in_buffer:p},\
             out_buffer,{out_buffer:p},info,{info:p}"
        );
    }
    with_plan(plan, |plan| {
        let plan = match plan {
            AnyPlan::Single(plan) => plan,
            // SAFETY: the caller's contract.
            AnyPlan::Distributed(plan) => unsafe {
                let execution = read(info, Info::for_bricks);
                return plan.execute(in_buffer.cast(), out_buffer.cast(), execution);
            },
        };
        let execution = read(info, |info| info.execution);
        let problem = plan.problem();
        let out_buffer = if problem.in_place { in_buffer } else { out_buffer };
        // SAFETY: the caller's contract.
        unsafe {
            let input = planes(in_buffer, &problem.input, "in_buffer")?;
            let output = planes(out_buffer, &problem.output, "out_buffer")?;
            plan.execute_profiled(Buffers { input, output }, execution?)
        }
    })
}

#[inline(always)]
fn read<T>(info: rocfft_execution_info, look: impl FnOnce(&Info) -> T) -> Result<T> {
    if info.is_null() { Ok(look(&Info::default())) } else { INFOS.read(info, look) }
}

/// # Safety
/// `list` is null or holds a pointer for each plane of `side`.
#[inline(always)]
unsafe fn planes(list: *mut *mut c_void, side: &Side, name: &str) -> Result<[*mut u8; 2]> {
    non_null(list, name)?;
    // SAFETY: the caller's contract.
    let plane = |index| unsafe { *list.add(index) }.cast();
    Ok([plane(0), if side.format.planes() == 2 { plane(1) } else { null_mut() }])
}

/// Makes an execution info with the null stream and automatic work memory.
///
/// # Safety
/// `info` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rocfft_execution_info_create(
    info: *mut rocfft_execution_info,
) -> rocfft_status {
    boundary("rocfft_execution_info_create", || {
        // SAFETY: the contract above.
        let info = *unsafe { out_param(info, "info")? }.write(INFOS.add(Info::default()).pointer());
        trace!("rocfft_execution_info_create,info,{info:p}");
        Ok(())
    })
}

/// Frees an execution info, which may be done as soon as `rocfft_execute` returns. Null succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_execution_info_destroy(info: rocfft_execution_info) -> rocfft_status {
    boundary("rocfft_execution_info_destroy", || {
        trace!("rocfft_execution_info_destroy,info,{info:p}");
        INFOS.remove_unless_null(info)
    })
}

/// Lends device memory to executions, which otherwise allocate what they need each time. It may
/// have any alignment. Null is refused, and the earlier buffer is kept.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_execution_info_set_work_buffer(
    info: rocfft_execution_info,
    work_buffer: *mut c_void,
    size_in_bytes: usize,
) -> rocfft_status {
    boundary("rocfft_execution_info_set_work_buffer", || {
        trace!(
            "rocfft_execution_info_set_work_buffer,info,{info:p},\
             work_buffer,{work_buffer:p},size_in_bytes,{size_in_bytes}"
        );
        if work_buffer.is_null() {
            return Err(Error::WorkBuffer("work_buffer is null".into()));
        }
        let work = WorkBuffer { start: work_buffer.cast(), bytes: size_in_bytes };
        INFOS.update(info, |info| info.execution.work = Some(work))
    })
}

/// Chooses the stream. Pass the `hipStream_t` or `cudaStream_t` itself, not its address.
#[unsafe(no_mangle)]
pub extern "C" fn rocfft_execution_info_set_stream(
    info: rocfft_execution_info,
    stream: *mut c_void,
) -> rocfft_status {
    boundary("rocfft_execution_info_set_stream", || {
        trace!("rocfft_execution_info_set_stream,info,{info:p},stream,{stream:p}");
        INFOS.update(info, |info| info.execution.stream = Stream(stream))
    })
}
