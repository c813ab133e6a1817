//! Finds the kernels that a preprocessed program defines. Only a template or an overloaded name
//! needs more than this, and hiprtc has name expressions for those.

use itertools::Itertools;

use crate::error::Result;
use crate::heap;

/// What `__global__` expands to for the search.
pub const MARK: &str = "anyroc_global_mark";

/// The names, with their namespaces.
pub fn defined_in(text: &str) -> Result<Vec<String>> {
    let tokens = tokens(text)?;
    // A brace that opens no named namespace adds nothing to a name.
    let mut scopes: Vec<String> = Vec::new();
    let mut names = Vec::new();
    for statement in tokens.split_inclusive(|&token| matches!(token, ";" | "{" | "}")) {
        match statement {
            [.., "}"] => _ = scopes.pop(),
            [head @ .., "{"] => {
                if head.contains(&MARK) && !head.contains(&"template") {
                    names.extend(declared_name(head).map(|name| scopes.concat() + &name));
                }
                scopes.push(match head {
                    ["namespace", name @ ..] | ["inline", "namespace", name @ ..]
                        if !name.is_empty() =>
                    {
                        name.concat() + "::"
                    }
                    _ => String::new(),
                });
            }
            _ => {}
        }
    }
    let counts = names.iter().counts();
    Ok(names.iter().filter(|name| counts[name] == 1).cloned().collect())
}

/// What stands before the first bracket that belongs to no attribute.
fn declared_name(head: &[&str]) -> Option<String> {
    let mut depth = 0;
    let is_parameters = |(before, token): (&&str, &&str)| {
        let is_outside = depth == 0;
        depth += i32::from(matches!(*token, "(" | "[")) - i32::from(matches!(*token, ")" | "]"));
        is_outside && *token == "(" && !matches!(*before, "__attribute__" | "alignas")
    };
    let last = [""].iter().chain(head).tuple_windows().position(is_parameters)?.checked_sub(1)?;
    let mut first = last;
    while first >= 3 && head[first - 2..first] == [":", ":"] {
        first -= 3;
    }
    Some(head[first..=last].concat())
}

/// Words and single marks, without literals and directives.
fn tokens(mut text: &str) -> Result<Vec<&str>> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens: Vec<&str> = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = |length: Option<usize>| length.unwrap_or(text.len());
        let length = match first {
            '#' => end(text.find('\n')),
            '"' if tokens.last().is_some_and(|prefix| matches!(*prefix, "R" | "u8R" | "LR")) => {
                let close = format!("){}\"", &text[1..end(text.find('('))]);
                end(text.find(&close).map(|at| at + close.len()))
            }
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |letter| {
                    let closes = letter == first && !escaped;
                    escaped = letter == '\\' && !escaped;
                    closes
                };
                end(text[1..].find(closes).map(|at| at + 2))
            }
            // A number may hold apostrophes.
            '0'..='9' => end(text.find(|letter| !is_word(letter) && letter != '\'')),
            _ if is_word(first) => end(text.find(|letter| !is_word(letter))),
            _ => first.len_utf8(),
        };
        if !first.is_whitespace() && !matches!(first, '#' | '"' | '\'') {
            heap::grow(&mut tokens, 1)?;
            tokens.push(&text[..length]);
        }
        text = &text[length..];
    }
    Ok(tokens)
}

#[test]
fn only_plain_definitions_are_found() {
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
        [[deprecated("old")]] static void G c::third(void (*f)(int)) noexcept {}
    "#;
    assert_eq!(
        defined_in(&text.replace('G', MARK)).unwrap(),
        ["first", "a::b::second", "c::third"]
    );
}
