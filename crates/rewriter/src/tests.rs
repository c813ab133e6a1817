//! What is rewritten, and how. Whether the result means the same is for `ctests/tree/hipcc/` to show.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const START: &str = "struct anyroc_rewritten_h;\n# 1 \"a b.hip\"\n";

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn rewritten(text: &str) -> Result<String> {
    let result = rewrite([START, text].concat().as_bytes())?;
    Ok(String::from_utf8_lossy(&result[START.len()..]).into())
}

#[track_caller]
fn assert_becomes(text: &str, expected: &str) {
    assert_eq!(squeezed(&rewritten(text).unwrap()), squeezed(expected), "{text}");
}

const LEADS: [&str; 12] = [
    "",
    "f();",
    "{}",
    "if (a > b)",
    "if constexpr (c)",
    "if (c) [[likely]]",
    "for (;;)",
    "else",
    "return",
    "case 1:",
    "(void)",
    "c ? f() :",
];
const KERNELS: [&str; 16] = [
    "k",
    "::k",
    "::a::b<int>::template k<>",
    "k<v<v<int>>, (8 >> 1), 1 << 2>",
    "k<n >= 4, 2 < 3>",
    "k<a && b>",
    "(k<int, 2>)",
    "(*table[i])",
    "table[i][j]",
    "this->k",
    "get(1)(2)",
    "static_cast<F*>(p)",
    "S{}.k",
    "decltype(x)::k",
    "map.at(\"<<<\").k",
    "größe",
];
const SHAPES: [&str; 7] = [
    "1, 1",
    "dim3(1, 2), n >> 1, 0, stream",
    "{1, 2}, 1'024",
    "a < b ? a : b, c > d",
    "size<a<b<c>>>(n), 1",
    "a < b, c < d, e < f",
    "1, threads<T>",
];
const ARGUMENTS: [&str; 4] = ["", "p, {1, 2}", "f<a<b<c>>>(x), ')'", "R\"x()\")x\", [] { f(); }"];

#[test]
fn every_form_of_launch_is_found() {
    for (lead, kernel) in LEADS.into_iter().flat_map(|lead| KERNELS.map(|it| (lead, it))) {
        for (shape, arguments) in SHAPES.into_iter().zip(ARGUMENTS.into_iter().cycle()) {
            assert_becomes(
                &format!("{lead} {kernel}<<<{shape}>>>({arguments});"),
                &format!("{lead} (::anyroc::Chevrons({shape}), {kernel}({arguments}));"),
            );
        }
    }
}

#[test]
fn launches_may_be_spaced_and_nested() {
    assert_becomes(
        "a << <1, 2>> > ((b<<<3, 4>>>(), x)), c<<<5, 6>>>();",
        "(::anyroc::Chevrons(1, 2), a(((::anyroc::Chevrons(3, 4), b()), x))),
         (::anyroc::Chevrons(5, 6), c());",
    );
}

#[test]
fn what_only_looks_like_hip_is_left_alone() {
    let text = r##"friend O& operator<<<T>(O&, V<T>); v<v<v<int>>>(1); // k<<<1, 1>>>()
        #pragma message "__shared__ <<<"
        f("k<<<1,1>>>(\")", '"', u8R"(" __global__ )", 1'0); /* __shared__ */ ( my__shared__"##;
    assert_eq!(rewritten(text).unwrap(), text);
}

/// What stands between two texts in a kernel, once it is rewritten, with `_` for each name of ours.
fn part_of_kernel(kernel: &str, start: &str, end: &str) -> String {
    let text = squeezed(&rewritten(&format!("{kernel} {{}}")).unwrap());
    let text = format!("^{text}").replace("__attribute__((unused))", "");
    let part = text.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let mut pieces = part.split("anyroc_");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |all, piece| all + "_" + piece.trim_start_matches(char::is_numeric))
}

#[test]
fn a_kernels_body_takes_over_the_names_of_its_parameters() {
    for (parameters, outer, inner) in [
        ("void", "void", ""),
        ("P<a, b&> p, int n = a & 1", "P<a, b&> _, int _ = a & 1", "p n"),
        (
            "T, const U, V<T>, ::a::W, struct X",
            "T _, const U _, V<T> _, ::a::W _, struct X _",
            "- - - - -",
        ),
        (
            "unsigned long, unsigned n, T* __restrict__",
            "unsigned long _, unsigned _, T* __restrict__ _",
            "- n -",
        ),
        (
            "float (&a)[2], void (*)(int b), int[2]",
            "float (&_)[2], void (*_)(int b), int _[2]",
            "a - -",
        ),
        (
            "size size, decltype(size) b, decltype(b)",
            "size _, decltype(_) _, decltype(_) _",
            "size b -",
        ),
        ("typename T::type, T&&... c", "typename T::type _, T&&... _", "- ...c"),
    ] {
        let kernel = format!("__global__ void k({parameters}) noexcept(true)");
        assert_eq!(part_of_kernel(&kernel, "^voidk(", ")noexcept"), squeezed(outer));
        let inner: Vec<_> =
            inner.split_whitespace().map(|name| format!("decltype(_){name}")).collect();
        assert_eq!(
            part_of_kernel(&kernel, "anyroc_body(", "){}"),
            inner.join(",").replace('-', "")
        );
    }
    assert_becomes("template __global__ void k<1>(); {}", "template void k<1>(); {}");
}

#[test]
fn a_kernel_names_itself_where_it_can() {
    for (head, address) in [
        ("template <class T> void f() {} extern \"C\" G void n::k()", "k"),
        ("G void __attribute__((cold)) (k)()", "k"),
        ("template <typename T, int n = T{}> G typename if_<n < 4, T{}>::type k()", "k<T, n>"),
        (
            "template <template <class> class C, class = if_<C>, if_<C>* = 0> void G k()",
            "k<C, _, _>",
        ),
        (
            "template <size_t, typename T::type, class... Ts> G void k() requires requires(T a) { a; }",
            "k<_, _, Ts...>",
        ),
        ("template <> G void k<a && b, 2>()", "k<a && b, 2>"),
        ("template <> G void k()", "k<>"),
        ("template <class... Ts, class T> G void k()", "nullptr"),
        ("template <int n, if_<n < 4> = 0> G void k()", "nullptr"),
        ("template <class T> G void S<T>::k()", "nullptr"),
        ("friend G void k()", "nullptr"),
        ("G auto k()", "nullptr"),
    ] {
        let found = part_of_kernel(&head.replace('G', "__global__"), "void(),", ">::call");
        assert_eq!(found, squeezed(address), "{head}");
    }
}

#[test]
fn every_declarator_of_shared_memory_is_bound() {
    for (text, expected) in [
        ("extern __shared__ T a[];", "S T (&a)[] D(a);"),
        (
            "__shared__ volatile extern T *a[], b[][2];",
            "S volatile T *(&a)[] D(a), (&b)[][2] D(b);",
        ),
        ("extern \"C\" alignas(8) T __device__ __shared__ a[];", "T S (&a)[] D(a);"),
        ("static __shared__ P<a, n < 4> b, (*c)[2];", "S P<a, n < 4> &b F(b), (*&c)[2] F(c);"),
        ("__shared__ T a __attribute__((cold));", "S T &a __attribute__((cold)) F(a);"),
        (
            "__shared__ struct alignas(8) { int a, b; } c;",
            "S struct alignas(8) {int a, b;} &c F(c);",
        ),
        ("__shared__ union { int a; };", "S union { int a; };"),
    ] {
        let mut expected = expected.replace('S', "static thread_local __attribute__((unused))");
        for name in ["a", "b", "c"] {
            for (short, memory) in [("D", "dynamic"), ("F", "static")] {
                let value = format!("= ::anyroc::bind_{memory}_shared<decltype({name})>()");
                expected = expected.replace(&format!("{short}({name})"), &value);
            }
        }
        assert_becomes(text, &expected);
    }
}

#[test]
fn an_extern_array_is_defined_once_in_each_scope() {
    let text = "@ extern \"C\" { @ } namespace n { @ } namespace n { @ void f() { @ @ { @ } } }";
    let result = rewritten(&text.replace('@', "extern __shared__ int a[];")).unwrap();
    let defined: Vec<_> = result.split("(&").skip(1).map(|it| it.starts_with("a)")).collect();
    assert_eq!(defined, [true, false, true, false, true, false, true]);
}

#[test]
fn a_mistake_is_reported_with_its_place() {
    for (text, reason) in [
        ("k<<<1, 1>>(x);", "not followed by `>>>`"),
        ("k<<<1, 1>>>;", "not followed by `>>>`"),
        ("; <<<1, 1>>>();", "follows no kernel"),
        ("{ k<<<1, 1>>>(x; }", "no partner"),
        ("__global__ void k() {", "no partner"),
        ("__global__ struct s {};", "before a function"),
        ("__shared__ int a = 0;", "no initial value"),
        ("__shared__ int a{};", "no initial value"),
        ("void f(__shared__ int a);", "ends with `;`"),
    ] {
        let message =
            rewritten(&format!("\n# 7 \"d\\303\\251j\\\\a.h\" 1 3\n\n{text}")).unwrap_err();
        let message = message.to_string();
        assert!(
            message.starts_with("déj\\a.h:8: error: ") && message.contains(reason),
            "{message}"
        );
    }
    let early = rewrite(b"# 3 \"k.hip\"\n__global__ void k();");
    assert_eq!(early, Err(Error::NoRuntime("k.hip:3".into())));
}

#[test]
fn a_module_lists_the_kernels_that_a_name_tells_apart() {
    let text = r#"
        extern "C" G void first(int n) { puts("} G void quoted() {\"{"); char c = '}'; f(1'000); }
        G void declared(int);
        template <typename T> G void generic(T) {}
        #pragma once {
        namespace a::b { namespace { extern "C" {
            G __attribute__((aligned(16))) void second() { puts(R"x(" } )" )x"); }
        } }
            G void twice(int) {} G void twice(float) {}
        }
        struct S { static G void member() {} };
        [[deprecated("old")]] static void G c::third(void (*f)(int)) noexcept {}
    "#;
    let text = [START, &text.replace('G', "__global__")].concat();
    let result = module::rewrite(text.as_bytes(), &["generic<int>".into()]).unwrap();
    let result = String::from_utf8(result).unwrap();
    let names: Vec<_> =
        result.split("R\"name(").skip(1).filter_map(|it| it.split(')').next()).collect();
    assert_eq!(names, ["generic<int>", "a::b::second", "c::third", "first"]);
}

/// Pieces that mean something to the rewriter, between bars.
const PIECES: &str = "k|x|<<<|>>>|>>>(|k<<<1,1>>>(|<|>|(|)|()|[|]|[[|{|}|{}|;|,|::|.|->|&|=|\"|'|R\"(|)\"|\
    /*|//|\\|\n|\n# 5 \"f\"\n|__global__|__shared__|__device__|extern|alignas|__attribute__|template|\
    namespace|union|operator|if|__func__|__global__ void k(|){}|template<|>__global__ k(){}|inline|*|class";

proptest! {
    #![proptest_config(Config {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_refused_or_rewritten_once_and_for_all_on_the_same_lines(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..16),
    ) {
        let text = [START, &pieces.join(" ")].concat();
        _ = passes::merge(text.as_bytes(), text.replace('x', "y").as_bytes());
        _ = module::rewrite(text.as_bytes(), &[]);
        if let Ok(result) = rewrite(text.as_bytes()) {
            let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
            prop_assert_eq!(lines(&result), lines(text.as_bytes()));
            prop_assert_eq!(rewrite(&result), Ok(result));
        }
    }
}
