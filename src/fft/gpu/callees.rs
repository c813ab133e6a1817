//! What a kernel's source says of the callbacks that it calls. `kernels/fft/callee.hip` has the rest.

use itertools::Itertools;

use crate::device::{Bitcode, KernelSource, same_layout};
use crate::fft::callbacks::Call;
use crate::fft::problem::{Callback, Element, Problem, last_index};
use crate::fft::schedule::End;

const COMPLEX: &str = include_str!("../../../kernels/complex.hip");
const CALLEE: &str = include_str!("../../../kernels/fft/callee.hip");

#[derive(Clone, Debug)]
pub struct Callee {
    pub end: End,
    callback: Callback,
    element: Element,
    is_shifted: bool,
    /// Whether every offset is below 2³¹.
    is_near: bool,
}

impl Callee {
    pub fn of(problem: &Problem, end: End) -> Option<Self> {
        let callback = problem.callbacks[end as usize].clone()?;
        let side = [problem.input, problem.output][end as usize];
        let element = Element { precision: problem.precision, format: side.format };
        let first = side.offsets[0];
        let is_near = first + last_index(&problem.steps()[end as usize]) < 1 << 31;
        Some(Self { end, callback, element, is_shifted: first > 0, is_near })
    }

    /// The same function, for a kernel that serves every layout.
    pub fn anywhere(problem: &Problem, end: End) -> Option<Self> {
        Self::of(problem, end).map(|callee| Self { is_shifted: true, is_near: false, ..callee })
    }

    /// Its name in the kernel.
    pub fn name(end: End) -> &'static str {
        ["Load", "Store"][end as usize]
    }

    fn definition(&self) -> String {
        let (Self { end, is_shifted, is_near, .. }, name) = (self, Self::name(self.end));
        let function = format!("{name}Function<{}>", self.element.hip_type());
        let (declaration, route) = match &self.callback {
            Callback::Pointer => (String::new(), format!("ByPointer<{function}>")),
            // The namespace keeps the program's name apart from ours.
            Callback::Linked(routine) => (
                format!(
                    "namespace program {{ extern \"C\" __device__ {function} {}; }}\n",
                    routine.name()
                ),
                format!("Linked<program::{}>", routine.name()),
            ),
        };
        format!(
            "{declaration}using {name} = Callee<{route}, {}, {is_shifted}, {is_near}>;\n",
            *end as u8
        )
    }
}

/// What a kernel needs to call these. It follows `complex.hip`.
pub fn definitions(callees: &[Callee]) -> String {
    let check = same_layout!("Call", Call, [function, buffer, data, first]);
    format!("{CALLEE}{check}{}", callees.iter().map(Callee::definition).join(""))
}

/// Both may be in the same bitcode, which a linker must be given once.
pub fn bitcode(callees: &[Callee]) -> Vec<Bitcode> {
    let code = |callee: &Callee| match &callee.callback {
        Callback::Linked(routine) => Some(routine.code.clone()),
        Callback::Pointer => None,
    };
    callees.iter().filter_map(code).dedup().collect()
}

/// A kernel that only calls that side's callback, and is never launched. It links if any other does.
pub fn probe(problem: &Problem, end: End) -> KernelSource {
    let callees = Vec::from_iter(Callee::anywhere(problem, end));
    let element = callees.iter().map(|callee| callee.element.hip_type()).join("");
    let call = match end {
        End::From => format!("*static_cast<{element}*>(call.data) = Load::invoke(call, 0)"),
        End::To => format!("Store::invoke(call, 0, {element}{{}})"),
    };
    let text = format!(
        "{COMPLEX}{}extern \"C\" __global__ void anyroc_probe(const Call call) {{ {call}; }}\n",
        definitions(&callees)
    );
    KernelSource {
        contracts: false,
        linked: bitcode(&callees),
        ..KernelSource::new("anyroc_probe", text, 1)
    }
}
