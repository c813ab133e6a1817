//! Preprocessed C++ as a list of tokens, in which each bracket knows its partner.

use std::borrow::Cow;

use crate::{Error, Result};

/// `>>` is left as two tokens, since it may end two lists of template arguments.
const PAIRS: [&[u8]; 5] = [b"::", b"->", b"<<", b"<=", b">="];
const RAW_PREFIXES: [&[u8]; 5] = [b"R", b"u8R", b"uR", b"UR", b"LR"];
const UNPAIRED: u32 = u32::MAX;

struct Token {
    start: u32,
    end: u32,
    partner: u32,
}

/// A token is known by its index. One that is out of range has no text, so a search may step past
/// either end, with [`before`] or by adding.
pub struct Tokens<'a> {
    pub text: &'a [u8],
    list: Vec<Token>,
    /// Where each line such as `# 12 "app.hip"` starts.
    markers: Vec<u32>,
}

pub fn before(token: usize) -> usize {
    token.wrapping_sub(1)
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a [u8]) -> Result<Self> {
        if text.len() >= UNPAIRED as usize {
            return Err(Error::TooLarge);
        }
        let mut tokens = Self { text, list: Vec::new(), markers: Vec::new() };
        let mut start = 0;
        while start < text.len() {
            let rest = &text[start..];
            if let Some(length) = gap_length(rest) {
                if matches!(rest, [b'#', b' ', b'0'..=b'9', ..]) {
                    push(&mut tokens.markers, start as u32)?;
                }
                start += length;
            } else {
                let end = start + token_length(rest);
                let token = Token { start: start as u32, end: end as u32, partner: UNPAIRED };
                push(&mut tokens.list, token)?;
                start = end;
            }
        }
        tokens.pair_brackets()?;
        Ok(tokens)
    }

    /// A mistake stays within its braces, and is the compiler's to report unless it is in our way.
    fn pair_brackets(&mut self) -> Result<()> {
        let mut open: Vec<(u8, usize)> = Vec::new();
        for token in 0..self.len() {
            let first = self.bytes(token)[0];
            if first == b'}' {
                while open.pop_if(|(closer, _)| *closer != b'}').is_some() {}
            }
            if let Some(kind) = b"([{".iter().position(|&opener| opener == first) {
                push(&mut open, (b")]}"[kind], token))?;
            } else if let Some((_, opener)) = open.pop_if(|(closer, _)| *closer == first) {
                self.list[opener].partner = token as u32;
                self.list[token].partner = opener as u32;
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn span(&self, token: usize) -> std::ops::Range<usize> {
        self.list.get(token).map_or(0..0, |it| it.start as usize..it.end as usize)
    }

    pub fn bytes(&self, token: usize) -> &'a [u8] {
        &self.text[self.span(token)]
    }

    pub fn at(&self, token: usize) -> &'a str {
        str::from_utf8(self.bytes(token)).unwrap_or("\u{fffd}")
    }

    /// Operators such as `&&` are two tokens here, which must stay together.
    pub fn gap_after(&self, token: usize) -> &'static str {
        if self.span(token).end == self.span(token + 1).start { "" } else { " " }
    }

    pub fn on_one_line(&self, tokens: std::ops::Range<usize>) -> String {
        tokens.flat_map(|token| [self.at(token), self.gap_after(token)]).collect()
    }

    pub fn find(&self, text: &str) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&token| self.bytes(token) == text.as_bytes())
    }

    /// An identifier or a keyword.
    pub fn is_word(&self, token: usize) -> bool {
        let bytes = self.bytes(token);
        bytes.first().is_some_and(|first| !first.is_ascii_digit())
            && bytes.iter().all(|&byte| is_letter(byte))
    }

    pub fn is_string(&self, token: usize) -> bool {
        self.bytes(token).starts_with(b"\"")
    }

    /// The other bracket of a pair.
    pub fn partner(&self, bracket: usize) -> Result<usize> {
        match self.list.get(bracket) {
            Some(token) if token.partner != UNPAIRED => Ok(token.partner as usize),
            _ => Err(self.error(bracket, "a bracket here has no partner")),
        }
    }

    /// The next token, after all that this one opens.
    pub fn after(&self, token: usize) -> Result<usize> {
        Ok(if matches!(self.at(token), "(" | "[" | "{") { self.partner(token)? } else { token } + 1)
    }

    /// Whether a search that steps over brackets has left its statement.
    pub fn is_end(&self, token: usize) -> bool {
        matches!(self.at(token), "" | ";" | ")" | "]" | "}")
    }

    /// Without knowing the names, a comparison such as `n < 4` looks the same.
    pub fn opens_template(&self, token: usize) -> bool {
        self.at(token) == "<" && self.is_word(before(token))
    }

    /// The `<` that a `>` closes.
    pub fn template_start(&self, closer: usize) -> Result<usize> {
        let (mut token, mut depth) = (closer, 0);
        loop {
            match self.at(token) {
                ")" | "]" | "}" => token = self.partner(token)?,
                ">" => depth += 1,
                "<" if self.opens_template(token) => depth -= 1,
                "" | ";" | "(" | "[" | "{" => {
                    return Err(self.error(closer, "`>` ends no list of template arguments"));
                }
                _ => {}
            }
            if depth == 0 {
                return Ok(token);
            }
            token = before(token);
        }
    }

    /// Whether the preprocessor took it from a system header.
    pub fn is_system(&self, token: usize) -> bool {
        let passed =
            self.markers.partition_point(|&start| (start as usize) < self.span(token).start);
        self.markers.get(before(passed)).is_some_and(|&start| {
            let marker = &self.text[start as usize..];
            let marker = &marker[..length_while(marker, |byte| byte != b'\n')];
            marker.rsplit(|&byte| byte == b'"').next().is_some_and(|flags| flags.contains(&b'3'))
        })
    }

    pub fn error(&self, token: usize, reason: &'static str) -> Error {
        Error::Syntax { place: self.place(token), reason }
    }

    /// `file:line`, as the user wrote it.
    pub fn place(&self, token: usize) -> String {
        let (marker, lines) = self.last_marker(token);
        let (file, first) = read_marker(&marker).unwrap_or(("input".into(), 1));
        format!("{file}:{}", first as usize + lines)
    }

    /// The directive after which a line counts as the token's own.
    pub fn marker(&self, token: usize) -> String {
        let (marker, lines) = self.last_marker(token);
        let first = read_marker(&marker).map_or(1, |(_, first)| first as usize);
        let file =
            marker.find('"').zip(marker.rfind('"')).map_or("", |(from, to)| &marker[from..=to]);
        format!("# {} {file}{}", first + lines, if self.is_system(token) { " 3" } else { "" })
    }

    /// With the number of whole lines between it and the token.
    fn last_marker(&self, token: usize) -> (Cow<'a, str>, usize) {
        let above = &self.text[..self.span(token).start];
        let passed = self.markers.partition_point(|&start| (start as usize) < above.len());
        let marker = self.markers.get(before(passed)).map(|&start| start as usize);
        let mut lines = above[marker.unwrap_or(0)..].split(|&byte| byte == b'\n');
        let marker = marker.and_then(|_| lines.next()).unwrap_or_default();
        (String::from_utf8_lossy(marker), lines.count().saturating_sub(1))
    }
}

pub fn read_marker(line: &str) -> Option<(String, u32)> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
    let (escaped, _flags) = rest.rsplit_once('"')?;
    Some((String::from_utf8_lossy(&unescaped(escaped.as_bytes())).into(), number.parse().ok()?))
}

/// Clang writes each byte beyond ASCII in octal.
fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let (byte, rest) = match text {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', rest @ ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), rest)
            }
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
            [] => return bytes,
        };
        bytes.push(byte);
        text = rest;
    }
}

fn push<T>(list: &mut Vec<T>, value: T) -> Result<()> {
    list.try_reserve(1)?;
    list.push(value);
    Ok(())
}

/// g++ writes letters beyond ASCII as `\U000000e9`.
fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'\\' | 0x80..)
}

fn length_while(text: &[u8], mut belongs: impl FnMut(u8) -> bool) -> usize {
    text.iter().position(|&byte| !belongs(byte)).unwrap_or(text.len())
}

fn length_through(text: &[u8], end: &[u8]) -> usize {
    text.windows(end.len()).position(|window| window == end).map_or(text.len(), |at| at + end.len())
}

/// Of the white space, comment or directive that the text starts with.
fn gap_length(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t'..=b'\r', ..] => Some(1),
        [b'#', ..] | [b'/', b'/', ..] => Some(length_while(text, |byte| byte != b'\n')),
        [b'/', b'*', rest @ ..] => Some(2 + length_through(rest, b"*/")),
        _ => None,
    }
}

fn token_length(text: &[u8]) -> usize {
    match text[0] {
        b'"' | b'\'' => quoted_length(text),
        // Apostrophes may group the digits.
        b'0'..=b'9' => length_while(text, |byte| is_letter(byte) || matches!(byte, b'\'' | b'.')),
        first if is_letter(first) => {
            let (word, rest) = text.split_at(length_while(text, is_letter));
            word.len() + if RAW_PREFIXES.contains(&word) { raw_length(rest) } else { 0 }
        }
        _ => 1 + usize::from(PAIRS.iter().any(|pair| text.starts_with(pair))),
    }
}

/// A literal that is never closed ends with its line.
fn quoted_length(text: &[u8]) -> usize {
    let mut is_escaped = false;
    let inner = length_while(&text[1..], |byte| {
        let ends = byte == b'\n' || byte == text[0] && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !ends
    });
    1 + inner + usize::from(text.get(1 + inner) == Some(&text[0]))
}

/// Of `"tag(...)tag"`, or 0 if the text starts otherwise.
fn raw_length(text: &[u8]) -> usize {
    const LONGEST_TAG: usize = 16;
    let Some(rest) = text.strip_prefix(b"\"") else { return 0 };
    let Some(tag) = rest.iter().take(LONGEST_TAG + 1).position(|&byte| byte == b'(') else {
        return 0;
    };
    1 + tag + length_through(&rest[tag..], &[b")", &rest[..tag], b"\""].concat())
}
