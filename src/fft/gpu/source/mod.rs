//! Writes a kernel's plan as the template arguments of the code in `kernels/fft`.

mod places;
mod stages;

use itertools::Itertools;

use super::banks::SharedLayout;
use super::callees;
use super::cluster::Cluster;
use super::cost::Occupancy;
use super::program::{Fusion, GpuKernel};
use super::relay::Relay;
use super::table_key::TableKey;
use super::tiling::Tiling;
use crate::device::{KernelSource, same_layout};
use crate::fft::callbacks::Call;

pub const TEMPLATES: &str = concat!(
    include_str!("../../../../kernels/complex.hip"),
    include_str!("../../../../kernels/early.hip"),
    include_str!("../../../../kernels/fft/roots.hip"),
    include_str!("../../../../kernels/fft/butterfly.hip"),
    include_str!("../../../../kernels/fft/stage.hip"),
    include_str!("../../../../kernels/fft/access.hip"),
    include_str!("../../../../kernels/fft/places.hip"),
    include_str!("../../../../kernels/fft/operations.hip"),
    include_str!("../../../../kernels/fft/real.hip"),
    include_str!("../../../../kernels/fft/rader.hip"),
    include_str!("../../../../kernels/fft/split.hip"),
);
const RELAY: &str = include_str!("../../../../kernels/fft/relay.hip");
/// Only a device that has clusters can compile this.
const CLUSTER: &str = include_str!("../../../../kernels/fft/cluster.hip");
const CALLBACK: &str = include_str!("../../../../kernels/fft/callback.hip");

const ENTRY: &str = "anyroc_fft";
pub const MAX_TABLES: usize = 16;

/// The kernel's one argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments {
    pub buffers: [*mut u8; 6],
    pub tables: [*const u8; MAX_TABLES],
    pub counters: *mut u8,
    pub clearing: u64,
    pub first_block: u64,
    pub units: u64,
    pub last: u64,
    pub scale: f64,
}

/// That of a kernel that calls a callback. Any other reads only its start.
#[repr(C)]
pub struct CallingArguments {
    pub common: Arguments,
    pub calls: [Call; 2],
}

/// The kernel, and the tables that it expects among its arguments.
pub fn kernel_source(kernel: &GpuKernel) -> (KernelSource, Vec<TableKey>) {
    let (mut tables, (layouts, shared_bytes)) = (Vec::new(), kernel.shared_layouts());
    let course = if kernel.descends { "DESCENDING" } else { "ASCENDING" };
    let pass_type = |(index, tiling): (usize, &Tiling)| {
        let (first_table, tables, layouts) = (tables.len(), &mut tables, &layouts);
        let written = Writer { kernel, layouts, index, tiling, tables, first_table }.pass();
        match kernel.groups() {
            Some(groups) => {
                format!("GroupPass<{course}, {written}, {}>", tiling.pass.units() / groups)
            }
            None => written,
        }
    };
    let passes = kernel.tilings.iter().enumerate().map(pass_type).join(",\n");
    let (fusion, work, attribute) = match kernel.fusion {
        Fusion::Alone => ("", format!("Alone<{course}, {passes}>"), String::new()),
        Fusion::Relay(Relay { lag, ring, .. }) => {
            let ring = ring.map_or(0, |ring| ring.groups);
            (RELAY, format!("Relay<{lag}, {ring},\n{passes}>"), String::new())
        }
        Fusion::Cluster(Cluster { blocks, .. }) => (
            CLUSTER,
            format!("Cluster<{blocks},\n{passes}>"),
            format!("__cluster_dims__({blocks}, 1, 1)"),
        ),
    };
    let cluster_blocks = kernel.cluster_blocks();
    let Occupancy { threads, resident } = kernel.occupancy;
    let check = same_layout!(
        "Arguments",
        Arguments,
        [buffers, tables, counters, clearing, first_block, units, last, scale]
    );
    let (callees, parameters, arguments) = match &kernel.callees[..] {
        [] => (String::new(), "const Arguments arguments", "arguments".into()),
        callees => {
            let check = same_layout!("CallingArguments", CallingArguments, [common, calls]);
            let text = callees::definitions(callees) + CALLBACK + &check;
            (text, "CALLING_PARAMETERS", format!("CALLING_ARGUMENTS({threads}).common"))
        }
    };
    let is_crowded = kernel.tilings.iter().any(Tiling::fills_the_registers);
    let crowded = if is_crowded { "#define NO_SPARE_REGISTERS\n" } else { "" };
    let text = format!(
        "{crowded}{TEMPLATES}{fusion}{check}{callees}
using Work = {work};

extern \"C\" __global__ void LAUNCH_BOUNDS({threads}, {resident}) {attribute}
{ENTRY}({parameters}) {{
    HIP_DYNAMIC_SHARED(Complex<double>, tile)
    wait_for_the_last_kernel();
    Work::run({arguments}, tile);
}}
"
    );
    (
        KernelSource {
            shared_bytes,
            cluster_blocks,
            contracts: false,
            linked: callees::bitcode(&kernel.callees),
            ..KernelSource::new(ENTRY, text, threads)
        },
        tables,
    )
}

struct Writer<'a> {
    kernel: &'a GpuKernel,
    layouts: &'a [SharedLayout],
    index: usize,
    tiling: &'a Tiling,
    tables: &'a mut Vec<TableKey>,
    /// Passes share no argument, or the compiler would spill what one loads to keep it for the next.
    first_table: usize,
}
