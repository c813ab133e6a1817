//! Changes to some tokens. What lies between tokens is never touched, so lines keep their numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Result;
use crate::tokens::Tokens;

#[derive(Default)]
struct Edit {
    before: String,
    text: Vec<u8>,
    after: String,
}

impl Edit {
    fn parts(&self) -> [&[u8]; 3] {
        [self.before.as_bytes(), &self.text, self.after.as_bytes()]
    }
}

pub struct Edits<'a> {
    tokens: &'a Tokens<'a>,
    edits: BTreeMap<usize, Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Self {
        Self { tokens, edits: BTreeMap::new() }
    }

    fn of(&mut self, token: usize) -> &mut Edit {
        let unchanged = || Edit { text: self.tokens.bytes(token).into(), ..Edit::default() };
        self.edits.entry(token).or_insert_with(unchanged)
    }

    /// What surrounds the token stays.
    pub fn replace(&mut self, token: usize, text: impl Into<Vec<u8>>) {
        self.of(token).text = text.into();
    }

    /// Blanks keep the columns of what follows.
    pub fn erase(&mut self, tokens: impl IntoIterator<Item = usize>) {
        for token in tokens {
            let blank = |&byte: &u8| if byte == b'\n' { byte } else { b' ' };
            self.of(token).text = self.tokens.bytes(token).iter().map(blank).collect();
        }
    }

    /// Outside of whatever surrounds the token already.
    pub fn surround(&mut self, token: usize, before: &str, after: &str) {
        let edit = self.of(token);
        edit.before.insert_str(0, before);
        edit.after.push_str(after);
    }

    /// Removes tokens, and gives their text on one line.
    pub fn take(&mut self, tokens: Range<usize>) -> Vec<u8> {
        let mut text = Vec::new();
        for token in tokens {
            text.extend(std::mem::take(self.of(token)).parts().concat());
            text.extend(self.tokens.gap_after(token).bytes());
        }
        text
    }

    pub fn apply(&self, appendix: &[u8]) -> Result<Vec<u8>> {
        let original = self.tokens.text;
        let added: usize = self.edits.values().flat_map(Edit::parts).map(<[u8]>::len).sum();
        let (mut result, mut done) = (Vec::new(), 0);
        result.try_reserve_exact(original.len() + added + appendix.len())?;
        for (&token, edit) in &self.edits {
            let span = self.tokens.span(token);
            result.extend(&original[done..span.start]);
            result.extend(edit.parts().into_iter().flatten());
            done = span.end;
        }
        result.extend(&original[done..]);
        result.extend(appendix);
        Ok(result)
    }
}
