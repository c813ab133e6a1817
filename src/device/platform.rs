//! What our HIP runtime needs of a device, beyond what the libraries do.
//!
//! Unsafe methods require live handles and valid memory: `runtime` has checked both. Settings that
//! pass as integers have the same values in HIP and in CUDA.

use std::ffi::{CStr, CString, c_void};

use super::Bitcode;
use super::facts::Facts;
pub use super::image::Image;
use super::scheduler::Shape;
use super::{Device, Event, Rows, Stream};
use crate::error::Result;
use crate::heap;
pub use crate::registry::Handle;

pub trait Platform: Device + Controls + Allocator + Graphs + Modules {}

impl<T: Device + Controls + Allocator + Graphs + Modules> Platform for T {}

/// Without an ordinal, a method is about the calling thread's device.
pub trait Controls {
    fn facts(&self, ordinal: usize) -> Result<Facts>;
    fn uuid(&self, ordinal: usize) -> Result<[u8; 16]>;
    /// Destroys whatever is left on the device.
    fn reset(&self) -> Result<()>;
    /// The bytes of a thread's stack (0), of `printf`'s buffer (1) or of `malloc`'s heap (2).
    fn limit(&self, limit: i32) -> Result<usize>;
    fn set_limit(&self, limit: i32, bytes: usize) -> Result<()>;
    fn can_reach_peer(&self, ordinal: usize, peer: usize) -> Result<bool>;
    fn set_peer_access(&self, peer: usize, enabled: bool) -> Result<()>;
    /// The least and the greatest priority. The greater is the smaller number.
    fn priorities(&self) -> Result<[i32; 2]>;
    fn create_stream_with_priority(&self, flags: u32, priority: i32) -> Result<Stream>;
}

/// Memory from here may also be freed as `Memory::Device`.
pub trait Allocator {
    fn allocate_managed(&self, bytes: usize, flags: u32) -> Result<*mut u8>;
    /// `place` is an ordinal, or `None` for the host.
    unsafe fn prefetch(&self, span: Span, place: Option<usize>, stream: Stream) -> Result<()>;
    unsafe fn advise(&self, span: Span, advice: i32, place: Option<usize>) -> Result<()>;
    /// Pins host memory, and gives the address that the device knows it by.
    unsafe fn register(&self, span: Span) -> Result<*mut u8>;
    unsafe fn unregister(&self, start: *mut u8) -> Result<()>;
    /// Whether kernels can use an address that the runtime did not hand out, such as a variable's.
    fn holds_variable(&self, pointer: *const u8) -> bool;

    fn create_pool(&self, ordinal: usize) -> Result<Handle>;
    /// Its allocations stay valid.
    unsafe fn destroy_pool(&self, pool: Handle) -> Result<()>;
    /// Attributes 1 to 3 are switches, and 4 to 8 are counts of bytes.
    unsafe fn pool_attribute(&self, pool: Handle, attribute: i32) -> Result<u64>;
    unsafe fn set_pool_attribute(&self, pool: Handle, attribute: i32, value: u64) -> Result<()>;
    unsafe fn trim_pool(&self, pool: Handle, kept_bytes: usize) -> Result<()>;
    unsafe fn allocate_from(&self, pool: Handle, bytes: usize, stream: Stream) -> Result<*mut u8>;
    unsafe fn free_to_pool(&self, pointer: *mut u8, stream: Stream) -> Result<()>;
}

#[derive(Clone, Copy)]
pub struct Span {
    pub start: *mut u8,
    pub bytes: usize,
}

/// A copy of `count` slices. A height is the distance between slices' starts, in rows.
#[derive(Clone, Copy)]
pub struct Slices {
    pub rows: Rows,
    pub to_height: usize,
    pub from_height: usize,
    pub count: usize,
}

impl From<Rows> for Slices {
    fn from(rows: Rows) -> Self {
        Self { rows, to_height: rows.count, from_height: rows.count, count: 1 }
    }
}

/// Sets `height` rows of `width` elements to the low bytes of `value`.
#[derive(Clone, Copy)]
pub struct Fill {
    pub to: *mut u8,
    pub pitch: usize,
    pub value: u32,
    /// 1, 2 or 4. The address and the pitch are multiples of it.
    pub element_bytes: usize,
    pub width: usize,
    pub height: usize,
}

impl Fill {
    /// One row.
    pub fn run(to: *mut u8, value: u32, element_bytes: usize, width: usize) -> Self {
        Self {
            to,
            pitch: width.saturating_mul(element_bytes),
            value,
            element_bytes,
            width,
            height: 1,
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct HostCall {
    pub function: unsafe extern "C" fn(*mut c_void),
    pub data: *mut c_void,
}

/// They are copied before the call that is given them returns.
#[derive(Clone, Copy)]
pub enum Arguments {
    /// The address of each.
    Listed(*const *const c_void),
    /// Laid out as a C structure.
    Packed(Span),
}

#[derive(Clone, Copy)]
pub struct KernelLaunch {
    pub function: Handle,
    pub shape: Shape,
    pub arguments: Arguments,
}

/// What a stream can run and a node can hold. No copy or fill is empty.
#[derive(Clone, Copy)]
pub enum Operation {
    Copy(Slices),
    Fill(Fill),
    Call(HostCall),
    Launch(KernelLaunch),
}

impl Operation {
    pub fn kind(&self) -> NodeKind {
        match self {
            Self::Copy(_) => NodeKind::Copy,
            Self::Fill(_) => NodeKind::Fill,
            Self::Call(_) => NodeKind::Call,
            Self::Launch(_) => NodeKind::Kernel,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Node {
    Operation(Operation),
    /// A copy of the graph as it is now.
    Child(Handle),
    Empty,
    WaitFor(Event),
    Record(Event),
}

/// Numbered as both vendors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Kernel = 0,
    Copy = 1,
    Fill = 2,
    Call = 3,
    Child = 4,
    Empty = 5,
    WaitFor = 6,
    Record = 7,
    Allocate = 10,
    Free = 11,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureStatus {
    None,
    Active { id: u64 },
    Invalidated,
}

/// The second node runs after the first.
pub type Edge = [Handle; 2];

/// Some of a graph's nodes.
#[derive(Clone, Copy)]
pub enum Selection {
    All,
    /// Those that come after no other.
    Roots,
    /// Those that come directly before this one.
    Before(Handle),
    After(Handle),
}

/// The start of a list, so that counting a graph's nodes does not take listing them.
pub struct List<T> {
    pub total: usize,
    pub first: Vec<T>,
}

impl<T> List<T> {
    pub fn of(total: usize, all: impl Iterator<Item = T>, most: usize) -> Self {
        Self { total, first: all.take(most).collect() }
    }
}

/// Why an executable graph could not take another graph's parameters.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub node: Handle,
    /// A `hipGraphExecUpdateResult`.
    pub reason: i32,
}

pub trait Graphs {
    unsafe fn queue(&self, operation: Operation, stream: Stream) -> Result<()>;

    unsafe fn begin_capture(&self, stream: Stream, mode: i32) -> Result<()>;
    unsafe fn end_capture(&self, stream: Stream) -> Result<Handle>;
    unsafe fn capture_status(&self, stream: Stream) -> Result<CaptureStatus>;
    /// Gives the thread's previous mode.
    fn swap_capture_mode(&self, mode: i32) -> Result<i32>;

    fn create_graph(&self) -> Result<Handle>;
    unsafe fn clone_graph(&self, graph: Handle) -> Result<Handle>;
    unsafe fn destroy_graph(&self, graph: Handle) -> Result<()>;
    unsafe fn nodes(&self, graph: Handle, which: Selection, most: usize) -> Result<List<Handle>>;
    unsafe fn edges(&self, graph: Handle, most: usize) -> Result<List<Edge>>;
    /// A `NodeKind`, or a kind that only the driver knows.
    unsafe fn node_kind(&self, graph: Handle, node: Handle) -> Result<i32>;
    unsafe fn add_node(&self, graph: Handle, after: &[Handle], node: Node) -> Result<Handle>;
    /// The node keeps its kind.
    unsafe fn set_node(&self, graph: Handle, node: Handle, operation: Operation) -> Result<()>;
    unsafe fn remove_node(&self, graph: Handle, node: Handle) -> Result<()>;
    unsafe fn set_edges(&self, graph: Handle, edges: &[Edge], present: bool) -> Result<()>;

    unsafe fn instantiate(&self, graph: Handle, flags: u64) -> Result<Handle>;
    unsafe fn destroy_executable(&self, executable: Handle) -> Result<()>;
    unsafe fn launch_graph(&self, executable: Handle, stream: Stream) -> Result<()>;
    /// `node` is of the graph from which the executable was made.
    unsafe fn update_node(&self, executable: Handle, node: Handle, to: Operation) -> Result<()>;
    unsafe fn update(&self, executable: Handle, graph: Handle) -> Result<Option<Mismatch>>;
}

/// A program's own source, for hiprtc.
#[derive(Clone, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Names and texts.
    pub headers: Vec<(String, String)>,
    /// Each is `-D`, `-U`, `-I` or `-std=` and its value.
    pub options: Vec<String>,
    /// Headers to include before the text.
    pub included: Vec<String>,
    /// Kernels and variables, as C++ names them.
    pub expressions: Vec<String>,
    /// Whether the code is to be bitcode for the linker, and not a module.
    pub is_relocatable: bool,
}

impl Source {
    /// The text between two others, with its own name and line numbers.
    pub fn between(&self, before: &str, after: &str) -> Result<String> {
        let included: String =
            self.included.iter().map(|it| format!("#include \"{it}\"\n")).collect();
        heap::text(&[before, &included, &format!("#line 1 {:?}\n", self.name), &self.text, after])
    }
}

#[derive(Default)]
pub struct Build {
    pub log: String,
    /// `None` if the source has errors.
    pub code: Option<Vec<u8>>,
    /// The module's name for each expression.
    pub lowered: Vec<CString>,
}

// Attributes of a function.
pub const MAX_THREADS: i32 = 0;
pub const STATIC_SHARED_BYTES: i32 = 1;
pub const MAX_DYNAMIC_SHARED_BYTES: i32 = 8;

pub trait Modules {
    fn compile(&self, source: &Source) -> Result<Build>;
    /// Makes a module of bitcode.
    fn link(&self, parts: &[Bitcode]) -> Result<Vec<u8>>;
    unsafe fn load_module(&self, image: Image) -> Result<Handle>;
    unsafe fn unload_module(&self, module: Handle) -> Result<()>;
    unsafe fn function(&self, module: Handle, name: &CStr) -> Result<Handle>;
    unsafe fn variable(&self, module: Handle, name: &CStr) -> Result<Span>;
    unsafe fn function_attribute(&self, function: Handle, attribute: i32) -> Result<i32>;
    unsafe fn set_function_attribute(
        &self,
        function: Handle,
        attribute: i32,
        value: i32,
    ) -> Result<()>;
    /// How many blocks one processor holds at a time.
    unsafe fn resident_blocks(
        &self,
        function: Handle,
        threads: i32,
        shared_bytes: usize,
    ) -> Result<i32>;
}
