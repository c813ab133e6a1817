//! Building a graph node by node. A new node comes after the `count` nodes of `after`.

use std::ffi::{c_uint, c_void};
use std::mem::MaybeUninit;

use super::codes::hipError_t;
use super::copy::{hipMemcpyKind, run_of_kind};
use super::event::hipEvent_t;
use super::given;
use super::graph::{hipGraph_t, hipGraphExec_t, hipGraphNode_t, listed};
use super::pitched::{hipMemcpy3DParms, slices};
use super::status::{answer, boundary};
use super::stream::{hipHostFn_t, host_call};
use crate::device::platform::{Fill, Node, Operation};
use crate::error::{Error, Result};
use crate::runtime::Event;
use crate::runtime::graph::{Executable, Graph};
use crate::runtime::transfer::Transfer;

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipGraphNodeType {
    hipGraphNodeTypeKernel = 0,
    hipGraphNodeTypeMemcpy = 1,
    hipGraphNodeTypeMemset = 2,
    hipGraphNodeTypeHost = 3,
    hipGraphNodeTypeGraph = 4,
    hipGraphNodeTypeEmpty = 5,
    hipGraphNodeTypeWaitEvent = 6,
    hipGraphNodeTypeEventRecord = 7,
    hipGraphNodeTypeExtSemaphoreSignal = 8,
    hipGraphNodeTypeExtSemaphoreWait = 9,
    hipGraphNodeTypeMemAlloc = 10,
    hipGraphNodeTypeMemFree = 11,
    hipGraphNodeTypeMemcpyFromSymbol = 12,
    hipGraphNodeTypeMemcpyToSymbol = 13,
}

/// The width is in elements, of 1, 2 or 4 bytes.
#[repr(C)]
pub struct hipMemsetParams {
    pub dst: *mut c_void,
    pub elementSize: c_uint,
    pub height: usize,
    pub pitch: usize,
    pub value: c_uint,
    pub width: usize,
}

#[repr(C)]
pub struct hipHostNodeParams {
    pub r#fn: hipHostFn_t,
    pub userData: *mut c_void,
}

pub(super) unsafe fn add(
    call: &str,
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    (after, count): (*const hipGraphNode_t, usize),
    make: impl FnOnce() -> Result<Node>,
) -> hipError_t {
    answer(call, node, || Ok(Graph::find(graph)?.add(listed(after, count)?, make()?)?.pointer()))
}

unsafe fn fill_of(fill: *const hipMemsetParams) -> Result<Operation> {
    let &hipMemsetParams { dst, elementSize, height, pitch, value, width } = given(fill)?;
    if !matches!(elementSize, 1 | 2 | 4) {
        return Err(Error::Argument(format!("no element has {elementSize} bytes")));
    }
    let row = Fill::run(dst.cast(), value, elementSize as usize, width);
    Transfer::fill(if height == 1 { row } else { Fill { pitch, height, ..row } })?.operation()
}

unsafe fn call_of(call: *const hipHostNodeParams) -> Result<Operation> {
    given(call).and_then(|call| host_call(call.r#fn, call.userData))
}

/// Adds a copy of a box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddMemcpyNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    copy: *const hipMemcpy3DParms,
) -> hipError_t {
    add("hipGraphAddMemcpyNode", node, graph, (after, count), || {
        slices(copy)?.operation().map(Node::Operation)
    })
}

/// Changes a node to what `hipGraphAddMemcpyNode` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphMemcpyNodeSetParams(
    node: hipGraphNode_t,
    copy: *const hipMemcpy3DParms,
) -> hipError_t {
    boundary("hipGraphMemcpyNodeSetParams", || {
        Graph::of_node(node)?.set(node.into(), slices(copy)?.operation()?)
    })
}

/// The same in an executable alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecMemcpyNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    copy: *const hipMemcpy3DParms,
) -> hipError_t {
    boundary("hipGraphExecMemcpyNodeSetParams", || {
        Executable::find(executable)?.set(node.into(), slices(copy)?.operation()?)
    })
}

/// Adds a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddMemcpyNode1D(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    add("hipGraphAddMemcpyNode1D", node, graph, (after, count), || {
        run_of_kind(to, from, bytes, kind)?.operation().map(Node::Operation)
    })
}

/// Changes a node to what `hipGraphAddMemcpyNode1D` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphMemcpyNodeSetParams1D(
    node: hipGraphNode_t,
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    boundary("hipGraphMemcpyNodeSetParams1D", || {
        Graph::of_node(node)?.set(node.into(), run_of_kind(to, from, bytes, kind)?.operation()?)
    })
}

/// The same in an executable alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecMemcpyNodeSetParams1D(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    kind: MaybeUninit<hipMemcpyKind>,
) -> hipError_t {
    boundary("hipGraphExecMemcpyNodeSetParams1D", || {
        Executable::find(executable)?
            .set(node.into(), run_of_kind(to, from, bytes, kind)?.operation()?)
    })
}

/// Adds a fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddMemsetNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    fill: *const hipMemsetParams,
) -> hipError_t {
    add("hipGraphAddMemsetNode", node, graph, (after, count), || fill_of(fill).map(Node::Operation))
}

/// Changes a node to what `hipGraphAddMemsetNode` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphMemsetNodeSetParams(
    node: hipGraphNode_t,
    fill: *const hipMemsetParams,
) -> hipError_t {
    boundary("hipGraphMemsetNodeSetParams", || {
        Graph::of_node(node)?.set(node.into(), fill_of(fill)?)
    })
}

/// The same in an executable alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecMemsetNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    fill: *const hipMemsetParams,
) -> hipError_t {
    boundary("hipGraphExecMemsetNodeSetParams", || {
        Executable::find(executable)?.set(node.into(), fill_of(fill)?)
    })
}

/// Adds a call of a host function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddHostNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    call: *const hipHostNodeParams,
) -> hipError_t {
    add("hipGraphAddHostNode", node, graph, (after, count), || call_of(call).map(Node::Operation))
}

/// Changes a node to what `hipGraphAddHostNode` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphHostNodeSetParams(
    node: hipGraphNode_t,
    call: *const hipHostNodeParams,
) -> hipError_t {
    boundary("hipGraphHostNodeSetParams", || Graph::of_node(node)?.set(node.into(), call_of(call)?))
}

/// The same in an executable alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecHostNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    call: *const hipHostNodeParams,
) -> hipError_t {
    boundary("hipGraphExecHostNodeSetParams", || {
        Executable::find(executable)?.set(node.into(), call_of(call)?)
    })
}

/// Adds a node that only orders others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddEmptyNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
) -> hipError_t {
    add("hipGraphAddEmptyNode", node, graph, (after, count), || Ok(Node::Empty))
}

/// Adds a copy of another graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddChildGraphNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    child: hipGraph_t,
) -> hipError_t {
    add("hipGraphAddChildGraphNode", node, graph, (after, count), || {
        Ok(Graph::find(child)?.as_child())
    })
}

/// Adds the recording of an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddEventRecordNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    event: hipEvent_t,
) -> hipError_t {
    add("hipGraphAddEventRecordNode", node, graph, (after, count), || {
        Ok(Event::find(event)?.recording_node())
    })
}

/// Adds a wait for an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddEventWaitNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    event: hipEvent_t,
) -> hipError_t {
    add("hipGraphAddEventWaitNode", node, graph, (after, count), || {
        Ok(Event::find(event)?.waiting_node())
    })
}

/// Gives the kind of a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphNodeGetType(
    node: hipGraphNode_t,
    kind: *mut hipGraphNodeType,
) -> hipError_t {
    answer("hipGraphNodeGetType", kind.cast(), || Graph::of_node(node)?.kind(node.into()))
}

/// Removes a node and its edges.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGraphDestroyNode(node: hipGraphNode_t) -> hipError_t {
    boundary("hipGraphDestroyNode", || Graph::of_node(node)?.remove(node.into()))
}
