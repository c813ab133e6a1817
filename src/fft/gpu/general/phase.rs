//! The structs of `kernels/fft/general/phase.hip`, which explains them.

use bytemuck::NoUninit;

use crate::device::same_layout;
use crate::fft::gpu::factors::MAX_COMPOSITE_RADIX;

pub const MAX_LOOPS: usize = 8;
pub const MAX_OPERATIONS: usize = 16;
/// Room for each of a phase's two lists of roots.
pub const MOST_ROOTS: usize = 64;
/// So many butterflies interleave the points that they hold.
pub const HELD_TOGETHER: usize = 32;

/// Declares enums, and the same ones in HIP as `ENUMS`.
macro_rules! shared_enums {
    ($($name:ident { $($variant:ident),+ })+) => {
        $(
            #[derive(Clone, Copy, Default)]
            #[repr(u8)]
            pub enum $name { #[default] $($variant),+ }
        )+

        const ENUMS: &str = concat!($(
            "enum class ", stringify!($name), " : unsigned char { ", stringify!($($variant),+), " };\n"
        ),+);
    };
}

shared_enums! {
    Memory { Tile, From, To }
    Parts { Interleaved, Apart, Planes, Real }
    Scaling { None, Own, Double }
    Code {
        Clear, Read, PreProcess, ReadMirrored, ReadBins, Write, PostProcess, Factor, Swap,
        Twiddle, SparseTwiddle, OuterTwiddle, Multiply, Gather, Convolve, Scatter
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Divisor {
    value: i32,
    multiplier: u32,
    shift: u32,
}

impl Divisor {
    /// Exact for every dividend below 2^31 (Granlund and Montgomery). A larger divisor than that
    /// leaves them all whole, as the largest does.
    pub fn new(value: usize) -> Self {
        let value = value.min(i32::MAX as usize) as u64;
        let shift = 31 + value.next_power_of_two().ilog2();
        Self { value: value as i32, multiplier: (1u64 << shift).div_ceil(value) as u32, shift }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyNest {
    pub strides: [i64; MAX_LOOPS],
    pub lens: [Divisor; MAX_LOOPS],
    pub count: i64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct PlaceFacts {
    pub lines: AnyNest,
    pub stride: i64,
    pub gap: i64,
    pub memory: Memory,
    pub parts: Parts,
    pub scaling: Scaling,
    pub is_narrow: bool,
    pub unused: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RootsFacts {
    pub count: i32,
    pub step: i32,
    pub order: i32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyOperation {
    pub table: u64,
    pub weight: i32,
    pub count: i32,
    pub span: Divisor,
    pub steps: [i32; 2],
    pub code: Code,
    pub placed: bool,
    pub unused: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Phase {
    pub positions: AnyNest,
    pub step: Divisor,
    pub rows: Divisor,
    pub mirrored_pairs: Divisor,
    pub radix: i32,
    pub lines_per_unit: i32,
    pub mirror_width: i32,
    pub along: i32,
    pub held_points: i32,
    pub operation_count: i32,
    pub side_by_side: i32,
    pub roots: [RootsFacts; 2],
    pub source: PlaceFacts,
    pub target: PlaceFacts,
    pub operations: [AnyOperation; MAX_OPERATIONS],
}

const _: () = {
    let nest = MAX_LOOPS * (8 + 12) + 8;
    assert!(size_of::<Phase>() == nest + 88 + 2 * (nest + 24) + MAX_OPERATIONS * 40);
};

// SAFETY: it is numbers throughout, and their sizes add up to its own, so there is no padding.
unsafe impl NoUninit for Phase {}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sizes {
    pub units: i32,
    pub tile_units: i32,
    pub blocks: i32,
    pub tile_points: i32,
    pub origin_points: i32,
    pub shared_points: i32,
    pub overflow_points: i32,
}

#[repr(C)]
pub struct GeneralArguments {
    pub phases: *const Phase,
    pub from: [*mut u8; 2],
    pub to: [*mut u8; 2],
    pub overflow: *mut u8,
    pub scale: f64,
    pub phase_count: i32,
    pub sizes: Sizes,
}

/// What comes before `phase.hip`.
pub fn declarations() -> String {
    format!(
        "constexpr int MAX_LOOPS = {MAX_LOOPS}, MAX_OPERATIONS = {MAX_OPERATIONS}, \
         MOST_ROOTS = {MOST_ROOTS}, HELD_TOGETHER = {HELD_TOGETHER}, \
         MAX_COMPOSITE_RADIX = {MAX_COMPOSITE_RADIX};\n{ENUMS}"
    )
}

/// What comes after it.
#[rustfmt::skip]
pub fn layout_checks() -> String {
    [
        same_layout!("Divisor", Divisor, [value, multiplier, shift]),
        same_layout!("AnyNest", AnyNest, [strides, lens, count]),
        same_layout!("PlaceFacts", PlaceFacts, [
            lines, stride, gap, memory, parts, scaling, is_narrow, unused,
        ]),
        same_layout!("RootsFacts", RootsFacts, [count, step, order]),
        same_layout!("AnyOperation", AnyOperation, [
            table, weight, count, span, steps, code, placed, unused,
        ]),
        same_layout!("Phase", Phase, [
            positions, step, rows, mirrored_pairs, radix, lines_per_unit, mirror_width, along,
            held_points, operation_count, side_by_side, roots, source, target, operations,
        ]),
        same_layout!("Sizes", Sizes, [
            units, tile_units, blocks, tile_points, origin_points, shared_points, overflow_points,
        ]),
        same_layout!("GeneralArguments", GeneralArguments, [
            phases, from, to, overflow, scale, phase_count, sizes,
        ]),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divisor_is_exact_on_both_sides_of_its_multiples() {
        const MOST: u64 = i32::MAX as u64;
        let near_powers = (1..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        for value in (1..3000).chain(near_powers).chain([MOST]) {
            let Divisor { multiplier, shift, .. } = Divisor::new(value as usize);
            let last = MOST / value * value;
            for index in [0, value - 1, value, last - 1, last, MOST] {
                assert_eq!(
                    (index * u64::from(multiplier)) >> shift,
                    index / value,
                    "{index} / {value}"
                );
            }
        }
    }
}
