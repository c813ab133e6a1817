//! Joins the device API's engines and the code of `kernels/rand` into one kernel's source.

use itertools::Itertools;

use super::poisson::{self, Method};
use crate::device::KernelSource;
use crate::rand::cpu::FLOAT_QUANTILE;
use crate::rand::{Call, Distribution, Element, Engine, Family, Group, Position};

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        concat!($(include_str!(concat!("../../../", $folder, $name))),*)
    };
}

const ENTRY: &str = "anyroc_rand";

const COMMON: [&str; 2] = [
    files!("include/rocrand/detail/": "base.h", "uniform.h", "elementary.h", "gaussian.h", "discrete.h"),
    concat!(
        files!("kernels/": "early.hip"),
        files!("kernels/rand/": "output.hip", "distributions.hip", "normal.hip", "poisson.hip", "write.hip")
    ),
];

/// The engine's type, its headers and its family's kernels.
fn engine_code(engine: Engine) -> (&'static str, &'static str, &'static str) {
    use Engine::*;
    const BINARY: &str = files!("include/rocrand/detail/": "binary_jump.h", "binary_powers.h", "xorwow.h", "lfsr113.h");
    const MRG: &str = files!("include/rocrand/detail/": "mrg_powers.h", "mrg.h");
    const CIPHERS: &str = files!("include/rocrand/detail/": "counter.h", "philox.h", "threefry.h");
    const MTGP: &str = files!("include/rocrand/detail/": "mtgp32.h");
    const SOBOL: &str = files!("include/rocrand/detail/": "sobol.h");
    const INTERLEAVED: &str = files!("kernels/rand/": "interleaved.hip");
    const WITH_DOUBLES: &str = files!("kernels/rand/": "mrg_doubles.hip", "interleaved.hip");
    const COUNTER: &str = files!("kernels/rand/": "counter.hip");
    const SOBOL_ROWS: &str = files!("kernels/rand/": "sobol.hip");
    match engine {
        Xorwow => ("Xorwow", BINARY, INTERLEAVED),
        Lfsr113 => ("Lfsr113", BINARY, INTERLEAVED),
        Mrg32k3a => ("Mrg32k3a", MRG, WITH_DOUBLES),
        Mrg31k3p => ("Mrg31k3p", MRG, INTERLEAVED),
        Philox => ("Philox", CIPHERS, COUNTER),
        Threefry2x32 => ("Threefry2x32", CIPHERS, COUNTER),
        Threefry2x64 => ("Threefry2x64", CIPHERS, COUNTER),
        Threefry4x32 => ("Threefry4x32", CIPHERS, COUNTER),
        Threefry4x64 => ("Threefry4x64", CIPHERS, COUNTER),
        Mtgp32 => ("Mtgp32", MTGP, files!("kernels/rand/": "mtgp.hip")),
        Mt19937 => ("Mt19937", "", files!("kernels/rand/": "twister_engine.hip", "twister.hip")),
        Sobol32 | ScrambledSobol32 => ("Sobol<u32>", SOBOL, SOBOL_ROWS),
        Sobol64 | ScrambledSobol64 => ("Sobol<u64>", SOBOL, SOBOL_ROWS),
    }
}

/// A type of `kernels/rand` with an `Argument` and a function `run`, and the block that runs it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    /// May mention the types `Engine` and, in a kernel that generates, `Distribution`.
    pub name: String,
    pub threads: usize,
    /// Without a distribution's table, which follows.
    pub shared_words: usize,
    /// Asserts that `Work::Argument` is laid out as what the launch passes.
    pub layout: String,
}

/// All that a generating kernel depends on, besides the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub element: Element,
    pub group: Group,
    pub shape: Shape,
    /// Whether units are not aligned, and so reach the buffer through shared memory.
    pub staged: bool,
    /// Whether units start within a block of the cipher, and so end in the next thread's.
    pub straddles: bool,
}

/// A distribution without its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Bits,
    Uniform,
    Normal { logarithmic: bool },
    Poisson(Method),
}

impl Variant {
    pub fn of(engine: Engine, call: &Call) -> Self {
        let shape = match call.distribution {
            Distribution::Bits => Shape::Bits,
            Distribution::Uniform => Shape::Uniform,
            Distribution::Normal { .. } => Shape::Normal { logarithmic: false },
            Distribution::LogNormal { .. } => Shape::Normal { logarithmic: true },
            Distribution::Poisson { lambda } => Shape::Poisson(Method::of(engine, lambda)),
        };
        let staged = engine.family() == Family::Counter && !call.is_aligned_to_group();
        let straddles = matches!(call.position, Position::Counter { word }
            if !(word + call.head_words() as u128).is_multiple_of(engine.block_words() as u128));
        Self { element: call.element, group: call.group, shape, staged, straddles }
    }

    pub fn group_bytes(self) -> usize {
        self.group.outputs * self.element.bytes()
    }

    /// The shared memory that the distribution's tables take.
    fn table_words(self, engine: Engine) -> usize {
        /// Of kernels/rand/normal.hip.
        const LOGARITHMS: usize = 2 * 256;
        const DIRECTIONS: usize = 4 * 256;
        match (self.shape, self.element, self.group.outputs) {
            (Shape::Normal { .. }, Element::F64, 1) | (Shape::Poisson(Method::Rounding), ..) => {
                LOGARITHMS
            }
            (Shape::Normal { .. }, Element::F64, _) => LOGARITHMS + DIRECTIONS,
            (Shape::Poisson(method), ..) => method.most_words(engine),
            _ => 0,
        }
    }

    fn distribution(self) -> String {
        let Group { words, outputs } = self.group;
        let element = match self.element {
            Element::U8 => "u8",
            Element::U16 => "u16",
            Element::U32 => "u32",
            Element::U64 => "u64",
            Element::F16 => "Half",
            Element::F32 => "float",
            Element::F64 => "double",
        };
        match self.shape {
            Shape::Bits => format!("Bits<Engine, {element}, {outputs}>"),
            Shape::Uniform => format!("Uniform<Engine, {words}, {element}, {outputs}>"),
            Shape::Normal { logarithmic } => {
                let (real, method) = match (self.element, outputs) {
                    (Element::F64, 1) => ("double", "DoubleQuantiles".into()),
                    (Element::F64, _) => ("double", "DoublePairs".into()),
                    (other, _) => {
                        ("float", format!("FloatNormals<{outputs}, {}>", other == Element::F16))
                    }
                };
                format!(
                    "Normal<Engine, {words}, {element}, {outputs}, {real}, {method}, {logarithmic}>"
                )
            }
            Shape::Poisson(Method::Alias) => "PoissonByAlias<Engine>".into(),
            Shape::Poisson(Method::Search) => {
                format!("PoissonBySearch<Engine, {}>", poisson::CELLS)
            }
            Shape::Poisson(Method::Rounding) => "PoissonByRounding<Engine>".into(),
        }
    }
}

pub fn kernel_source(engine: Engine, variant: Option<Variant>, work: &Work) -> KernelSource {
    let Work { name, threads, shared_words, layout } = work;
    let (engine_type, headers, kernels) = engine_code(engine);
    let files = [COMMON[0], headers, COMMON[1], kernels];
    let lines = files.into_iter().flat_map(|file| file.split_inclusive('\n'));
    let templates: String = lines.filter(|line| !line.starts_with("#include \"")).collect();
    let distribution = variant.map_or("void".into(), Variant::distribution);
    // Engines with states never have more than four blocks on a large GPU's processor. Told so, the
    // compiler spends the spare registers on overlapping the reads of a table.
    let reads_aliases = variant.is_some_and(|it| it.shape == Shape::Poisson(Method::Alias));
    let has_few_blocks = engine.family() != Family::Counter;
    let bounds =
        if reads_aliases && has_few_blocks { "FOUR_BLOCKS_OF" } else { "__launch_bounds__" };
    let [numerator, denominator] =
        FLOAT_QUANTILE.map(|terms| terms.iter().map(|term| format!("{term:e}f")).join(", "));
    let text = format!(
        "#define QUANTILE_NUMERATOR {numerator}
#define QUANTILE_DENOMINATOR {denominator}
{templates}
using Engine = {engine_type};
using Distribution = {distribution};
using Work = {name};
{layout}
extern \"C\" __global__ void {bounds}({threads}) {ENTRY}(const Work::Argument argument) {{
    HIP_DYNAMIC_SHARED(u32, shared)
    wait_for_the_last_kernel();
    Work::run(argument, shared);
}}
"
    );
    let table_words = variant.map_or(0, |variant| variant.table_words(engine));
    KernelSource {
        shared_bytes: 4 * (shared_words + table_words),
        ..KernelSource::new(ENTRY, text, *threads)
    }
}
