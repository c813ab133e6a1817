//! The lists of a function's or a template's parameters.
//!
//! A declaration has one type, so whether its last word is a name can be told without knowing types.

use crate::Result;
use crate::declarators;
use crate::edits::Edits;
use crate::tokens::{Tokens, before};

/// These may end a parameter's type.
const KEYWORDS: &str = "void bool char char8_t char16_t char32_t wchar_t short int long signed unsigned \
    float double auto __int128 _Float16 _Complex __complex__ class typename const volatile __restrict \
    __restrict__";

pub struct Parameter {
    /// Its name, or else the token before which one may stand.
    pub place: usize,
    pub is_named: bool,
    pub is_pack: bool,
}

impl Parameter {
    /// One that has none gets one.
    pub fn name(&self, tokens: &Tokens, edits: &mut Edits) -> String {
        if self.is_named {
            return tokens.at(self.place).into();
        }
        let name = format!("anyroc_{}", self.place);
        edits.surround(self.place, &format!(" {name} "), "");
        name
    }

    pub fn dots(&self) -> &'static str {
        if self.is_pack { "..." } else { "" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    OfFunction,
    OfTemplate,
}

/// Those between two brackets.
pub fn find(
    tokens: &Tokens,
    (opener, closer): (usize, usize),
    kind: List,
) -> Result<Vec<Parameter>> {
    let mut list = declarators::outermost(tokens, opener + 1..closer)?;
    list.push(closer);
    let (mut parameters, mut start) = (Vec::new(), opener + 1);
    for part in list.split_inclusive(|&token| tokens.at(token) == ",") {
        let &separator = part.last().expect("no part is empty");
        if !(start..separator).all(|token| matches!(tokens.at(token), "void" | ".")) {
            parameters.push(read(tokens, start, part, kind)?);
        }
        start = separator + 1;
    }
    Ok(parameters)
}

/// `part` has the outermost tokens of one parameter, and then its separator.
fn read(tokens: &Tokens, start: usize, part: &[usize], kind: List) -> Result<Parameter> {
    let ends = |&token: &usize| matches!(tokens.at(token), "(" | "[" | "=");
    let (leading, rest) = part.split_at(part.iter().position(ends).unwrap_or(part.len() - 1));
    let end = rest[0];
    if tokens.at(end) == "(" && holds_declarator(tokens, end) {
        let closer = tokens.partner(end)?;
        let mut inner = declarators::outermost(tokens, end + 1..closer)?;
        inner.push(closer);
        return read(tokens, end + 1, &inner, kind);
    }
    let is_pack = leading.iter().any(|&token| tokens.at(token) == ".");
    let name = leading.split_last().filter(|&(&last, others)| {
        let is_keyword = KEYWORDS.split(' ').any(|word| word == tokens.at(last));
        tokens.is_word(last) && !is_keyword && follows_type(tokens, start, others, last, kind)
    });
    let place = name.map_or(end, |(&name, _)| name);
    Ok(Parameter { place, is_named: name.is_some(), is_pack })
}

/// Tells `(*name)`, `(&name)` and `(Class::*name)` from a list of parameters.
fn holds_declarator(tokens: &Tokens, opener: usize) -> bool {
    let mut token = opener + 1;
    while tokens.at(token + 1) == "::" {
        token += 2;
    }
    matches!(tokens.at(token), "*" | "&")
}

fn follows_type(tokens: &Tokens, start: usize, others: &[usize], word: usize, kind: List) -> bool {
    match tokens.at(before(word)) {
        "typename" | "class" => kind == List::OfTemplate,
        "::" | "template" | "struct" | "union" | "enum" => false,
        _ => {
            others.iter().any(|&token| !matches!(tokens.at(token), "const" | "volatile"))
                || (start..word)
                    .any(|it| matches!(tokens.at(it), "decltype" | "typeof" | "__typeof__"))
        }
    }
}
