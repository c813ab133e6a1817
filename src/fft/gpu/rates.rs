//! The numbers in the cost model, for each family of GPU. `docs/maintainers/cost-model.md` gives
//! their sources, and `tools/rates` fits them to the GPU at hand.

use crate::device::{Family, Limits};
use crate::fft::problem::Precision;

/// All that a plan depends on besides its problem.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub limits: Limits,
    pub rates: Rates,
}

impl Machine {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: *limits, rates: Rates::of(limits.family) }
    }
}

/// Each is of one processor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// Its share of each bandwidth when all processors pull at once, and the most that it can pull.
    pub memory_bytes_per_cycle: f64,
    pub l2_bytes_per_cycle: f64,
    pub lone_bytes_per_cycle: f64,
    /// Of shared memory and L1.
    pub on_chip_bytes_per_cycle: f64,
    pub cycles_per_cache_line: f64,
    /// The bank conflicts that each halving of a scattered run adds.
    pub collisions_per_halving: f64,
    /// What a thread waits for each, since it must first load its place.
    pub cycles_per_scattered_point: f64,

    /// What each of these costs as, in more bytes: a run of contiguous bytes, a request for a cache
    /// line, and a sector that is written in two parts.
    pub memory_run_bytes: f64,
    pub memory_split_sector_bytes: f64,
    pub l2_read_request_bytes: f64,
    pub l2_write_request_bytes: f64,
    pub l2_split_sector_bytes: f64,

    /// The lanes that it issues instructions to, and those that it has in double precision.
    pub lanes_per_cycle: f64,
    pub double_lanes_per_cycle: f64,
    /// What an operation in double precision counts for, among the instructions that are issued.
    pub double_instructions: f64,
    /// For a root of unity, and for finding a butterfly's place.
    pub single_root_instructions: f64,
    pub double_root_instructions: f64,
    pub index_instructions: f64,
    /// For finding a point's place, in a copy of lines that lie end to end.
    pub copy_instructions: f64,
    /// What fetching an instruction takes from the others, if their cache cannot hold it.
    pub fetch_cycles: f64,
    /// What a prime's butterfly spends for each register that it lacks.
    pub spill_instructions: f64,
    /// A thread's instructions depend on each other, so one warp cannot issue in every cycle.
    pub cycles_per_own_instruction: f64,
    pub barrier_cycles_per_root_of_threads: f64,
    /// Long code waits for its instructions. It is also slower to compile.
    pub toll_per_serial_cycle: f64,
    /// What a block waits however little it does, and the share by which it works more slowly if
    /// tiles leave L1 small.
    pub latency_cycles: f64,
    pub crowded_l1_toll: f64,
    /// The share of the loads that L1 would gather, but loses if tiles fill shared memory.
    pub crowded_miss_share: f64,
    /// What each further round waits for memory, if it computes as it reads.
    pub round_wait_cycles: f64,
    pub launch_cycles: f64,
    /// The first blocks all load and then all compute, which loses this share of their life. The
    /// places that the last ones leave empty count for that share of blocks.
    pub first_wave_share: f64,
    pub last_wave_share: f64,
    /// A factor on the time of a block that has its processor to itself, and so leaves memory idle
    /// while it computes.
    pub lone_block_toll: f64,

    /// A relay's round trips to L2: for a ticket, for leave to start, and to report.
    pub handshake_cycles: f64,
    /// The trips to memory that a relay adds if a group fills L2, and if its intermediates are not
    /// overwritten by the results, and so have to be written back.
    pub eviction_trips: f64,
    pub write_back_trips: f64,

    /// What a cluster's block waits at a handover on an idle device. On a full one the blocks drift
    /// apart, and all wait for the last. One that reads from its neighbours waits for that too.
    pub handover_cycles: f64,
    pub drift_cycles_per_doubling: f64,
    pub mirrored_drift_cycles: f64,
    pub remote_read_cycles: f64,
    /// What an access to a neighbour's tile costs besides, in accesses to the block's own, and as a
    /// share of the same bytes through L2.
    pub remote_accesses: f64,
    pub cluster_l2_share: f64,
}

const H100: Rates = Rates {
    memory_bytes_per_cycle: 13.0,
    l2_bytes_per_cycle: 26.0,
    lone_bytes_per_cycle: 46.0,
    on_chip_bytes_per_cycle: 128.0,
    cycles_per_cache_line: 0.51,
    collisions_per_halving: 0.39,
    cycles_per_scattered_point: 57.0,
    memory_run_bytes: 5.4,
    memory_split_sector_bytes: 34.0,
    l2_read_request_bytes: 38.0,
    l2_write_request_bytes: 25.0,
    l2_split_sector_bytes: 56.0,
    lanes_per_cycle: 128.0,
    double_lanes_per_cycle: 53.0,
    double_instructions: 1.3,
    single_root_instructions: 8.9,
    double_root_instructions: 36.0,
    index_instructions: 20.0,
    copy_instructions: 10.0,
    fetch_cycles: 0.25,
    spill_instructions: 4.0,
    cycles_per_own_instruction: 1.4,
    barrier_cycles_per_root_of_threads: 5.8,
    toll_per_serial_cycle: 2.1e-5,
    latency_cycles: 2200.0,
    crowded_l1_toll: 0.16,
    crowded_miss_share: 0.08,
    round_wait_cycles: 530.0,
    launch_cycles: 2100.0,
    first_wave_share: 0.26,
    last_wave_share: 0.55,
    lone_block_toll: 1.0,
    handshake_cycles: 700.0,
    eviction_trips: 2.4,
    write_back_trips: 0.52,
    handover_cycles: 450.0,
    drift_cycles_per_doubling: 1700.0,
    mirrored_drift_cycles: 4800.0,
    remote_read_cycles: 2200.0,
    remote_accesses: 5.5,
    cluster_l2_share: 0.68,
};

/// Not measured. It is set just under the price of a third trip to memory, so that a block stays
/// alone only to save a trip.
const AMD_LONE_BLOCK_TOLL: f64 = 1.45;

impl Rates {
    /// Only the H100's are measured. The others are those, in proportion to published figures.
    pub fn of(family: Family) -> Self {
        let [own, h100] = [family, Family::Hopper].map(Peaks::of);
        let scaled = |rate: f64, peak: fn(&Peaks) -> f64| rate * (peak(&own) / peak(&h100));
        let slowdown = |peaks: &Peaks| (peaks.single_lanes / peaks.double_lanes).min(2.0);
        Self {
            memory_bytes_per_cycle: scaled(H100.memory_bytes_per_cycle, |peaks| peaks.memory_bytes),
            lanes_per_cycle: scaled(H100.lanes_per_cycle, |peaks| peaks.single_lanes),
            double_lanes_per_cycle: scaled(H100.double_lanes_per_cycle, |peaks| peaks.double_lanes),
            // Where double precision is slower still, it is its own lanes that set the pace.
            double_instructions: scaled(H100.double_instructions, slowdown).max(1.0),
            on_chip_bytes_per_cycle: scaled(H100.on_chip_bytes_per_cycle, |peaks| peaks.memories),
            cycles_per_cache_line: scaled(H100.cycles_per_cache_line, |peaks| 1.0 / peaks.memories),
            cycles_per_own_instruction: H100.cycles_per_own_instruction + (own.issue_cycles - 1.0),
            lone_block_toll: if family.is_amd() { AMD_LONE_BLOCK_TOLL } else { 1.0 },
            // AMD's LDS takes nothing from L1.
            crowded_l1_toll: if family.is_amd() { 0.0 } else { H100.crowded_l1_toll },
            crowded_miss_share: if family.is_amd() { 0.0 } else { H100.crowded_miss_share },
            ..H100
        }
    }

    /// Whether the product of two twiddles takes well under the time that loading it does.
    pub fn multiplies_readily(&self, precision: Precision) -> bool {
        let is_double = precision == Precision::Double;
        let lanes = if is_double { self.double_lanes_per_cycle } else { self.lanes_per_cycle };
        lanes * (2 * precision.bytes()) as f64 / self.on_chip_bytes_per_cycle > 5.0
    }
}

/// What one processor does in a cycle, by its maker's figures.
struct Peaks {
    single_lanes: f64,
    double_lanes: f64,
    memory_bytes: f64,
    /// Each is an L1 and a shared memory with banks of its own.
    memories: f64,
    /// For one instruction of a warp.
    issue_cycles: f64,
}

impl Peaks {
    /// Those of one member of the family.
    fn of(family: Family) -> Self {
        let [single_lanes, double_lanes, processors, megahertz, gigabytes_per_second] =
            match family {
                Family::Hopper => [128, 64, 132, 1755, 3352], // H100 SXM
                Family::Volta => [64, 32, 108, 1410, 1555],   // A100
                Family::Turing => [64, 2, 30, 1680, 336],     // RTX 2060
                Family::GeForce => [128, 2, 170, 2407, 1792], // RTX 5090
                Family::Cdna1 => [64, 32, 120, 1500, 1228],   // MI100
                Family::Cdna2 => [64, 64, 104, 1700, 1600],   // A die of an MI250
                Family::Rdna2 => [128, 8, 40, 2250, 512],     // RX 6900 XT
                Family::Rdna3 => [128, 4, 48, 2500, 960],     // RX 7900 XTX
            }
            .map(f64::from);
        let memory_bytes = 1000.0 * gigabytes_per_second / (processors * megahertz);
        let [memories, issue_cycles] = match family {
            // 64 lanes take turns on 16.
            Family::Cdna1 | Family::Cdna2 => [1.0, 4.0],
            // A processor is two compute units.
            Family::Rdna2 | Family::Rdna3 => [2.0, 1.0],
            _ => [1.0; 2],
        };
        Self { single_lanes, double_lanes, memory_bytes, memories, issue_cycles }
    }
}
