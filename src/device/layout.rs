//! Checks that a kernel's argument has one layout in Rust and in HIP.

/// HIP source that compiles only if the HIP struct `$hip` has the size of the Rust struct `$rust`,
/// and its fields, by name, at the same offsets and of the same sizes. Leaving a field out of the
/// list is an error in Rust. A struct within the struct needs a check of its own.
macro_rules! same_layout {
    ($hip:expr, $rust:path, [$($field:ident),+ $(,)?]) => {{
        let _names_every_field = |$rust { $($field: _),+ }: &$rust| ();
        let fields = [$($crate::device::Field::of(
            stringify!($field),
            std::mem::offset_of!($rust, $field),
            |whole: &$rust| &whole.$field,
        )),+];
        $crate::device::layout_assertions($hip, size_of::<$rust>(), &fields)
    }};
}

pub(crate) use same_layout;

/// NVRTC has no `offsetof`. The type comes last, since a template's may have commas.
const HAS_FIELD: &str = "
#ifdef __CUDACC_RTC__
#define HAS_FIELD(name, offset, bytes, ...) \\
    (__INTADDR__(&((__VA_ARGS__*)0)->name) == offset && sizeof(__VA_ARGS__::name) == bytes)
#else
#define HAS_FIELD(name, offset, bytes, ...) \\
    (__builtin_offsetof(__VA_ARGS__, name) == offset && sizeof(__VA_ARGS__::name) == bytes)
#endif
";

pub struct Field {
    name: &'static str,
    offset: usize,
    bytes: usize,
}

impl Field {
    /// The function only gives the field's type.
    pub fn of<Whole, T>(name: &'static str, offset: usize, _: fn(&Whole) -> &T) -> Self {
        Self { name, offset, bytes: size_of::<T>() }
    }
}

pub fn layout_assertions(hip: &str, bytes: usize, fields: &[Field]) -> String {
    let of_field = |Field { name, offset, bytes }: &Field| {
        format!("static_assert(HAS_FIELD({name}, {offset}, {bytes}, {hip}));\n")
    };
    let fields: String = fields.iter().map(of_field).collect();
    format!("{HAS_FIELD}static_assert(sizeof({hip}) == {bytes});\n{fields}#undef HAS_FIELD\n")
}

#[cfg(test)]
mod tests {
    use crate::device::{Compiler, KernelSource, Limits, emulated};
    use crate::error::{Error, Result};
    use crate::settings::Vendor;

    #[repr(C)]
    struct Argument<T> {
        data: [*mut u8; 2],
        first: T,
        count: T,
        last: u16,
    }

    fn source(fields: &str) -> KernelSource {
        let check = same_layout!("Argument<int, 2>", Argument<i32>, [data, first, count, last]);
        let text = format!(
            "template <typename T, int N> struct Argument {{ char* data[N]; {fields} }};{check}\
             extern \"C\" __global__ void probe(Argument<int, 2>) {{}}"
        );
        KernelSource::new("probe", text, 1)
    }

    fn takes_only_the_layout_that_rust_has(compile: impl Fn(KernelSource) -> Result<()>) {
        assert_eq!(compile(source("T first, count; short last;")), Ok(()));
        for (fault, fields) in [
            ("swapped", "T count, first; short last;"),
            ("wider, into the padding", "T first, count; int last;"),
            ("longer", "T first, count; short last; double more;"),
            ("renamed", "T first, length; short last;"),
        ] {
            assert!(matches!(compile(source(fields)), Err(Error::Compile(_))), "{fault}");
        }
    }

    #[test]
    fn the_emulator_checks_layouts() {
        takes_only_the_layout_that_rust_has(|it| emulated(Limits::AMD).1.load(&[it]).map(drop));
    }

    #[test]
    #[ignore = "needs ANYROC_TEST_HIPRTC and ANYROC_TEST_NVRTC"]
    fn both_compilers_check_layouts() {
        for (vendor, architecture) in [(Vendor::Amd, "gfx942"), (Vendor::Nvidia, "sm_90")] {
            let compiler = Compiler::for_tests(vendor);
            takes_only_the_layout_that_rust_has(|it| compiler.compile(&it, architecture).map(drop));
        }
    }
}
