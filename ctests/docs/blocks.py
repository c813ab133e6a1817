"""Takes the commands, and what they should print, from a page of the manual.

Usage: blocks.py needs PAGE, or blocks.py commands|output PAGE NEED.
"""

import re
import sys
from pathlib import Path

ANY = "any"


def blocks(page):
    """Yields each block's kind, need and text. Output has the need of the commands before it."""
    need = ANY
    for words, text in re.findall(
        r"^```(.*)\n((?:.*\n)*?)```$", page.read_text(), re.MULTILINE
    ):
        if shell := re.fullmatch(r"sh(?: needs=(\w+))?", words):
            need = shell[1] or ANY
            yield "commands", need, text
        elif words == "text output":
            yield "output", need, text
        elif " " in words:
            sys.exit(f"{page}: a block is marked {words!r}, which means nothing")


def main(question, page, need=ANY):
    found = list(blocks(Path(page)))
    if not found:
        sys.exit(f"{page} has no commands")
    if question == "needs":
        print(*dict.fromkeys(its_need for _, its_need, _ in found))
    for kind, its_need, text in found:
        if kind == question and its_need in (ANY, need):
            print(text, end="")


main(*sys.argv[1:])
