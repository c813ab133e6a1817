//! Any text is refused or rewritten, and none of its lines moves.

#![no_main]

use anyroc_rewriter::{module, passes, rewrite};

fn lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = [b"struct anyroc_rewritten_h;\n", input].concat();
    let result = rewrite(&text);
    assert!(module::rewrite(&text, &[]).is_ok() || result.is_err());
    _ = passes::merge(&text, &text[..text.len() - input.len() / 2]);
    if let Ok(result) = result {
        assert_eq!(lines(&result), lines(&text));
    }
});
