//! Finds a callback's function in its bitcode, so that bad code is refused when the plan is made.

use crate::device::{Device, Gpu, HostFunction, Kind};
use crate::error::{Error, Result};
use crate::fft::gpu::callees::probe;
use crate::fft::problem::{Callback, Format, Linkage, Precision, Problem, Routine};
use crate::fft::schedule::End;

/// For each side, what the host has loaded for it.
pub type Functions = [Option<HostFunction>; 2];

/// The problem that an engine is to solve. On a real GPU each routine then has its symbol for a name.
/// On the host it has become a pointer, to one of the functions.
pub fn bind(
    problem: &Problem,
    device: &dyn Device,
    gpu: Option<&dyn Gpu>,
) -> Result<(Problem, Functions)> {
    let (mut bound, mut functions) = (problem.clone(), Functions::default());
    let linker = gpu.filter(|_| device.kind() != Kind::Emulated);
    for end in [End::From, End::To] {
        let side = end as usize;
        let Some(Callback::Linked(routine)) = &problem.callbacks[side] else { continue };
        let mut bind_to = |symbol: &str| -> Result<()> {
            let Some(gpu) = linker else {
                // SAFETY: the program gave us this code to be run.
                functions[side] = Some(unsafe { HostFunction::load(&routine.code, symbol) }?);
                bound.callbacks[side] = Some(Callback::Pointer);
                return Ok(());
            };
            let found = Routine::new(symbol, routine.code.clone(), Linkage::C)?;
            bound.callbacks[side] = Some(Callback::Linked(found.into()));
            gpu.load(&[probe(&bound, end)]).map(drop)
        };
        let [first, second] = symbols(routine, problem, end);
        bind_to(&first).or_else(|error| bind_to(&second).map_err(|_| error)).map_err(|error| {
            let Error::Link(log) = error else { return error };
            Error::Link(format!("callback {}: {log}", routine.name()))
        })?;
    }
    Ok((bound, functions))
}

/// The function's symbols under both linkages, the likelier first. C++'s is for the parameters that
/// cuFFT prescribes: `(void*, unsigned long long, [element,] void*, void*)`.
fn symbols(routine: &Routine, problem: &Problem, end: End) -> [String; 2] {
    let element = match (end, problem.precision, problem.output.format) {
        (End::From, ..) => "",
        (_, Precision::Double, Format::Real) => "d",
        (_, Precision::Double, _) => "7double2",
        (_, _, Format::Real) => "f",
        _ => "6float2",
    };
    let name = routine.name();
    let mangled = format!("_Z{}{name}Pvy{element}S_S_", name.len());
    match routine.linkage {
        Linkage::C => [name.into(), mangled],
        Linkage::Cxx => [mangled, name.into()],
    }
}
