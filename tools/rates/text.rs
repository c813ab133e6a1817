//! Rates and limits as lines of `name: value,`, which can be pasted into their structs.

use std::fmt::Debug;
use std::str::FromStr;

use crate::Result;
use crate::device::Limits;
use crate::fft::gpu::rates::Rates;

pub type Fields<'a, T> = Vec<(&'static str, &'a mut T)>;

/// Fields after the semicolon are left out. To forget one is an error.
macro_rules! fields {
    ($value:expr, $type:ident: $($name:ident)+; $($other:ident)*) => {{
        let $type { $($name,)+ $($other: _,)* } = $value;
        vec![$((stringify!($name), $name)),+]
    }};
}

pub fn rates(rates: &mut Rates) -> Fields<'_, f64> {
    fields!(rates, Rates:
        memory_bytes_per_cycle l2_bytes_per_cycle lone_bytes_per_cycle on_chip_bytes_per_cycle
        cycles_per_cache_line collisions_per_halving cycles_per_scattered_point memory_run_bytes
        memory_split_sector_bytes l2_read_request_bytes l2_write_request_bytes
        l2_split_sector_bytes lanes_per_cycle double_lanes_per_cycle double_instructions
        single_root_instructions double_root_instructions index_instructions
        cycles_per_own_instruction barrier_cycles_per_root_of_threads toll_per_serial_cycle
        latency_cycles crowded_l1_toll launch_cycles first_wave_share last_wave_share
        handshake_cycles eviction_trips write_back_trips handover_cycles drift_cycles_per_doubling
        mirrored_drift_cycles remote_read_cycles remote_accesses cluster_l2_share
        copy_instructions fetch_cycles spill_instructions crowded_miss_share round_wait_cycles; lone_block_toll)
}

pub fn sizes(limits: &mut Limits) -> Fields<'_, usize> {
    fields!(limits, Limits:
        warp_lanes processors block_shared_bytes processor_shared_bytes processor_register_bytes
        register_allowance l2_bytes cluster_blocks; family coherent_l2)
}

pub fn switches(limits: &mut Limits) -> Fields<'_, bool> {
    vec![("coherent_l2", &mut limits.coherent_l2)]
}

pub fn write(fields: Fields<impl Debug>) -> String {
    fields.iter().map(|(name, value)| format!("{name}: {value:?},\n")).collect()
}

pub fn read(text: &str, fields: Fields<impl FromStr>) -> Result<()> {
    for (name, value) in fields {
        let line = text.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(": "));
        let parsed = line.and_then(|line| line.trim_end_matches(',').parse().ok());
        *value = parsed.ok_or_else(|| format!("the file has no value for {name}"))?;
    }
    Ok(())
}
