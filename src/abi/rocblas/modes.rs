//! A handle's settings.

use std::mem::MaybeUninit;

use super::handle::{Handle, get, read, update};
use super::status::{boundary, rocblas_status};
use super::types::rocblas_pointer_mode_::{rocblas_pointer_mode_device, rocblas_pointer_mode_host};
use super::types::*;
use crate::abi::boundary::{CEnum, decode};
use crate::device::Stream;
use crate::error::Error;

/// Runs the setter `call`.
unsafe fn set<E: CEnum>(
    call: &str,
    handle: rocblas_handle,
    value: MaybeUninit<E>,
    store: impl FnOnce(&mut Handle, E),
) -> rocblas_status {
    let change = |own: &mut Handle| {
        store(own, decode(value).map_err(|error| Error::Value(error.to_string()))?);
        Ok(())
    };
    boundary(call, || update(handle, change))
}

pub(super) fn pointer_mode(on_device: bool) -> rocblas_pointer_mode {
    if on_device { rocblas_pointer_mode_device } else { rocblas_pointer_mode_host }
}

/// Sets the stream of later calls. It is not touched here, so it may be capturing a graph.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_set_stream(
    handle: rocblas_handle,
    stream: hipStream_t,
) -> rocblas_status {
    let change = |own: &mut Handle| {
        own.queue.stream = Stream(stream);
        Ok(())
    };
    boundary("rocblas_set_stream", || update(handle, change))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_stream(
    handle: rocblas_handle,
    stream: *mut hipStream_t,
) -> rocblas_status {
    get("rocblas_get_stream", handle, stream, |own| own.queue.stream.0)
}

/// Sets where later calls find their scalars.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_pointer_mode(
    handle: rocblas_handle,
    mode: MaybeUninit<rocblas_pointer_mode>,
) -> rocblas_status {
    set("rocblas_set_pointer_mode", handle, mode, |own, mode| {
        own.queue.scalars_on_device = mode == rocblas_pointer_mode_device
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_pointer_mode(
    handle: rocblas_handle,
    mode: *mut rocblas_pointer_mode,
) -> rocblas_status {
    get("rocblas_get_pointer_mode", handle, mode, |own| pointer_mode(own.queue.scalars_on_device))
}

/// Is only remembered: no rotation uses atomics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_atomics_mode(
    handle: rocblas_handle,
    mode: MaybeUninit<rocblas_atomics_mode>,
) -> rocblas_status {
    set("rocblas_set_atomics_mode", handle, mode, |own, mode| own.atomics_mode = mode)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_atomics_mode(
    handle: rocblas_handle,
    mode: *mut rocblas_atomics_mode,
) -> rocblas_status {
    get("rocblas_get_atomics_mode", handle, mode, |own| own.atomics_mode)
}

/// Is only remembered: it concerns matrix products.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_math_mode(
    handle: rocblas_handle,
    mode: MaybeUninit<rocblas_math_mode>,
) -> rocblas_status {
    set("rocblas_set_math_mode", handle, mode, |own, mode| own.math_mode = mode)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_math_mode(
    handle: rocblas_handle,
    mode: *mut rocblas_math_mode,
) -> rocblas_status {
    get("rocblas_get_math_mode", handle, mode, |own| own.math_mode)
}

/// Is only remembered: it concerns matrix products.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_performance_metric(
    handle: rocblas_handle,
    metric: MaybeUninit<rocblas_performance_metric>,
) -> rocblas_status {
    set("rocblas_set_performance_metric", handle, metric, |own, metric| own.metric = metric)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_get_performance_metric(
    handle: rocblas_handle,
    metric: *mut rocblas_performance_metric,
) -> rocblas_status {
    get("rocblas_get_performance_metric", handle, metric, |own| own.metric)
}

/// Checks the handle. As in rocBLAS, rotations do not record these events.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_rocblas_set_start_stop_events(
    handle: rocblas_handle,
    _start: hipEvent_t,
    _stop: hipEvent_t,
) -> rocblas_status {
    boundary("rocblas_set_start_stop_events", || read(handle, |_| ()))
}

/// Sets `fitness`, unless it is null, to the lowest double. Only a matrix product would raise it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_rocblas_set_solution_fitness_query(
    handle: rocblas_handle,
    fitness: *mut f64,
) -> rocblas_status {
    boundary("rocblas_set_solution_fitness_query", || {
        read(handle, |_| ())?;
        if !fitness.is_null() {
            fitness.write(f64::MIN);
        }
        Ok(())
    })
}
