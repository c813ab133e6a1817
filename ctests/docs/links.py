"""Fails if a link in the Markdown, or a page that the code names, has no target or no such heading.

It also fails if a page of the manual cannot be reached from the README.
"""

import os
import re
import sys
from pathlib import Path

LEFT_OUT = {".git", "build", "target", "__pycache__", ".mypy_cache", ".ruff_cache"}


def files():
    for folder, folders, names in os.walk("."):
        folders[:] = set(folders) - LEFT_OUT
        yield from (Path(folder, name) for name in names)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {
        re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        for heading in headings
    }


def links(file):
    """Yields the target and the anchor of each link that stays in the repository."""
    if file.suffix != ".md":
        for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text(errors="replace")):
            yield Path(name), ""
        return
    for path, anchor in re.findall(r"\]\(([^)#:\s]*)#?([^):\s]*)\)", prose(file)):
        yield Path(os.path.normpath(file.parent / path)) if path else file, anchor


def reached(page, seen):
    if page.suffix == ".md" and page.exists() and page not in seen:
        seen.add(page)
        for target, _ in links(page):
            reached(target, seen)
    return seen


def faults():
    for file in files():
        for target, anchor in links(file):
            if not target.exists():
                yield f"{file}: there is no {target}"
            elif anchor and anchor not in anchors(target):
                yield f"{file}: {target} has no heading #{anchor}"
    for page in set(Path("docs").rglob("*.md")) - reached(Path("README.md"), set()):
        yield f"{page}: no link leads here from the README"


sys.exit("\n".join(sorted(faults())) or None)
