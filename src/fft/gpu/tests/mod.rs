mod callbacks;
mod changing_over;
mod compilers;
mod emulated;
mod planes;
mod plans;
mod race_cases;
mod same_bits;
mod snapshots;

use crate::device::Limits;
use crate::fft::problem::{Description, Precision, Problem, Request, Transform};

const SMALL_CACHE: Limits =
    Limits { processors: 1, l2_bytes: 4 << 20, cluster_blocks: 1, ..Limits::NVIDIA };
const SMALL_TILES: Limits = Limits { block_shared_bytes: 8 << 10, ..SMALL_CACHE };
/// With no relays to compete, whatever fits a cluster runs in one.
const SMALL_CLUSTERS: Limits =
    Limits { cluster_blocks: 8, coherent_l2: false, l2_bytes: 0, ..SMALL_TILES };

/// A problem with the default layout.
fn packed(
    transform: Transform,
    precision: Precision,
    in_place: bool,
    lengths: &[usize],
    batch: usize,
) -> Problem {
    let (lengths, description) = (lengths.to_vec(), Description::default());
    Request { transform, precision, in_place, lengths, batch, description }.check().unwrap()
}

/// The reals that the input and the output span.
fn spans(problem: &Problem) -> [usize; 2] {
    let batch = problem.batch;
    [
        batch.len * batch.input_stride * problem.input.format.reals_per_step(),
        batch.len * batch.output_stride * problem.output.format.reals_per_step(),
    ]
}
