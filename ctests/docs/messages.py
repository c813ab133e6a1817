"""Fails if the page of errors quotes, in bold, a message that the source does not have."""

import re
import sys
from pathlib import Path

sources = [
    *Path("src").rglob("*.rs"),
    *Path("crates/rewriter/src").rglob("*.rs"),
    *Path("packaging").glob("*.c"),
]
# A backslash continues a Rust string on the next line.
source = re.sub(r"\\\n\s*", "", "".join(file.read_text() for file in sources))

quoted = re.findall(r"\*\*(`+) ?(.+?) ?\1\*\*", Path("docs/errors.md").read_text())
if not quoted:
    sys.exit("the page quotes no message")
# An ellipsis stands for a part that varies.
parts = (part.strip() for _, message in quoted for part in message.split("…"))
sys.exit(
    "\n".join(f"no source has {part!r}" for part in parts if part not in source) or None
)
