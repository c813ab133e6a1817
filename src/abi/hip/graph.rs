//! Graphs as a whole: their shape, and their executable forms.

use std::ffi::{c_char, c_int, c_uint, c_ulonglong};
use std::iter::zip;
use std::ptr::null_mut;

use super::codes::hipError_t;
use super::status::{answer, boundary};
use super::stream::hipStream_t;
use super::{check_flags, given, offer};
use crate::abi::boundary::{non_null, out_param};
use crate::device::platform::{Edge, Handle, Mismatch};
use crate::error::{Error, Refusal, Result};
use crate::runtime::Stream;
use crate::runtime::graph::{Executable, Graph};

pub struct ihipGraph;
pub type hipGraph_t = *mut ihipGraph;
pub struct hipGraphNode;
pub type hipGraphNode_t = *mut hipGraphNode;
pub struct hipGraphExec;
pub type hipGraphExec_t = *mut hipGraphExec;

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipGraphInstantiateFlags {
    hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
    hipGraphInstantiateFlagUpload = 2,
    hipGraphInstantiateFlagDeviceLaunch = 4,
    hipGraphInstantiateFlagUseNodePriority = 8,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipGraphExecUpdateResult {
    hipGraphExecUpdateSuccess = 0,
    hipGraphExecUpdateError = 1,
    hipGraphExecUpdateErrorTopologyChanged = 2,
    hipGraphExecUpdateErrorNodeTypeChanged = 3,
    hipGraphExecUpdateErrorFunctionChanged = 4,
    hipGraphExecUpdateErrorParametersChanged = 5,
    hipGraphExecUpdateErrorNotSupported = 6,
    hipGraphExecUpdateErrorUnsupportedFunctionChange = 7,
}

pub(super) unsafe fn listed<'a>(
    nodes: *const hipGraphNode_t,
    count: usize,
) -> Result<&'a [Handle]> {
    /// Lists are copied, and a lack of memory for that would end the process.
    const LONGEST: usize = 1 << 24;
    if count == 0 {
        return Ok(&[]);
    }
    if count > LONGEST {
        return Err(Error::Argument(format!("a list has {LONGEST} nodes at most, not {count}")));
    }
    non_null(nodes, "the list of nodes").map(|()| std::slice::from_raw_parts(nodes.cast(), count))
}

/// Without a list, this gives the count. A list that is too long ends in nulls.
unsafe fn list(found: Vec<Handle>, nodes: *mut hipGraphNode_t, count: *mut usize) -> Result<()> {
    non_null(count, "count")?;
    if nodes.is_null() {
        count.write(found.len());
        return Ok(());
    }
    for index in 0..*count {
        nodes.add(index).write(found.get(index).map_or(null_mut(), |node| node.pointer()));
    }
    count.write(found.len().min(*count));
    Ok(())
}

/// The far ends of the edges that have `node` at the end numbered `near`.
fn neighbours(node: hipGraphNode_t, near: usize) -> Result<Vec<Handle>> {
    let edges = Graph::of_node(node)?.edges()?.into_iter();
    Ok(edges.filter(|edge| edge[near] == node.into()).map(|edge| edge[1 - near]).collect())
}

unsafe fn edges(
    from: *const hipGraphNode_t,
    to: *const hipGraphNode_t,
    count: usize,
) -> Result<Vec<Edge>> {
    Ok(zip(listed(from, count)?, listed(to, count)?).map(|(&from, &to)| [from, to]).collect())
}

/// Creates an empty graph. `flags` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphCreate(
    graph: *mut hipGraph_t,
    flags: c_uint,
) -> hipError_t {
    answer("hipGraphCreate", graph, || {
        check_flags(flags, 0)?;
        Ok(Graph::create()?.pointer())
    })
}

/// Copies a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphClone(
    copy: *mut hipGraph_t,
    graph: hipGraph_t,
) -> hipError_t {
    answer("hipGraphClone", copy, || Ok(Graph::find(graph)?.duplicate()?.pointer()))
}

/// Destroys a graph. Executables that were made from it still work.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGraphDestroy(graph: hipGraph_t) -> hipError_t {
    boundary("hipGraphDestroy", || Graph::destroy(graph.into()))
}

/// Lists up to `*count` nodes, or with a null list counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphGetNodes(
    graph: hipGraph_t,
    nodes: *mut hipGraphNode_t,
    count: *mut usize,
) -> hipError_t {
    boundary("hipGraphGetNodes", || list(Graph::find(graph)?.nodes()?, nodes, count))
}

/// The same for the nodes that come after no other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphGetRootNodes(
    graph: hipGraph_t,
    nodes: *mut hipGraphNode_t,
    count: *mut usize,
) -> hipError_t {
    boundary("hipGraphGetRootNodes", || list(Graph::find(graph)?.roots()?, nodes, count))
}

/// The same for the nodes that come directly before one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphNodeGetDependencies(
    node: hipGraphNode_t,
    nodes: *mut hipGraphNode_t,
    count: *mut usize,
) -> hipError_t {
    boundary("hipGraphNodeGetDependencies", || list(neighbours(node, 1)?, nodes, count))
}

/// The same for the nodes that come directly after one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphNodeGetDependentNodes(
    node: hipGraphNode_t,
    nodes: *mut hipGraphNode_t,
    count: *mut usize,
) -> hipError_t {
    boundary("hipGraphNodeGetDependentNodes", || list(neighbours(node, 0)?, nodes, count))
}

/// The same for both ends of each edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphGetEdges(
    graph: hipGraph_t,
    from: *mut hipGraphNode_t,
    to: *mut hipGraphNode_t,
    count: *mut usize,
) -> hipError_t {
    boundary("hipGraphGetEdges", || {
        if from.is_null() != to.is_null() {
            return Err(Error::Argument("only one of the lists is null".into()));
        }
        let (starts, ends) = Graph::find(graph)?.edges()?.into_iter().map(<(_, _)>::from).unzip();
        list(starts, from, &mut { *given(count)? })?;
        list(ends, to, count)
    })
}

/// Puts each node of `to` after its partner in `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphAddDependencies(
    graph: hipGraph_t,
    from: *const hipGraphNode_t,
    to: *const hipGraphNode_t,
    count: usize,
) -> hipError_t {
    boundary("hipGraphAddDependencies", || {
        Graph::find(graph)?.set_edges(&edges(from, to, count)?, true)
    })
}

/// Undoes `hipGraphAddDependencies`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphRemoveDependencies(
    graph: hipGraph_t,
    from: *const hipGraphNode_t,
    to: *const hipGraphNode_t,
    count: usize,
) -> hipError_t {
    boundary("hipGraphRemoveDependencies", || {
        Graph::find(graph)?.set_edges(&edges(from, to, count)?, false)
    })
}

/// Makes a graph ready to launch. A reason for failing goes to `ANYROC_LOG`, not to `log`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphInstantiate(
    executable: *mut hipGraphExec_t,
    graph: hipGraph_t,
    culprit: *mut hipGraphNode_t,
    log: *mut c_char,
    log_bytes: usize,
) -> hipError_t {
    answer("hipGraphInstantiate", executable, || {
        offer(culprit, null_mut());
        if log_bytes > 0 {
            offer(log, 0);
        }
        Ok(Graph::find(graph)?.instantiate(0)?.pointer())
    })
}

/// Makes a graph ready to launch. Of the flags, the first and the last are allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphInstantiateWithFlags(
    executable: *mut hipGraphExec_t,
    graph: hipGraph_t,
    flags: c_ulonglong,
) -> hipError_t {
    use hipGraphInstantiateFlags::*;
    const KNOWN: c_uint = hipGraphInstantiateFlagAutoFreeOnLaunch as c_uint
        | hipGraphInstantiateFlagUseNodePriority as c_uint;
    answer("hipGraphInstantiateWithFlags", executable, || {
        check_flags(flags.try_into().unwrap_or(c_uint::MAX), KNOWN)?;
        Ok(Graph::find(graph)?.instantiate(flags)?.pointer())
    })
}

/// Checks its arguments. The first launch uploads what it needs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGraphUpload(
    executable: hipGraphExec_t,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipGraphUpload", || Executable::find(executable).and(Stream::find(stream)).map(drop))
}

/// Runs a graph in a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphLaunch(
    executable: hipGraphExec_t,
    stream: hipStream_t,
) -> hipError_t {
    boundary("hipGraphLaunch", || Executable::find(executable)?.launch(&*Stream::find(stream)?))
}

/// Gives an executable the parameters of a graph that has the same shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hipGraphExecUpdate(
    executable: hipGraphExec_t,
    graph: hipGraph_t,
    culprit: *mut hipGraphNode_t,
    result: *mut hipGraphExecUpdateResult,
) -> hipError_t {
    use hipGraphExecUpdateResult::*;
    boundary("hipGraphExecUpdate", || {
        let result = out_param(result.cast(), "result")?.write(hipGraphExecUpdateError as c_int);
        let mismatch = Executable::find(executable)?.update(&*Graph::find(graph)?)?;
        offer(culprit, mismatch.map_or(null_mut(), |it| it.node.pointer()));
        *result =
            mismatch.map_or(hipGraphExecUpdateSuccess as c_int, |Mismatch { reason, .. }| reason);
        mismatch.map_or(Ok(()), |_| Err(Refusal::GraphUpdate.because("the graphs differ")))
    })
}

/// Destroys an executable. A launch that is already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hipGraphExecDestroy(executable: hipGraphExec_t) -> hipError_t {
    boundary("hipGraphExecDestroy", || Executable::destroy(executable.into()))
}
