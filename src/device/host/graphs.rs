//! The host's graphs by handle, and the closure for each kind of node.

use std::cell::Cell;

use parking_lot::Mutex;

use super::graph::{Executable, Graph, Work};
use super::{Host, capture, event, modules};
use crate::device::Stream;
use crate::device::platform::{
    CaptureStatus, Edge, Fill, Graphs, Handle, HostCall, Mismatch, Node, NodeKind, Operation,
    Slices,
};
use crate::error::Result;
use crate::registry::Registry;

static GRAPHS: Registry<Mutex<Graph>> = Registry::new("graph");
/// Launches of one executable take turns, as they do on a GPU.
static EXECUTABLES: Registry<Mutex<Executable>> = Registry::new("executable graph");

fn keep(graph: Graph) -> Handle {
    GRAPHS.add(graph.into())
}

fn with<T>(graph: Handle, act: impl FnOnce(&mut Graph) -> T) -> Result<T> {
    Ok(act(&mut GRAPHS.get(graph)?.lock()))
}

fn executable(graph: Handle) -> Result<Executable> {
    Executable::new(with(graph, |graph| graph.clone())?)
}

/// # Safety
/// What the node refers to is valid whenever the work runs.
unsafe fn work(node: Node) -> Result<Work> {
    // SAFETY: the caller's contract, and HIP runs host functions on any thread.
    unsafe {
        Ok(match node {
            Node::Operation(Operation::Launch(launch)) => {
                let call = modules::call(launch)?;
                Work::new(NodeKind::Kernel, move || call.run())
            }
            Node::Operation(operation) => Work::new(operation.kind(), move || run(operation)),
            Node::Child(graph) => {
                let child = executable(graph)?;
                Work::new(NodeKind::Child, move || child.run())
            }
            Node::Empty => Work::new(NodeKind::Empty, || Ok(())),
            // Whatever an event stands for is done.
            Node::WaitFor(_) => Work::new(NodeKind::WaitFor, || Ok(())),
            Node::Record(event) => {
                Work::new(NodeKind::Record, move || event::record(event, Stream::NULL))
            }
        })
    }
}

unsafe fn run(operation: Operation) -> Result<()> {
    // SAFETY: the caller vouches for what the operation refers to.
    unsafe {
        match operation {
            Operation::Copy(slices) => copy(slices),
            Operation::Fill(rows) => fill(rows),
            Operation::Call(HostCall { function, data }) => function(data),
            Operation::Launch(launch) => return modules::call(launch)?.run(),
        }
    }
    Ok(())
}

unsafe fn copy(Slices { mut rows, to_height, from_height, count }: Slices) {
    for _ in 0..count {
        // SAFETY: the caller vouches for every row.
        rows.starts().for_each(|(to, from)| unsafe { to.copy_from(from, rows.bytes) });
        rows.to = rows.to.wrapping_add(to_height.wrapping_mul(rows.to_pitch));
        rows.from = rows.from.wrapping_add(from_height.wrapping_mul(rows.from_pitch));
    }
}

unsafe fn fill(Fill { to, pitch, value, element_bytes, width, height }: Fill) {
    unsafe fn set<T: Copy>(row: *mut u8, value: T, width: usize) {
        // SAFETY: the caller vouches for the row and its alignment.
        (0..width).for_each(|index| unsafe { row.cast::<T>().add(index).write(value) });
    }
    for row in (0..height).map(|row| to.wrapping_add(row * pitch)) {
        // SAFETY: the caller vouches for every row.
        unsafe {
            match element_bytes {
                1 => row.write_bytes(value as u8, width),
                2 => set(row, value as u16, width),
                _ => set(row, value, width),
            }
        }
    }
}

impl Graphs for Host {
    unsafe fn queue(&self, operation: Operation, stream: Stream) -> Result<()> {
        // SAFETY: the trait's contract.
        unsafe {
            if capture::is_recording(stream) {
                capture::record(stream, work(Node::Operation(operation))?)
            } else {
                run(operation)
            }
        }
    }

    /// Allocating cannot upset a capture on the host, so every mode is the relaxed one.
    unsafe fn begin_capture(&self, stream: Stream, _mode: i32) -> Result<()> {
        capture::begin(stream)
    }

    unsafe fn end_capture(&self, stream: Stream) -> Result<Handle> {
        capture::end(stream).map(keep)
    }

    unsafe fn capture_status(&self, stream: Stream) -> Result<CaptureStatus> {
        Ok(capture::status(stream))
    }

    fn swap_capture_mode(&self, mode: i32) -> Result<i32> {
        thread_local!(static MODE: Cell<i32> = const { Cell::new(0) });
        Ok(MODE.replace(mode))
    }

    fn create_graph(&self) -> Result<Handle> {
        Ok(keep(Graph::default()))
    }

    unsafe fn clone_graph(&self, graph: Handle) -> Result<Handle> {
        with(graph, |graph| graph.duplicate()).map(keep)
    }

    unsafe fn destroy_graph(&self, graph: Handle) -> Result<()> {
        GRAPHS.remove(graph).map(drop)
    }

    unsafe fn nodes(&self, graph: Handle) -> Result<Vec<Handle>> {
        with(graph, |graph| graph.nodes().collect())
    }

    unsafe fn edges(&self, graph: Handle) -> Result<Vec<Edge>> {
        with(graph, |graph| graph.edges().collect())
    }

    unsafe fn node_kind(&self, graph: Handle, node: Handle) -> Result<i32> {
        Ok(with(graph, |graph| graph.kind(node))?? as i32)
    }

    unsafe fn add_node(&self, graph: Handle, after: &[Handle], node: Node) -> Result<Handle> {
        // SAFETY: the trait's contract.
        let work = unsafe { work(node) }?;
        with(graph, |graph| graph.add(work, after.iter().copied().collect()))
    }

    unsafe fn set_node(&self, graph: Handle, node: Handle, operation: Operation) -> Result<()> {
        // SAFETY: the trait's contract.
        let work = unsafe { work(Node::Operation(operation)) }?;
        with(graph, |graph| graph.replace(node, work))?
    }

    unsafe fn remove_node(&self, graph: Handle, node: Handle) -> Result<()> {
        with(graph, |graph| graph.remove(node))
    }

    unsafe fn set_edges(&self, graph: Handle, edges: &[Edge], present: bool) -> Result<()> {
        with(graph, |graph| graph.set_edges(edges, present))?
    }

    /// A graph's allocations last as long as it does, so no flag matters.
    unsafe fn instantiate(&self, graph: Handle, _flags: u64) -> Result<Handle> {
        Ok(EXECUTABLES.add(executable(graph)?.into()))
    }

    unsafe fn destroy_executable(&self, executable: Handle) -> Result<()> {
        EXECUTABLES.remove(executable).map(drop)
    }

    unsafe fn launch_graph(&self, executable: Handle, stream: Stream) -> Result<()> {
        let executable = EXECUTABLES.get(executable)?;
        // SAFETY: an executable may be used from any thread.
        unsafe { capture::queue_as(NodeKind::Child, stream, move || executable.lock().run()) }
    }

    unsafe fn update_node(&self, executable: Handle, node: Handle, to: Operation) -> Result<()> {
        // SAFETY: the trait's contract.
        let work = unsafe { work(Node::Operation(to)) }?;
        EXECUTABLES.get(executable)?.lock().graph.replace(node, work)
    }

    unsafe fn update(&self, executable: Handle, graph: Handle) -> Result<Option<Mismatch>> {
        let executable = EXECUTABLES.get(executable)?;
        with(graph, |graph| executable.lock().update(graph))
    }
}
