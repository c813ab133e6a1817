//! Why a call failed, in words. Each library in `abi` maps these to its own status codes.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An argument that no more specific variant covers.
    #[error("{0}")]
    Argument(String),
    #[error("the {0} is null, destroyed or of another kind")]
    Handle(&'static str),
    #[error("{0}")]
    Rank(String),
    #[error("{0}")]
    ArrayType(String),
    #[error("{0}")]
    Strides(String),
    #[error("{0}")]
    Distance(String),
    #[error("{0}")]
    Offset(String),
    #[error("{0}")]
    WorkBuffer(String),
    /// A request that this kind of random engine has no answer to.
    #[error("{0}")]
    Engine(String),
    #[error("{count} values do not divide among {dimensions} dimensions")]
    Indivisible { count: usize, dimensions: usize },
    #[error("{0}")]
    Size(String),
    #[error("{0}")]
    Value(String),
    /// A query for the size of the workspace was started twice, or not at all.
    #[error("{0}")]
    Query(&'static str),
    /// A refusal that the API has no particular status for.
    #[error("{0}")]
    Failure(&'static str),
    #[error("{0}")]
    Direction(String),
    #[error("there is no device {ordinal}: the count is {count}")]
    Ordinal { ordinal: i32, count: usize },
    #[error("an event was never recorded, or keeps no time")]
    Untimed,
    #[error("{1}")]
    Runtime(Refusal, String),
    #[error("cannot allocate {0} bytes")]
    OutOfMemory(usize),
    #[error("{0} is not implemented")]
    Unsupported(&'static str),
    /// The device that was asked for cannot be used.
    #[error("{0}")]
    NoDevice(String),
    /// The vendor's runtime refused a call. HIP and CUDA agree on the codes that callers act on.
    #[error("{call} failed: {name} ({code})")]
    Driver { call: &'static str, code: i32, name: String },
    /// MPI is missing or refused a call, or another rank has failed.
    #[error("{0}")]
    Mpi(String),
    #[error("a kernel did not compile: {0}")]
    Compile(String),
    /// A program's own code is damaged, is for another device, or lacks a function.
    #[error("the code did not link: {0}")]
    Link(String),
    /// No grid or block has this shape.
    #[error("{0}")]
    Configuration(String),
    #[error("kernel {0} was compiled for the CPU, and the device is a GPU")]
    HostKernel(String),
    /// What the emulated device caught a kernel doing.
    #[error("{0}")]
    Kernel(String),
    /// A fault of ours, such as a panic.
    #[error("internal error: {0}")]
    Internal(String),
}

/// The refusals that only the HIP runtime tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Pitch,
    Symbol,
    Function,
    /// Code for another kind of device.
    ForeignCode,
    Image,
    File,
    NotFound,
    Compiled,
    Uncompiled,
    Limit,
    Context,
    Peer,
    PeerEnabled,
    PeerDisabled,
    Registered,
    Unregistered,
    IllegalState,
    CaptureUnsupported,
    CaptureInvalidated,
    CaptureMerge,
    CaptureUnmatched,
    CaptureUnjoined,
    CapturedEvent,
    GraphUpdate,
}

impl Refusal {
    pub fn because(self, reason: impl Into<String>) -> Error {
        Error::Runtime(self, reason.into())
    }
}
