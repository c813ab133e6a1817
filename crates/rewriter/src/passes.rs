//! A GPU's compiler reads a file twice, the second time with `__HIP_DEVICE_COMPILE__`.
//!
//! For the CPU there is one program. It is the host's text, in which each function that reads otherwise
//! for the device has both bodies, and takes the device's when a kernel is running.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::ops::Range;

use crate::edits::Edits;
use crate::lanes::functions::{self, Function};
use crate::tokens::{Tokens, read_marker};
use crate::{END_OF_RUNTIME, Result};

/// For the preprocessor, in the device's pass.
pub const DEVICE_MACRO: &str = "-D__HIP_DEVICE_COMPILE__=1";

/// The starts of words that only a compiler for AMD's GPUs knows.
const ONLY_FOR_AMD: [&str; 5] = ["__builtin_amdgcn", "__ockl_", "__ocml_", "__llvm_", "__asm"];

/// Whether any file that went into the host's text, other than our headers, names the macro.
pub fn may_differ(host: &[u8]) -> bool {
    let markers = host.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"# "));
    let files: HashSet<_> =
        markers.filter_map(|line| Some(read_marker(&String::from_utf8_lossy(line))?.0)).collect();
    let names_macro = |bytes: Vec<u8>| {
        let text = String::from_utf8_lossy(&bytes);
        text.contains("__HIP_DEVICE_COMPILE__") && !text.contains("ANYROC_")
    };
    files.iter().any(|file| file == "<stdin>" || fs::read(file).is_ok_and(names_macro))
}

pub fn merge(host: &[u8], device: &[u8]) -> Result<Vec<u8>> {
    let (host, device) = (Tokens::of(host)?, Tokens::of(device)?);
    let (own, others) = (bodies(&host), bodies(&device));
    let missing = declared_only_for_device(&host, &device, others.values());
    let mut edits = Edits::new(&host);
    for (key, body) in own {
        let Some(other) = others.get(&key).cloned() else { continue };
        let [text, other_text] = [(&host, &body), (&device, &other)]
            .map(|(tokens, body)| body.clone().map(|it| tokens.at(it)).collect::<Vec<_>>());
        let is_foreign = |word: &&str| {
            (missing.contains(word)
                || *word == "asm"
                || ONLY_FOR_AMD.iter().any(|start| word.starts_with(start)))
                && !text.contains(word)
        };
        // What cannot compile here gives way to the host's own code, if there is any.
        let has_own_code = !is_within(&text, &other_text);
        if text == other_text || has_own_code && other_text.iter().any(is_foreign) {
            continue;
        }
        let start = format!("{{ if (::anyroc::running_block)\n{}\n", device.marker(other.start));
        let end = format!("\n{}\nelse {{", host.marker(body.start));
        let code = &device.text[device.span(other.start).start..device.span(other.end).end];
        edits.replace(body.start, [start.as_bytes(), code, end.as_bytes()].concat());
        edits.surround(body.end, "", " }");
    }
    edits.apply(b"")
}

/// By the line on which each starts, and how many others do before it.
fn bodies(tokens: &Tokens) -> HashMap<(String, usize), Range<usize>> {
    let runtime = tokens.find(END_OF_RUNTIME).next().unwrap_or(tokens.len());
    let is_wanted = |function: &Function| function.head > runtime && !function.is_constexpr;
    let (mut bodies, mut counts) = (HashMap::new(), HashMap::new());
    for body in functions::find(tokens).into_iter().filter(is_wanted).filter_map(|it| it.body) {
        let place = tokens.place(body.start);
        let count = counts.entry(place.clone()).and_modify(|count| *count += 1).or_insert(0);
        bodies.insert((place, *count), body);
    }
    bodies
}

/// The words that the device's text has outside its functions, and that the host's lacks.
fn declared_only_for_device<'a, 'b>(
    host: &Tokens<'a>,
    device: &Tokens<'a>,
    bodies: impl Iterator<Item = &'b Range<usize>>,
) -> HashSet<&'a str> {
    let inside: HashSet<_> = bodies.cloned().flatten().collect();
    let known: HashSet<_> = (0..host.len()).map(|token| host.at(token)).collect();
    let outside =
        (0..device.len()).filter(|token| !inside.contains(token) && device.is_word(*token));
    outside.map(|token| device.at(token)).filter(|word| !known.contains(word)).collect()
}

/// Whether the whole has the part's words in order, and perhaps others among them.
fn is_within(part: &[&str], whole: &[&str]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|word| rest.any(|other| other == word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(host: &str, device: &str) -> String {
        let start = "struct anyroc_rewritten_h;\n# 4 \"a.hip\" 2 3\n";
        let [host, device] = [host, device].map(|text| [start, text].concat());
        let text = merge(host.as_bytes(), device.as_bytes()).unwrap();
        String::from_utf8_lossy(&text[start.len()..]).into()
    }

    #[test]
    fn a_function_that_differs_gets_both_bodies_on_their_own_lines() {
        assert_eq!(
            merged("\n__device__ int f() { a; }", "\n__device__ int f() {\nb; }"),
            "\n__device__ int f() { if (::anyroc::running_block)\n# 5 \"a.hip\" 3\n{\nb; }\n\
             # 5 \"a.hip\" 3\nelse { a; } }"
        );
    }

    #[test]
    fn the_hosts_body_stays_where_the_devices_cannot_compile_and_it_is_an_alternative() {
        for (host, device, stays) in [
            ("D f() { a; }", "D f() { a; }", true),
            ("void f() { a; }", "void f() { b; }", true),
            ("constexpr D f() { a; }", "constexpr D f() { b; }", true),
            ("D f() { a; }", "D f() { __builtin_amdgcn_s_barrier(); }", true),
            ("\nD f() { a; }", "D g();\nD f() { g(); }", true),
            ("D f() { }", "D f() { __builtin_amdgcn_s_barrier(); }", false),
            ("D f() { a; } D g() { a; }", "D f() { int own; } D g() { int own; }", false),
        ] {
            let [host, device] = [host, device].map(|it| it.replace('D', "__device__ void"));
            assert_eq!(merged(&host, &device) == host, stays, "{device}");
        }
    }
}
